"""Units of measurement as specifications write them, and their values in SI base units.

pint is the authority. Since it takes half a second to set up, its answers for the usual units are
kept in units.tsv, and it is asked itself only for the dimension of an unusual quotient.
"""

from __future__ import annotations

import re
from decimal import Context, Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

UNIT_TABLE = Path(__file__).with_name("units.tsv")

_PER = re.compile(r"/|(?:^| )(?:per|pro|je) ")
_SCALES = re.compile(r"(?:°|deg(?:rees?)?|grad) ?(c|f)(?:elsius|ahrenheit)?", re.IGNORECASE)
# Rounding lets 36 km/h equal 10 m/s.
_ROUNDED = Context(prec=12)


class Conversion(NamedTuple):
    factor: Decimal
    offset: Decimal
    dimension: str


_ONE = Conversion(Decimal(1), Decimal(0), "1")


def is_unit(written: str) -> bool:
    return bool(_entry(written) or _quotient(written))


def is_time(written: str) -> bool:
    entry = _entry(written)
    return entry is not None and entry.dimension == "s"


def in_base_units(value: Decimal, written: str, *, difference: bool = False) -> tuple[Decimal, str]:
    """The value and its dimension. What is no unit is a thing counted, and its own dimension.

    A `difference` has no offset: a rise of 5 °C is 5 K.
    """
    if entry := _entry(written):
        offset = 0 if difference else entry.offset
        return _ROUNDED.plus(value * entry.factor + offset), entry.dimension
    if quotient := _quotient(written):
        # In a quotient a temperature is a difference, and has no offset.
        above, below = quotient
        expression = quotient_of(above.dimension, below.dimension)
        base = _table().get(expression) or conversion_by_pint(expression)
        return _ROUNDED.plus(value * above.factor / below.factor), base.dimension
    return value, written.lower() or "count"


def quotient_of(above: str, below: str) -> str:
    return f"({above})/({below})"


def converted(value: Decimal, written: str, target: str) -> Decimal | None:
    """The value in the unit `target`, or None if that measures something else."""
    if written in ("", target):
        return value
    base, dimension = in_base_units(value, written)
    entry = _entry(target)
    if entry is None or entry.dimension != dimension:
        return None
    return _ROUNDED.plus((base - entry.offset) / entry.factor)


@cache
def conversion_by_pint(expression: str) -> Conversion:
    registry = _registry()
    unit = registry.parse_units(expression)
    zero, one = (registry.Quantity(Decimal(n), unit).to_base_units() for n in (0, 1))
    factor, offset = one.magnitude - zero.magnitude, zero.magnitude
    digits = Context(prec=20)
    return Conversion(digits.normalize(factor), digits.normalize(offset), f"{one.units:~P}" or "1")


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Decimal)


def _quotient(written: str) -> tuple[Conversion, Conversion] | None:
    """The two units of "mV/K" or "per hour"."""
    pieces = _PER.split(written)
    if len(pieces) != 2:
        return None
    above, below = _ONE if pieces[0] in ("", "1") else _entry(pieces[0]), _entry(pieces[1])
    return (above, below) if above and below else None


def _entry(written: str) -> Conversion | None:
    if scale := _SCALES.fullmatch(written):
        written = f"°{scale[1].upper()}"
    # A superscript often arrives as a digit of its own.
    written = written.replace("/s 2", "/s²")
    table = _table()
    # Case tells mW from MW, but not Seconds from seconds.
    return table.get(written) or (table.get(written.lower()) if len(written) > 2 else None)


@cache
def _table() -> dict[str, Conversion]:
    rows = (line.split("\t") for line in UNIT_TABLE.read_text("utf-8").splitlines()[1:])
    return {
        spelling: Conversion(Decimal(factor), Decimal(offset), dimension)
        for spelling, factor, offset, dimension in rows
    }
