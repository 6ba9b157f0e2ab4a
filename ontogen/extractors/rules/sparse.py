"""Bags of terms as a sparse matrix."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np

# A scipy.sparse array; scipy has no type annotations.
Matrix = Any


def incidence(bags: Iterable[Iterable[str]], terms: Sequence[str]) -> Matrix:
    """Count each of `terms` in each bag, a row a bag. Other terms are left out."""
    from scipy.sparse import csr_array

    column = {term: number for number, term in enumerate(terms)}
    rows = [[column[term] for term in bag if term in column] for bag in bags]
    starts = np.array([0, *accumulate(map(len, rows))], np.int32)
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    matrix = csr_array((np.ones(len(columns), np.int32), columns, starts), (len(rows), len(terms)))
    matrix.sum_duplicates()
    return matrix
