"""A text's words as a reader sees them, and the patterns that both languages share."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontogen.extractors.concepts.model import Mention, Word
from ontogen.extractors.concepts.word_lists import (
    ALSO_THINGS,
    COUNTED,
    IDIOMS,
    LEGISLATORS,
    NOT_NUMBERED,
    STANDARDS,
    UNITS,
)
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import english_noun, german_noun
from ontogen.options import Language

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_DESIGNATOR = re.compile(r"\d{1,3}[a-z]?|[A-Z]\d{0,2}|I{2,3}|IV")
_STANDARD_NUMBER = re.compile(r"\d{3,6}(?:-\d{1,2})?")
_LIST_BEGINNING = re.compile(r"(?:^|[:\n])\s{0,8}1[.)]")
ROMAN_NUMBER = re.compile(r"(?=[IVX]{2})X{0,3}(?:IX|IV|V?I{0,3})[a-e]?")
_REFERENCE_NUMBER = re.compile(r"[^\W\d]\d{0,2}\.\d|[A-Z]-[A-Z]+-\d+$|\d/+[A-Z]|[A-Z]/\d")
_QUANTITY = re.compile(r"\d[\d.,]*-?([^\d.,]\D*)")
_DEFINING = {("is", "a"), ("is", "an"), ("ist", "ein"), ("ist", "eine")}
_RANGE_WORDS = frozenset("% ° - – / x to times bis mal".split())


@dataclass(slots=True, eq=False)
class Unit:
    """Tokens that hyphens join, such as "anti-lock". `token` is the last of them."""

    start: int
    text: str
    lower: str
    tag: str
    first: Token
    token: Token
    is_signal: bool = False
    is_list_number: bool = False
    previous: Unit | None = None
    next: Unit | None = None


def units_of(doc: Doc, signals: Sequence[Mention]) -> list[Unit]:
    """A line break parts two units as punctuation does, so that a list's items stay apart."""
    tokens = [token for token in doc if not token.is_space or "\n" in token.text]
    texts, starts = [token.text for token in tokens], [token.idx for token in tokens]
    in_signal = {place for signal in signals for place in range(signal.start, signal.end)}
    has_list = "1" in texts and _LIST_BEGINNING.search(doc.text) is not None
    units: list[Unit] = []
    place = 0
    while place < len(tokens):
        last = place
        while last + 2 < len(tokens) and _joins(texts, starts, last + 1):
            last += 2
        text, token = "".join(texts[place : last + 1]), tokens[last]
        if text.endswith(".") and text[:-1].isalnum() and not text[1:].islower():
            text = text[:-1]
        unit = Unit(starts[place], text, text.lower(), token.tag_, tokens[place], token)
        unit.is_signal = unit.start in in_signal or starts[last] in in_signal
        unit.is_list_number = has_list and texts[last + 1 : last + 2] in (["."], [")"])
        if units:
            unit.previous, units[-1].next = units[-1], unit
        units.append(unit)
        place = last + 1
    return units


def _joins(texts: Sequence[str], starts: Sequence[int], place: int) -> bool:
    if texts[place] not in ("-", "/"):
        return False
    left, right = texts[place - 1], texts[place + 1]
    touching = starts[place - 1] + len(left) + 1 == starts[place + 1]
    if not (touching and left[-1].isalnum() and right[0].isalnum()):
        return False
    # A slash joins I/O and km/h, but parts "driver/passenger".
    return texts[place] == "-" or min(len(left), len(right)) == 1


def is_reference_number(unit: Unit) -> bool:
    """Whether the word numbers a clause, an annex or a document: "APP.3.7", "XIV", "SW-STD-12"."""
    text, before, after = unit.text, unit.previous, unit.next
    if text.isalpha() and not text.isupper():
        return bool(ROMAN_NUMBER.fullmatch(text))
    if text in LEGISLATORS:
        return bool(before and before.text[-1] in "/(") or bool(after and after.text == "/")
    return bool(ROMAN_NUMBER.fullmatch(text) or _REFERENCE_NUMBER.search(text))


def _base(word: str, language: Language) -> str:
    return (english_noun(word) if language == "en" else german_noun(word)).lower()


