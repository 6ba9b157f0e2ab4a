"""What each statement demands, in a form in which two demands can be compared."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontogen.reports.check.conflicts.clauses import (
    MODES,
    ONE_OF,
    TIMES,
    Bag,
    Clause,
    Measure,
    broader,
    is_mode,
    without,
)
from ontogen.reports.check.conflicts.statements import ABILITY, Statement, read_statements
from ontogen.reports.check.conflicts.values import Choice, Range, Value
from ontogen.reports.check.facts import Facts
from ontogen.reports.check.words import NOT, is_quantity, token_set, tokens
from ontogen.reports.check.words.lists import SIDES, Words
from ontogen.reports.check.words.opposites import COLOURS, listed_poles, poles

_ENTERING = Words("enter switch change go transition", "wechseln übergehen schalten gehen")
# To operate at 12 V does not keep a thing from operating at 24 V.
_COPING = Words(
    "operate work function support withstand tolerate survive accept handle test provide allow "
    "include contain use",
    "arbeiten funktionieren unterstützen überstehen standhalten aushalten prüfen testen "
    "bereitstellen erlauben enthalten verwenden",
)
_COUNTING = Words("have store consist comprise", "haben speichern bestehen umfassen")
# "With a period of 10 ms" is "every 10 ms", and "with a frequency of 2 Hz" is "at 2 Hz".
_MEASURE_NAMES = {
    "period": Words("period interval cycle", "periode zykluszeit zyklus intervall takt abstand"),
    "duration": Words("duration", "dauer"),
    "": Words(
        "frequency rate value latest earliest least most",
        "frequenz rate wert spätestens frühestens mindestens höchstens",
    ),
}
_MANNERS = ("_in", "_with", "_to", "_", "_um", "_auf")
_TITLE = re.compile(r"[^.:]{1,80}(?=:\s)")


class Claim(NamedTuple):
    """The `scale` of `thing` shall have `value`, where the words of `rest` apply.

    A claim that `sets_value` has all its words in `thing`, since any may narrow it down.
    """

    statement: Statement
    thing: Bag
    scale: str
    value: Value
    rest: Bag = frozenset()
    sets_value: bool = False

    @property
    def forbids(self) -> bool:
        return self.value.denied and not self.sets_value

    def broader_things(self) -> set[Bag]:
        clause = self.statement.clause
        found = {self.thing - token_set(SIDES, clause.language)}
        found.update(broader(self.statement.facts, clause, self.thing))
        return found - {self.thing, frozenset()}


def read_claims(facts: Facts) -> Iterator[Claim]:
    for statement in read_statements(facts):
        sides = _sides_in_title(statement)
        for claim in (*_actions(statement), *_values(statement)):
            yield claim._replace(thing=claim.thing | sides) if sides else claim


def _sides_in_title(statement: Statement) -> Bag:
    """After "Parking light left:", the lamp is the left one."""
    title, language = _TITLE.match(statement.requirement.text), statement.clause.language
    return token_set(SIDES, language).intersection(tokens(title[0], language) if title else ())


def _narrowing(statement: Statement, spent: list[Measure]) -> Bag:
    """The words that are left when those of the measures and of the occasion are gone."""
    clause, scopes = statement.clause, statement.scopes
    words = clause.rest_without([*spent, *scopes])
    occasion = (clause.mode, *(scope.subject for scope in scopes))
    return words.difference(token_set(ABILITY, clause.language), *occasion)


def _actions(statement: Statement) -> Iterator[Claim]:
    clause, language = statement.clause, statement.clause.language
    own = [measure for measure in clause.measures if measure not in statement.scopes]
    if own and not clause.is_state and clause.is_light:
        return
    if clause.is_negative and any(measure.dimension for measure in own):
        return
    spent = [m for m in own if m.role in TIMES or (clause.is_state and not m.dimension)]
    thing, rest = frozenset(clause.thing), _narrowing(statement, spent)
    if "_only" in clause.tokens and not statement.condition:
        rest |= {"_only"}
    denied = clause.is_negative or statement.invert
    for scale, end in poles(clause.verb, language):
        yield Claim(statement, thing, scale, Choice(end, denied), rest)
    if statement.is_optional:
        return
    if len(colours := token_set(COLOURS, language) & {*rest, clause.verb}) == 1:
        colour = Choice(min(colours), denied)
        yield Claim(statement, (thing | rest) - colours, "colour", colour, sets_value=True)
    enters = clause.actor and statement.condition and clause.verb in token_set(_ENTERING, language)
    if enters and any(is_mode(word, language) for word in thing):
        whose = rest.union(clause.actor, thing & token_set(MODES, language))
        mode = Choice(" ".join(sorted(thing)), denied)
        yield Claim(statement, whose, "mode", mode, sets_value=True)


def _values(statement: Statement) -> Iterator[Claim]:
    clause = statement.clause
    if statement.invert:
        return
    own = [measure for measure in clause.measures if measure not in statement.scopes]
    for measure in own or _unmarked(statement):
        if _binds(statement, measure):
            yield _value(statement, measure)


def _binds(statement: Statement, measure: Measure) -> bool:
    clause = statement.clause
    # The operator holds the clause's "not" only where it turned a plain comparison round.
    turned = measure.operator in ("<=", ">=", "!=", "outside") or (
        measure.role,
        measure.operator,
    ) == ("hasDelay", ">")
    if measure.operator == ONE_OF or (clause.is_negative and not turned):
        return False
    one_of_many = statement.is_optional or clause.verb in token_set(_COPING, clause.language)
    if one_of_many and measure.operator in ("=", "!="):
        return False
    return bool(measure.dimension) or not clause.is_state


def _value(statement: Statement, measure: Measure) -> Claim:
    clause = statement.clause
    # Any other number narrows down which thing is meant; another time does not.
    spent = [m for m in clause.measures if m.role in TIMES or m.subject == measure.subject]
    thing = clause.thing if measure.role else without(clause.thing, measure.words)
    words = _narrowing(statement, [measure, *spent]).union(thing, measure.subject)
    if clause.verb == "_have" or measure.subject not in ((), clause.thing):
        words = words.union(clause.actor)
    time = TIMES.get(measure.role)
    if not clause.is_light and measure.role != "setsValue":
        listed = listed_poles(clause.verb, clause.language)
        words |= {str(listed[0]) if listed else clause.verb}
        for kind, names in _MEASURE_NAMES.items():
            if named := words.difference(clause.thing) & token_set(names, clause.language):
                words, time = words - named, time or kind
    scale = f"{time} in {measure.dimension}" if time else measure.dimension or "choice"
    return Claim(statement, words, scale, measure.value, sets_value=True)


def _unmarked(statement: Statement) -> list[Measure]:
    """The one number of "shall flash at 2 Hz" or "has three stages", which nothing compares."""
    clause = statement.clause
    numbers = [word for word in clause.tokens if is_quantity(word)]
    if len(numbers) != 1 or NOT in clause.tokens or statement.opens_with_occasion:
        return []
    number, dimension = numbers[0][1:].split(" ", 1)
    if dimension == "name" or not _is_stated(clause, numbers[0], dimension):
        return []
    value = Range.of("=", float(number), float(number))
    return [Measure("", "=", (), dimension, value, "", (numbers[0],))]


def _is_stated(clause: Clause, number: str, dimension: str) -> bool:
    if dimension == "count":
        return clause.thing[0] == number and clause.verb in token_set(_COUNTING, clause.language)
    return number in clause.rest and clause.tokens[clause.tokens.index(number) - 1] in _MANNERS
