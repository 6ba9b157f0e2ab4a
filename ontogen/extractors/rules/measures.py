"""The equations of SRXCRM (Leitão and Medeiros, 2021), which both methods use."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum, prod

from ontogen.extractors.rules.model import AssociationRule, Measures

LEAST_WEIGHT, MOST_WEIGHT = 0.001, 0.999
_LONGEST_PART = 8


def word_runs(words: Sequence[str]) -> Iterator[str]:
    """Every shorter run of whole words: the terms that these words could derive from."""
    for length in range(1, min(len(words), _LONGEST_PART + 1)):
        for start in range(len(words) - length + 1):
            yield " ".join(words[start : start + length])


def uniqueness_values(origins: Mapping[str, Collection[str]]) -> dict[str, list[float]]:
    """From the main terms that each term derives from, the UV of each main term's derived ones."""
    values = defaultdict(list)
    for mains in origins.values():
        for main in mains:
            values[main].append(1 / len(mains))
    return dict(values)


def scaled_weights(masses: Mapping[str, float], floor: float | None = None) -> dict[str, float]:
    """Min-max scaling from the least mass, or from `floor`, kept off 0 and 1."""
    low = min(masses.values(), default=0) if floor is None else floor
    span = max(masses.values(), default=0) - low
    return {
        term: min(max((mass - low) / span if span else 0, LEAST_WEIGHT), MOST_WEIGHT)
        for term, mass in masses.items()
    }


def total(values: Mapping[str, Sequence[float]], term: str) -> float:
    return fsum(values.get(term, ()))


@dataclass(frozen=True)
class Measurer:
    """The weights and the number of transactions of one side."""

    weights: Mapping[str, float]
    transactions: int

    def weighted_support(self, terms: Sequence[str], count: int) -> float:
        return count * prod(self.weights[term] for term in terms) / self.transactions

    def measure(
        self, antecedents: Sequence[str], consequent: str, both: int, left: int, right: int
    ) -> Measures:
        """The counts are of transactions with all terms, the antecedents, and the consequent."""
        of_both = self.weighted_support((*antecedents, consequent), both)
        of_left = self.weighted_support(antecedents, left)
        of_right = self.weighted_support((consequent,), right)
        return Measures(
            support=both / self.transactions,
            confidence=both / left,
            lift=both * self.transactions / (left * right),
            weighted_support=of_both,
            weighted_confidence=of_both / of_left,
            weighted_lift=of_both / (of_left * of_right),
        )


def paper_order(rule: AssociationRule) -> tuple[object, ...]:
    """By weighted confidence, support and lift. Rounding lets equal values tie."""
    found = rule.measures
    values = (found.weighted_confidence, found.weighted_support, found.weighted_lift)
    return (*(-round(value, 12) for value in values), rule.terms)
