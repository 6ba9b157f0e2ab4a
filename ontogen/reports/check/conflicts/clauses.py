"""A statement's normal form as a thing, what it does or is, and its values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ontogen.language.opposites import listed_poles
from ontogen.language.senses import Senses, sense, senses_in
from ontogen.language.word_classes import (
    ACCESS,
    COLOURS,
    COMPELLING,
    DIRECTIONS,
    HAVING,
    LIGHT_VERBS,
    MOVING,
    NOT,
    PREVENTING,
    PRONOUNS,
    STAYING,
    is_mode,
)
from ontogen.options import Language
from ontogen.reports.check.conflicts.values import Choice, Range, Values, range_of
from ontogen.reports.check.facts import Facts
from ontogen.reports.statements import Entity, Statement, Value

Bag = frozenset[str]

# A deadline and a delay both tell when something begins.
TIMES = {
    "hasDeadline": "onset",
    "hasDelay": "onset",
    "hasDuration": "duration",
    "hasPeriod": "period",
}
ONE_OF = "one of"
_WITHOUT = ("without", "ohne")


class Measure(NamedTuple):
    """A `stated` value with the `values` that it allows. A named choice has no dimension."""

    stated: Value
    subject: Senses
    dimension: str
    values: Values

    @property
    def time(self) -> str:
        return TIMES.get(self.stated.role, "")


@dataclass(frozen=True, slots=True)
class Clause:
    """`thing` is what is acted on or else the subject, and `actor` who acts on it.

    `verb` is the verb, or the state after a verb such as "be". `rest` are all other content words.
    An optional clause permits, or names an ability.
    """

    statement: Statement
    thing: Senses
    actor: Senses
    verb: str
    is_negative: bool
    is_optional: bool
    measures: tuple[Measure, ...]
    rest: Senses
    is_state: bool = False

    @property
    def language(self) -> Language:
        return self.statement.language

    @property
    def is_light(self) -> bool:
        return not self.verb or self.verb in LIGHT_VERBS.senses(self.language)

    @property
    def words(self) -> Bag:
        subjects = (word for measure in self.measures for word in measure.subject)
        return frozenset((*self.thing, *self.actor, *self.rest, *subjects, self.verb)) - {""}


def read_clause(facts: Facts, statement: Statement) -> Clause:
    language = statement.language
    statement = unwrapped(statement)

    def senses(entity: Entity | None) -> Senses:
        return facts.naming.senses(entity.lemmas, language) if entity else ()

    actor, thing = senses(statement.actor), senses(statement.object)
    if not statement.object:
        actor, thing = (), actor
    if is_pronoun(statement.object or statement.actor, language):
        thing = ()
    verb = sense(statement.verb, language)
    rest = [
        word
        for detail in statement.details
        for word in facts.naming.senses(detail.lemmas, language)
    ]
    if any(detail.marker in _WITHOUT for detail in statement.details):
        rest.append(_WITHOUT[0])
    clause = Clause(
        statement,
        thing,
        actor,
        verb,
        statement.negative,
        not statement.negative
        and (statement.obligation == "May" or "able" in statement.restrictions),
        tuple(_measure(value, senses(value.subject), language) for value in statement.values),
        tuple(word for word in (*rest, *statement.unread) if word != verb),
    )
    if statement.negative:
        # Version 1 kept the statement's own "not" among its words.
        clause = replace(clause, rest=without(clause.rest, NOT.senses(language)))
    return _with_telling_verb(clause)


def is_pronoun(entity: Entity | None, language: Language) -> bool:
    words = entity.lemmas if entity else ()
    return len(words) == 1 and sense(words[0], language) in PRONOUNS.senses(language)


def unwrapped(outer: Statement) -> Statement:
    """ "Shall not permit the driver to erase the log" as "the driver may not erase the log"."""
    inner, language = outer.embedded, outer.language
    if inner is None:
        return outer
    verb = sense(outer.verb, language)
    prevents, compels = verb in PREVENTING.senses(language), verb in COMPELLING.senses(language)
    releases = outer.negative and (prevents or compels)
    own = {lemma for detail in inner.details for lemma in detail.lemmas} | {*inner.lemmas}
    return inner._replace(
        obligation="NeedNot" if releases and compels else outer.obligation,
        negative=inner.negative != (outer.negative != prevents),
        restrictions=inner.restrictions
        | outer.restrictions
        | ({"able"} if releases or not (prevents or compels) else set()),
        restricted_to=inner.restricted_to or outer.restricted_to,
        details=(*inner.details, *(d for d in outer.details if own.isdisjoint(d.lemmas))),
        values=tuple(dict.fromkeys((*inner.values, *outer.values))),
        concepts=inner.concepts | outer.concepts,
        meaning=outer.meaning,
        negated=outer.negated,
    )


def _measure(value: Value, subject: Senses, language: Language) -> Measure:
    """A comparison with a named limit is one with zero, on a scale of that name."""
    if allowed := range_of(value):
        # A rise of 5 K is no temperature of 5 K.
        is_step = value.difference and value.dimension == "K"
        return Measure(value, subject, "K of difference" if is_step else value.dimension, allowed)
    name = " ".join(senses_in(value.symbol, language)) or value.symbol.lower()
    if value.operator in ("=", "!=", ONE_OF):
        return Measure(value, subject, "", Choice(name, value.operator == "!="))
    return Measure(value, subject, f"against {name}", Range.of(value.operator, 0, 0))


def _with_telling_verb(clause: Clause) -> Clause:
    """Where the verb says little, another word tells what happens: "is on", "move up"."""
    language, thing, rest = clause.language, clause.thing, clause.rest
    states = [m for m in clause.measures if _is_state(_named(m), language)]
    others = tuple(measure for measure in clause.measures if measure not in states)

    def told(word: str) -> Clause:
        return replace(clause, verb=word, rest=without(rest, [word]), measures=others)

    if not clause.is_light:
        if clause.verb in PREVENTING.senses(language) and not clause.is_negative:
            # "Prevent the opening of the door"
            if thing[1:] and listed_poles(thing[0], language):
                return replace(told(thing[0]), is_negative=True, thing=thing[1:])
        elif clause.verb in MOVING.senses(language):
            if direction := DIRECTIONS.senses(language).intersection(rest):
                return told(min(direction))
        elif listed_poles(clause.verb, language):
            return replace(clause, rest=without(rest, STAYING.senses(language)), measures=others)
        return clause
    if clause.verb in HAVING.senses(language) and ACCESS.meets(thing, language) and rest:
        # "Has access to the log" is "may access the log".
        return replace(
            clause,
            verb=sense(ACCESS.first(language), language),
            thing=rest,
            rest=(),
            is_optional=not clause.is_negative,
        )
    if clause.verb in HAVING.senses(language) or any(m.dimension and not m.time for m in others):
        return clause
    if len(states) == 1:
        [state] = states
        return replace(
            told(_named(state)),
            is_state=True,
            is_negative=state.values.denied,
            thing=thing or state.subject,
        )
    ends = [d.lemmas[-1] for d in clause.statement.details if d.lemmas and not d.marker][:1]
    named = [word for word in (sense(end, language) for end in ends) if _is_state(word, language)]
    if not clause.verb and rest[1:] and listed_poles(rest[0], language):
        named = [rest[0]]  # "Bei geöffneter Tür"
    if named:
        return replace(told(named[0]), is_state=True)
    if clause.actor and thing and _is_state(thing[-1], language):  # "Keep the valve closed"
        actor = clause.actor if thing[:-1] else ()
        return replace(
            told(thing[-1]), is_state=True, thing=thing[:-1] or clause.actor, actor=actor
        )
    return clause


def _named(measure: Measure) -> str:
    is_choice = isinstance(measure.values, Choice) and measure.stated.operator != ONE_OF
    return str(measure.values[0]) if is_choice else ""


def _is_state(word: str, language: Language) -> bool:
    return bool(listed_poles(word, language)) or word in COLOURS.senses(language)


def without(words: Iterable[str], spent: Iterable[str]) -> Senses:
    """Take away one occurrence of each."""
    left = list(words)
    for word in spent:
        if word in left:
            left.remove(word)
    return tuple(left)


def mode_of(facts: Facts, clause: Clause) -> Bag:
    """The words of "in sleep mode" or "im Schlafmodus"."""
    for detail in clause.statement.details:
        words = facts.naming.senses(detail.lemmas, clause.language)
        if detail.marker in ("in", "im") and any(is_mode(w, clause.language) for w in words):
            return frozenset(words)
    return frozenset()


def each_thing(facts: Facts, clause: Clause) -> list[Clause]:
    """A clause of its own for each thing of "lock the doors and the tailgate"."""
    entity = clause.statement.object or clause.statement.actor
    if not entity or len(entity.concepts) < 2 or any(m.subject for m in clause.measures):
        return [clause]
    things = sorted(facts.naming.name(concept, clause.language) for concept in entity.concepts)
    unnamed = set(clause.thing).difference(*things, [sense("other", clause.language)])
    return (
        [replace(clause, thing=thing) for thing in things]
        if all(things) and not unnamed
        else [clause]
    )


def broader(facts: Facts, clause: Clause, words: Bag) -> Iterator[Bag]:
    """The words with one concept replaced by an ancestor: "exterior lamp" for "fog lamp"."""
    language, entity = clause.language, clause.statement.object or clause.statement.actor
    heads = {facts.naming.name(c, language)[-1:] for c in (entity.concepts if entity else ())}
    # In "the driver's door" each leading word narrows the thing down, unlike in "the door of the
    # cab". But a state or a number sets it apart: "invalid request".
    if heads <= {clause.thing[-1:]}:
        for count, word in enumerate(clause.thing[:-1], start=1):
            if not word.isalpha() or listed_poles(word, language):
                break
            yield words.difference(clause.thing[:count])
    for concept in clause.statement.concepts:
        name = facts.naming.name(concept, language)
        if name and words.issuperset(name):
            others = words.difference(name)
            for ancestor in facts.ancestors(concept):
                if general := facts.naming.name(ancestor, language):
                    yield others.union(general)
