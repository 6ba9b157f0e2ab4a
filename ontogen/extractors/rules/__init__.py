"""Mines association rules between the concepts or chunks of requirements, on each side apart."""

from collections.abc import Mapping, Sequence
from typing import get_args

from ontogen.extractors.rules.chunk_rules import mine_chunks
from ontogen.extractors.rules.chunks import ChunkObservation, observe_chunks
from ontogen.extractors.rules.concept_rules import Kinship, mine_concepts
from ontogen.extractors.rules.model import KEY_TERMS, AssociationRule, RuleSet, TermWeight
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
    concepts, kinship = taxonomy.lexicon.concepts, Kinship(taxonomy)
    by_chunks = job.options.method == "paper"
    rules: list[AssociationRule] = []
    weights: list[TermWeight] = []
    terms: dict[str, frozenset[str]] = {}
    for side in get_args(Side):
        own = {r.key: place for place, r in enumerate(requirements) if r.side == side}
        if by_chunks:
            chunks = {key: observations[place] for key, place in own.items()}
            side_rules, side_weights, found = mine_chunks(side, chunks, job.note)
        else:
            references = taxonomy.lexicon.references
            found = {key: frozenset(r.key for r in references[place]) for key, place in own.items()}
            side_rules, side_weights = mine_concepts(side, found, kinship, job.note)
        rules += side_rules
        weights += side_weights
        terms |= found
    customers = {r.key: terms[r.key] for r in requirements if r.side == "customer"}
    return RuleSet(
        tuple(rules),
        tuple(weights),
        labels={} if by_chunks else {w.term: concepts[w.term].label.text for w in weights},
        chunks=terms if by_chunks else None,
        key_terms=_key_terms(customers, weights),
    )


def _key_terms(
    terms: Mapping[str, frozenset[str]], weights: Sequence[TermWeight]
) -> dict[str, dict[str, float]]:
    """A term counts with the higher of its weights on the two sides."""
    heaviest = {found.term: found.weight for found in sorted(weights, key=lambda w: w.weight)}

    def top(own: frozenset[str]) -> list[str]:
        return sorted(filter(heaviest.get, own), key=lambda t: (-heaviest[t], t))[:KEY_TERMS]

    return {key: {term: heaviest[term] for term in top(own)} for key, own in terms.items()}
