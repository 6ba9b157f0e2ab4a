"""Mines association rules between the concepts or chunks of requirements, on each side apart."""

from collections.abc import Sequence
from typing import get_args

from ontogen.extractors.rules.chunk_rules import mine_chunks
from ontogen.extractors.rules.chunks import ChunkObservation, observe_chunks
from ontogen.extractors.rules.concept_rules import Kinship, mine_concepts
from ontogen.extractors.rules.model import Rule, RuleSet, TermWeight
from ontogen.extractors.rules.triples import rule_triples
from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.options import Side
from ontogen.records import Requirement

__all__ = ["ChunkObservation", "RuleSet", "mine_rules", "observe_chunks", "rule_triples"]


def mine_rules(
    requirements: Sequence[Requirement],
    observations: Sequence[ChunkObservation],
    taxonomy: Taxonomy,
    job: Job,
) -> RuleSet:
    if job.options.method == "paper":
        return _between_chunks(requirements, observations, job)
    return _between_concepts(requirements, taxonomy, job)


def _between_chunks(
    requirements: Sequence[Requirement], observations: Sequence[ChunkObservation], job: Job
) -> RuleSet:
    rules: list[Rule] = []
    weights: list[TermWeight] = []
    chunks: dict[str, frozenset[str]] = {}
    for side in get_args(Side):
        found = {
            r.key: c for r, c in zip(requirements, observations, strict=True) if r.side == side
        }
        side_rules, side_weights, side_chunks = mine_chunks(side, found, job.note)
        rules += side_rules
        weights += side_weights
        chunks |= side_chunks
    return RuleSet(tuple(rules), tuple(weights), chunks=chunks)


def _between_concepts(requirements: Sequence[Requirement], taxonomy: Taxonomy, job: Job) -> RuleSet:
    lexicon, kinship = taxonomy.lexicon, Kinship(taxonomy)
    rules: list[Rule] = []
    weights: list[TermWeight] = []
    for side in get_args(Side):
        found = {
            requirement.key: frozenset(reference.key for reference in references)
            for requirement, references in zip(requirements, lexicon.references, strict=False)
            if requirement.side == side
        }
        side_rules, side_weights = mine_concepts(side, found, kinship, job.note)
        rules += side_rules
        weights += side_weights
    labels = {weight.term: lexicon.concepts[weight.term].label.text for weight in weights}
    return RuleSet(tuple(rules), tuple(weights), labels)
