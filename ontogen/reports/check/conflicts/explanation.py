"""Says in plain words what seems to clash in a likely conflict."""

from itertools import product

from ontogen.language.opposites import are_opposites
from ontogen.reports.check.conflicts.evidence import Evidence, Summary, Weigher, comparable_measures
from ontogen.reports.check.conflicts.passages import Pair
from ontogen.reports.check.model import in_words, quoted


def explanation(pair: Pair, evidence: Evidence, weigher: Weigher) -> str:
    one, other = weigher.summary(pair.one), weigher.summary(pair.other)
    return (
        f"{one.name} and {other.name} seem to contradict each other: "
        f"{_clash(one, other, evidence)}. If they mean the same thing and case, correct one."
    )


def _clash(one: Summary, other: Summary, evidence: Evidence) -> str:
    if evidence.values_exclude or evidence.limits_compete:
        for first, second in comparable_measures(one, other):
            if first.values != second.values:
                values = in_words(first.stated), in_words(second.stated)
                return f"{one.name} has {values[0]}, but {other.name} has {values[1]}"
    if evidence.only_another:
        strict, free = (one, other) if one.spares_none_of(other) else (other, one)
        return f"{_said(strict, free)} allows one case alone, and {_said(free, strict)} is another"
    if evidence.one_forbids:
        ban, demand = (one, other) if one.forbids else (other, one)
        return f"{_said(ban, demand)} rules out {_said(demand, ban)}"
    for mine, theirs in product(one.demands, other.demands):
        if are_opposites(mine.clause.verb, theirs.clause.verb, one.language):
            texts = (quoted(demand.clause.statement.text) for demand in (mine, theirs))
            return " is the opposite of ".join(texts)
    return f"{_said(one, other)} can hardly hold together with {_said(other, one)}"


def _said(summary: Summary, rival: Summary) -> str:
    """The clause that has most in common with the rival."""
    closest = max(summary.demands, key=lambda demand: len(demand.clause.words & rival.words))
    # The condition may be what clashes, and an "only" may stand in it.
    return quoted(closest.facts.one("text")[closest.provision.iri])
