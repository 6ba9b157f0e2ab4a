"""Matrix products whose rows do not depend on each other, so that no parse depends on its batch.

BLAS adds up a row's terms in an order that depends on the row's place. The last digits then
differ, and now and then they decide between two tags. On a fixed grid, sums in double precision
are exact in any order. That is still quicker than the BLIS in spaCy, or than parsing text by text.
"""

from typing import Any

import numpy as np
from thinc.api import NumpyOps

# Adding this rounds to a multiple of 2^-20. A sum of products is then exact up to 2^13.
_ROUNDER = np.float64(1.5 * 2**32)


class ExactOps(NumpyOps):
    def gemm(
        self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False
    ) -> Any:
        x, y = _on_grid(x), _on_grid(y)
        product = (x.T if trans1 else x) @ (y.T if trans2 else y)
        if out is None:
            return product.astype(np.float32)
        out[...] = product
        return out


def _on_grid(matrix: Any) -> Any:
    rounded = matrix + _ROUNDER
    rounded -= _ROUNDER
    return rounded
