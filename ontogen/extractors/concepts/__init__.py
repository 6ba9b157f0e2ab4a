"""Finds the terms of each text and gathers them into concepts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import (
    Concept,
    Label,
    Lexicon,
    Mention,
    Reference,
    TermObservation,
    concept_key,
)
from ontogen.job import Job
from ontogen.options import Language, Method
from ontogen.rdf.terms import Names, Triple, text
from ontogen.rdf.vocabulary import OWL, RDF, RDFS, REQ, SKOS
from ontogen.readers.glossary import GlossaryEntry
from ontogen.records import Specification

if TYPE_CHECKING:
    from spacy.tokens import Doc


def observe_terms(doc: Doc, language: Language, method: Method) -> TermObservation:
    mentions = []
    for head in (chunk.root for chunk in doc.noun_chunks if chunk.root.pos_ in ("NOUN", "PROPN")):
        modifiers = [token for token in head.lefts if token.dep_ == "compound"]
        lemma = head.lemma_ if language == "de" else head.lemma_.lower()
        term = " ".join([*(token.lower_ for token in modifiers), lemma])
        mentions.append(Mention([*modifiers, head][0].idx, head.idx + len(head), term))
    return TermObservation(language, tuple(mentions))


def collect_concepts(
    specification: Specification,
    observations: Sequence[TermObservation],
    glossary: Sequence[GlossaryEntry],
    job: Job,
) -> Lexicon:
    concepts: dict[str, Concept] = {}

    def add(label: Label) -> str:
        key, words = concept_key(label), label.text.split()
        heads = tuple(" ".join(words[start:]) for start in range(1, len(words)))
        return concepts.setdefault(key, Concept(key, label, heads=heads)).key

    for entry in glossary:
        add(Label(entry.term, entry.language))
    references = [
        tuple(Reference(m.start, m.end, add(Label(m.term, seen.language))) for m in seen.mentions)
        for seen in observations
    ]
    return Lexicon(concepts, references, [() for _ in observations])


def concept_triples(
    specification: Specification, lexicon: Lexicon, names: Names
) -> Iterator[Triple]:
    for concept in lexicon.concepts.values():
        iri = names.concept(concept.key)
        yield iri, RDF.type, OWL.Class
        yield iri, RDF.type, REQ.Concept
        for label in filter(None, (concept.label, concept.translation)):
            yield iri, SKOS.prefLabel, text(*label)
            yield iri, RDFS.label, text(*label)
        for label in concept.alternatives:
            yield iri, SKOS.altLabel, text(*label)
