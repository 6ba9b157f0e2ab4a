"""What a tester can set, and the values at which a comparison changes its truth."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

from ontogen.language.units import in_base_units, is_unit

COMPARISONS = {"<": lt, "<=": le, "=": eq, ">=": ge, ">": gt}
# A conversion rounds away any finer step.
_DIGITS_CONVERTED = 10


@dataclass(frozen=True, slots=True)
class Check:
    """One comparison of a variable with a number. A state is a number too.

    `step` is the precision in which the number is written. Within its `margin`, the threshold's
    own tolerance, nobody can tell what should happen.
    """

    variable: Hashable
    operator: str
    number: Decimal
    step: Decimal = Decimal(1)
    unit: str = ""
    never_negative: bool = False
    whole: bool = False
    margin: Decimal = Decimal(0)


class Point(NamedTuple):
    """A value of a variable. `size` is in SI base units."""

    size: Decimal
    number: Decimal
    unit: str


def point(number: Decimal, unit: str) -> Point:
    return Point(in_base_units(number, unit)[0], number, unit)


class Scale:
    """The values worth trying for one variable: each number, and a step to either side of it."""

    def __init__(self, checks: Sequence[Check]) -> None:
        self._limits = {check: point(check.number, check.unit) for check in checks}
        points = {p.size: p for check in reversed(checks) for p in _around(check)}
        if not all(check.whole for check in checks):
            points = {p.size: p for p in self._between_limits(points)} | points
        if any(check.never_negative for check in checks):
            points = {size: p for size, p in points.items() if p.number >= 0}
        for check in (check for check in checks if check.margin):
            low, high = (
                point(check.number + by, check.unit) for by in (-check.margin, check.margin)
            )
            points = {size: p for size, p in points.items() if not low.size <= size <= high.size}
        self.points = frozenset(points.values())
        self._passing = {
            check: frozenset(
                p for p in self.points if COMPARISONS[check.operator](p.size, limit.size)
            )
            for check, limit in self._limits.items()
        }

    def _between_limits(self, known: dict[Decimal, Point]) -> Iterator[Point]:
        """As 5.5 for "above 5 V and below 6 V"."""
        limits = sorted(self._limits.values())
        for low, high in pairwise(limits):
            if not any(low.size < size < high.size for size in known) and low.size < high.size:
                per_unit = point(low.number + 1, low.unit).size - low.size
                yield point(low.number + (high.size - low.size) / per_unit / 2, low.unit)

    def where(self, check: Check, truth: bool) -> frozenset[Point]:
        return self._passing[check] if truth else self.points - self._passing[check]

    def nearest(self, check: Check, allowed: frozenset[Point]) -> Point:
        """Of two that are equally near, the lower one, unless that is negative."""
        limit = self._limits[check].size
        return min(allowed, key=lambda p: (abs(p.size - limit), p.number < 0, p.size))


def _around(check: Check) -> Iterator[Point]:
    step = check.step
    # Just below 1 s is not 0 s.
    if abs(check.number) == step and is_unit(check.unit) and not check.whole:
        step /= 10
    if is_unit(check.unit):
        step = max(step, Decimal(1).scaleb(check.number.adjusted() - _DIGITS_CONVERTED))
    step += check.margin
    for number in (check.number - step, check.number + step, check.number):
        yield point(number, check.unit)
