"""Modified condition/decision coverage (MC/DC) of an and/or tree.

A check decides the outcome when all that stands beside it on the way to the root is neutral: true
under "and", false under "or". Each check needs such a case in which it is true, and one in which it
is false. Since a subtree is always made neutral in the same way, n independent checks share n + 1
cases.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ontogen.reports.testcases.variables import Check, Point, Scale

# Checks of one variable constrain each other. The search among them gives up after so many steps.
_MOST_STEPS = 5_000


class Literal(NamedTuple):
    check: Check
    truth: bool = True


@dataclass(frozen=True, slots=True)
class Gate:
    """True if all its operands are, or else if any is."""

    needs_all: bool
    operands: tuple[Formula, ...]


Formula = Literal | Gate
Situation = Mapping[Hashable, Point]
_Allowed = dict[Hashable, frozenset[Point]]
_Demand = tuple[Formula, bool]


def negation(formula: Formula) -> Formula:
    if isinstance(formula, Literal):
        return Literal(formula.check, not formula.truth)
    return Gate(not formula.needs_all, tuple(map(negation, formula.operands)))


def checks_of(formula: Formula) -> Iterator[Check]:
    if isinstance(formula, Literal):
        yield formula.check
    else:
        for operand in formula.operands:
            yield from checks_of(operand)


class Decisions:
    """The formulas of one condition's branches, which share their variables."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        by_variable = defaultdict(list)
        for check in dict.fromkeys(check for formula in formulas for check in checks_of(formula)):
            by_variable[check.variable].append(check)
        self._scales = {variable: Scale(checks) for variable, checks in by_variable.items()}
        self.gave_up = False
        self._steps_left = 0
        self._coupled: set[Hashable] = set()

    def truth(self, formula: Formula, situation: Situation) -> bool | None:
        """None if it depends on a variable that the situation leaves open."""
        if isinstance(formula, Literal):
            value = situation.get(formula.check.variable)
            return None if value is None else value in self._passing(formula, True)
        truths = {self.truth(operand, situation) for operand in formula.operands}
        if (not formula.needs_all) in truths:
            return not formula.needs_all
        return None if None in truths else formula.needs_all

    def covering(self, formula: Formula) -> list[Situation]:
        """The situations in which each check decides at its boundary, as far as there are any."""
        checks = list(checks_of(formula))
        uses = Counter(check.variable for check in checks)
        self._coupled = {variable for variable, count in uses.items() if count > 1}
        first = {check.variable: check for check in reversed(checks)}
        found: list[Situation] = []
        for literal, beside in _with_neutral_siblings(formula, ()):
            nearest_to = first | {literal.check.variable: literal.check}
            for allowed in self._pair(literal, beside):
                if self.gave_up:
                    return []
                if (situation := self._chosen(allowed, nearest_to)) not in found:
                    found.append(situation)
        # In "A or A" neither decides while it holds.
        if not any(self.truth(formula, situation) for situation in found):
            self._steps_left = _MOST_STEPS
            if allowed := next(self._satisfying([(formula, True)], {}), {}):
                found.insert(0, self._chosen(allowed, first))
        return found

    def _chosen(self, allowed: _Allowed, nearest_to: Mapping[Hashable, Check]) -> Situation:
        return {
            variable: self._scales[variable].nearest(nearest_to[variable], points)
            for variable, points in allowed.items()
        }

    def _pair(self, literal: Literal, beside: Sequence[_Demand]) -> Iterator[_Allowed]:
        """Where possible, the two differ in the literal's variable alone."""
        variable = literal.check.variable
        self._steps_left = _MOST_STEPS
        missing = {truth: self._passing(literal, truth) for truth in (True, False)}
        found: dict[bool, _Allowed] = {}
        for allowed in self._satisfying(beside, {}):
            points = allowed.get(variable, self._scales[variable].points)
            here = {
                truth: allowed | {variable: points & own}
                for truth, own in missing.items()
                if points & own
            }
            found = here if len(here) == 2 else here | found
            if len(here) == 2:
                break
        self.gave_up |= self._steps_left <= 0 and len(found) < 2
        return (found[truth] for truth in (True, False) if truth in found)

    def _passing(self, literal: Literal, truth: bool) -> frozenset[Point]:
        return self._scales[literal.check.variable].where(literal.check, literal.truth == truth)

    def _satisfying(self, demands: Sequence[_Demand], allowed: _Allowed) -> Iterator[_Allowed]:
        """Each way to meet the demands, the usual one first."""
        open_ways = [(list(reversed(demands)), allowed)]
        while open_ways and self._steps_left > 0:
            pending, allowed = open_ways.pop()
            allowed = dict(allowed)
            while pending:
                self._steps_left -= 1
                formula, truth = pending.pop()
                if isinstance(formula, Literal):
                    points, variable = self._passing(formula, truth), formula.check.variable
                    allowed[variable] = allowed.get(variable, points) & points
                    if not allowed[variable]:
                        break
                    continue
                usual, *others = self._ways(formula, truth)
                open_ways += [([*pending, *reversed(way)], dict(allowed)) for way in others[::-1]]
                pending += reversed(usual)
            else:
                yield allowed

    def _ways(self, gate: Gate, truth: bool) -> list[list[_Demand]]:
        """Usually one operand settles a gate, the first, and the others are neutral."""
        first, *rest = gate.operands
        if truth == gate.needs_all or not rest:
            return [[(operand, truth) for operand in gate.operands]]
        others = Gate(gate.needs_all, tuple(rest))
        usual = [(first, truth), (others, not truth)]
        if self._coupled.isdisjoint(check.variable for check in checks_of(gate)):
            return [usual]
        return [usual, [(first, not truth), (others, truth)], [(first, truth), (others, truth)]]


def _with_neutral_siblings(
    formula: Formula, beside: tuple[_Demand, ...]
) -> Iterator[tuple[Literal, tuple[_Demand, ...]]]:
    if isinstance(formula, Literal):
        yield formula, beside
        return
    for place, operand in enumerate(formula.operands):
        siblings = (*formula.operands[:place], *formula.operands[place + 1 :])
        neutral = ((sibling, formula.needs_all) for sibling in siblings)
        yield from _with_neutral_siblings(operand, (*beside, *neutral))
