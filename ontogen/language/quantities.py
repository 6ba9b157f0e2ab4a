"""Finds numbers with their units, ranges and tolerances.

A wrong value is worse than none. A number that may be part of something larger, such as a ratio,
a formula or a time of day, gives no quantity and is marked as unread.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ontogen.language.designations import is_designation, is_noun
from ontogen.language.function_words import BETWEEN, FROM, FUNCTION_WORDS, INDEFINITE_ARTICLES
from ontogen.language.numerals import may_open_numeral, numeral_at
from ontogen.language.phrases import keys
from ontogen.language.tokens import Token, tokenise
from ontogen.language.units import converted, dimension_of, is_time, is_unit
from ontogen.language.written_units import WORKING_TIMES, unit_at
from ontogen.options import Language

__all__ = [
    "RANGE_OPENERS",
    "WORKING_TIMES",
    "Quantity",
    "mark_quantities",
    "quantities_in",
    "read_tokens",
]

RANGE_OPENERS = BETWEEN | FROM
_RANGE_NOUNS = keys(en="range interval band", de="bereich intervall")
_VAGUE = keys(en="several few many", de="einige mehrere wenige viele")
_BEFORE_PRONOUN = keys(en="a the this that no each which another")
# After these a unit is one of its kind: "within a minute", "every second".
_BEFORE_ONE = INDEFINITE_ARTICLES | keys(en="per every", de="pro je jede jeden jedes")

_PLUS_MINUS = r"(?:±|\+ ?/ ?[-−–]|\+-|plus or minus|plus[/ ]minus) ?"
_SIGNS = rf"(?P<both>{_PLUS_MINUS})|\+ ?|plus |(?P<minus>[-–‑]|− ?|[Mm]inus )"
_SIGN = re.compile(rf"(?:{_SIGNS})?(?:(?P<currency>[$€£]|EUR|USD|CHF|GBP) ?)?")
# A hyphen or a plus straight after a word joins it to the number, and is no sign.
_SIGN_BEFORE = re.compile(
    rf"(?:{_PLUS_MINUS}|(?<![\w%°)])(?:[-+–‑]|− ?|[Mm]inus ))\.?$"
    r"|(?<![\w.)])\.$|(?:[$€£]|\b(?:EUR|USD|CHF|GBP)) ?$"
)
_LONGEST_SIGN = 16
_TOLERANCE = re.compile(rf",? ?\(?(?={_PLUS_MINUS})")
_ALLOWANCE = re.compile(r" ?\(?(?=[-+−–] ?[\d.])")
_OTHER_ALLOWANCE = re.compile(r" ?[/,]? ?(?=[-+−–] ?[\d.])")
_SPACED_MINUS = re.compile(r"[-–] (?=[\d.])")
_RANGE_LINK = re.compile(
    r" ?(?:(?P<dash>[-–—‑])|\.\.\.?|…|÷|(?P<slash>/)(?= ?[-+−–])) ?"
    r"| (?:(?:up )?to|through|bis(?: zu)?|(?P<conjunction>and|und)) "
)
# What makes a number part of a product, a ratio, a formula or a time of day.
_JOINED_TO_NEXT = re.compile(
    r" ?[xX×*·⋅] ?\d| : \d|[/:^]\d|\+(?![-/ ]?[-\d ])|\)[-+]\d|\^|’’|''|″"
    r"| ?[-+*/×] ?\((?![-+−]|\d+ ?[^\W\d])"
)
_JOINED_TO_LAST = re.compile(
    r"(?:\d[^\W\d]{0,3} ?[xX×*·⋅] ?|\d : |\d\)[-+]|\^\(?[-−]?|\) ?[*×] ?)$"
)
_CLOCK = re.compile(r" ?(?:[ap]\.?m\b|[AP]\.?M\b|o'clock|Uhr\b|UTC\b)")
_LOOKS_LIKE_A_VALUE = re.compile(
    r"\d+(?:[.,]\d+)?(?:[-/:x×]\d+(?:[.,]\d+)?)+[^\W\d]*|\d+[.,]\d+[^\W\d]+|\d+(?:[kM]|[ap]m)"
    r"|\d{3,}[BHLST]"
    r"|\d+(?!st$|nd$|rd$|th$|er$)[a-z]{2,}"
)


class Quantity(NamedTuple):
    """`start:end` are characters. A range runs from `value` to `until`."""

    start: int
    end: int
    value: Decimal
    unit: str = ""
    until: Decimal | None = None
    tolerance: Decimal | None = None


class _Unread(NamedTuple):
    start: int
    end: int


def read_tokens(text: str, language: Language) -> list[Token]:
    """The tokens of plain text, each with the quantity that it is part of."""
    tokens = tokenise(text, language)
    mark_quantities(tokens, text)
    return tokens


def quantities_in(text: str, language: Language) -> list[Quantity]:
    return list(dict.fromkeys(t.quantity for t in read_tokens(text, language) if t.quantity))


def mark_quantities(tokens: Sequence[Token], text: str) -> None:
    """Give each token that is part of a quantity that quantity, or mark it as unread."""
    designations: set[int] = set()
    done = 0
    for place, token in enumerate(tokens):
        if token.start < done:
            continue
        found = None
        if may_open_numeral(token.key):
            found = _reading(tokens, place, text, done, designations)
        if not found and place and tokens[place - 1].key in _BEFORE_ONE:
            found = _implied_one(tokens, place) if tokens[place - 1].start >= done else None
        if not found:
            continue
        while place and tokens[place - 1].start >= found.start:
            place -= 1
        while place < len(tokens) and tokens[place].start < found.end:
            if isinstance(found, Quantity):
                tokens[place].quantity = found
            else:
                tokens[place].unread = True
            place += 1
        done = found.end


def _implied_one(tokens: Sequence[Token], place: int) -> Quantity | None:
    """As in "within a minute" and "once per second", but not in "a second sensor"."""
    before, token = tokens[place - 1], tokens[place]
    has_article = before.key in INDEFINITE_ARTICLES
    if len(token.text) < 3 or not is_unit(token.text) or token.pos == "ADJ":
        return None
    if token.german:
        measures = has_article and dimension_of(token.text) in ("m", "kg", "m³")
        if not (is_time(token.text) or measures or token.text in WORKING_TIMES):
            return None
    elif not is_time(token.text) or is_noun(tokens, place + 1):
        return None
    return Quantity(before.start if has_article else token.start, token.end, Decimal(1), token.text)


def _reading(
    tokens: Sequence[Token], place: int, text: str, done: int, designations: set[int]
) -> Quantity | _Unread | None:
    token = tokens[place]
    sign = _SIGN_BEFORE.search(text, max(token.start - _LONGEST_SIGN, done), token.start)
    first = _signed(text, sign.start() if sign else token.start, token.language)
    in_digits = token.text[0].isdecimal()
    if place and (tokens[place - 1].key in _VAGUE or _is_pronoun(tokens, place)):
        return None
    if in_digits:
        # "Table 3 100 ms" has two numbers.
        alone = unit_at(text, token.end) if first and first.end > token.end + 3 else None
        has_unit = bool(first and first.unit) and bool(alone or not _is_grouped(tokens, place))
        is_name = text.endswith("--", 0, token.start)
        if is_name or is_designation(tokens, place, designations, has_unit):
            designations.add(place)
            return None
    whole = first and (
        _with_tolerance(first, text, token.language)
        or _range(tokens, place, first, text)
        or _with_smaller_time(first, text, token.language)
    )
    if isinstance(whole, _Unread) or not in_digits:
        return whole if whole and whole.end >= token.end else None
    # Digits that run on are a name, unless they look like a value.
    if whole is None or whole.end < token.end:
        return _Unread(token.start, token.end) if _may_be_value(tokens, place, text) else None
    return (
        _Unread(whole.start, whole.end) if _is_part_of_more(tokens, place, whole, text) else whole
    )


def _is_pronoun(tokens: Sequence[Token], place: int) -> bool:
    """As "one" in "the one that was sent" and "the previous one"."""
    if tokens[place].key != "en:one" or is_noun(tokens, place + 1):
        return False
    before = tokens[max(place - 2, 0) : place]
    is_attribute = before[-1].key not in FUNCTION_WORDS
    return any(token.key in _BEFORE_PRONOUN for token in (before if is_attribute else before[-1:]))


def _may_be_value(tokens: Sequence[Token], place: int, text: str) -> bool:
    """Unlike "Level 2/3" and "80601-2-12"."""
    token = tokens[place]
    if not _LOOKS_LIKE_A_VALUE.fullmatch(token.text) or token.text.count("-") > 1:
        return False
    is_bare = token.text[-1].isdecimal() and ":" not in token.text and not unit_at(text, token.end)
    return not (is_bare and is_noun(tokens, place - 1))


def _is_grouped(tokens: Sequence[Token], place: int) -> bool:
    following = tokens[place + 1 : place + 2]
    return any(len(token.text) == 3 and token.text.isdecimal() for token in following)


def _is_part_of_more(tokens: Sequence[Token], place: int, found: Quantity, text: str) -> bool:
    if _JOINED_TO_NEXT.match(text, found.end):
        return True
    if _JOINED_TO_LAST.search(text, max(found.start - _LONGEST_SIGN, 0), found.start):
        return True
    thousands = tokens[place].text.endswith("K") and is_noun(tokens, place + 1)
    counted = thousands and tokens[place + 1].low.endswith("s")
    return counted or (not found.unit and bool(_CLOCK.match(text, found.end)))


def _with_tolerance(nominal: Quantity, text: str, language: Language) -> Quantity | None:
    """As in "5 V ± 2 %" and "(5 ± 0.1) V". "5 V +0.2/-0.1 V" is a range."""
    link = _TOLERANCE.match(text, nominal.end) or _ALLOWANCE.match(text, nominal.end)
    one = other = _deviation_at(text, link.end(), language) if link else None
    if link and one and one.until is None:
        second = _OTHER_ALLOWANCE.match(text, one.end)
        other = _deviation_at(text, second.end(), language) if second else None
        if other and (text[one.start] == "+") == (text[other.start] == "+"):
            return None
    if not (link and one and other) or nominal.until is not None:
        return None
    whole = nominal._replace(end=other.end, unit=nominal.unit or other.unit)
    if text.startswith(")", whole.end) and "(" in link[0]:
        whole = _with_unit(whole._replace(end=whole.end + 1), text)
    elif text.startswith(")", whole.end) and text.endswith("(", 0, whole.start) and not whole.unit:
        whole = _with_unit(whole._replace(start=whole.start - 1, end=whole.end + 1), text)
    sizes = [_in_unit_of(whole, by.value, by.unit or other.unit) for by in (one, other)]
    if sizes[0] is None or sizes[1] is None:
        return whole
    if abs(sizes[0]) == abs(sizes[1]):
        return whole._replace(tolerance=abs(sizes[0]))
    low, high = sorted([nominal.value + sizes[0], nominal.value + sizes[1]])
    return whole._replace(value=low, until=high)


def _deviation_at(text: str, start: int, language: Language) -> Quantity | None:
    if spaced := _SPACED_MINUS.match(text, start):
        size = _signed(text, spaced.end(), language)
        return size and size._replace(start=start, value=-size.value)
    return _signed(text, start, language)


def _in_unit_of(nominal: Quantity, size: Decimal, unit: str) -> Decimal | None:
    if unit == "%" != nominal.unit:
        return abs(nominal.value) * size / 100
    return converted(size, unit, nominal.unit, difference=True)


def _with_smaller_time(first: Quantity, text: str, language: Language) -> Quantity:
    """As in "1 min 30 s"."""
    start = first.end + (5 if text.startswith((" and ", " und "), first.end) else 1)
    rest = _signed(text, start, language) if is_time(first.unit) else None
    if rest and rest.unit not in ("", first.unit) and text[first.end] == " ":
        step = converted(Decimal(1), first.unit, rest.unit)
        if step and 0 < rest.value < step:
            return rest._replace(start=first.start, value=first.value * step + rest.value)
    return first


def _range(
    tokens: Sequence[Token], place: int, low: Quantity, text: str
) -> Quantity | _Unread | None:
    link = _RANGE_LINK.match(text, low.end) if low.until is None else None
    high = _signed(text, link.end(), tokens[place].language) if link else None
    if not (link and high) or high.until is not None:
        return None
    before, after = place - 1, place
    while before >= 0 and tokens[before].start >= low.start:
        before -= 1
    while after < len(tokens) and tokens[after].start < high.end:
        after += 1
    before -= before > 0 and tokens[before].low == "of" and tokens[before - 1].key in _RANGE_NOUNS
    opener = tokens[before].key if before >= 0 else ""
    unit = high.unit or low.unit
    value = converted(low.value, low.unit, unit)
    if value is None or tokens[after - 1].end > high.end:
        return None
    # "10-7 per hour" has lost the place of its exponent, and "800 mm -0.3 mm" is an allowance.
    if link["dash"] and value >= high.value:
        return _Unread(low.start, high.end)
    if link["conjunction"] and opener not in BETWEEN and opener != "en:within":
        return None
    if opener not in RANGE_OPENERS and opener not in _RANGE_NOUNS:
        # In "set channel 1 to 5 V" the first number is part of a name.
        is_named = not tokens[place].german and not low.unit and is_noun(tokens, before)
        is_plain = link[0].strip().isalpha() or link["dash"]
        is_counted = is_noun(tokens, after) and value < high.value
        if (is_named and not link["dash"]) or (is_plain and not (high.unit or is_counted)):
            return None
    return Quantity(low.start, high.end, value, unit, high.value)


def _signed(text: str, start: int, language: Language) -> Quantity | None:
    """The number that starts here, with its sign and its unit. "±2 mm" is a range."""
    sign = _SIGN.match(text, start)
    number = numeral_at(text, sign.end(), language) if sign else None
    if not (sign and number):
        return None
    value = -number.value if sign["both"] or sign["minus"] else number.value
    until = number.value if sign["both"] else None
    found = _with_unit(Quantity(start, number.end, value, sign["currency"] or "", until), text)
    return None if number.needs_unit and not found.unit else found


def _with_unit(number: Quantity, text: str) -> Quantity:
    unit = None if number.unit else unit_at(text, number.end)
    return number._replace(end=unit.end, unit=unit.name) if unit else number
