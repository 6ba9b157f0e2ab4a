"""Decides which candidates become links, from both directions and the documents' sizes.

The rows are the side with more requirements. Each row chooses its best column, as a detail refines
one goal, and the column refuses a row that is far behind its own best.
"""

import numpy as np
from numpy.typing import NDArray

from ontogen.extractors.links.similarity import Candidates, Places
from ontogen.options import Method

Values = NDArray[np.floating]

# Meaning gives any two texts some score; a shared chunk is evidence in itself.
LEAST_SCORE: dict[Method, float] = {"default": 0.15, "paper": 0.05}
# A few texts cannot tell their common words from the telling ones, so their scores run high.
FEW_ROWS_MARGIN, FEW_COLUMNS_MARGIN = 0.4, 0.1
FEW_COLUMNS = 4
HUB_DISCOUNT = 1 / 3
SLACK_PER_DOUBLING = 0.1
LENGTH_BONUS = 0.15
LENIENT, STRICT = 0.3, 0.8


def select(
    found: Candidates, row_lengths: Values, column_lengths: Values, method: Method
) -> Candidates:
    """The lengths are those of the texts."""
    row_count, column_count = len(row_lengths), len(column_lengths)
    margin = max(FEW_ROWS_MARGIN / max(row_count, 2), FEW_COLUMNS_MARGIN / column_count)
    strong = found.scores >= LEAST_SCORE[method] + (margin if method == "default" else 0)
    rows, columns, scores = found.rows[strong], found.columns[strong], found.scores[strong]
    room = row_lengths[rows] / column_lengths.mean()

    # A general column, which is close to many rows, must not win them all.
    preference = scores / _best(scores, columns, of=3) ** HUB_DISCOUNT
    # A row that is several times as long as a column has room for several of them.
    slack = SLACK_PER_DOUBLING * np.log2(np.clip(room, 1, 8))
    chosen = preference >= (1 - slack) * _best(preference, rows)

    # Where many short rows face fewer columns, a column takes many. Between equals, only its best.
    evenness = column_count / row_count * row_lengths.mean() / column_lengths.mean()
    # Among a handful of columns, as in a change request, being a row's choice says little.
    lack_of_choice = (FEW_COLUMNS / column_count) ** 2
    strictness = LENIENT + (STRICT - LENIENT) * min(evenness + lack_of_choice, 1)
    merit = scores * room**LENGTH_BONUS
    chosen &= merit >= strictness * _best(merit, columns)
    return Candidates(rows[chosen], columns[chosen], scores[chosen])


def _best(values: Values, groups: Places, of: int = 1) -> Values:
    """For each value, the mean of the highest few in its group."""
    order = np.lexsort((-values, groups))
    top = order[np.arange(len(order)) - np.searchsorted(groups[order], groups[order]) < of]
    return np.bincount(groups[top], values[top])[groups] / np.bincount(groups[top])[groups]
