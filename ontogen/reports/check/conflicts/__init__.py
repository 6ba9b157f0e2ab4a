"""Finds requirements that cannot both be met."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ontogen.reports.check.conflicts.candidates import candidates
from ontogen.reports.check.conflicts.claims import Claim, read_claims
from ontogen.reports.check.conflicts.clauses import Bag
from ontogen.reports.check.conflicts.conditions import Overlap, overlap
from ontogen.reports.check.conflicts.statements import Statement
from ontogen.reports.check.conflicts.values import Range
from ontogen.reports.check.facts import Facts, Requirement, in_order, once
from ontogen.reports.check.model import Fault, listed, quoted
from ontogen.reports.check.variants import variants_of
from ontogen.reports.check.words import token_set
from ontogen.reports.check.words.lists import GENERAL_ACTORS

_MANY = 10


class _Clash(NamedTuple):
    """With `both_can_hold`, the two state different limits, of which one meets the other."""

    first: Claim
    second: Claim
    overlap: Overlap
    both_can_hold: bool

    @property
    def requirements(self) -> tuple[Requirement, Requirement]:
        return self.first.statement.requirement, self.second.statement.requirement

    @property
    def is_certain(self) -> bool:
        return self.overlap > Overlap.INDEPENDENT and not self.both_can_hold

    @property
    def ends(self) -> list[tuple[str, Bag, Requirement]]:
        return [(claim.scale, claim.thing, claim.statement.requirement) for claim in self[:2]]


def conflicts(facts: Facts) -> Iterator[Fault]:
    meant = [clash for clash in _clashes(facts) if clash.overlap > Overlap.POSSIBLE]
    yield from map(_fault, _grouped([clash for clash in meant if clash.is_certain]))
    for group in _grouped([clash for clash in meant if not clash.is_certain]):
        yield _fault(group)._replace(severity="warning")


def possible_conflicts(facts: Facts) -> Iterator[Fault]:
    return map(_fault, _grouped([c for c in _clashes(facts) if c.overlap == Overlap.POSSIBLE]))


def _grouped(clashes: list[_Clash]) -> Iterator[list[_Clash]]:
    """Requirements that contradict each other all round or in large numbers make one finding."""
    meeting: dict[tuple[str, Bag, Requirement], list[_Clash]] = defaultdict(list)
    for clash in clashes:
        for end in clash.ends:
            meeting[end].append(clash)
    while meeting:
        waiting, group, size = [meeting.popitem()[1]], {}, 0
        while waiting:
            size += 1
            for clash in waiting.pop():
                group[clash.requirements] = clash
                waiting += [meeting.pop(end) for end in clash.ends if end in meeting]
        if len(group) >= min(size, _MANY):
            yield list(group.values())
        else:
            yield from ([clash] for clash in group.values())


@once
def _clashes(facts: Facts) -> list[_Clash]:
    """The surest clash of each two requirements."""
    found: dict[tuple[Requirement, Requirement], _Clash] = {}
    for pair in candidates(read_claims(facts)):
        first, second = sorted(pair, key=lambda claim: claim.statement.requirement.place)
        requirements = first.statement.requirement, second.statement.requirement
        if requirements[0] is not requirements[1] and (clash := _clash(first, second)):
            found[requirements] = max(clash, found.get(requirements, clash), key=_rank)
    return list(found.values())


def _rank(clash: _Clash) -> tuple[object, ...]:
    texts = [(claim.statement.clause.text, claim.scale) for claim in clash[:2]]
    return not clash.both_can_hold, clash.overlap, texts


def _clash(first: Claim, second: Claim) -> _Clash | None:
    excludes = first.value.excludes(second.value)
    if not (excludes or _are_rival_limits(first, second)):
        return None
    one, other = first.statement, second.statement
    if first.sets_value and one.is_a_goal != other.is_a_goal:
        return None
    if not (first.sets_value or _actions_clash(first, second)) or not _same_setting(one, other):
        return None
    found = overlap(one.cases, other.cases)
    if found and (one.states_precedence or other.states_precedence):
        return None
    if not excludes or (not first.sets_value and (one.is_optional or other.is_optional)):
        # A tighter limit, or a ban, for a special case is no fault.
        found = found if found == Overlap.SAME else Overlap.NONE
    elif found == Overlap.INDEPENDENT:
        # Each occasion starts a clock of its own, and a later sentence inherits conditions.
        timed = first.scale.startswith(("onset", "duration"))
        if timed or not (one.opens_requirement and other.opens_requirement):
            found = Overlap.POSSIBLE
    return _Clash(first, second, found, not excludes) if found else None


def _are_rival_limits(first: Claim, second: Claim) -> bool:
    """A design may be stricter than its customer asks, and a kind than things in general."""
    if not (isinstance(first.value, Range) and isinstance(second.value, Range)):
        return False
    if first.thing != second.thing or not first.value.competes(second.value):
        return False
    if first.statement.requirement.is_customers == second.statement.requirement.is_customers:
        return True
    customer, design = first.value, second.value
    if second.statement.requirement.is_customers:
        customer, design = design, customer
    return not design.is_within(customer)


def _actions_clash(first: Claim, second: Claim) -> bool:
    for claim, rival in ((first, second), (second, first)):
        unmatched = claim.statement.opens_with_occasion and not claim.rest <= rival.rest
        if unmatched and rival.statement.is_conditional:
            return False
    if first.forbids or second.forbids:
        return _ban_hits(*((first, second) if first.forbids else (second, first)))
    one, other = first.statement, second.statement
    if one.is_optional or other.is_optional or one.timing != other.timing:
        return False
    if first.scale == "permission" and not (one.is_conditional or other.is_conditional):
        return (first.thing, first.rest) == (second.thing, second.rest)
    return (
        one.has_occasion
        and other.has_occasion
        and (_covers(first, second) or _covers(second, first))
    )


def _ban_hits(ban: Claim, demand: Claim) -> bool:
    if demand.statement.has_occasion:
        return ban.rest <= demand.rest
    # An ability stays one if it is banned on some occasions, or for one kind of the thing.
    return _covers(ban, demand) and not ban.statement.is_conditional


def _covers(general: Claim, special: Claim) -> bool:
    wider = general.thing == special.thing or general.thing in special.broader_things()
    return wider and general.rest <= special.rest


def _same_setting(one: Statement, other: Statement) -> bool:
    """Whether the same actor is meant, and neither takes its context from elsewhere."""
    facts, requirements = one.facts, (one.requirement, other.requirement)
    if one.clause.language != other.clause.language:
        return False
    parents = [facts.parent(requirement) for requirement in requirements]
    if (all(parents) and parents[0] is not parents[1]) or set(requirements) & set(parents):
        return False
    variants = [variants_of(facts).get(requirement) for requirement in requirements]
    if variants[0] and variants[1] and variants[0].isdisjoint(variants[1]):
        return False
    general = token_set(GENERAL_ACTORS, one.clause.language)
    first, second = (frozenset(statement.clause.actor) - general for statement in (one, other))
    return first <= second or second <= first


def _fault(group: list[_Clash]) -> Fault:
    clash = min(group, key=lambda one: [requirement.place for requirement in one.requirements])
    statements = clash.first.statement, clash.second.statement
    one, other = (f"{s.requirement.identifier} {_said(s)}" for s in statements)
    if clash.both_can_hold:
        message = f"Two limits for one thing: {one}, but {other}. Keep the one that is meant."
    elif not any(statement.is_conditional for statement in statements):
        message = f"{one}, but {other}. Correct one, or say when each applies."
    elif clash.overlap == Overlap.SAME:
        message = f"Under the same condition, {one}, but {other}. Correct one of them."
    else:
        can = "may" if clash.overlap == Overlap.POSSIBLE else "can"
        message = (
            f"{one}, but {other}, and both {can} apply at once. "
            "Make their conditions exclude each other, or say which has priority."
        )
    involved = in_order(requirement for one in group for requirement in one.requirements)
    others = [requirement for requirement in involved if requirement not in clash.requirements]
    if others:
        message += f" The same goes for {listed([other.identifier for other in others])}."
    return Fault(message, [*clash.requirements, *others])


def _said(statement: Statement) -> str:
    words = quoted(statement.clause.text)
    if statement.invert:
        return f"restricts {words} to its condition"
    is_otherwise = statement.condition in statement.facts.one("alternativeTo")
    return f"says {words}{' in its otherwise branch' * is_otherwise}"
