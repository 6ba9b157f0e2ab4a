"""FSKNN (Jiang, Tsai and Lee, 2012) and Semantic-FSKNN (Ramadhani, Rochimah and Yuhana, 2015).

Where the papers are silent: a neighbour must share a term, and a tie gives no label.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from ontogen.extractors.quality.classifier import Matrix

_PAIRS_AT_ONCE = 1_000_000
_DIGITS = 12


class FSKNN(MultiOutputMixin, ClassifierMixin, BaseEstimator):
    """Multi-label k nearest neighbours, sought only within fuzzy groups of the classes.

    `X` holds term weights, one row a sentence, and `y` has a column of 0 and 1 for each class.
    With `relatedness`, a matrix of terms by classes, this is Semantic-FSKNN.

    A neighbour shares a term with the sentence, and of equally near ones the earlier rows count.
    """

    def __init__(
        self,
        k: int = 30,
        alpha: float = 0.8,
        smoothing: float = 1.0,
        relatedness: ArrayLike | None = None,
    ) -> None:
        self.k = k
        self.alpha = alpha
        self.smoothing = smoothing
        self.relatedness = relatedness

    def fit(self, X: Any, y: ArrayLike) -> Self:
        weights = self._validated(X, reset=True)
        self.labels_ = labels = np.asarray(y, float)
        if labels.ndim != 2 or len(labels) != weights.shape[0] or self.k < 1:
            raise ValueError("y needs a row for each row of X and a column a class, and k >= 1.")
        self.classes_ = np.arange(labels.shape[1])
        factors = [
            _ratio(weights.T @ labels, weights.sum(axis=0)[:, None]),
            _ratio(weights.sign().T @ labels, labels.sum(axis=0)),
            *([] if self.relatedness is None else [np.asarray(self.relatedness, float)]),
        ]
        self.relevance_ = np.prod([_ratio(factor, factor.max()) for factor in factors], axis=0)
        self.groups_ = self._groups(weights)
        self.sentences_ = normalize(weights)

        s, counts = self.smoothing, self._neighbour_counts(weights, are_training=True)
        self.prior_ = (s + labels.sum(axis=0)) / (2 * s + len(labels))
        tallies = np.zeros((2, self.k + 1, labels.shape[1]))
        np.add.at(tallies, (labels.astype(int), counts, self.classes_), 1)
        self.likelihood_ = (s + tallies) / ((self.k + 1) * s + tallies.sum(axis=1, keepdims=True))
        return self

    def membership(self, X: Any) -> Matrix:
        """The degree to which each sentence belongs to each class, 1 for its best class."""
        terms = normalize(sparse.csr_array(X), norm="max")
        shared = terms @ self.relevance_
        either = self.relevance_.sum(axis=0) + terms.sum(axis=1)[:, None] - shared
        similarity = _ratio(shared, either)
        return _ratio(similarity, similarity.max(axis=1, keepdims=True))

    def predict_proba(self, X: Any) -> Matrix:
        check_is_fitted(self)
        counts = self._neighbour_counts(self._validated(X, reset=False), are_training=False)
        without, given = self.likelihood_[:, counts, self.classes_]
        joint = self.prior_ * given
        return _ratio(joint, joint + (1 - self.prior_) * without).round(_DIGITS)

    def predict(self, X: Any) -> NDArray[np.int_]:
        """The maximum a posteriori decision. A tie gives no label."""
        return (self.predict_proba(X) > 0.5).astype(int)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.multi_label = True
        tags.target_tags.single_output = False
        return tags

    def _validated(self, X: Any, reset: bool) -> sparse.csr_array:
        weights = validate_data(self, X, accept_sparse="csr", dtype=float, reset=reset)
        check_non_negative(weights, type(self).__name__)
        return sparse.csr_array(weights)

    def _groups(self, weights: sparse.csr_array) -> NDArray[np.bool_]:
        return self.membership(weights).round(_DIGITS) >= self.alpha

    def _neighbour_counts(self, weights: sparse.csr_array, are_training: bool) -> NDArray[np.int_]:
        """How many of each sentence's neighbours have each label."""
        unit = normalize(weights)
        counts = np.zeros((weights.shape[0], len(self.classes_)), int)
        patterns, pattern_of = np.unique(self._groups(weights), axis=0, return_inverse=True)
        for number, pattern in enumerate(patterns):
            candidates = np.flatnonzero(self.groups_[:, pattern].any(axis=1))
            if not len(candidates):
                continue
            searched, labels = self.sentences_[candidates].T.tocsr(), self.labels_[candidates]
            rows = np.flatnonzero(pattern_of.ravel() == number)
            for some in np.array_split(rows, 1 + len(rows) * len(candidates) // _PAIRS_AT_ONCE):
                cosines = (unit[some] @ searched).toarray().round(_DIGITS)
                if are_training:
                    cosines[some[:, None] == candidates] = 0
                counts[some] = _nearest(cosines, self.k) @ labels
        return counts


def _nearest(cosines: Matrix, k: int) -> NDArray[np.bool_]:
    k = min(k, cosines.shape[1])
    last = -np.partition(-cosines, k - 1, axis=1)[:, k - 1 : k]
    nearer, tied = cosines > last, (cosines == last) & (last > 0)
    room = k - nearer.sum(axis=1, keepdims=True)
    return np.asarray(nearer | (tied & (tied.cumsum(axis=1) <= room)))


def _ratio(above: Any, below: Any) -> Matrix:
    """Zero where the divisor is zero."""
    return np.asarray(np.divide(above, below, out=np.zeros(above.shape), where=below != 0))
