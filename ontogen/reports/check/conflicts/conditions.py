"""Tells whether the conditions of two statements can hold together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import product

from ontogen.language.opposites import listed_poles, poles
from ontogen.language.word_classes import EVENTS, NOTICING, REQUESTS, SPEED, USERS, is_mode
from ontogen.reports.check.conflicts.clauses import (
    ONE_OF,
    TIMES,
    Bag,
    Clause,
    broader,
    mode_of,
    read_clause,
)
from ontogen.reports.check.conflicts.values import Choice, Range, Values
from ontogen.reports.check.facts import Facts
from ontogen.reports.statements import Junction, Statement

_MOST_CASES = 16
_SPEED = "m/s"
_ACTIVE = "power"
_SWITCHED = ("power", "opening", "lock", "grip", "connection")


class Overlap(IntEnum):
    """The higher, the surer it is that two conditions are meant to meet."""

    NONE = 0
    POSSIBLE = 1  # Nothing shows that they exclude each other.
    INDEPENDENT = 2  # They are lasting states of different things.
    CERTAIN = 3  # One implies the other, or their ranges overlap.
    SAME = 4


@dataclass(frozen=True, slots=True)
class Test:
    """One thing that must hold: the `scale` of `subject` has this `value`."""

    subject: Bag
    scale: str
    value: Values
    actor: Bag = frozenset()
    broader: frozenset[Bag] = field(default=frozenset(), compare=False)
    poles: frozenset[tuple[str, bool]] = field(default=frozenset(), compare=False)
    lasts: bool = field(default=True, compare=False)
    is_mode: bool = field(default=False, compare=False)

    def is_about(self, other: Test) -> bool:
        same = self.subject == other.subject
        kin = self.subject in other.broader or other.subject in self.broader
        one_actor = self.actor <= other.actor or other.actor <= self.actor
        return self.scale == other.scale and (same or kin) and one_actor


# All the tests of a case must hold, and a condition holds in any of its cases.
Case = frozenset[Test]
ALWAYS: list[Case] = [frozenset()]


def read_cases(facts: Facts, logic: Junction | Statement, invert: bool) -> list[Case]:
    """A condition that singles out nothing has no cases. `invert` turns each "only if" round."""
    if isinstance(logic, Statement):
        negated = logic.negated != (invert and logic.meaning == "only if")
        return _cases_of(facts, read_clause(facts, logic), negated)
    inner = [read_cases(facts, operand, invert) for operand in logic.operands]
    inverted = invert and all(
        isinstance(operand, Junction) or operand.meaning == "only if" for operand in logic.operands
    )
    if (logic.kind == "AnyOf") != inverted:
        return [case for cases in inner for case in cases][:_MOST_CASES]
    joined = ALWAYS
    for cases in inner:
        joined = [first | second for first, second in product(joined, cases)][:_MOST_CASES]
    return joined


def _cases_of(facts: Facts, clause: Clause, negated: bool) -> list[Case]:
    language, meaning = clause.language, clause.statement.meaning
    words = clause.words.union(clause.verb.split()) - set(clause.actor)
    if words <= REQUESTS.senses(language) and not clause.measures:
        return []
    # Two things that each happen at one moment are taken to happen in turn.
    is_event = meaning in ("after", "before") or (
        meaning != "while" and not clause.is_state and EVENTS.meets(words, language)
    )
    # Other states may be a word for a range, as "full" and "cooled down" are.
    is_lasting = not is_event and (
        clause.verb in NOTICING.senses(language)
        or any(axis in _SWITCHED for axis, _ in listed_poles(clause.verb, language))
    )
    ends = frozenset(
        pole for word in (*words, clause.verb) for pole in listed_poles(word, language)
    )

    actor = frozenset(clause.actor) - USERS.senses(language)

    def test(subject: Bag, scale: str, value: Values) -> Test:
        value = value.negated() if negated else value
        if isinstance(value, Range):
            value = value.without_ends()
        elif isinstance(value.name, bool):
            value = Choice(value.name != value.denied)
        lasts = scale not in TIMES.values() if isinstance(value, Range) else is_lasting
        mode = value == Choice(True) and any(is_mode(word, language) for word in subject)
        kinds = frozenset(broader(facts, clause, subject))
        return Test(subject, scale, value, actor, kinds, ends, lasts or mode, mode)

    tests = [test(*found) for found in _tested(facts, clause)]
    choices = [m.values for m in clause.measures if m.stated.operator == ONE_OF]
    if choices and negated:
        return [frozenset(tests[: len(choices)])]
    if choices:
        either = [test for test in tests if test.value in choices]
        return [frozenset(tests).difference(either) | {test} for test in either]
    # To fail "above 5 V for 2 s" is, for a reader, to be at most 5 V.
    return [frozenset(tests[:1] if negated else tests)]


def _tested(facts: Facts, clause: Clause) -> Iterator[tuple[Bag, str, Values]]:
    language = clause.language
    if clause.is_light and not clause.is_state and not any(m.dimension for m in clause.measures):
        words = mode_of(facts, clause) or frozenset(() if clause.verb else clause.rest)
        if any(is_mode(word, language) for word in words):
            yield words, _ACTIVE, Choice(True, clause.is_negative)
            return
    named = bool(listed_poles(clause.verb, language))
    values = [m for m in clause.measures if not m.time and (m.dimension or not named)]
    subject = frozenset((*clause.rest, *clause.thing))
    for measure in values:
        words = subject.union(measure.subject)
        # "The vehicle drives faster than" and "the vehicle speed exceeds" test one quantity.
        if measure.dimension == _SPEED:
            words -= SPEED.senses(language)
        yield words, measure.dimension, measure.values
    if not values and (subject or clause.verb):
        scale, end = poles(clause.verb, language)[0]
        yield subject, scale, Choice(end, clause.is_negative)
    yield from ((subject, m.time, m.values) for m in clause.measures if m.time)


def mode_test(words: Bag) -> Test:
    return Test(words, _ACTIVE, Choice(True), is_mode=True)


def overlap(first: list[Case], second: list[Case]) -> Overlap:
    return max((_overlap(*pair) for pair in product(first, second)), default=Overlap.NONE)


def _overlap(first: Case, second: Case) -> Overlap:
    if first == second:
        return Overlap.SAME
    same = True
    mine, theirs = set(first), set(second)
    for one, other in product(first, second):
        if one.is_about(other):
            if one.value.excludes(other.value):
                return Overlap.NONE
            same &= (one.subject, one.value) == (other.subject, other.value)
            mine.discard(one)
            theirs.discard(other)
    shared = len(mine) < len(first)
    pairs = list(product(mine, theirs))
    if any(_seem_exclusive(*pair) for pair in pairs):
        return Overlap.NONE
    if not pairs:
        return Overlap.SAME if same and not (mine or theirs) else Overlap.CERTAIN
    if all(_seem_one_quantity(*pair) for pair in pairs):
        return Overlap.CERTAIN
    if any(_may_be_related(*pair) for pair in pairs):
        return Overlap.POSSIBLE
    left = mine | theirs
    measured = any(isinstance(test.value, Range) for test in left)
    lasting = all(test.lasts for test in left)
    return Overlap.INDEPENDENT if lasting and (shared or measured) else Overlap.POSSIBLE


def _seem_one_quantity(one: Test, other: Test) -> bool:
    """As "the speed" is "the vehicle speed"."""
    nested = one.subject <= other.subject or other.subject <= one.subject
    return isinstance(one.value, Range) and one.scale == other.scale and nested


def _seem_exclusive(one: Test, other: Test) -> bool:
    """Differently worded tests may be about one thing, so any sign of opposition counts."""
    if isinstance(one.value, Range) or isinstance(other.value, Range):
        return one.scale == other.scale and one.value.excludes(other.value)
    if one.is_mode and other.is_mode:
        return True
    related = not one.subject.isdisjoint(other.subject)
    opposed = any(
        (axis, not end) in other.poles for axis, end in one.poles if related or axis == "daylight"
    )
    return opposed or (related and one.scale == other.scale and one.value.excludes(other.value))


def _may_be_related(one: Test, other: Test) -> bool:
    """Plain "degrees" may be a temperature, and a speed is not independent of standing still."""
    if not one.subject.isdisjoint(other.subject) or {one.scale, other.scale} == {"K", "rad"}:
        return True
    return all(
        test.scale == _SPEED or any(axis == "motion" for axis, _ in test.poles)
        for test in (one, other)
    )
