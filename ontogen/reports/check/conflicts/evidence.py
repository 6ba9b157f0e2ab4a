"""What the normal forms of two passages say for and against a conflict between them."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from ontogen.language.clock import minutes_of_the_day
from ontogen.language.opposites import listed_poles, poles
from ontogen.language.word_classes import GENERAL_ACTORS, is_mode
from ontogen.reports.check.conflicts.claims import binds, exempt_words, fillers
from ontogen.reports.check.conflicts.clauses import TIMES, Bag, Measure
from ontogen.reports.check.conflicts.conditions import Test
from ontogen.reports.check.conflicts.passages import Pair, Passage
from ontogen.reports.check.conflicts.values import Range, Values
from ontogen.reports.check.facts import Facts

_SHORTEST_PIECE = 4


class Evidence(NamedTuple):
    """Shares of words are from 0 to 1. `one_...` says that exactly one of the two does so."""

    meaning: float
    spelling: float
    shared_words: float
    shared_things: float
    shared_conditions: float
    same_verb: bool
    opposite_verbs: bool
    one_forbids: bool
    both_forbid: bool
    one_restricts: bool
    only_another: bool
    one_permits: bool
    both_permit: bool
    one_is_conditional: bool
    both_are_conditional: bool
    values_exclude: bool
    limits_compete: bool
    values_agree: bool
    ranges_overlap: bool
    conditions_exclude: bool
    conditions_oppose: bool
    modes_differ: bool
    actors_differ: bool
    siblings: bool
    fellow_parts: bool
    kinds: bool

    @property
    def opposes(self) -> bool:
        in_words = self.opposite_verbs or self.one_forbids or self.one_restricts
        return in_words or self.values_exclude or self.limits_compete


class Summary:
    """The normal forms of one passage, with its clauses taken together."""

    def __init__(self, passage: Passage) -> None:
        self.demands = demands = [demand for demand in passage.demands if not demand.invert]
        self.hours = minutes_of_the_day(passage.text)
        self.name = passage.requirement.identifier
        self.language = language = passage.requirement.language
        clauses = [demand.clause for demand in demands]
        given = [s for demand in demands for s in demand.occasion.preconditions]
        naming = demands[0].facts.naming
        self.words = frozenset(word for clause in clauses for word in clause.words)
        self.things = frozenset(word for clause in clauses for word in clause.thing)
        self.actors = frozenset(w for c in clauses for w in c.actor) - GENERAL_ACTORS.senses(
            language
        )
        self.verbs = {clause.verb for clause in clauses if not clause.is_light}
        self.poles = {
            *(pole for verb in self.verbs for pole in poles(verb, language)),
            *(pole for word in self.words for pole in listed_poles(word, language)),
        }
        self.condition_words: Bag = frozenset(
            word for s in given for word in naming.senses(s.lemmas, language)
        ).union(*(demand.mode for demand in demands))
        self.concepts = {concept for demand in demands for concept in demand.concepts}
        self.forbids = any(c.is_negative and not c.measures for c in clauses)
        self.permits = any(demand.is_optional for demand in demands)
        self.restricts = len(demands) < len(passage.demands) or any(
            "only" in clause.statement.restrictions for clause in clauses
        )
        self.is_conditional = any(demand.is_conditional for demand in demands)
        self.measures = [
            measure
            for demand in demands
            for measure in demand.clause.measures
            if isinstance(measure.values, Range) and binds(demand, measure)
        ]

    def spares(self, other: "Summary") -> bool:
        """Whether the other is about the very actor, place or means that its "only" allows."""
        said = other.words | other.condition_words
        named = [words for demand in other.demands for words in fillers(demand).values() if words]
        exempt = filter(None, map(exempt_words, self.demands))
        return any(own <= said or any(words <= own for words in named) for own in exempt)

    def spares_none_of(self, other: "Summary") -> bool:
        """Whether its "only" is about one actor, place or means, and the other has another."""
        said = other.words | other.condition_words
        for demand in self.demands:
            exempt = exempt_words(demand)
            roles = {role for role, words in fillers(demand).items() if words == exempt}
            filled = any(fillers(d).get(role) for d in other.demands for role in roles)
            if exempt and not exempt <= said and (filled or not exempt.isdisjoint(said)):
                return True
        return False

    @cached_property
    def tests(self) -> set[Test]:
        return {test for demand in self.demands for case in demand.cases for test in case}

    @cached_property
    def scopes(self) -> list[tuple[str, Values]]:
        """The ranges where it holds, as in "if above 5 V" and "ignores a press of under 1 s"."""
        tested = [
            ("s" if t.scale in TIMES.values() else t.scale, t.value)
            for t in self.tests
            if isinstance(t.value, Range)
        ]
        named = [
            (measure.dimension, measure.values)
            for demand in self.demands
            for measure in demand.clause.measures
            if demand.clause.is_negative and measure.dimension and not binds(demand, measure)
        ]
        return tested + named

    @cached_property
    def modes(self) -> Bag:
        names_one = any(is_mode(word, self.language) for word in self.condition_words)
        return self.condition_words if names_one else frozenset()


class Weigher:
    """Gathers the evidence on pairs, and sums up no passage twice."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._summaries: dict[Passage, Summary] = {}

    def summary(self, passage: Passage) -> Summary:
        if passage not in self._summaries:
            self._summaries[passage] = Summary(passage)
        return self._summaries[passage]

    def evidence(self, pair: Pair) -> Evidence:
        one, other = self.summary(pair.one), self.summary(pair.other)
        values = [(a.values, b.values) for a, b in comparable_measures(one, other)]
        tests = [(a, b) for a, b in product(one.tests, other.tests) if a.scale == b.scale]
        ranges = [a.excludes(b) for (s, a), (t, b) in product(one.scopes, other.scopes) if s == t]
        if one.hours and other.hours:
            ranges = [one.hours.isdisjoint(other.hours)]
        exclusive = [a.excludes(b) for a, b in values]
        competing = any(isinstance(a, Range) and a.competes(b) for a, b in values)
        own = list(product(one.concepts - other.concepts, other.concepts - one.concepts))
        return Evidence(
            meaning=pair.meaning,
            spelling=pair.spelling,
            shared_words=_share(one.words, other.words),
            shared_things=_share(one.things, other.things),
            shared_conditions=_share(one.condition_words, other.condition_words),
            same_verb=not one.verbs.isdisjoint(other.verbs),
            opposite_verbs=any(
                (axis, not end) in other.poles for axis, end in one.poles - other.poles
            ),
            one_forbids=one.forbids != other.forbids,
            both_forbid=one.forbids and other.forbids,
            one_restricts=one.restricts != other.restricts,
            only_another=one.spares_none_of(other) or other.spares_none_of(one),
            one_permits=one.permits != other.permits,
            both_permit=one.permits and other.permits,
            one_is_conditional=one.is_conditional != other.is_conditional,
            both_are_conditional=one.is_conditional and other.is_conditional,
            values_exclude=bool(exclusive) and all(exclusive),
            limits_compete=competing,
            values_agree=not all(exclusive) and not competing,
            ranges_overlap=bool(ranges) and not any(ranges),
            conditions_exclude=bool(ranges) and all(ranges),
            conditions_oppose=any(
                not a.subject.isdisjoint(b.subject) and a.value.excludes(b.value) for a, b in tests
            ),
            modes_differ=bool(one.modes and other.modes) and _differ(one.modes, other.modes),
            actors_differ=_differ(one.actors, other.actors),
            siblings=any(self._are_siblings(*two, one) for two in own if not self._are_kin(*two)),
            fellow_parts=any(
                self._start_alike(*two, one) for two in own if not self._are_kin(*two)
            ),
            kinds=any(self._are_kin(*two) for two in own),
        )

    def _are_kin(self, one: str, other: str) -> bool:
        facts = self._facts
        is_kind = one in facts.ancestors(other) or other in facts.ancestors(one)
        return is_kind or (one, other) in facts.synonyms or (other, one) in facts.synonyms

    def _start_alike(self, one: str, other: str, summary: Summary) -> bool:
        """As "brake pad" and "brake disc" do, and "Schachtkopf" and "Schachtgrube"."""
        first, second = (
            "".join(self._facts.naming.name(c, summary.language)) for c in (one, other)
        )
        shared = Prefix.similarity(first, second)
        return _SHORTEST_PIECE <= shared <= min(len(first), len(second)) - _SHORTEST_PIECE + 1

    def _are_siblings(self, one: str, other: str, summary: Summary) -> bool:
        """As "front display" and "side display" are, and "Grobrechen" and "Feinrechen"."""
        first, second = (self._facts.naming.name(c, summary.language) for c in (one, other))
        if summary.language == "de":
            parents = self._facts.all("subconceptOf")
            shared = set(parents.get(one, ())).intersection(parents.get(other, ()))
            heads = ("".join(self._facts.naming.name(parent, "de")) for parent in shared)
            return any(
                h and "".join(first).endswith(h) and "".join(second).endswith(h) for h in heads
            )
        return first[-1:] == second[-1:] and _differ(frozenset(first), frozenset(second))


def comparable_measures(one: Summary, other: Summary) -> Iterator[tuple[Measure, Measure]]:
    pairs = product(one.measures, other.measures)
    return ((first, second) for first, second in pairs if first.dimension == second.dimension)


def _share(one: Bag, other: Bag) -> float:
    return len(one & other) / max(1, min(len(one), len(other)))


def _differ(one: Bag, other: Bag) -> bool:
    return not (one <= other or other <= one)
