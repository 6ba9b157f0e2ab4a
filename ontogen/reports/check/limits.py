"""Compares a design's values with the customer's, along the links between them.

The link already says that both are about one thing, so values are matched by dimension and role.
"""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Literal, NamedTuple

from ontogen.language.senses import resemble
from ontogen.language.word_classes import COPING, ENDURING, measured_by, reaches_to
from ontogen.rdf.store import Store
from ontogen.reports.check.conflicts.clauses import Bag, Clause, Measure, read_clause
from ontogen.reports.check.conflicts.values import Range
from ontogen.reports.check.coverage import coverage_of, has_customer
from ontogen.reports.check.facts import Facts, Requirement
from ontogen.reports.check.model import Fault, in_words

# The design must stay inside a limit, reach over all of a span, and have a plain number.
_Purpose = Literal["limit", "span", "plain"]
# Values whose fit differs by no more than this must all break a limit for it to be reported.
_DOUBT = 0.75


class _Figure(NamedTuple):
    measure: Measure
    low: float
    high: float
    purpose: _Purpose
    in_condition: bool
    words: Bag

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def ends(self) -> set[float]:
        return {self.low, self.high} - {-inf, inf}

    @property
    def open_ends(self) -> tuple[bool, bool]:
        return self.low == -inf, self.high == inf


def limit_breaks(facts: Facts) -> Iterator[Fault]:
    for link in coverage_of(facts).links if has_customer(facts) else ():
        ends = (facts.requirements[end.iri] for end in (link.customer, link.design))
        if link.covers and (fault := _break(facts, *ends)):
            yield fault


