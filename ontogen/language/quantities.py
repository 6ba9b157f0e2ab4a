"""Finds numbers with their units, ranges and tolerances."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ontogen.language.function_words import AND, BETWEEN, FROM, INDEFINITE_ARTICLES
from ontogen.language.numerals import OPENINGS, numeral_at
from ontogen.language.phrases import keys
from ontogen.language.tokens import NOUNS, Token, tokenise
from ontogen.language.units import converted, is_time, is_unit
from ontogen.options import Language

# After these a unit of time is one of its kind: "within a minute", "every second".
BEFORE_ONE = INDEFINITE_ARTICLES | keys(en="per every", de="pro je jede jeden")
# Near these "g" is no gram.
ACCELERATIONS = ("celerat", "shock", "vibration", "beschleunig", "verzögerung", "schock")
# Counted, these tell a time.
WORKING_TIMES = (
    *(f"{kind} {unit}" for kind in ("business", "working") for unit in ("days", "day", "hours")),
    *(f"{kind}tag{ending}" for kind in ("Werk", "Arbeits") for ending in ("en", "e", "")),
)
RANGE_OPENERS = BETWEEN | FROM
RANGE_NOUNS = keys(en="range interval")
RANGE_LINKS = keys(en="to through - – … .", de="bis - – … .")

_ATOM = r"(?:[°º]\s?[CF]\b|[°%‰℃℉]|[^\W\d_]{1,20}(?:·[^\W\d_]{1,3})?(?:\^?[23]|-1|⁻¹)?(?!\w))"
_UNCONVERTED = re.compile(
    rf"[^\S\n]?(dB ?\([A-C]\)|dB[A-Za-zµ]{{0,2}}\b|[$€£]"
    rf"|(?:EUR|USD|Euro|mal|{'|'.join(WORKING_TIMES)})\b)"
)
_UNITS = [
    re.compile(rf"[^\S\n]?-?({pattern})")
    for pattern in (
        r"(?i:degrees?|deg|grad) (?:[CF]|Celsius|Fahrenheit)\b|m/s 2\b(?![.,]\d)",
        rf"(?:(?:1|{_ATOM})?/|(?:{_ATOM} )?(?:per|pro|je) ){_ATOM}",
        _ATOM,
    )
]
_PLUS_MINUS = r"(?:±|\+ ?/ ?[-−–]|\+-|plus or minus|plus/minus) ?"
_TOLERANCE = re.compile(rf",? ?\(?{_PLUS_MINUS}")
_ALLOWANCE = re.compile(r" ?\(?\+ ?")
_LOWER_ALLOWANCE = re.compile(r" ?/? ?[-−–] ?")
# A hyphen or a plus straight after a word joins it to the number, and is no sign.
_SIGN = re.compile(
    rf"(?:(?P<both>{_PLUS_MINUS})|(?<![\w%°)])(?:\+|(?P<minus>[-–]|− ?|[Mm]inus )))(?P<point>\.)?$"
    r"|(?<![\w.)])\.$|(?P<currency>[$€£])$"
)
_LONGEST_SIGN = 16
_ACCELERATION = re.compile("|".join(ACCELERATIONS), re.IGNORECASE)


class Quantity(NamedTuple):
    """`start:end` are characters. A range runs from `value` to `until`."""

    start: int
    end: int
    value: Decimal
    unit: str = ""
    until: Decimal | None = None
    tolerance: Decimal | None = None


def read_tokens(text: str, language: Language) -> list[Token]:
    """The tokens of plain text, each with the quantity that it is part of."""
    tokens = tokenise(text, language)
    mark_quantities(tokens, text)
    return tokens


def quantities_in(text: str, language: Language) -> list[Quantity]:
    return list(dict.fromkeys(t.quantity for t in read_tokens(text, language) if t.quantity))


def mark_quantities(words: Sequence[Token], text: str) -> None:
    """Give each word that is part of a quantity that quantity."""
    for place, word in enumerate(words):
        if word.quantity:
            continue
        found = None
        if word.low[0].isdigit() or word.key[:6] in OPENINGS:
            found = _quantity(words, place, text)
        if not found and place and words[place - 1].key in BEFORE_ONE:
            found = _implied_one(words, place)
        if found:
            while place and words[place - 1].start >= found.start:
                place -= 1
            while place < len(words) and words[place].start < found.end:
                words[place].quantity = found
                place += 1


def _implied_one(words: Sequence[Token], place: int) -> Quantity | None:
    """As in "within a minute" and "once per second", but not in "a second sensor"."""
    before, word = words[place - 1], words[place]
    attribute = not word.german and any(w.pos in NOUNS for w in words[place + 1 : place + 2])
    if len(word.text) < 3 or not is_time(word.text) or attribute or word.pos == "ADJ":
        return None
    start = before.start if before.key in INDEFINITE_ARTICLES else word.start
    return Quantity(start, word.end, Decimal(1), word.text)


def _quantity(words: Sequence[Token], place: int, text: str) -> Quantity | None:
    word = words[place]
    low = _signed(text, word.start, word.language)
    if low is None or low.until is not None:
        return low
    # The rest of a name: "Q--70--08A"
    if text.endswith("--", 0, word.start):
        return None
    if loose := _with_tolerance(low, text, word.language):
        return loose
    high = _upper_end(words, place, low, text)
    if high and (value := converted(low.value, low.unit, high.unit or low.unit)) is not None:
        return Quantity(low.start, high.end, value, high.unit or low.unit, high.value)
    # Digits that run on are a name, a date or a ratio.
    return None if low.end < word.end else _with_smaller_time(low, text, word.language)


def _with_tolerance(low: Quantity, text: str, language: Language) -> Quantity | None:
    """As in "5 V ± 2 %" and "(5 ± 0.1) V". "5 V +0.2/-0.1 V" is a range."""
    sign = _TOLERANCE.match(text, low.end) or _ALLOWANCE.match(text, low.end)
    above = below = _measure(text, sign.end(), language) if sign else None
    if sign and above and sign.re is _ALLOWANCE:
        link = _LOWER_ALLOWANCE.match(text, above.end)
        below = _measure(text, link.end(), language) if link else None
    if not (sign and above and below):
        return None
    whole = low._replace(end=below.end, unit=low.unit or below.unit)
    if text.startswith(")", whole.end) and "(" in sign[0]:
        whole = whole._replace(end=whole.end + 1)
    elif text.startswith(")", whole.end) and text.endswith("(", 0, low.start) and not whole.unit:
        whole = _with_unit(whole._replace(start=low.start - 1, end=whole.end + 1), text)
    up, down = (_deviation(by.value, by.unit or below.unit, whole) for by in (above, below))
    if up == down or up is None or down is None:
        return whole._replace(tolerance=up)
    return whole._replace(value=low.value - down, until=low.value + up)


def _deviation(size: Decimal, unit: str, nominal: Quantity) -> Decimal | None:
    if unit == "%" != nominal.unit:
        return abs(nominal.value) * size / 100
    # A difference has no offset: 2 K are 2 °C.
    moved, zero = (converted(value, unit, nominal.unit) for value in (size, Decimal(0)))
    return None if moved is None or zero is None else moved - zero


def _with_smaller_time(first: Quantity, text: str, language: Language) -> Quantity:
    """As in "1 min 30 s"."""
    start = first.end + (5 if text.startswith((" and ", " und "), first.end) else 1)
    rest = _measure(text, start, language) if is_time(first.unit) else None
    if rest and rest.unit != first.unit and text[first.end] == " ":
        step = converted(Decimal(1), first.unit, rest.unit)
        if step and rest.value < step:
            return rest._replace(start=first.start, value=first.value * step + rest.value)
    return first


def _upper_end(words: Sequence[Token], place: int, low: Quantity, text: str) -> Quantity | None:
    language = words[place].language
    if low.end < words[place].end:
        high = _measure(text, low.end + 1, language) if text[low.end] == "-" else None
        return high if high and high.unit else None
    before = place - 1
    while before >= 0 and words[before].start >= low.start:
        before -= 1
    opener = words[before].key if before >= 0 else ""
    # In "set channel 1 to 5 V" the first number is part of a name.
    after_noun = before >= 0 and words[before].pos in NOUNS and opener not in RANGE_NOUNS
    if after_noun and not low.unit and language == "en":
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
    # In "10 V -20 V" the only dash links, and in "-20 V to -10 V" the last one is a sign.
    read = _measure if after == link + 1 and not words[link].is_word else _signed
    after += words[after].low in ("+", "−", "minus", "plus") and after + 1 < len(words)
    high = read(text, words[after].start, language)
    return high if high and (high.unit or opener in RANGE_OPENERS) else None


def _signed(text: str, start: int, language: Language) -> Quantity | None:
    """With the sign before `start`. "±2 mm" is a range."""
    sign = _SIGN.search(text, max(start - _LONGEST_SIGN, 0), start)
    found = _measure(text, start - bool(sign and sign[0].endswith(".")), language)
    if found is None or sign is None:
        return found
    if sign["currency"]:
        return found._replace(start=sign.start(), unit=sign["currency"])
    value = -found.value if sign["both"] or sign["minus"] else found.value
    return found._replace(start=sign.start(), value=value, until=-value if sign["both"] else None)


def _measure(text: str, start: int, language: Language) -> Quantity | None:
    number = numeral_at(text, start, language)
    if number is None:
        return None
    quantity = _with_unit(Quantity(start, number.end, number.value), text)
    return None if number.needs_unit and not quantity.unit else quantity


def _with_unit(number: Quantity, text: str) -> Quantity:
    matches = (pattern.match(text, number.end) for pattern in _UNITS)
    found = _UNCONVERTED.match(text, number.end) or next(
        (match for match in matches if match and is_unit(match[1])), None
    )
    if found is None:
        return number
    gravity = found[1] == "g" and _ACCELERATION.search(text, number.start - 80, number.end + 30)
    return number._replace(end=found.end(), unit="g₀" if gravity else found[1])