def is_measure(unit: Unit, language: Language) -> bool:
    """Whether the word is a unit of measurement, or a number with one: "ms", "50km/h"."""
    if unit.text[0].isdigit():
        quantity = _QUANTITY.fullmatch(unit.lower)
        return not quantity or _base(quantity[1], language) in UNITS[language]
    base = _base(unit.text, language)
    before = unit.previous
    counted = before is not None and (
        before.tag == "CARD"
        or before.token.like_num
        or before.text[-1].isdigit()
        or before.lower in ("per", "pro")
    )
    if counted:
        listed = base in UNITS[language] or unit.lower in UNITS[language]
        return listed or base in COUNTED[language] or "/" in unit.text
    if (
        before
        and before.text == "/"
        and before.previous
        and before.previous.lower in UNITS[language]
    ):
        return base in UNITS[language]
    # In capitals, and with no number, MB or PA is an acronym.
    if unit.text.isupper() or base in ALSO_THINGS:
        return False
    return base in UNITS[language] and not (unit.next and unit.next.tag.startswith("NN"))


def rating(first: Unit, language: Language) -> Word | None:
    """The "12 V" that stands between an article and the phrase in "the 12 V battery"."""
    unit = first.previous
    if not unit or not is_measure(unit, language) or not unit.text[-1].isalpha():
        return None
    number = unit if unit.text[0].isdigit() else unit.previous
    if not number or not number.text[0].isdigit() or not number.previous:
        return None
    if number.previous.tag not in ("DT", "ART", "APPRART"):
        return None
    written = first.token.doc.char_span(
        number.start, unit.start + len(unit.text), alignment_mode="expand"
    )
    return Word(number.start, written.text, " ".join(written.text.split())) if written else None


def designator(head: Unit, language: Language) -> Word | None:
    """The 2 of "sensor 2" or the B of "Kanal B", but not the 2 of "wait 2 s"."""
    unit = head.next
    if not unit:
        return None
    if head.text in STANDARDS and _STANDARD_NUMBER.fullmatch(unit.text):
        return Word(unit.start, unit.text, unit.text)
    if not _DESIGNATOR.fullmatch(unit.text) or _base(head.text, language) in NOT_NUMBERED[language]:
        return None
    if unit.text == "I" and language == "en":
        return None
    if unit.is_list_number:
        return None
    if after := unit.next:
        counts = unit.text.isdigit() and _is_counted(after, head, language)
        article = unit.text == "A" and unit.tag == "DT" and after.tag.startswith(("NN", "JJ"))
        ranges = after.lower in _RANGE_WORDS and (
            after.lower not in ("to", "bis") or bool(after.next and after.next.text[0].isdigit())
        )
        measures = after.text != "a" and is_measure(after, language)
        if counts or article or ranges or measures:
            return None
    return Word(unit.start, unit.text, unit.text)


def _is_counted(unit: Unit, head: Unit, language: Language) -> bool:
    """Whether a number between `head` and this word counts the word: "give the driver 2 keys"."""
    if unit.tag in ("CD", "CARD"):
        return True
    if language == "en":
        could_be_verb = (
            unit.lower.endswith("s") and _base(unit.text, "en") in dictionary("en").verbs
        )
        return unit.tag.startswith(("NNS", "JJ")) and not could_be_verb
    has_article = head.previous is not None and head.previous.tag in ("ART", "APPRART", "ADJA")
    return has_article and unit.tag in ("NN", "ADJA") and "Number=Plur" in unit.token.morph


def is_defined(head: Unit) -> bool:
    verb = head.next
    return bool(verb and verb.next and (verb.lower, verb.next.lower) in _DEFINING)


def is_idiom(units: Sequence[Unit], start: int, last: int, language: Language) -> bool:
    """Whether the phrase is a lone noun within a set expression: "in order", "in Betrieb"."""
    before = units[start].previous
    after = units[last].next
    if before and before.lower == "the" and after and after.lower in ("of", "that"):
        before = before.previous
    if start != last or not before:
        return False
    return f"{before.lower}_{units[last].lower}" in IDIOMS[language]
