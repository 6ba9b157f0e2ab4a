"""The probability that a pair is a link: a logistic model that each decision moves."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from ontogen.extractors.links.evidence import Evidence, Values
from ontogen.extractors.links.model import Pair

# Close to what `benchmarks/link_review.py` fits. The other features start at no weight.
STARTING_WEIGHTS = {
    "constant": 1.2,
    "score in context": 0.15,
    "choice of the finer": 2.45,
    "choice of the coarser": 0.6,
    "only the subject": -0.6,
    "accepted, any of the finer": -1.8,
    "accepted, alike": 0.5,
    "accepted, near": 1.0,
    "accepted, near on both sides": 2.9,
    "rejected, near": -1.8,
}
# One over the variance of a weight around its start: documents differ by about 0.6.
FIRMNESS = 2.5
# Stated links, and reviewers who only accept, would teach that every pair is a link. So the
# accepted ones together count for no more than the rejected ones and this many.
_UNOPPOSED = 5
_MOST_STEPS, _SETTLED = 50, 1e-4


def probabilities(evidence: Evidence, verdicts: Mapping[Pair, bool]) -> tuple[Values, Values]:
    """Each candidate's probability, and whether it has been decided."""
    accepted, rejected, of_decisions = evidence.decided(verdicts)
    features = evidence.of_texts | of_decisions
    table = np.array(list(features.values())).T
    weights = np.array([STARTING_WEIGHTS.get(name, 0.0) for name in features])
    decided = accepted + rejected
    if decided.any():
        balance = min(1, (rejected.sum() + _UNOPPOSED) / max(accepted.sum(), 1))
        counts, known = balance * accepted + rejected, decided > 0
        weights = refitted(weights, FIRMNESS, table[known], accepted[known], counts[known])
    return expit(table @ weights), decided


def refitted(
    start: Values, firmness: Values | float, table: Values, truth: Values, counts: Values
) -> Values:
    """Logistic regression with a normal prior around `start`, by Newton's method.

    scikit-learn has no such prior, and takes longer to import than a round of review may last.
    """

    def loss(weights: Values) -> float:
        odds, moved = table @ weights, weights - start
        return float(
            counts @ (np.logaddexp(0, odds) - truth * odds) + (firmness * moved) @ moved / 2
        )

    weights = start
    for _ in range(_MOST_STEPS):
        predicted = expit(table @ weights)
        slope = table.T @ (counts * (predicted - truth)) + firmness * (weights - start)
        curvature = (table.T * (counts * predicted * (1 - predicted))) @ table
        step = np.linalg.solve(curvature + firmness * np.eye(len(start)), slope)
        before = loss(weights)
        while abs(step).max() > _SETTLED and loss(weights - step) > before:
            step /= 2
        if abs(step).max() <= _SETTLED:
            break
        weights = weights - step
    return weights
