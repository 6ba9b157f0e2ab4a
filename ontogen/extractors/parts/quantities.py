"""Finds numbers with their units, ranges and tolerances."""

import re
from decimal import Decimal
from typing import NamedTuple

from ontogen.extractors.parts.grammar.clauses import AND
from ontogen.extractors.parts.grammar.values import (
    ARTICLES,
    BETWEEN,
    MULTIPLIERS,
    NUMBER_WORDS,
    RANGE_LINKS,
    RANGE_OPENERS,
    TENS,
)
from ontogen.extractors.parts.words import NOUNS, Words
from ontogen.language.units import converted, is_time, is_unit
from ontogen.options import Language

_SPELLED = {
    **{f"{lg}:{w}": n for lg, words in NUMBER_WORDS.items() for n, w in enumerate(words)},
    **{f"{lg}:{w}": 10 * n for lg, words in TENS.items() for n, w in enumerate(words, start=2)},
    **dict.fromkeys(ARTICLES, 1),
}
_NUMBER = re.compile(
    r"(?P<hex>0[xX][0-9A-Fa-f]{1,16})\b"
    r"|(?P<digits>[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009']\d{3}){1,5}(?:[.,]\d{1,18})?(?!\d)"
    r"|\d{1,18}(?:[.,]\d{1,18}){0,5})"
    r"(?:/(?P<divisor>[1-9]\d?)\b"
    r"|(?:[eE]|(?P<times> ?[x×*·] ?10)?(?P<power>\^|(?=[⁻⁰¹²³⁴-⁹])))"
    r"(?P<exponent>[-+−⁻]?[0-9⁰¹²³⁴-⁹]{1,2}))?"
)
_PLAIN_DIGITS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", " \u00a0\u202f\u2009'")
_MULTIPLIER = re.compile(rf" ({'|'.join(MULTIPLIERS)})\b", re.IGNORECASE)
_ATOM = r"(?:[°º]\s?[CF]\b|[°%‰℃℉]|[^\W\d_]{1,20}(?:·[^\W\d_]{1,3})?(?:\^?[23]|-1|⁻¹)?(?!\w))"
_UNITS = [
    re.compile(rf"[^\S\n]?-?({pattern})")
    for pattern in (
        r"dB ?\([A-C]\)|dB[A-Za-zµ]{0,2}\b|(?i:degrees?|deg|grad) (?:[CF]|Celsius|Fahrenheit)\b",
        r"m/s 2\b(?![.,]\d)",
        rf"(?:(?:1|{_ATOM})?/|(?:{_ATOM} )?(?:per|pro|je) ){_ATOM}",
        _ATOM,
    )
]
_TOLERANCE = re.compile(r" ?\(?(?:±|\+/-|\+-|\+/−) ?")
_THOUSANDS = {"en": ",", "de": "."}


class Quantity(NamedTuple):
    """`start:end` are characters. A range runs from `value` to `until`."""

    start: int
    end: int
    value: Decimal
    unit: str = ""
    until: Decimal | None = None
    tolerance: Decimal | None = None


def mark_quantities(words: Words, text: str) -> None:
    """Give each word that is part of a quantity that quantity."""
    place = 0
    while place < len(words):
        word = words[place]
        found = (
            _quantity(words, place, text) if word.low[0].isdigit() or word.key in _SPELLED else None
        )
        if found is None:
            place += 1
            continue
        if place and words[place - 1].start == found.start:
            place -= 1
        while place < len(words) and words[place].start < found.end:
            words[place].quantity = found
            place += 1


def _quantity(words: Words, place: int, text: str) -> Quantity | None:
    low = _single(words, place, text)
    if low is None:
        return None
    language = words[place].language
    if (sign := _TOLERANCE.match(text, low.end)) and (by := _measure(text, sign.end(), language)):
        unit = low.unit or by.unit
        relative = by.unit == "%" and unit != "%"
        tolerance = low.value * by.value / 100 if relative else converted(by.value, by.unit, unit)
        end = by.end + ("(" in sign[0] and text.startswith(")", by.end))
        return low._replace(end=end, unit=unit, tolerance=tolerance)
    high = _upper_end(words, place, low, text)
    if high and (value := converted(low.value, low.unit, high.unit or low.unit)) is not None:
        return Quantity(low.start, high.end, value, high.unit or low.unit, high.value)
    # Digits that run on are a name, a date or a ratio.
    return None if low.end < words[place].end else low


