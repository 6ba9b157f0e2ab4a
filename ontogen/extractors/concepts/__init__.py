"""Finds the terms of each text and gathers them into concepts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ontogen.extractors.concepts.acronyms import definitions
from ontogen.extractors.concepts.citations import find_citations
from ontogen.extractors.concepts.english import english_phrases
from ontogen.extractors.concepts.german import german_phrases
from ontogen.extractors.concepts.lexicon import collect_concepts
from ontogen.extractors.concepts.linked_words import link_words
from ontogen.extractors.concepts.model import TermObservation
from ontogen.extractors.concepts.paper import noun_heads
from ontogen.extractors.concepts.signals import find_signals
from ontogen.extractors.concepts.triples import concept_triples
from ontogen.options import Language, Method

if TYPE_CHECKING:
    from collections.abc import Sequence

    from spacy.tokens import Doc

    from ontogen.language.parsed import Word

__all__ = ["collect_concepts", "concept_triples", "observe_terms"]

_PHRASES = {"en": english_phrases, "de": german_phrases}


def observe_terms(
    doc: Doc, words: Sequence[Word], language: Language, method: Method
) -> TermObservation:
    text = doc.text
    signals, defined = tuple(find_signals(text)), tuple(definitions(text, language))
    if method == "paper":
        heads = tuple(noun_heads(doc, language, signals))
        return TermObservation(language, heads, signals, (), defined)
    citations = tuple(find_citations(text))
    phrases = tuple(_PHRASES[language](link_words(doc, words, [*signals, *citations])))
    mentions = tuple(phrase.mention for phrase in phrases)
    return TermObservation(language, mentions, signals, phrases, defined, citations)
