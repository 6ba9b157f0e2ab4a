"""Fits the default classifier, from nothing or on top of one that is already trained."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from ontogen.extractors.quality.classifier import (
    Calibration,
    Classifier,
    Matrix,
    calibration_inputs,
    sigmoid,
)
from ontogen.extractors.quality.features import CUE_MARK, Features
from ontogen.extractors.quality.standard import qualities, topic_of, topics_of
from ontogen.language.encoder import DIMENSIONS, Vectors
from ontogen.options import Language

Truths = NDArray[np.bool_]

FEWEST_EXAMPLES = 5


@dataclass(frozen=True)
class Regime:
    """How far each kind of weight is expected to move, which sets its L2 penalty."""

    words: float
    pairs: float
    cues: float
    vector: float
    bias: float
    calibration: float
    threshold: float


FROM_NOTHING = Regime(5.5, 3.8, cues=0.5, vector=2.0, bias=4.0, calibration=0.2, threshold=0.5)
# The vector says mostly what a project is about, so a user's few projects must move it little.
# With calibrated confidences, F1 is best at a threshold of half its own value, about 0.8 here.
ADAPTING = Regime(3.8, 2.7, cues=0.4, vector=0.6, bias=4.0, calibration=0.8, threshold=0.4)


@dataclass(frozen=True)
class TrainingSet:
    """Examples of one fold are held out together for the calibration, where `weights` count."""

    features: Sequence[Features]
    vectors: Vectors
    labels: Sequence[frozenset[str]]
    folds: NDArray[np.int_]
    weights: Matrix

    def subset(self, chosen: Truths) -> "TrainingSet":
        rows = np.flatnonzero(chosen).tolist()
        return TrainingSet(
            [self.features[row] for row in rows],
            self.vectors[rows],
            [self.labels[row] for row in rows],
            self.folds[rows],
            self.weights[rows],
        )


def untrained(language: Language, method: str, cues: Mapping[str, Sequence[str]]) -> Classifier:
    weights = np.zeros((0, 0)), np.zeros((DIMENSIONS, 0)), np.zeros(0)
    return Classifier(language, method, [], cues, [], *weights, Calibration(), 1.0)


def fit(start: Classifier, examples: TrainingSet, regime: Regime) -> Classifier:
    """Move the weights of `start` only as far as the examples justify, then calibrate.

    A quality with too few examples for it, or against it, keeps its weights.
    """
    learned = learnable(examples.labels)
    topics = [quality for quality in learned if topic_of(quality) == quality]
    # More threads would only slow products this small, and would move the last digits.
    with threadpool_limits(1):
        fitted = _fit_weights(start, examples, learned, regime)
        calibration = _calibrate(start, examples, topics, regime)
    return replace(fitted, calibration=calibration, threshold=regime.threshold)


def _calibrate(
    start: Classifier, examples: TrainingSet, topics: Sequence[str], regime: Regime
) -> Calibration:
    """Fit the confidences to scores of examples that the weights have not seen."""
    if not topics:
        return start.calibration
    inputs = np.empty((len(examples.labels), len(topics), len(Calibration())))
    for fold in np.unique(examples.folds):
        held = examples.folds == fold
        partial = _fit_weights(start, examples.subset(~held), topics, regime)
        unseen = examples.subset(held)
        scores = partial.scores(unseen.features, unseen.vectors)[:, partial.topic_columns]
        names = [partial.qualities[column] for column in partial.topic_columns]
        inputs[held] = calibration_inputs(scores)[:, [names.index(topic) for topic in topics]]
    prior = np.array(start.calibration)
    flat = inputs.reshape(-1, len(prior))
    change = _logistic_regression(
        flat * regime.calibration,
        _targets(examples.labels, topics)[0].ravel(),
        flat @ prior,
        np.repeat(examples.weights, len(topics)),
    )
    calibration = (prior + regime.calibration * change).round(3)
    return Calibration(*calibration.tolist())


def learnable(labels: Sequence[frozenset[str]]) -> list[str]:
    truths, counted = _targets(labels, qualities())
    fewer = np.minimum((truths & counted).sum(axis=0), (~truths & counted).sum(axis=0))
    return [q for q, count in zip(qualities(), fewer, strict=True) if count >= FEWEST_EXAMPLES]


def _targets(labels: Sequence[frozenset[str]], columns: Sequence[str]) -> tuple[Truths, Truths]:
    """What is true of each example, and whether the example counts for that quality.

    A sub-characteristic is learned only among the examples that name one under the same topic.
    """
    truths = np.zeros((len(labels), len(columns)), bool)
    counted = truths.copy()
    for row, given in enumerate(labels):
        true = given | topics_of(given)
        refined = {topic_of(quality) for quality in given if topic_of(quality) != quality}
        truths[row] = [quality in true for quality in columns]
        counted[row] = [topic_of(q) == q or topic_of(q) in refined for q in columns]
    return truths, counted


def _fit_weights(
    start: Classifier, examples: TrainingSet, learned: Sequence[str], regime: Regime
) -> Classifier:
    counts = Counter(name for found in examples.features for name in found.values)
    names = sorted(name for name, count in counts.items() if count > 1)
    spreads = np.array(
        [_spread(name, counts[name], len(examples.labels), regime) for name in names]
    )
    lexical = _feature_matrix(examples.features, names).multiply(spreads)
    constant = np.full((len(examples.labels), 1), regime.bias)
    design = sparse.hstack([lexical, examples.vectors * regime.vector, constant], format="csr")
    model = _widened(start, names, learned)
    columns = [model.qualities.index(quality) for quality in learned]
    truths, counted = _targets(examples.labels, learned)
    offsets = model.scores(examples.features, examples.vectors)[:, columns]
    change = np.zeros((design.shape[1], len(learned)))
    for n, chosen in enumerate(counted.T):
        change[:, n] = _logistic_regression(design[chosen], truths[chosen, n], offsets[chosen, n])

    row_of = {name: row for row, name in enumerate(model.features)}
    rows = np.array([row_of[name] for name in names], int)
    model.feature_weights[rows[:, None], columns] += change[: len(names)] * spreads[:, None]
    model.vector_weights[:, columns] += change[len(names) : -1] * regime.vector
    model.bias[columns] += change[-1] * regime.bias
    return model


def _spread(name: str, count: int, examples: int, regime: Regime) -> float:
    if name.startswith(CUE_MARK):
        return regime.cues
    rarity = np.log((examples + 1) / count) / np.log(examples + 1)
    return float(rarity * (regime.pairs if " " in name else regime.words))


def _feature_matrix(features: Sequence[Features], names: Sequence[str]) -> sparse.csr_array:
    column_of = {name: column for column, name in enumerate(names)}
    rows, columns, values = [], [], []
    for row, found in enumerate(features):
        for name, value in found.values.items():
            if name in column_of:
                rows.append(row)
                columns.append(column_of[name])
                values.append(value)
    return sparse.csr_array((values, (rows, columns)), shape=(len(features), len(names)))


def _widened(start: Classifier, names: Sequence[str], learned: Sequence[str]) -> Classifier:
    """A copy with weights of zero for the features and qualities that are new to it."""
    features = list(dict.fromkeys([*start.features, *names]))
    columns = list(dict.fromkeys([*start.qualities, *learned]))
    more_rows, more_columns = len(features) - len(start.features), len(columns) - len(start.bias)
    return replace(
        start,
        qualities=columns,
        features=features,
        feature_weights=np.pad(start.feature_weights, [(0, more_rows), (0, more_columns)]),
        vector_weights=np.pad(start.vector_weights, [(0, 0), (0, more_columns)]),
        bias=np.pad(start.bias, (0, more_columns)),
    )


def _logistic_regression(
    design: Matrix | sparse.csr_array,
    truths: Truths,
    offsets: Matrix,
    weights: Matrix | float = 1.0,
) -> Matrix:
    """With a unit L2 penalty. scikit-learn's regression takes no offsets."""

    def loss(coefficients: Matrix) -> tuple[float, Matrix]:
        log_odds = offsets + design @ coefficients
        errors = weights * (np.logaddexp(0, log_odds) - truths * log_odds)
        gradient = design.T @ (weights * (sigmoid(log_odds) - truths))
        return errors.sum() + coefficients @ coefficients / 2, gradient + coefficients

    start = np.zeros(design.shape[1])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
    return np.asarray(found.x)