def _upper_end(words: Words, place: int, low: Quantity, text: str) -> Quantity | None:
    if low.end < words[place].end:
        dash = text[low.end] == "-"
        high = _measure(text, low.end + 1, words[place].language) if dash else None
        return high if high and high.unit else None
    before = place - 1 - (low.start < words[place].start)
    opener = words[before].key if before >= 0 else ""
    # In "set channel 1 to 5 V" the first number is part of a name.
    if not low.unit and before >= 0 and words[before].pos in NOUNS and not words[place].german:
        return None
    link = place
    while link < len(words) and words[link].start < low.end:
        link += 1
    after = link
    while after < min(len(words), link + 3) and words[after].key in RANGE_LINKS:
        after += 1
    if after == link + 1 and words[link].text == ".":
        return None
    if after == link and link < len(words) and words[link].key in AND:
        after += opener in BETWEEN or opener == "en:within"
    if after == link or after == len(words):
        return None
    high = _single(words, after + (words[after].text in "+-−" and after + 1 < len(words)), text)
    return high if high and (high.unit or opener in RANGE_OPENERS) else None


def _single(words: Words, place: int, text: str) -> Quantity | None:
    word = words[place]
    if word.key in _SPELLED:
        spelled = _with_unit(Quantity(word.start, word.end, Decimal(_SPELLED[word.key])), text)
        if word.key not in ARTICLES:
            return spelled
        # In "a second sensor" it counts nothing.
        ordinal = spelled.unit == "second" and words[place + 1].pos == "ADJ"
        return spelled if len(spelled.unit) > 2 and is_time(spelled.unit) and not ordinal else None
    found = _measure(text, word.start, word.language)
    sign = words[place - 1] if place else None
    if found and sign and sign.text in "+-−–" and sign.end == word.start:
        joins = (
            place > 1 and words[place - 2].end == sign.start and words[place - 2].text not in "(=<>"
        )
        if not joins or words[place - 2].text in ("<=", ">=", "==", "."):
            value = found.value if sign.text == "+" else -found.value
            return found._replace(start=sign.start, value=value)
    return found


def _measure(text: str, start: int, language: Language) -> Quantity | None:
    found = _NUMBER.match(text, start)
    if found is None:
        return None
    if found["hex"]:
        return Quantity(start, found.end(), Decimal(int(found["hex"], 16)))
    value = _decimal(found["digits"].translate(_PLAIN_DIGITS), language)
    if value is None:
        return None
    if found["divisor"]:
        value /= int(found["divisor"])
    elif found["exponent"]:
        exponent = int(found["exponent"].translate(_PLAIN_DIGITS))
        plain_power = found["power"] is not None and not found["times"]
        value = value**exponent if plain_power and value else value.scaleb(exponent)
    end = found.end()
    if multiplier := _MULTIPLIER.match(text, end):
        value, end = value.scaleb(MULTIPLIERS[multiplier[1].lower()]), multiplier.end()
    quantity = _with_unit(Quantity(start, end, value), text)
    return None if found["divisor"] and not quantity.unit else quantity


def _decimal(digits: str, language: Language) -> Decimal | None:
    """The language decides only where the digits do not: 1,000 and 1.000, but not 9,5 or 9.5."""
    groups, marks = re.split("[.,]", digits), re.findall("[.,]", digits)
    fraction = "0"
    if marks:
        could_group = len(groups[-1]) == 3 and len(groups[0]) <= 3 and digits[0] != "0"
        groups_only = marks[0] == marks[-1] and (len(marks) > 1 or marks[0] == _THOUSANDS[language])
        if not (could_group and groups_only):
            fraction = groups.pop()
            if marks[-1] in marks[:-1]:
                return None
    if any(len(group) != 3 for group in groups[1:]):
        return None
    return Decimal(f"{''.join(groups)}.{fraction}")


def _with_unit(number: Quantity, text: str) -> Quantity:
    for pattern in _UNITS:
        found = pattern.match(text, number.end)
        if found and (is_unit(found[1]) or found[1].startswith("dB")):
            return number._replace(end=found.end(), unit=found[1])
    return number
