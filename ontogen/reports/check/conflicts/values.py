"""The values that a clause allows: a set of numbers, or one of several named choices."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from ontogen.language.units import in_base_units
from ontogen.reports.statements import Value

# A number, and -1, 0 or 1 for just below it, itself or just above it.
End = tuple[float, int]
_LOWEST: End = (-inf, 0)
_HIGHEST: End = (inf, 0)


class Range(NamedTuple):
    """The numbers from `low` to `high`, or with `denied` all others."""

    low: End = _LOWEST
    high: End = _HIGHEST
    denied: bool = False

    @classmethod
    def of(cls, operator: str, low: float, high: float) -> Range:
        """`low` and `high` are the ends of a range or tolerance, or both the one number."""
        match operator:
            case "<":
                return cls(high=(high, -1))
            case "<=":
                return cls(high=(high, 0))
            case ">":
                return cls(low=(low, 1))
            case ">=":
                return cls(low=(low, 0))
        return cls((low, 0), (high, 0), operator in ("!=", "outside"))

    def negated(self) -> Range:
        if self.low == _LOWEST:
            return Range(low=(self.high[0], self.high[1] + 1))
        if self.high == _HIGHEST:
            return Range(high=(self.low[0], self.low[1] - 1))
        return self._replace(denied=not self.denied)

    def without_ends(self) -> Range:
        """Bands such as "0 to 30" and "30 to 60" are not meant to overlap."""
        if self.denied or not -inf < self.low[0] < self.high[0] < inf:
            return self
        return Range((self.low[0], 1), (self.high[0], -1))

    def excludes(self, other: Values) -> bool:
        if not isinstance(other, Range) or (self.denied and other.denied):
            return False
        if self.denied or other.denied:
            hole, inner = (self, other) if self.denied else (other, self)
            return inner.is_within(hole)
        return self.high < other.low or other.high < self.low

    def is_within(self, other: Range) -> bool:
        return other.low <= self.low and self.high <= other.high

    def competes(self, other: Values) -> bool:
        """Whether both limit the same way, by different numbers: 200 ms and 500 ms at most."""
        if not isinstance(other, Range) or self.denied or other.denied:
            return False
        ends = ((self.low[0], other.low[0]), (self.high[0], other.high[0]))
        alike = all((abs(mine) == inf) == (abs(theirs) == inf) for mine, theirs in ends)
        exact = self.low == self.high or other.low == other.high
        return alike and not exact and any(mine != theirs for mine, theirs in ends)


class Choice(NamedTuple):
    """A state or one end of an axis, or with `denied` anything else."""

    name: str | bool
    denied: bool = False

    def negated(self) -> Choice:
        return Choice(self.name, not self.denied)

    def excludes(self, other: Values) -> bool:
        if not isinstance(other, Choice) or (self.denied and other.denied):
            return False
        return (self.name == other.name) == (self.denied or other.denied)


Values = Range | Choice


def range_of(value: Value) -> Range | None:
    """The numbers that a stated value allows, in SI units and with its tolerance."""
    if value.si is None or value.number is None:
        return None
    low, high = value.si, value.si if value.si_upper is None else value.si_upper
    if value.tolerance and low == high:
        margin = in_base_units(value.tolerance, value.unit, difference=True)[0]
        low, high = low - margin, high + margin
    return Range.of(value.operator, float(low), float(high))
