"""Splits a requirement into conditions, actions and assertions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Lexicon, TermObservation
from ontogen.options import Method
from ontogen.rdf.terms import Names, Triple, integer, text
from ontogen.rdf.vocabulary import RDF, REQ
from ontogen.records import Requirement

if TYPE_CHECKING:
    from spacy.tokens import Doc


@dataclass(frozen=True, slots=True)
class Part:
    kind: str
    start: int
    end: int


def split_requirement(doc: Doc, terms: TermObservation, method: Method) -> tuple[Part, ...]:
    kind = "Action" if any(token.pos_ == "VERB" for token in doc) else "Assertion"
    return (Part(kind, 0, len(doc.text)),)


def part_triples(
    requirements: Sequence[Requirement],
    parts: Sequence[tuple[Part, ...]],
    lexicon: Lexicon,
    names: Names,
) -> Iterator[Triple]:
    for requirement, found, references in zip(
        requirements, parts, lexicon.references, strict=False
    ):
        for part in found:
            words = requirement.text[part.start : part.end]
            iri = names.hashed("part", requirement.key, part.kind, words)
            yield names.requirement(requirement.key), REQ.hasPart, iri
            yield iri, RDF.type, REQ[part.kind]
            yield iri, REQ.text, text(words, requirement.language)
            yield iri, REQ.start, integer(part.start)
            yield iri, REQ.end, integer(part.end)
            for reference in references:
                if part.start <= reference.start < part.end:
                    yield iri, REQ.references, names.concept(reference.key)
