"""Units of measurement as specifications write them, and their values in SI base units.

pint is the authority on single units. Since it takes half a second to set up, its answers are kept
in units.tsv. Products, powers and quotients are worked out from those.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from decimal import Context, Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

UNIT_TABLE = Path(__file__).with_name("units.tsv")

_PER = re.compile(r" ?/ ?|(?:^| )(?:per|pro|je) ")
_TIMES = re.compile(r"[·⋅*. ](?=[^\W\d])")
_POWER = re.compile(r"(.*?[^\W\d²³]|°|.*\)) ?\^?([-−⁻]?[1-4¹²³⁴])")
_POWER_IN_WORDS = re.compile(r"(?:(square|sq\.?)|cubic) (\w+)|(\w+) squared")
_SCALE = re.compile(r"(?:[°º˚o]|deg(?:rees?|\.)?|grad) ?(c|f|k)[a-z]{0,9}", re.IGNORECASE)
_PLAIN_DIGITS = str.maketrans("−⁻¹²³⁴", "--1234")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_DIMENSION_FACTOR = re.compile(r"(^|[·/])([^·/⁰¹²³⁴-⁹]+)([⁰¹²³⁴-⁹]*)")
_LONGEST_UNIT = 60
# Rounding lets 36 km/h equal 10 m/s.
_ROUNDED = Context(prec=12)


class Conversion(NamedTuple):
    factor: Decimal
    offset: Decimal
    dimension: str


def is_unit(written: str) -> bool:
    return _conversion(written) is not None


def dimension_of(written: str) -> str:
    """Units compare if this is equal. What is no unit is a thing counted, and its own dimension."""
    known = _conversion(written)
    if known:
        return known.dimension
    # Case tells mvar from Mvar, but not Attempts from attempts.
    is_word = len(written) > 4 and written[1:].islower()
    return (written.lower() if is_word or " " in written else written) or "count"


def is_time(written: str) -> bool:
    return is_unit(written) and dimension_of(written) == "s"


def in_base_units(value: Decimal, written: str, *, difference: bool = False) -> tuple[Decimal, str]:
    """The value and its dimension. A `difference` has no offset: a rise of 5 °C is 5 K."""
    known = _conversion(written)
    if known is None:
        return value, dimension_of(written)
    offset = 0 if difference else known.offset
    return _ROUNDED.plus(value * known.factor + offset), known.dimension


def converted(
    value: Decimal, written: str, target: str, *, difference: bool = False
) -> Decimal | None:
    """The value in the unit `target`, or None if that measures something else."""
    if written in ("", target):
        return value
    base, dimension = in_base_units(value, written, difference=difference)
    known = _conversion(target)
    if known is None or known.dimension != dimension:
        return None
    return _ROUNDED.plus((base - (0 if difference else known.offset)) / known.factor)


@lru_cache(maxsize=1 << 14)
def _conversion(written: str) -> Conversion | None:
    if len(written) > _LONGEST_UNIT:
        return None
    if single := _single(written):
        return single
    # Within a product or quotient a temperature is a difference, and has no offset.
    factor, exponents = Decimal(1), Counter[str]()
    above, *below = _PER.split(written)
    sides = [(side, -1) for side in below]
    if not (below and above in ("", "1")):
        sides.insert(0, (above, 1))
    for side, sign in sides:
        whole = _powered(side.strip("()") if side.startswith("(") else side)
        for piece in [whole] if whole else map(_powered, _TIMES.split(side.strip("()"))):
            if piece is None:
                return None
            unit, power = piece
            factor *= unit.factor ** (power * sign)
            for base, exponent in _exponents(unit.dimension).items():
                exponents[base] += exponent * power * sign
    return Conversion(factor, Decimal(0), _dimension(exponents))


def _powered(written: str) -> tuple[Conversion, int] | None:
    """As in "cm²", "s-1" and "square metres"."""
    power = 1
    if not _single(written):
        if found := _POWER.fullmatch(written):
            written, power = found[1], int(found[2].translate(_PLAIN_DIGITS))
        elif found := _POWER_IN_WORDS.fullmatch(written):
            written, power = found[2] or found[3], 2 if found[1] or found[3] else 3
    unit = _single(written)
    return (unit, power) if unit else None


def _single(written: str) -> Conversion | None:
    scale = _SCALE.fullmatch(written)
    if scale and _names_scale(written[scale.start(1) :]):
        written = {"c": "°C", "f": "°F", "k": "K"}[scale[1].lower()]
    # Two capitals are more often an acronym than a unit, but "Kg" and "KW" are common slips.
    in_any_case = len(written) > 2 or written.startswith("K")
    return _table().get(written) or (_in_any_case().get(written.lower()) if in_any_case else None)


def _names_scale(name: str) -> bool:
    return name in "CFK" or name.lower().startswith(("cel", "centi", "fahren", "kelvin"))


def _exponents(dimension: str) -> dict[str, int]:
    plain = {raised: digit for digit, raised in _RAISED_DIGITS.items()}
    return {
        base: int(power.translate(plain) or 1) * (-1 if link == "/" else 1)
        for link, base, power in _DIMENSION_FACTOR.findall(dimension)
        if base != "1"
    }


def _dimension(exponents: Counter[str]) -> str:
    """As pint writes it: kg·m²/A/s³."""
    above, below = list[str](), list[str]()
    for base in sorted(exponents, key=str.lower):
        if power := abs(exponents[base]):
            raised = str(power).translate(_RAISED_DIGITS) if power > 1 else ""
            (above if exponents[base] > 0 else below).append(base + raised)
    return "/".join(["·".join(above) or "1", *below])


@cache
def _table() -> dict[str, Conversion]:
    rows = (line.split("\t") for line in UNIT_TABLE.read_text("utf-8").splitlines()[1:])
    return {
        spelling: Conversion(Decimal(factor), Decimal(offset), dimension)
        for spelling, factor, offset, dimension in rows
    }


@cache
def _in_any_case() -> dict[str, Conversion]:
    """The spellings that case does not tell apart: Seconds and KHz, but not mW and MW."""
    meanings = defaultdict(set)
    for spelling, conversion in _table().items():
        meanings[spelling.lower()].add(conversion)
    return {spelling: found.pop() for spelling, found in meanings.items() if len(found) == 1}
