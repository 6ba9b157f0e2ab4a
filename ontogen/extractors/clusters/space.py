"""From feature counts to points: PPMI, then principal components (step 5)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.decomposition import PCA

Points = NDArray[np.float32]

KEPT_VARIANCE = 0.9


def points_of(rows: Sequence[Counter[str]], most_features: int) -> Points:
    return principal_components(ppmi(count_matrix(rows, most_features)))


def count_matrix(rows: Sequence[Counter[str]], most_features: int) -> sparse.csr_array:
    """Keep the features that most concepts have, since the covariance matrix is dense."""
    holders = Counter(feature for row in rows for feature in row)
    kept = sorted(holders, key=lambda feature: (-holders[feature], feature))[:most_features]
    columns = {feature: column for column, feature in enumerate(kept)}
    cells = [
        (number, columns[feature], count)
        for number, row in enumerate(rows)
        for feature, count in row.items()
        if feature in columns
    ]
    row_numbers, column_numbers, counts = np.array(cells).T
    shape = len(rows), len(kept)
    return sparse.csr_array((counts.astype(float), (row_numbers, column_numbers)), shape)


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    cells = counts.tocoo()
    expected = counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / counts.sum()
    weights = np.maximum(np.log2(cells.data / expected), 0)
    return sparse.csr_array((weights, (cells.row, cells.col)), counts.shape)


def principal_components(weights: sparse.csr_array) -> Points:
    """Project the rows on the fewest components that hold `KEPT_VARIANCE` of their variance."""
    rows: Points = weights.astype(np.float32).toarray()
    if (rows == rows[0]).all():
        return np.zeros((len(rows), 1), np.float32)
    return np.asarray(PCA(KEPT_VARIANCE, svd_solver="covariance_eigh").fit_transform(rows))


def medoid(points: Points) -> int:
    """The paper's medoid: the point nearest the centroid. Of equally near ones, the first."""
    distances = np.square(points - points.mean(axis=0)).sum(axis=1)
    return int(np.argmax(distances <= distances.min() * 1.0001 + 1e-6))
