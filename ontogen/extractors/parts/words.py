"""A text's words, with the parser's view of each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from ontogen.extractors.parts.grammar.clauses import JOINERS, SUBORDINATORS
from ontogen.extractors.parts.model import Span
from ontogen.options import Language

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

    from ontogen.extractors.parts.quantities import Quantity

# spaCy's tokens cut "tip-blinking" and ">=" apart, and keep "16 V." and "X>5" together.
_WORD = re.compile(r"\w+(?:(?:[-/'’.]|(?<=\d)[,:](?=\d))\w+)*(?:-(?=[ ,]))?|[<>=!:]=|<>|&&|\|\||\S")
RELATIONS = frozenset(["=", "==", "!=", "<>", "<", ">", "<=", ">=", "≤", "≥", "≠"])
_LOGICAL_NOT = re.compile(r"¬|(?<![\w)!])![\w(]")
_NOT = {"en": "not", "de": "nicht"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "„": '“”"', "“": "”", '"': '"', "`": "`", "»": "«"}
_LOOSE = frozenset(",;:.!?-–—•*")

NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB", "AUX")


@dataclass(slots=True, eq=False)
class Word:
    """`depth` counts the brackets and quotes around it, its own too.

    A word that opens an item of a list has the kind of its mark as `item`. A `subordinate` word
    opens a German subordinate clause.
    """

    text: str
    low: str
    key: str
    start: int
    end: int
    place: int
    token: Token
    pos: str
    tag: str
    new_line: bool
    depth: int = 0
    finite: bool = False
    item: str = ""
    subordinate: bool = False
    quantity: Quantity | None = None

    @property
    def language(self) -> Language:
        return "de" if self.german else "en"

    @property
    def german(self) -> bool:
        return self.key[0] == "d"

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()

    @property
    def is_name(self) -> bool:
        """Written as signals and their values are: DOOR_OPEN, doorOpen."""
        return "_" in self.text or (self.text[0].isalpha() and self.text[1:] != self.low[1:])

    @property
    def is_participle(self) -> bool:
        regular = self.low.endswith("ed") and not self.low.endswith("eed") and len(self.low) > 3
        return self.tag in ("VBN", "VVPP") or (regular and not self.german)


Words = Sequence[Word]


def read_words(doc: Doc, text: str, language: Language) -> list[Word]:
    tokens = list(doc)
    starts = [*(token.idx for token in tokens), len(text)]
    words: list[Word] = []
    covering = previous_end = 0
    for place, found in enumerate(_WORD.finditer(text)):
        written, (start, end) = found[0], found.span()
        low = written.lower().replace("’", "'")
        if written in "!¬" and _LOGICAL_NOT.match(text, start):
            low = _NOT[language]
        # The last piece of a compound tells its class, but the first of "doesn't" and "user's".
        telling = start if "'" in low or low == "cannot" else end - 1 - low.endswith("-")
        while starts[covering + 1] <= telling:
            covering += 1
        token = tokens[covering]
        new_line = "\n" in text[previous_end:start]
        key = f"{language}:{low}"
        pos, tag = (token.pos_, token.tag_) if written[0].isalnum() else ("PUNCT", "")
        words.append(Word(written, low, key, start, end, place, token, pos, tag, new_line))
        previous_end = end
    _mark_depths(words)
    return words


def _mark_depths(words: Words) -> None:
    """Only pairs count, so that "a)" or an inch mark does not hide the rest of the text."""
    opened: list[int] = []
    steps = [0] * (len(words) + 1)
    for place, word in enumerate(words):
        if word.pos != "PUNCT":
            continue
        if word.text == ">" and _closes_placeholder(words, place):
            steps[place - 2] += 1
            steps[place + 1] -= 1
        elif opened and word.text in _CLOSERS[words[opened[-1]].text]:
            steps[opened.pop()] += 1
            steps[place + 1] -= 1
        elif word.text in _CLOSERS and not (word.text == '"' and _follows_digit(words, place)):
            opened.append(place)
    depth = 0
    for word, step in zip(words, steps, strict=False):
        word.depth = depth = depth + step


def _closes_placeholder(words: Words, place: int) -> bool:
    """As in <MAX_COUNT>."""
    if place < 2 or words[place - 2].text != "<" or not words[place - 1].text[0].isalpha():
        return False
    return words[place].start - words[place - 2].end == len(words[place - 1].text)


def _follows_digit(words: Words, place: int) -> bool:
    return words[place - 1].end == words[place].start and words[place - 1].text.isdigit()


def has_finite(words: Words, depth: int = 0) -> bool:
    return any(word.finite and word.depth <= depth for word in words)


def trimmed(words: Words) -> Words:
    """Without the punctuation and conjunctions at its ends."""
    start, end = 0, len(words)
    while start < end and _is_loose(words[start]):
        start += 1
    while start < end and _is_loose(words[end - 1]):
        end -= 1
    return words[start:end]


def _is_loose(word: Word) -> bool:
    if word.quantity:
        return False
    return word.low in _LOOSE or (word.key in JOINERS and word.low != "nor")


def stretches(words: Words) -> tuple[Span, ...]:
    runs: list[list[Word]] = []
    for word in words:
        if runs and runs[-1][-1].place + 1 == word.place:
            runs[-1].append(word)
        else:
            runs.append([word])
    kept = [inner for run in runs if (inner := trimmed(run))] or runs
    return tuple(Span(run[0].start, run[-1].end) for run in kept)


def written(words: Words) -> str:
    spaced = (" " * (before.end < word.start) + word.text for before, word in pairwise(words))
    return words[0].text + "".join(spaced)


def in_subclause(words: Words) -> bool:
    """Whether German words end inside a subordinate clause that follows a comma."""
    pieces = chunks(words)
    return len(pieces) > 1 and words[-1].text != "," and words[pieces[-1][0]].subordinate


def opens_subclause(word: Word) -> bool:
    return word.key in SUBORDINATORS and word.pos != "DET" and not word.depth


def chunks(words: Words, start: int = 0) -> list[tuple[int, int]]:
    """The ranges between the commas, from `start` on."""
    depth = min((word.depth for word in words[start:]), default=0)
    commas = [
        place
        for place in range(start, len(words))
        if words[place].text in ",;:" and words[place].depth == depth
    ]
    bounds = zip([start - 1, *commas], [*commas, len(words)], strict=True)
    return [(before + 1, end) for before, end in bounds if before + 1 < end]
