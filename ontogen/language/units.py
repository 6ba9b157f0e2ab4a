"""Units of measurement as specifications write them, and their values in SI base units.

pint is the authority. Since it takes half a second to set up, its answers for the usual units are
kept in units.tsv, and it is asked itself only about other quotients, such as mV/K.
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


def is_unit(written: str) -> bool:
    return bool(_entry(written) or _quotient(written))


def is_time(written: str) -> bool:
    entry = _entry(written)
    return entry is not None and entry[1].dimension == "s"


def in_base_units(value: Decimal, written: str) -> tuple[Decimal, str]:
    """The value and its dimension. What is no unit is a thing counted, and its own dimension."""

    if entry := _entry(written):
        factor, offset, dimension = entry[1]
    elif expression := _quotient(written):
        factor, offset, dimension = conversion_by_pint(expression)
    else:
        return value, written.lower() or "count"
    return _ROUNDED.plus(value * factor + offset), dimension


def converted(value: Decimal, written: str, target: str) -> Decimal | None:
    """The value in the unit `target`, or None if that measures something else."""
    if written in ("", target):
        return value
    base, dimension = in_base_units(value, written)
    entry = _entry(target)
    if entry is None or entry[1].dimension != dimension:
        return None
    return _ROUNDED.plus((base - entry[1].offset) / entry[1].factor)


@cache
def conversion_by_pint(expression: str) -> Conversion:
    registry = _registry()
    # In a quotient, parse_units takes a temperature for a difference.
    unit = registry.parse_units(expression)
    zero, one = (registry.Quantity(Decimal(n), unit).to_base_units() for n in (0, 1))
    factor, offset = one.magnitude - zero.magnitude, zero.magnitude
    digits = Context(prec=20)
    return Conversion(digits.normalize(factor), digits.normalize(offset), f"{one.units:~P}" or "1")


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Decimal)


def _quotient(written: str) -> str | None:
    """pint's expression for "mV/K" or "per hour"."""
    above, *below = _PER.split(written)
    entries = [_entry(piece) for piece in (below if above in ("", "1") else [above, *below])]
    if not below or not all(entries):
        return None
    return "1/" * (above in ("", "1")) + "/".join(f"({entry[0]})" for entry in entries if entry)


def _entry(written: str) -> tuple[str, Conversion] | None:
    if scale := _SCALES.fullmatch(written):
        written = f"°{scale[1].upper()}"
    # A superscript often arrives as a digit of its own.
    written = written.replace("/s 2", "/s²")
    table = _table()
    # Case tells mW from MW, but not Seconds from seconds.
    return table.get(written) or (table.get(written.lower()) if len(written) > 2 else None)


@cache
def _table() -> dict[str, tuple[str, Conversion]]:
    rows = (line.split("\t") for line in UNIT_TABLE.read_text("utf-8").splitlines()[1:])
    return {
        spelling: (expression, Conversion(Decimal(factor), Decimal(offset), dimension))
        for spelling, expression, factor, offset, dimension in rows
    }
