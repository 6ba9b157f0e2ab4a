"""A text's tokens with the parser's view of each."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ontogen.language.quantities import mark_quantities
from ontogen.language.tokens import Token, tokenise
from ontogen.options import Language

if TYPE_CHECKING:
    import spacy.tokens


@dataclass(slots=True, eq=False)
class Word(Token):
    """`token` is spaCy's, the last of several. A `subordinate` word opens a German subclause."""

    token: spacy.tokens.Token = field(init=False, repr=False)
    subordinate: bool = False

    @property
    def is_participle(self) -> bool:
        regular = self.low.endswith("ed") and not self.low.endswith("eed") and len(self.low) > 3
        return self.tag in ("VBN", "VVPP") or (regular and not self.german)


def read_words(doc: spacy.tokens.Doc, language: Language) -> list[Word]:
    text, parsed = doc.text, list(doc)
    starts = [*(token.idx for token in parsed), len(text)]
    words = tokenise(text, language, Word)
    covering = 0
    for word in words:
        # The last piece of a compound tells its class, but the first of "doesn't" and "user's".
        if "'" in word.low or word.low == "cannot":
            telling = word.start
        else:
            telling = word.start + max(len(word.text.rstrip("-")) - 1, 0)
        while starts[covering + 1] <= telling:
            covering += 1
        word.token = parsed[covering]
        if word.is_word:
            word.pos, word.tag = word.token.pos_, word.token.tag_
    mark_quantities(words, text)
    return words
