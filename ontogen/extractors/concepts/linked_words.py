"""A text's words as terms are made of them, each linked to its neighbours."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Citation, Mention

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

    from ontogen.language.parsed import Word

# These belong to the word that they touch: R&D, C++, and the "-halter" of "Führer und -halter".
_GLUED = re.compile(r"\b\w+&\w+|\b[^\W\d_]+(?:\+\+?|#)(?!\w)|(?<= )-[^\W\d_]{3,}")
# A slash joins I/O, but parts "driver/passenger". A possessive ends a term too.
_SEPARATOR = re.compile(r"((?<=\w\w)/(?=\w\w)|['’]s$)")
_LIST_BEGINNING = re.compile(r"(?:^|[:\n])\s{0,8}1[.)]")


@dataclass(slots=True, eq=False)
class LinkedWord:
    """`token` is the parser's for its end. A `reserved` one is in a signal or citation."""

    start: int
    text: str
    lower: str
    tag: str
    token: Token
    in_quantity: bool = False
    reserved: bool = False
    is_list_number: bool = False
    previous: LinkedWord | None = None
    next: LinkedWord | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def link_words(
    doc: Doc, words: Sequence[Word], reserved: Sequence[Mention | Citation]
) -> list[LinkedWord]:
    """A line break counts as a word, so that a list's items stay apart."""
    text, items = doc.text, list(_unlinked(doc, words))
    taken = {place for mention in reserved for place in range(mention.start, mention.end)}
    has_list = _LIST_BEGINNING.search(text) is not None
    for item in items if taken or has_list else ():
        item.reserved = item.start in taken or item.end - 1 in taken
        item.is_list_number = has_list and text.startswith((".", ")"), item.end)
    for first, second in pairwise(items):
        first.next, second.previous = second, first
    return items


def _unlinked(doc: Doc, words: Sequence[Word]) -> Iterator[LinkedWord]:
    def item(start: int, text: str) -> LinkedWord:
        span = doc.char_span(start, start + len(text), alignment_mode="expand")
        token = span[-1] if span else word.token
        return LinkedWord(start, text, text.lower(), token.tag_, token)

    glued = {found.start(): found[0] for found in _GLUED.finditer(doc.text)}
    done = 0
    for word in words:
        if word.start < done:
            continue
        if word.new_line:
            yield LinkedWord(word.start - 1, "\n", "\n", "_SP", word.token)
        if len(whole := glued.get(word.start, "")) > len(word.text):
            yield item(word.start, whole)
            done = word.start + len(whole)
        elif word.quantity or word.text.isalnum() or not _SEPARATOR.search(word.text):
            counted = word.quantity is not None
            yield LinkedWord(word.start, word.text, word.low, word.token.tag_, word.token, counted)
        else:
            done = word.start
            for piece in filter(None, _SEPARATOR.split(word.text)):
                yield item(done, piece)
                done += len(piece)
