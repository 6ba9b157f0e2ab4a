"""Splits a requirement into conditions, actions and assertions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ontogen.extractors.parts.assembly import assemble
from ontogen.extractors.parts.conditions.discourse import read_branches
from ontogen.extractors.parts.mentions import mention_triples
from ontogen.extractors.parts.model import Part, Span
from ontogen.extractors.parts.paper import split_plainly
from ontogen.extractors.parts.tagging import mark_fractions, mark_ones, mark_verbs
from ontogen.extractors.parts.triples import part_triples
from ontogen.language.parsed import Word
from ontogen.language.sentences import split_sentences
from ontogen.options import Language, Method

if TYPE_CHECKING:
    from spacy.tokens import Doc

__all__ = ["Part", "mention_triples", "part_triples", "split_requirement"]


def split_requirement(
    doc: Doc, words: list[Word], language: Language, method: Method
) -> tuple[Part, ...]:
    """It mends the tags of the `words`, so other readers of them come first."""
    text = doc.text
    if method == "paper":
        parts = list(split_plainly(doc, language))
    else:
        mark_ones(words)
        mark_fractions(words)
        mark_verbs(words)
        parts = assemble(read_branches(split_sentences(words, text)), words)
    return tuple(parts) or (Part("Assertion", (Span(0, len(text)),)),)
