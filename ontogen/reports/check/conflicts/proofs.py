"""Conflicts that follow from the normal forms by logic."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from ontogen.language.opposites import are_opposites
from ontogen.language.senses import resemble
from ontogen.language.word_classes import GENERAL_ACTORS
from ontogen.reports.check.conflicts.candidates import candidates
from ontogen.reports.check.conflicts.claims import ACTOR, Claim, fillers, read_claims
from ontogen.reports.check.conflicts.clauses import Bag, broader
from ontogen.reports.check.conflicts.conditions import Overlap, overlap
from ontogen.reports.check.conflicts.demands import Demand, states_precedence
from ontogen.reports.check.conflicts.values import Range
from ontogen.reports.check.facts import Facts, Requirement, in_order, once
from ontogen.reports.check.model import Fault, listed, quoted
from ontogen.reports.check.variants import can_meet

_MANY = 10


class _Clash(NamedTuple):
    """With `both_can_hold`, the two state different limits, of which one meets the other."""

    first: Claim
    second: Claim
    overlap: Overlap
    both_can_hold: bool

    @property
    def requirements(self) -> tuple[Requirement, Requirement]:
        return self.first.demand.requirement, self.second.demand.requirement

    @property
    def is_certain(self) -> bool:
        follows = self.overlap > Overlap.INDEPENDENT and not self.both_can_hold
        # Two names of places or means may be names of one.
        guesses = any(claim.role not in ("", ACTOR) for claim in (self.first, self.second))
        return follows and not (guesses or self.assumed_synonyms)

    @property
    def assumed_synonyms(self) -> list[tuple[str, str]]:
        """The suggested ones, of which each side has one."""
        mine, theirs = (claim.demand.concepts for claim in (self.first, self.second))
        pairs = product(sorted(mine - theirs), sorted(theirs - mine))
        sure = self.first.demand.facts.sure_synonyms
        return [pair for pair in pairs if pair in sure or pair[::-1] in sure] if sure else []

    @property
    def ends(self) -> list[tuple[str, Bag, Requirement]]:
        return [(claim.scale, claim.thing, claim.demand.requirement) for claim in self[:2]]


def proved_conflicts(facts: Facts) -> Iterator[Fault]:
    meant = [clash for clash in _clashes(facts) if clash.overlap > Overlap.POSSIBLE]
    yield from map(_fault, _grouped([clash for clash in meant if clash.is_certain]))
    for group in _grouped([clash for clash in meant if not clash.is_certain]):
        yield _fault(group)._replace(severity="warning")


def possible_conflicts(facts: Facts) -> Iterator[Fault]:
    return map(_fault, _grouped([c for c in _clashes(facts) if c.overlap == Overlap.POSSIBLE]))


def clashing_pairs(facts: Facts) -> set[frozenset[Requirement]]:
    """Those that logic has reported, alone or in a group."""
    together = (fault.requirements for fault in proved_conflicts(facts))
    pairs = (
        pair for group in together if len(group) <= _MANY**2 for pair in combinations(group, 2)
    )
    meant = (clash.requirements for clash in _clashes(facts) if clash.overlap > Overlap.POSSIBLE)
    return set(map(frozenset, (*pairs, *meant)))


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
        first, second = sorted(pair, key=lambda claim: claim.demand.requirement.place)
        requirements = first.demand.requirement, second.demand.requirement
        if requirements[0] is not requirements[1] and (clash := _clash(first, second)):
            found[requirements] = max(clash, found.get(requirements, clash), key=_rank)
    return list(found.values())


def _rank(clash: _Clash) -> tuple[object, ...]:
    texts = [(claim.demand.clause.statement.text, claim.scale) for claim in clash[:2]]
    return not clash.both_can_hold, clash.overlap, texts


def _clash(first: Claim, second: Claim) -> _Clash | None:
    excludes = first.value.excludes(second.value)
    if not (excludes or _are_rival_limits(first, second)):
        return None
    one, other = first.demand, second.demand
    if first.sets_value and one.is_a_goal != other.is_a_goal:
        return None
    if not (first.sets_value or _actions_clash(first, second)) or not _same_setting(first, second):
        return None
    found = overlap(one.cases, other.cases)
    if found and any(states_precedence(one.facts, demand.requirement) for demand in (one, other)):
        return None
    permits = any(claim.demand.is_optional and not claim.exempt for claim in (first, second))
    if not excludes or (permits and not first.sets_value and not (first.exempt or second.exempt)):
        # A tighter limit, or a ban, for a special case is no fault.
        found = found if found == Overlap.SAME else Overlap.NONE
    elif found == Overlap.INDEPENDENT:
        # Each occasion starts a clock of its own, and a later sentence inherits conditions.
        timed = first.scale.startswith(("onset", "duration"))
        if timed or not (one.opens_requirement and other.opens_requirement):
            found = Overlap.POSSIBLE
    elif any(
        demand.occasion is not demand.provision and demand.occasion.logic for demand in (one, other)
    ):
        found = min(found, Overlap.INDEPENDENT)
    return _Clash(first, second, found, not excludes) if found else None


def _are_rival_limits(first: Claim, second: Claim) -> bool:
    """A design may be stricter than its customer asks, and a kind than things in general."""
    if not (isinstance(first.value, Range) and isinstance(second.value, Range)):
        return False
    if first.thing != second.thing or not first.value.competes(second.value):
        return False
    if first.demand.requirement.is_customers == second.demand.requirement.is_customers:
        return True
    customer, design = first.value, second.value
    if second.demand.requirement.is_customers:
        customer, design = design, customer
    return not design.is_within(customer)


def _actions_clash(first: Claim, second: Claim) -> bool:
    if first.forbids or second.forbids:
        return _ban_hits(*((first, second) if first.forbids else (second, first)))
    one, other = first.demand, second.demand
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
    if ban.exempt:
        return _covers(ban, demand) and _is_another_case(ban, demand)
    if ban.demand.clause.actor and not demand.demand.clause.actor and _binds_one_actor(ban, demand):
        return False
    if demand.demand.has_occasion:
        return ban.rest <= demand.rest
    # An ability stays one if it is banned on some occasions, or for one kind of the thing.
    return _covers(ban, demand) and not ban.demand.is_conditional


def _binds_one_actor(ban: Claim, rival: Claim) -> bool:
    """That the driver cannot erase the log does not keep it from being erased."""
    clause = ban.demand.clause
    is_general = GENERAL_ACTORS.senses(clause.language).issuperset(clause.actor)
    permits = rival.demand.is_optional or "only" in rival.demand.clause.statement.restrictions
    return not is_general and (permits or "able" in clause.statement.restrictions)


def _is_another_case(ban: Claim, claim: Claim) -> bool:
    """Whether the claim has, where the ban has its "only", something that is no kind of that."""
    demand = claim.demand
    words = fillers(demand).get(ban.role, frozenset())
    if words <= GENERAL_ACTORS.senses(demand.clause.language):
        return False
    said, language = demand.clause.words, demand.clause.language
    if any(resemble(*two) for two in product(words, ban.exempt)):
        # "The active cab" is surely not "the inactive cab", but may be "the occupied cab".
        return any(are_opposites(*two, language) for two in product(words, ban.exempt))
    return not any(
        ban.exempt <= kind for kind in (said, *broader(demand.facts, demand.clause, said))
    )


def _covers(general: Claim, special: Claim) -> bool:
    wider = general.thing == special.thing or general.thing in special.broader_things()
    return wider and general.rest <= special.rest


def _same_setting(first: Claim, second: Claim) -> bool:
    """Whether the same actor is meant, and neither takes its context from elsewhere."""
    one, other = first.demand, second.demand
    language = one.clause.language
    if language != other.clause.language or not can_meet(
        one.facts, one.requirement, other.requirement
    ):
        return False
    mine, theirs = (
        frozenset(d.clause.actor) - GENERAL_ACTORS.senses(language) for d in (one, other)
    )
    return ACTOR in (first.role, second.role) or mine <= theirs or theirs <= mine


def _fault(group: list[_Clash]) -> Fault:
    clash = min(group, key=lambda one: [requirement.place for requirement in one.requirements])
    demands = clash.first.demand, clash.second.demand
    one, other = (f"{s.requirement.identifier} {_said(s)}" for s in demands)
    if clash.both_can_hold:
        message = f"Two limits for one thing: {one}, but {other}. Keep the one that is meant."
    elif not any(demand.is_conditional for demand in demands):
        message = f"{one}, but {other}. Correct one, or say when each applies."
    elif clash.overlap == Overlap.SAME:
        message = f"Under the same condition, {one}, but {other}. Correct one of them."
    else:
        can = "may" if clash.overlap == Overlap.POSSIBLE else "can"
        message = (
            f"{one}, but {other}, and both {can} apply at once. "
            "Make their conditions exclude each other, or say which has priority."
        )
    for pair in clash.assumed_synonyms:
        names = (quoted(clash.first.demand.facts.label(concept)) for concept in pair)
        message += f" This takes {' and '.join(names)} for one thing."
    involved = in_order(requirement for one in group for requirement in one.requirements)
    others = [requirement for requirement in involved if requirement not in clash.requirements]
    if others:
        message += f" The same goes for {listed([other.identifier for other in others])}."
    return Fault(message, [*clash.requirements, *others])


def _said(demand: Demand) -> str:
    words = quoted(demand.clause.statement.text)
    if demand.invert:
        return f"restricts {words} to its condition"
    return f"says {words}{' in its otherwise branch' if demand.provision.alternative_to else ''}"
