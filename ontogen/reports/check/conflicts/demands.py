"""The demands of a specification, each with the occasions on which it applies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ontogen.language.senses import content, sense
from ontogen.language.word_classes import EXCEPTIONS, LATER, RANKS, REMARKS, STAYING
from ontogen.reports.check.conflicts.clauses import (
    Bag,
    Clause,
    each_thing,
    is_pronoun,
    mode_of,
    read_clause,
)
from ontogen.reports.check.conflicts.conditions import ALWAYS, Case, mode_test, read_cases
from ontogen.reports.check.conflicts.values import Values
from ontogen.reports.check.facts import Facts, Requirement, once
from ontogen.reports.statements import Detail, Provision

_MOST_WORDS = 50
_MOST_MEASURES = 8
_BY_DEFAULT = Detail("by", ("default",))


@dataclass(frozen=True, eq=False)
class Demand:
    """An action, assertion or postaction. With `invert`, it is what an "only if" forbids.

    A later sentence with no condition of its own is taken to hold under that of the one before,
    which is then its `occasion`.
    """

    facts: Facts
    requirement: Requirement
    clause: Clause
    provision: Provision
    occasion: Provision
    is_optional: bool
    invert: bool = False

    @cached_property
    def mode(self) -> Bag:
        return mode_of(self.facts, self.clause)

    @cached_property
    def cases(self) -> list[Case]:
        logic = self.occasion.logic
        found = read_cases(self.facts, logic, self.invert) if logic else ALWAYS
        return [case | {mode_test(self.mode)} for case in found] if self.mode else found

    @property
    def concepts(self) -> frozenset[str]:
        given = (statement.concepts for statement in self.occasion.preconditions)
        return self.clause.statement.concepts.union(*given)

    @property
    def is_conditional(self) -> bool:
        return bool(self.occasion.logic or self.mode)

    @property
    def has_occasion(self) -> bool:
        """Without one, "shall open the door" names an ability and not a state."""
        clause = self.clause
        verb = sense(clause.statement.verb, clause.language)
        stays = STAYING.meets((verb, *clause.rest), clause.language)
        lasts = clause.is_state or stays or "always" in clause.statement.restrictions
        return lasts or self.is_conditional

    @property
    def opens_requirement(self) -> bool:
        """A later sentence may hold only for what the first one is about."""
        return self.provision is self.facts.provisions(self.requirement)[0]

    @property
    def is_a_goal(self) -> bool:
        return self.clause.statement.obligation == "Should"

    @property
    def timing(self) -> tuple[bool, Values | None]:
        """Two opposite actions with different timing are steps of one sequence."""
        clause = self.clause
        delays = (m.values for m in clause.measures if m.stated.role == "hasDelay")
        later = "again" in clause.statement.restrictions or LATER.meets(
            clause.rest, clause.language
        )
        return later, next(delays, None)


@once
def demands_of(facts: Facts) -> dict[Requirement, list[Demand]]:
    return {r: list(_demands(facts, r)) for r in facts.requirements.values()}


def _demands(facts: Facts, requirement: Requirement) -> Iterator[Demand]:
    occasion = None
    for provision in facts.provisions(requirement):
        occasion = provision if provision.logic or not occasion else occasion
        restricts = any(given.meaning == "only if" for given in provision.preconditions)
        for statement in provision.statements:
            for clause in each_thing(facts, read_clause(facts, statement)):
                own = facts, requirement, clause, provision, occasion
                yield Demand(*own, clause.is_optional or (restricts and not clause.is_negative))
                if restricts and not clause.is_negative:
                    yield Demand(*own, is_optional=False, invert=True)


def is_plain(demand: Demand) -> bool:
    """A demand that offers a choice, or leans on an earlier one, cannot be judged alone."""
    clause, statement = demand.clause, demand.clause.statement
    small = len(clause.words) <= _MOST_WORDS and len(clause.measures) <= _MOST_MEASURES
    offers = "or" in statement.restrictions and not clause.is_negative
    binds = statement.obligation != "NeedNot" and not _is_remark(demand.requirement)
    opens = demand.opens_requirement and not demand.provision.logic
    leans = opens and is_pronoun(statement.actor, clause.language)
    return (
        not leans
        and bool(clause.thing)
        and small
        and binds
        and not (offers or demand.occasion.ambiguous)
    )


def _is_remark(requirement: Requirement) -> bool:
    label = requirement.title
    return sense(label, requirement.language) in REMARKS.senses(requirement.language)


def states_precedence(facts: Facts, requirement: Requirement) -> bool:
    language = requirement.language
    for statement in (s for p in facts.provisions(requirement) for s in p.statements):
        had = statement.object.lemmas if statement.object else ()
        words = (*statement.lemmas, *(detail.marker for detail in statement.details))
        if RANKS.meets(content(had, language), language) or _BY_DEFAULT in statement.details:
            return True
        if EXCEPTIONS.meets(content(words, language), language):
            return True
    return False
