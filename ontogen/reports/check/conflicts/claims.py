"""What each demand claims, in a form in which two of them can be compared."""

from collections.abc import Iterator
from typing import NamedTuple

from ontogen.language.opposites import listed_poles, poles
from ontogen.language.senses import senses_in
from ontogen.language.word_classes import (
    COLOURS,
    COPING,
    ENTERING,
    HAVING,
    MEASURE_NAMES,
    MODES,
    SIDES,
    is_mode,
)
from ontogen.reports.check.conflicts.clauses import ONE_OF, Bag, Measure, broader
from ontogen.reports.check.conflicts.demands import Demand, demands_of, is_plain
from ontogen.reports.check.conflicts.values import Choice, Values
from ontogen.reports.check.facts import Facts

ACTOR = "actor"
_AFTER = ("after", "nach")


class Claim(NamedTuple):
    """The `scale` of `thing` shall have `value`, where the words of `rest` apply.

    A claim that `sets_value` has all its words in `thing`, since any may narrow it down. A ban
    that comes from an "only" spares the words `exempt` in the `role` of actor or of a preposition.
    """

    demand: Demand
    thing: Bag
    scale: str
    value: Values
    rest: Bag = frozenset()
    sets_value: bool = False
    exempt: Bag = frozenset()
    role: str = ""

    @property
    def forbids(self) -> bool:
        return self.value.denied and not self.sets_value

    def broader_things(self) -> set[Bag]:
        clause = self.demand.clause
        found = {self.thing - SIDES.senses(clause.language)}
        found.update(broader(self.demand.facts, clause, self.thing))
        return found - {self.thing, frozenset()}


def read_claims(facts: Facts) -> Iterator[Claim]:
    for requirement, demands in demands_of(facts).items():
        # After "Parking light left:", the lamp is the left one.
        language = requirement.language
        sides = SIDES.senses(language).intersection(senses_in(requirement.title, language))
        for demand in filter(is_plain, demands):
            for claim in (*_actions(demand), *_values(demand)):
                yield claim._replace(thing=claim.thing | sides) if sides else claim


def fillers(demand: Demand) -> dict[str, Bag]:
    """The words of its actor, and those after each preposition."""
    clause, naming = demand.clause, demand.facts.naming
    found = {
        detail.marker: frozenset(naming.senses(detail.lemmas, clause.language))
        for detail in clause.statement.details
        if detail.marker
    }
    return found | {ACTOR: frozenset(clause.actor)}


def exempt_words(demand: Demand) -> Bag:
    """What its "only" is about."""
    clause = demand.clause
    return frozenset(demand.facts.naming.senses(clause.statement.restricted_to, clause.language))


def _numbers(measures: list[Measure]) -> Bag:
    return frozenset(f"{measure.dimension} {measure.values}" for measure in measures)


def _actions(demand: Demand) -> Iterator[Claim]:
    clause, language = demand.clause, demand.clause.language
    if clause.measures and not clause.is_state and clause.is_light:
        return
    if clause.is_negative and any(measure.dimension for measure in clause.measures):
        return
    thing = frozenset(clause.thing)
    rest = _numbers([m for m in clause.measures if not m.time]).union(clause.rest) - demand.mode
    denied = clause.is_negative or demand.invert
    restricts = "only" in clause.statement.restrictions and not denied
    exempt = exempt_words(demand)
    roles = [role for role, words in fillers(demand).items() if exempt and words == exempt]
    for scale, end in poles(clause.verb, language):
        if restricts and roles:
            ban = Claim(demand, thing, scale, Choice(end, denied=True), rest - exempt)
            yield ban._replace(exempt=exempt, role=roles[0])
        elif restricts and not demand.provision.logic:
            continue
        yield Claim(demand, thing, scale, Choice(end, denied), rest)
    if demand.is_optional:
        return
    if len(colours := COLOURS.senses(language) & {*rest, clause.verb}) == 1:
        colour = Choice(min(colours), denied)
        yield Claim(demand, (thing | rest) - colours, "colour", colour, sets_value=True)
    enters = clause.actor and demand.occasion.logic and clause.verb in ENTERING.senses(language)
    if enters and any(is_mode(word, language) for word in thing):
        whose = rest.union(clause.actor, thing & MODES.senses(language))
        mode = Choice(" ".join(sorted(thing)), denied)
        yield Claim(demand, whose, "mode", mode, sets_value=True)


def _values(demand: Demand) -> Iterator[Claim]:
    for measure in () if demand.invert else demand.clause.measures:
        if binds(demand, measure):
            yield _value(demand, measure)


def binds(demand: Demand, measure: Measure) -> bool:
    """Whether the demand rules out all other values."""
    clause, operator = demand.clause, measure.stated.operator
    # The operator holds the clause's "not" only where it turned a plain comparison round.
    turned = operator in ("<=", ">=", "!=", "outside") or (measure.time, operator) == ("onset", ">")
    if operator == ONE_OF or (clause.is_negative and not turned):
        return False
    one_of_many = demand.is_optional or clause.verb in COPING.senses(clause.language)
    if one_of_many and operator in ("=", "!="):
        return False
    return bool(measure.dimension) or not clause.is_state


def _value(demand: Demand, measure: Measure) -> Claim:
    clause, language = demand.clause, demand.clause.language
    # Any other number narrows down which thing is meant; another time does not.
    others = [m for m in clause.measures if not m.time and m.subject != measure.subject]
    narrowing = frozenset(clause.rest) - demand.mode - MEASURE_NAMES.senses(language)
    if measure.time and demand.provision.logic:
        # In "5 s after the detection", that is the condition again.
        narrowing = narrowing.difference(*(fillers(demand).get(word, ()) for word in _AFTER))
    subject = () if MEASURE_NAMES.senses(language).issuperset(measure.subject) else measure.subject
    words = narrowing.union(clause.thing, subject, _numbers(others))
    if clause.verb in HAVING.senses(language) or subject not in ((), clause.thing):
        words = words.union(clause.actor)
    if not clause.is_light and measure.stated.role != "setsValue":
        listed = listed_poles(clause.verb, language)
        words |= {str(listed[0]) if listed else clause.verb}
    scale = f"{measure.time} in {measure.dimension}" if measure.time else measure.dimension
    return Claim(demand, words, scale or "choice", measure.values, sets_value=True)
