"""The words of a parsed text, in a form that is cheap to keep and to send between processes."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc


@dataclass(frozen=True, slots=True)
class TaggedWords:
    """One entry a word in each column; punctuation and spaces are left out.

    `lemmas` are in lower case and `classes` are Universal Dependencies tags, such as NOUN.
    """

    forms: tuple[str, ...]
    lemmas: tuple[str, ...]
    classes: tuple[str, ...]


def words_of(doc: Doc) -> TaggedWords:
    tokens = [token for token in doc if not (token.is_punct or token.is_space)]
    return TaggedWords(
        tuple(sys.intern(token.text) for token in tokens),
        tuple(sys.intern(token.lemma_.lower()) for token in tokens),
        tuple(sys.intern(token.pos_) for token in tokens),
    )
