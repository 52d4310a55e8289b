"""Dot products between chosen rows of two sparse matrices."""

import numba
import numpy as np
from scipy.sparse import csr_array


def row_products(
    left: csr_array, left_rows: np.ndarray, right: csr_array, right_rows: np.ndarray
) -> np.ndarray:
    """The product of each `left[left_rows[i]]` with `right[right_rows[i]]`.

    Each costs about the shorter row. scipy would copy a country's long row once for each of its pairs.
    """
    products = np.zeros(len(left_rows))
    _multiply(
        _arrays(left), left_rows.astype(np.int64), _arrays(right), right_rows.astype(np.int64), products
    )
    return products


_Rows = tuple[np.ndarray, np.ndarray, np.ndarray]


def _arrays(matrix: csr_array) -> _Rows:
    matrix.sort_indices()
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32)


@numba.njit(cache=True, nogil=True)
def _multiply(
    left: _Rows, left_rows: np.ndarray, right: _Rows, right_rows: np.ndarray, products: np.ndarray
) -> None:
    """Fills `products`."""
    for pair in range(len(products)):
        short, short_row, long, long_row = left, left_rows[pair], right, right_rows[pair]
        if short[0][short_row + 1] - short[0][short_row] > long[0][long_row + 1] - long[0][long_row]:
            short, short_row, long, long_row = long, long_row, short, short_row
        low, end = long[0][long_row], long[0][long_row + 1]
        for entry in range(short[0][short_row], short[0][short_row + 1]):
            column, high = short[1][entry], end
            while low < high:
                middle = (low + high) // 2
                if long[1][middle] < column:
                    low = middle + 1
                else:
                    high = middle
            if low < end and long[1][low] == column:
                products[pair] += short[2][entry] * long[2][low]
