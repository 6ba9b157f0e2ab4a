"""A text's tokens: its words, numbers and signs as a reader sees them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, overload

from ontogen.options import Language

if TYPE_CHECKING:
    from ontogen.language.quantities import Quantity

# spaCy's tokens cut "tip-blinking" and ">=" apart, and keep "16 V." and "X>5" together.
TOKEN = re.compile(r"\w+(?:(?:[-/'’.]|(?<=\d)[,:](?=\d))\w+)*(?:-(?=[ ,]))?|[<>=!:]=|<>|&&|\|\||\S")
# For bags of words: runs of letters, runs of letters or digits, and the pieces of "maxSpeed_2".
LETTERS = re.compile(r"[^\W\d_]+")
ALPHANUMERICS = re.compile(r"[^\W_]+")
# Users' trained quality models depend on this one.
WORDS_AND_NUMBERS = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|%")
NAME_PIECES = re.compile(r"\d+(?:[.,]\d+)*|[A-ZÄÖÜ]+(?![^\W\d_A-ZÄÖÜ])|[^\W\d_][^\W\d_A-ZÄÖÜ]*")

RELATIONS = frozenset(["=", "==", "!=", "<>", "<", ">", "<=", ">=", "≤", "≥", "≠"])
_LOGICAL_NOT = re.compile(r"¬|(?<![\w)!])![\w(]")
_NOT = {"en": "not", "de": "nicht"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "„": '“”"', "“": "”", '"': '"', "`": "`", "»": "«"}

NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB", "AUX")


@dataclass(slots=True, eq=False)
class Token:
    """`start:end` are characters, and `key` is what `phrases.keys` lists, as in "de:bei".

    `depth` counts the brackets and quotes around it, its own too. A token that opens an item of a
    list has the kind of its mark as `item`. An `unread` one is a number whose value is not sure.
    Without a parse, `tag` is empty and `pos` is "PUNCT" or empty.
    """

    text: str
    low: str
    key: str
    language: Language
    start: int
    end: int
    place: int
    new_line: bool
    pos: str
    tag: str = ""
    depth: int = 0
    finite: bool = False
    item: str = ""
    quantity: Quantity | None = None
    unread: bool = False

    @property
    def german(self) -> bool:
        return self.language == "de"

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()

    @property
    def is_name(self) -> bool:
        """Written as signals and their values are: DOOR_OPEN, doorOpen."""
        return "_" in self.text or (self.text[0].isalpha() and self.text[1:] != self.low[1:])


AnyToken = TypeVar("AnyToken", bound=Token)


@overload
def tokenise(text: str, language: Language) -> list[Token]: ...
@overload
def tokenise(text: str, language: Language, kind: type[AnyToken]) -> list[AnyToken]: ...
def tokenise(text: str, language: Language, kind: type[Token] = Token) -> Sequence[Token]:
    tokens = []
    previous_end = 0
    for place, found in enumerate(TOKEN.finditer(text)):
        written, (start, end) = found[0], found.span()
        low = written.lower().replace("’", "'")
        if written in "!¬" and _LOGICAL_NOT.match(text, start):
            low = _NOT[language]
        new_line = "\n" in text[previous_end:start]
        pos = "" if written[0].isalnum() else "PUNCT"
        key = f"{language}:{low}"
        tokens.append(kind(written, low, key, language, start, end, place, new_line, pos))
        previous_end = end
    _mark_depths(tokens)
    return tokens


def _mark_depths(tokens: Sequence[Token]) -> None:
    """Only pairs count, so that "a)" or an inch mark does not hide the rest of the text."""
    opened: list[int] = []
    steps = [0] * (len(tokens) + 1)
    for place, token in enumerate(tokens):
        if token.pos != "PUNCT":
            continue
        if token.text == ">" and _closes_placeholder(tokens, place):
            steps[place - 2] += 1
            steps[place + 1] -= 1
        elif opened and token.text in _CLOSERS[tokens[opened[-1]].text]:
            steps[opened.pop()] += 1
            steps[place + 1] -= 1
        elif token.text in _CLOSERS and not (token.text == '"' and _follows_digit(tokens, place)):
            opened.append(place)
    depth = 0
    for token, step in zip(tokens, steps, strict=False):
        token.depth = depth = depth + step


def _closes_placeholder(tokens: Sequence[Token], place: int) -> bool:
    """As in <MAX_COUNT>."""
    if place < 2 or tokens[place - 2].text != "<" or not tokens[place - 1].text[0].isalpha():
        return False
    return tokens[place].start - tokens[place - 2].end == len(tokens[place - 1].text)


def _follows_digit(tokens: Sequence[Token], place: int) -> bool:
    return tokens[place - 1].end == tokens[place].start and tokens[place - 1].text.isdigit()
