"""Decides which candidates become links. No setting depends on the documents."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.links.similarity import Candidates

LEAST_SCORE = 0.18
HUB_DISCOUNT = 0.5
RIVALRY = 0.4


def select(
    found: Candidates, row_lengths: NDArray[np.intp], column_lengths: NDArray[np.intp]
) -> Iterator[tuple[int, int, float]]:
    scores, rivals = found.scores, np.maximum(found.column_best[found.columns], LEAST_SCORE)
    preference = scores / rivals**HUB_DISCOUNT
    evenness = min(
        1, len(column_lengths) / len(row_lengths) * row_lengths.mean() / column_lengths.mean()
    )
    chosen = (
        (preference >= preference.max(axis=1, keepdims=True))
        & (scores >= RIVALRY * (1 + evenness) * rivals)
        & (scores >= LEAST_SCORE)
    )
    for row, place in zip(*np.nonzero(chosen), strict=True):
        yield row, found.columns[row, place], float(scores[row, place])
