"""What stands around a noun phrase, in the patterns that both languages share."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ontogen.extractors.concepts.linked_words import LinkedWord
from ontogen.extractors.concepts.model import TermWord
from ontogen.extractors.concepts.word_lists import (
    ALSO_THINGS,
    COUNTED,
    IDIOMS,
    LEGISLATORS,
    NOT_NUMBERED,
)
from ontogen.language.dictionary import dictionary
from ontogen.language.inflection import english_noun, german_noun
from ontogen.language.numerals import numeral_at
from ontogen.language.units import is_unit
from ontogen.options import Language

_DESIGNATOR = re.compile(r"(?!0$)\d{1,3}[a-z]?|[A-Z]\d{0,2}|I{2,3}|IV")
ROMAN_NUMBER = re.compile(r"(?=[IVX]{2})X{0,3}(?:IX|IV|V?I{0,3})[a-e]?")
_REFERENCE_NUMBER = re.compile(r"[^\W\d]\d{0,2}\.\d|[A-Z]-[A-Z]+-\d+$|\d/+[A-Z]|[A-Z]/\d")
ABBREVIATED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{0,3}")
_DEFINING = {("is", "a"), ("is", "an"), ("ist", "ein"), ("ist", "eine")}
_RANGE_WORDS = frozenset("% ° - – / x to times bis mal".split())


def is_reference_number(item: LinkedWord) -> bool:
    """Whether the word numbers a clause, an annex or a document: "APP.3.7", "XIV", "SW-STD-12"."""
    text, before, after = item.text, item.previous, item.next
    if text.isalpha() and not text.isupper():
        return bool(ROMAN_NUMBER.fullmatch(text))
    if text in LEGISLATORS:
        return bool(before and before.text[-1] in "/(") or bool(after and after.text == "/")
    return bool(ROMAN_NUMBER.fullmatch(text) or _REFERENCE_NUMBER.search(text))


def _base(word: str, language: Language) -> str:
    return (english_noun(word) if language == "en" else german_noun(word)).lower()


def is_measure(item: LinkedWord, language: Language) -> bool:
    """Whether the word is a unit of measurement, or a number with one: "ms", "50km/h"."""
    before, after = item.previous, item.next
    if item.in_quantity or (item.text[0].isdigit() and item.text[-1].isdigit()):
        return True
    # No table has every unit, but only units are written as "40 cmH₂O" is.
    if before and before.text[-1].isdigit() and item.text[0].islower() and item.text != item.lower:
        return True
    if before and (before.in_quantity or before.lower in ("per", "pro")):
        is_counted = before.tag in ("CD", "CARD", "IN", "APPR")
        return is_counted and (
            is_unit(item.text) or _base(item.text, language) in COUNTED[language]
        )
    # In capitals, and with no number, MB or PA is an acronym.
    if item.text.isupper() or not is_unit(item.text) or _base(item.text, language) in ALSO_THINGS:
        return False
    return not (after and after.tag.startswith("NN"))


def is_number_word(lower: str, language: Language) -> bool:
    numeral = numeral_at(lower, 0, language)
    return numeral is not None and numeral.end == len(lower)


def rating(first: LinkedWord, language: Language) -> TermWord | None:
    """The "12 V" that stands between an article and the phrase in "the 12 V battery"."""
    item = first.previous
    if not item or not is_measure(item, language) or not item.text[-1].isalpha():
        return None
    number = item if item.text[0].isdigit() else item.previous
    if not number or not number.text[0].isdigit() or not number.previous:
        return None
    if number.previous.tag not in ("DT", "ART", "APPRART"):
        return None
    written = first.token.doc.char_span(
        number.start, item.start + len(item.text), alignment_mode="expand"
    )
    return TermWord(number.start, written.text, " ".join(written.text.split())) if written else None


def designator(head: LinkedWord, language: Language) -> TermWord | None:
    """The 2 of "sensor 2" or the B of "Kanal B", but not the 2 of "wait 2 s"."""
    item = head.next
    if not item:
        return None
    if not _DESIGNATOR.fullmatch(item.text) or _base(head.text, language) in NOT_NUMBERED[language]:
        return None
    if item.text == "I" and language == "en":
        return None
    if item.is_list_number:
        return None
    if after := item.next:
        counts = item.text.isdigit() and _is_counted(after, head, language)
        article = item.text == "A" and item.tag == "DT" and after.tag.startswith(("NN", "JJ"))
        ranges = after.lower in _RANGE_WORDS and (
            after.lower not in ("to", "bis") or bool(after.next and after.next.text[0].isdigit())
        )
        measures = after.text != "a" and is_measure(after, language)
        if counts or article or ranges or measures:
            return None
    return TermWord(item.start, item.text, item.text)


def _is_counted(item: LinkedWord, head: LinkedWord, language: Language) -> bool:
    """Whether a number between `head` and this word counts the word: "give the driver 2 keys"."""
    if item.tag in ("CD", "CARD"):
        return True
    if language == "en":
        could_be_verb = (
            item.lower.endswith("s") and _base(item.text, "en") in dictionary("en").verbs
        )
        return item.tag.startswith(("NNS", "JJ")) and not could_be_verb
    has_article = head.previous is not None and head.previous.tag in ("ART", "APPRART", "ADJA")
    return has_article and item.tag in ("NN", "ADJA") and "Number=Plur" in item.token.morph


def is_defined(head: LinkedWord) -> bool:
    verb = head.next
    return bool(verb and verb.next and (verb.lower, verb.next.lower) in _DEFINING)


def is_idiom(items: Sequence[LinkedWord], start: int, last: int, language: Language) -> bool:
    """Whether the phrase is a lone noun within a set expression: "in order", "in Betrieb"."""
    before = items[start].previous
    after = items[last].next
    if before and before.lower == "the" and after and after.lower in ("of", "that"):
        before = before.previous
    if start != last or not before:
        return False
    return f"{before.lower}_{items[last].lower}" in IDIOMS[language]