class Limits:
    """For those who ask about many links of one ontology. It reads each requirement once."""

    def __init__(self, store: Store) -> None:
        self._facts = Facts(store)

    def broken(self, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
        """Of these pairs of a customer's and a design's IRI, those that break a limit, and how."""
        facts = self._facts
        faults = {pair: _break(facts, *map(facts.requirements.__getitem__, pair)) for pair in pairs}
        return {pair: fault.message for pair, fault in faults.items() if fault}


def _break(facts: Facts, customer: Requirement, design: Requirement) -> Fault | None:
    wishes = list(_figures(facts, customer))
    offers = list(_figures(facts, design)) if wishes else []
    has_limit = any(wish.purpose != "plain" for wish in wishes)
    clashes, is_sure = [], False
    for wish, rivals in _matched(wishes, offers):
        # Beside a limit, a plain number only tells the circumstances.
        if (wish.purpose != "plain" or not has_limit) and all(_breaks(r, wish) for r in rivals):
            wanted, offered = (in_words(figure.measure.stated) for figure in (wish, rivals[0]))
            clashes.append(
                f"{customer.identifier} asks for {wanted}, but {design.identifier} has {offered}"
            )
            is_sure |= wish.purpose == "limit"
    if not clashes:
        return None
    message = f"{'; '.join(clashes)}. Change the design, or agree the deviation and waive this."
    return Fault(message, [design, customer], severity="error" if is_sure else "warning")


def _figures(facts: Facts, requirement: Requirement) -> Iterator[_Figure]:
    for statement in facts.statements(requirement):
        clause, in_condition = read_clause(facts, statement), statement.kind == "Precondition"
        subjects = [measure.subject for measure in clause.measures]
        for measure in clause.measures:
            allowed = measure.values
            if not isinstance(allowed, Range) or measure.stated.number is None:
                continue
            # "No step of more than 1 cm" rules its range out, as "unless above 5 V" does.
            rules_out = clause.is_negative and measure.stated.operator in ("<", ">")
            if allowed.low != allowed.high and (
                statement.negated or (rules_out and not measure.time)
            ):
                allowed = allowed.negated()
            if allowed.denied:
                continue
            low, high = allowed.low[0], allowed.high[0]
            purpose = _purpose(measure, clause, requirement)
            if purpose == "plain" and requirement.is_customers and _is_least(clause):
                purpose, high = "limit", inf
            words = frozenset(measure.subject) or clause.words.difference(*subjects)
            if requirement.is_customers:
                words |= clause.words | measured_by(clause.words, clause.language)
            yield _Figure(measure, low, high, purpose, in_condition, words)


def _purpose(measure: Measure, clause: Clause, requirement: Requirement) -> _Purpose:
    """ "Shall carry up to 500 kg" and "shall work from -25 to 40 °C" are spans, and no limits."""
    value, statement = measure.stated, clause.statement
    if value.operator in ("=", "one of"):
        return "limit" if value.tolerance else "plain"
    if statement.kind == "Precondition":
        return "span"
    copes = clause.verb in COPING.senses(clause.language) or _is_least(clause)
    if value.operator == "between":
        return "span" if copes else "limit"
    concedes = statement.obligation == "May" and not copes
    reaches = reaches_to(requirement.text, value.start, value.end, clause.language)
    return "span" if reaches and not (clause.is_negative or concedes) else "limit"


def _is_least(clause: Clause) -> bool:
    """Whether more is better, as with what a thing carries or how long it lasts."""
    statement = clause.statement
    is_earliest = statement.kind == "Precondition" and statement.meaning == "before"
    return is_earliest or ENDURING.meets(clause.words, clause.language)


def _matched(
    wishes: list[_Figure], offers: list[_Figure]
) -> Iterator[tuple[_Figure, list[_Figure]]]:
    """Each wish with the offers that fit it best. An offer that fits one better serves no other."""
    fits = {
        (w, o): fit
        for w, wish in enumerate(wishes)
        for o, offer in enumerate(offers)
        if (fit := _fit(wish, offer)) is not None
    }
    taken: dict[int, float] = {}
    done = set()
    for (w, o), fit in sorted(fits.items(), key=lambda item: -item[1]):
        if w not in done and taken.get(o, fit) <= fit:
            close = [n for n in range(len(offers)) if abs(fits.get((w, n), inf) - fit) <= _DOUBT]
            done.add(w)
            taken[o] = fit
            yield wishes[w], [offers[n] for n in dict.fromkeys([o, *close])]


def _fit(wish: _Figure, offer: _Figure) -> float | None:
    """How surely the two are about one quantity, or None if they cannot be."""
    asked, given = wish.measure, offer.measure
    if asked.dimension != given.dimension:
        return None
    same_way = wish.open_ends == offer.open_ends
    opposed = wish.open_ends == offer.open_ends[::-1] and not same_way
    if opposed and (asked.time != given.time or wish.purpose == "span"):
        return None
    # "Shall lock above 5 km/h" may be a condition too, but a named quantity or a time is none.
    is_trigger = same_way and not (asked.subject or asked.time)
    if offer.in_condition and wish.purpose == "limit" and not (wish.in_condition or is_trigger):
        return None
    if wish.in_condition and offer.purpose == "limit" and wish.purpose != "limit":
        return None
    repeats = not wish.ends.isdisjoint(offer.ends)
    known = sum(any(resemble(word, other) for other in wish.words) for word in offer.words)
    shared = known / max(1, len(offer.words))
    roles = (asked.time == given.time) + (wish.in_condition == offer.in_condition)
    return 3 * repeats + 4 * shared + roles + (same_way + (wish.purpose == "limit")) / 2 - opposed


def _breaks(offer: _Figure, wish: _Figure) -> bool:
    if offer.low > wish.high or wish.low > offer.high:
        return wish.purpose != "span" or not offer.is_exact
    if wish.purpose == "plain":
        return False
    is_span = wish.purpose == "span" or (offer.in_condition and not wish.in_condition)
    inner, outer = (wish, offer) if is_span else (offer, wish)
    return outer.high < inner.high < inf or outer.low > inner.low > -inf
