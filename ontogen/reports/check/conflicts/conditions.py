"""Tells whether the conditions of two statements can hold together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import product

from ontogen.reports.check.conflicts.clauses import (
    ONE_OF,
    TIMES,
    Bag,
    Clause,
    Measure,
    broader,
    is_mode,
    read_clause,
)
from ontogen.reports.check.conflicts.values import Choice, Range, Value
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.words import token_set
from ontogen.reports.check.words.lists import Words
from ontogen.reports.check.words.opposites import listed_poles, poles

_MOST_CASES = 16
_SPEED = "m/s"
_ACTIVE = "power"
# What happens at one moment. Two such things are taken to happen in turn.
_EVENTS = Words(
    "press pull release touch tap click select request command receive receipt expire elapse "
    "finish end start reach enter leave insert remove move turn switch button key actuate",
    "drücken ziehen loslassen berühren wählen anfordern anforderung befehl empfangen empfang "
    "ablaufen ablauf beenden enden starten erreichen verlassen einstecken entfernen taste taster",
)
# "Upon receipt of a command" means a command of its own for each requirement.
_REQUESTS = Words(
    "receipt receive reception request command demand message user operator need necessary "
    "valid applicable appropriate possible desire select",
    "empfang empfangen erhalt anforderung anfordern anfrage befehl kommando bedarf nachricht "
    "benutzer nutzer bediener erforderlich nötig notwendig möglich wunsch verlangen",
)
_NOTICING = Words("detect occur", "erkennen auftreten vorliegen")
_SWITCHED = ("power", "opening", "lock", "grip", "connection")
_USERS = Words("user driver operator", "benutzer nutzer fahrer bediener")
_RATE = Words("speed velocity drive travel move", "geschwindigkeit fahren")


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
    value: Value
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


def read_cases(facts: Facts, requirement: Requirement, node: str, invert: bool) -> list[Case]:
    """A condition too involved to spell out has no cases. `invert` turns each "only if" round."""
    operands = facts.all("hasOperand").get(node)
    if not operands:
        meaning = facts.one("cueMeaning").get(node)
        negated = (facts.one("negated").get(node) == "true") != (invert and meaning == "only if")
        return _cases_of(facts, read_clause(facts, requirement, node), negated, meaning)
    inner = [read_cases(facts, requirement, operand, invert) for operand in operands]
    inverted = invert and all(
        facts.one("cueMeaning").get(operand, "only if") == "only if" for operand in operands
    )
    if (node in facts.members("AnyOf")) != inverted:
        return [case for cases in inner for case in cases][:_MOST_CASES]
    joined = ALWAYS
    for cases in inner:
        joined = [first | second for first, second in product(joined, cases)][:_MOST_CASES]
    return joined


def _cases_of(facts: Facts, clause: Clause, negated: bool, meaning: str | None) -> list[Case]:
    language = clause.language
    words = frozenset((*clause.thing, *clause.rest, *clause.verb.split()))
    if words <= token_set(_REQUESTS, language):
        return []
    is_event = meaning in ("after", "before") or (
        meaning != "while"
        and not clause.is_state
        and not words.isdisjoint(token_set(_EVENTS, language))
    )
    # Other states may be a word for a range, as "full" and "cooled down" are.
    is_lasting = not is_event and (
        clause.verb in token_set(_NOTICING, language)
        or any(axis in _SWITCHED for axis, _ in listed_poles(clause.verb, language))
    )
    ends = frozenset(
        pole for word in (*words, clause.verb) for pole in listed_poles(word, language)
    )

    actor = frozenset(clause.actor) - token_set(_USERS, language)

    def test(subject: Bag, scale: str, value: Value) -> Test:
        value = value.negated() if negated else value
        if isinstance(value, Range):
            value = value.without_ends()
        elif isinstance(value.name, bool):
            value = Choice(value.name != value.denied)
        lasts = scale not in TIMES.values() if isinstance(value, Range) else is_lasting
        mode = value == Choice(True) and any(is_mode(word, language) for word in subject)
        kinds = frozenset(broader(facts, clause, subject))
        return Test(subject, scale, value, actor, kinds, ends, lasts or mode, mode)

    tests = [test(*found) for found in _tested(clause)]
    choices = [m.value for m in clause.measures if m.operator == ONE_OF]
    if choices and negated:
        return [frozenset(tests[: len(choices)])]
    if choices:
        either = [test for test in tests if test.value in choices]
        return [frozenset(tests).difference(either) | {test} for test in either]
    # To fail "above 5 V for 2 s" is, for a reader, to be at most 5 V.
    return [frozenset(tests[:1] if negated else tests)]


def _tested(clause: Clause) -> Iterator[tuple[Bag, str, Value]]:
    if clause.is_light and not clause.is_state and not any(m.dimension for m in clause.measures):
        words = clause.mode or frozenset(() if clause.verb else clause.rest)
        if any(is_mode(word, clause.language) for word in words):
            yield words, _ACTIVE, Choice(True, clause.is_negative)
            return
    named = bool(listed_poles(clause.verb, clause.language))
    values = [m for m in clause.measures if m.role not in TIMES and (m.dimension or not named)]
    times = [measure for measure in clause.measures if measure.role in TIMES]
    subject = clause.rest_without([*values, *times]).union(clause.thing)
    for measure in values:
        yield _measured(clause, measure, subject), measure.dimension, measure.value
    if not values and (subject or clause.verb):
        scale, end = poles(clause.verb, clause.language)[0]
        yield subject, scale, Choice(end, clause.is_negative)
    for measure in times:
        yield subject, TIMES[measure.role], measure.value


def _measured(clause: Clause, measure: Measure, words: Bag) -> Bag:
    """ "The vehicle drives faster than" and "the vehicle speed exceeds" test one quantity."""
    words = words.union(measure.subject)
    return words - token_set(_RATE, clause.language) if measure.dimension == _SPEED else words


def scope_test(clause: Clause, measure: Measure) -> Test:
    """The test in a statement's own words: "at speeds above 5 km/h"."""
    subject = _measured(clause, measure, frozenset())
    return Test(subject, measure.dimension, measure.value)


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
    if any(not one.subject.isdisjoint(other.subject) or _moves(one, other) for one, other in pairs):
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


def _moves(one: Test, other: Test) -> bool:
    """A speed is not independent of standing still."""
    return all(
        test.scale == _SPEED or any(axis == "motion" for axis, _ in test.poles)
        for test in (one, other)
    )
