"""What each statement demands, in a form in which two demands can be compared."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ontogen.rdf.vocabulary import REQ
from ontogen.reports.check.conflicts import conditions
from ontogen.reports.check.conflicts.clauses import (
    MODES,
    TIMES,
    Bag,
    Clause,
    Measure,
    broader,
    each_thing,
    is_mode,
    read_clause,
    without,
)
from ontogen.reports.check.conflicts.conditions import Case
from ontogen.reports.check.conflicts.values import Choice, Range, Value
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.words import (
    ARTICLE,
    NOT,
    SENTENCE_END,
    content,
    is_quantity,
    token_set,
    tokens,
)
from ontogen.reports.check.words.lists import SIDES, STAYING, Words
from ontogen.reports.check.words.opposites import COLOURS, listed_poles, poles

_MOST_WORDS = 80
_MOST_MEASURES = 8
_ABILITY = Words("able capable capability ability possible", "lage möglich möglichkeit fähig")
_AFTERWARDS = Words(
    "again afterwards subsequently later finally thereafter temporarily briefly",
    "wieder erneut danach anschließend später kurzzeitig",
)

_ENTERING = Words("enter switch change go transition", "wechseln übergehen schalten gehen")
# To operate at 12 V does not keep a thing from operating at 24 V.
_COPING = Words(
    "operate work function support withstand tolerate survive accept handle test provide allow "
    "include contain use",
    "arbeiten funktionieren unterstützen überstehen standhalten aushalten prüfen testen "
    "bereitstellen erlauben enthalten verwenden",
)
_MEASURE_NAMES = {
    "period": Words("period interval cycle", "periode zykluszeit zyklus intervall takt abstand"),
    "duration": Words("duration", "dauer"),
    "": Words("frequency rate value", "frequenz rate wert"),
}
_COUNTING = Words("have store consist comprise", "haben speichern bestehen umfassen")
_MANNERS = ("_in", "_with", "_to", "_", "_um", "_auf")
_SCOPES = ("_in", "_at", "_for", "_ab")
_OPENERS = (*_SCOPES, "_with", "_while", "_on", "_after", "_if")
# The author has settled which of two requirements prevails.
_PRECEDENCE = re.compile(
    r"\b(?:(?:has|have|takes?) (?:priority|precedence)|overrid(?:es|ing)|notwithstanding|except|"
    r"by default|vorrang|abweichend|ausgenommen|standardmäßig)\b",
    re.IGNORECASE,
)
_TITLE = re.compile(r"[^.:]{1,80}(?=:\s)")


@dataclass(frozen=True)
class Statement:
    """An action, assertion or postaction. With `invert`, it is what an "only if" forbids."""

    facts: Facts
    requirement: Requirement
    clause: Clause
    condition: str | None
    is_optional: bool
    invert: bool = False

    @cached_property
    def cases(self) -> list[Case]:
        scope = frozenset(conditions.scope_test(self.clause, measure) for measure in self.scopes)
        if mode := self.clause.mode:
            scope |= {conditions.mode_test(mode)}
        root = self.facts.one("hasLogic").get(self.condition or "")
        if root is None:
            return [scope]
        found = conditions.read_cases(self.facts, self.requirement, root, self.invert)
        return [case | scope for case in found]

    @cached_property
    def scopes(self) -> list[Measure]:
        """The comparisons that tell when it applies, not what it demands."""
        if not self.clause.measures:
            return []
        found = [word for word in self.clause.tokens if word != ARTICLE]
        return [
            measure
            for measure in self.clause.measures
            if measure.subject[:1] in zip(found[1:])
            and measure.operator != "="
            and found[found.index(measure.subject[0], 1) - 1] in _SCOPES
        ]

    @property
    def has_occasion(self) -> bool:
        """Without one, "shall open the door" names an ability and not a state."""
        clause = self.clause
        return bool(
            self.condition
            or self.scopes
            or clause.is_state
            or "_always" in clause.tokens
            or clause.tokens[0] in _OPENERS
            or self.has(STAYING)
            or clause.mode
        )

    @property
    def opens_requirement(self) -> bool:
        return _is_in_first_sentence(
            self.facts, self.requirement, self.condition or self.clause.part
        )

    @property
    def states_precedence(self) -> bool:
        return bool(_PRECEDENCE.search(self.requirement.text))

    @property
    def is_a_goal(self) -> bool:
        return self.facts.one("obligation").get(self.clause.part) == f"{REQ.iri}Should"

    @property
    def has_own_occasion(self) -> bool:
        """As in "For trailers, ...", which no condition of another statement can be matched with."""
        return (
            not (self.condition or self.clause.mode or self.scopes)
            and self.clause.tokens[0] in _OPENERS
        )

    @property
    def onset(self) -> Range | None:
        delays = (m.value for m in self.clause.measures if m.role == "hasDelay")
        return next((value for value in delays if isinstance(value, Range)), None)

    @property
    def comes_later(self) -> bool:
        return self.has(_AFTERWARDS) or "_after" in self.clause.tokens

    def has(self, words: Words) -> bool:
        return not token_set(words, self.clause.language).isdisjoint(self.clause.tokens)


class Claim(NamedTuple):
    """The `scale` of `thing` shall have `value`, where the words of `rest` apply.

    A claim with a value `written` has all its words in `thing`, since any may narrow it down.
    """

    statement: Statement
    thing: Bag
    scale: str
    value: Value
    rest: Bag = frozenset()
    written: str = ""

    @property
    def forbids(self) -> bool:
        return self.value.denied and not self.written

    def broader_things(self) -> set[Bag]:
        clause = self.statement.clause
        found = {self.thing - token_set(SIDES, clause.language)}
        found.update(broader(self.statement.facts, clause, self.thing))
        return found - {self.thing, frozenset()}


def read_claims(facts: Facts) -> Iterator[Claim]:
    for statement in _statements(facts):
        title = _TITLE.match(statement.requirement.text)
        context: Bag = frozenset()
        if title and title[0] not in statement.clause.text:
            context = frozenset(content(facts.naming.tokens(title[0], statement.clause.language)))
            context &= token_set(SIDES, statement.clause.language)
        for claim in (*_actions(statement), *_values(statement)):
            yield claim._replace(thing=claim.thing | context) if context else claim


def _statements(facts: Facts) -> Iterator[Statement]:
    for requirement, part in facts.parts():
        if part in facts.one("ambiguousLogic"):
            continue
        preconditions = facts.all("hasPrecondition").get(part, ())
        condition = part if preconditions else None
        restricts = any(facts.one("cueMeaning").get(node) == "only if" for node in preconditions)
        for node in facts.all("hasPostaction").get(part, ()) if condition else [part]:
            obligation = facts.one("obligation").get(node, "").removeprefix(REQ.iri)
            clause = read_clause(facts, requirement, node)
            if obligation == "NeedNot" or not _is_plain(clause):
                continue
            if not (condition or _is_in_first_sentence(facts, requirement, part)):
                continue
            able = not token_set(_ABILITY, clause.language).isdisjoint(clause.rest)
            optional = not clause.is_negative and (able or restricts or obligation == "May")
            for single in each_thing(facts, clause):
                yield Statement(facts, requirement, single, condition, optional)
                if restricts and not clause.is_negative:
                    yield Statement(facts, requirement, single, condition, False, invert=True)


def _is_in_first_sentence(facts: Facts, requirement: Requirement, part: str) -> bool:
    """A later sentence may hold only for what the first one is about."""
    only = len(facts.all("hasPart")[requirement.iri]) == 1
    return only or not SENTENCE_END.search(requirement.text, 0, facts.span(part).start + 1)


def _is_plain(clause: Clause) -> bool:
    """A statement that offers a choice, or leans on an earlier one, cannot be judged alone."""
    small = len(clause.tokens) <= _MOST_WORDS and len(clause.measures) <= _MOST_MEASURES
    offers = (
        "_or" in clause.tokens
        and not clause.is_negative
        and not any("_or" in tokens(m.written, clause.language) for m in clause.measures)
    )
    leans = clause.tokens[:1] == ("_it",) and content(clause.tokens[1:2])
    return bool(clause.thing) and small and not (offers or leans)


def _actions(statement: Statement) -> Iterator[Claim]:
    clause, language = statement.clause, statement.clause.language
    spent = statement.scopes + [m for m in clause.measures if m.role in TIMES]
    if clause.is_negative and any(
        m not in statement.scopes and m.dimension for m in clause.measures
    ):
        return
    if clause.is_light and not clause.is_state and clause.measures:
        return
    if clause.is_state:
        spent += [measure for measure in clause.measures if not measure.dimension]
    rest = clause.rest_without(spent) - token_set(_ABILITY, language) - clause.mode
    rest = rest.difference(*(measure.subject for measure in statement.scopes))
    denied = clause.is_negative or statement.invert
    if "_only" in clause.tokens and not statement.condition:
        rest |= {"_only"}
    thing = frozenset(clause.thing)
    colours = token_set(COLOURS, language) & {*rest, clause.verb}
    if len(colours) == 1 and not statement.is_optional:
        [colour] = colours
        yield Claim(
            statement, thing | rest - colours, "colour", Choice(colour, denied), written=colour
        )
    if (
        clause.actor
        and clause.verb in token_set(_ENTERING, language)
        and statement.condition
        and any(is_mode(word, language) for word in thing)
    ):
        mode = Choice(" ".join(sorted(thing)), denied)
        rest |= thing & token_set(MODES, language)
        yield Claim(
            statement, rest.union(clause.actor), "mode", mode, written=" ".join(clause.thing)
        )
    for scale, end in poles(clause.verb, language):
        yield Claim(statement, thing, scale, Choice(end, denied), rest)


def _values(statement: Statement) -> Iterator[Claim]:
    clause = statement.clause
    if statement.invert or not (clause.measures or any(map(is_quantity, clause.tokens))):
        return
    measures = [measure for measure in clause.measures if measure not in statement.scopes]
    coping = clause.verb in token_set(_COPING, clause.language)
    for measure in measures or _unmarked(clause):
        # The operator holds the clause's "not" only where it turned a plain comparison round.
        turned = measure.operator in ("<=", ">=", "!=", "outside")
        limit = measure.operator not in ("=", "!=")
        if (clause.is_negative and not turned) or ((coping or statement.is_optional) and not limit):
            continue
        if not measure.dimension and clause.is_state:
            continue
        # Any other number narrows down which thing is meant; another time does not.
        spent = [m for m in clause.measures if m.role in TIMES or m.subject == measure.subject]
        words = clause.rest_without([measure, *spent, *statement.scopes]) - clause.mode
        words = words.union(
            without(clause.thing, measure.words if not measure.role else ()), measure.subject
        )
        words = words.difference(*(scope.subject for scope in statement.scopes))
        words -= token_set(_ABILITY, clause.language)
        if not (clause.is_light or measure.role == "setsValue"):
            listed = listed_poles(clause.verb, clause.language)
            words |= {str(listed[0]) if listed else clause.verb}
        if clause.verb.startswith("_have") or measure.subject not in ((), clause.thing):
            words = words.union(clause.actor)
        scale = measure.dimension or "choice"
        time = TIMES.get(measure.role)
        if not clause.is_light and measure.role != "setsValue":
            # "With a period of 10 ms" is "every 10 ms".
            for kind, names in _MEASURE_NAMES.items():
                if named := words.difference(clause.thing) & token_set(names, clause.language):
                    words, time = words - named, time or kind
        if time:
            scale = f"{time} in {scale}"
        yield Claim(statement, words, scale, measure.value, written=measure.written)


def _unmarked(clause: Clause) -> list[Measure]:
    """The one number of "shall flash at 2 Hz" or "has three stages", which nothing compares."""
    numbers = [word for word in clause.tokens if is_quantity(word)]
    if len(numbers) != 1 or NOT in clause.tokens or clause.tokens[0] in _OPENERS:
        return []
    number, dimension = numbers[0][1:].split(" ", 1)
    if dimension == "count":
        stated = clause.thing[0] == numbers[0] and clause.verb in token_set(
            _COUNTING, clause.language
        )
    else:
        before = clause.tokens[clause.tokens.index(numbers[0]) - 1]
        stated = dimension != "name" and numbers[0] in clause.rest and before in _MANNERS
    if not stated:
        return []
    value = Range.of("=", float(number), float(number))
    return [Measure("", "=", (), dimension, value, "its value", (numbers[0],))]
