"""Mines association rules between the concepts or chunks of requirements."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontogen.extractors.taxonomy.model import Taxonomy
from ontogen.job import Job
from ontogen.options import Language, Method
from ontogen.rdf.terms import Names, Triple
from ontogen.records import Requirement

if TYPE_CHECKING:
    from spacy.tokens import Doc

ChunkObservation = tuple[str, ...]


@dataclass(frozen=True)
class RuleSet:
    rules: tuple[object, ...] = ()


def observe_chunks(doc: Doc, language: Language, method: Method) -> ChunkObservation:
    return ()


def mine_rules(
    requirements: Sequence[Requirement],
    observations: Sequence[ChunkObservation],
    taxonomy: Taxonomy,
    job: Job,
) -> RuleSet:
    return RuleSet()


def rule_triples(rules: RuleSet, names: Names) -> Iterator[Triple]:
    yield from ()
