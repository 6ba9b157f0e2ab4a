"""The verbs and prepositions that each term depends on in the parse tree."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from ontogen.extractors.concepts.model import TermObservation
from ontogen.options import Method

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# The labels of spaCy's English model stand before those of its German one.
_SHARES_CONTEXT = {"conj", "appos", "cj", "cd", "app"}
_MAIN_VERB = "oc"
_PARTICLES = {"prt": "{verb} {particle}", "svp": "{particle}{verb}"}
_VERBS = {"VERB", "AUX"}
_LONGEST_ENUMERATION = 50

Kind = Literal["verb", "preposition", "noun"]


class Context(NamedTuple):
    """The noun at character `start` depends on `lemma`, itself a noun if it may be nominalised."""

    start: int
    kind: Kind
    lemma: str


ContextObservation = tuple[Context, ...]


def observe_contexts(doc: Doc, terms: TermObservation, method: Method) -> ContextObservation:
    if method != "paper":
        return ()
    return tuple(
        Context(max(span.root.idx, mention.start), kind, sys.intern(lemma.lower()))
        for mention in terms.mentions
        if (span := doc.char_span(mention.start, mention.end, alignment_mode="expand"))
        for kind, lemma in _governors(span.root)
    )


def lemmas_of(kind: Kind, observations: Iterable[ContextObservation]) -> set[str]:
    return {context.lemma for found in observations for context in found if context.kind == kind}


def _governors(token: Token) -> Iterator[tuple[Kind, str]]:
    for _ in range(_LONGEST_ENUMERATION):
        if token.dep_ not in _SHARES_CONTEXT:
            break
        token = token.head
    if token.dep_ == "ROOT":
        return
    head = token.head
    if head.pos_ == "ADP":
        yield "preposition", head.lemma_
        head = head.head
    if head.pos_ in _VERBS:
        yield "verb", _full_verb(head)
    elif head.pos_ == "NOUN":
        yield "noun", head.lemma_


def _full_verb(verb: Token) -> str:
    """A German subject hangs on the finite verb: "muss ... geöffnet werden" means öffnen."""
    while verb.pos_ == "AUX" or verb.tag_.startswith("VM"):
        below = (c for c in verb.children if c.dep_ == _MAIN_VERB and c.pos_ in _VERBS)
        if (main := next(below, None)) is None:
            break
        verb = main
    for child in verb.children:
        if pattern := _PARTICLES.get(child.dep_):
            return pattern.format(verb=verb.lemma_, particle=child.lower_)
    return verb.lemma_
