"""Walker's alias method: tables from which a value is drawn by weight in constant time.

A row of a table is a threshold, its own value and an alias, all uint32. A draw picks a row uniformly, and
takes the alias unless 32 random bits fall below the threshold. Holding values rather than their indices saves
a cache miss.
"""

import numba
import numpy as np


def build_alias_table(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return a table that yields each row of the uint32 `values` in proportion to its positive weight."""
    # numpy asks the system for huge pages, which speed up random reads; numba does not.
    table = np.zeros((len(values), 1 + 2 * values.shape[1]), np.uint32)
    _fill_table(table, values, weights * (len(weights) / weights.sum()))
    return table


@numba.njit(cache=True, nogil=True)
def _fill_table(table: np.ndarray, values: np.ndarray, mass: np.ndarray) -> None:
    """Top up each row whose `mass` is under the mean, 1, from a row with more. Overwrites `mass` too."""
    size, width = values.shape
    aliases = np.arange(size, dtype=np.int32)
    # Two stacks share one array: rows short of mass grow from the front, the others from the back.
    stacks = np.empty(size, np.int32)
    n_short, first_full = 0, size
    for row in range(size):
        if mass[row] < 1:
            stacks[n_short] = row
            n_short += 1
        else:
            first_full -= 1
            stacks[first_full] = row
    while n_short > 0 and first_full < size:
        short, full = stacks[n_short - 1], stacks[first_full]
        table[short, 0] = mass[short] * 2.0**32
        aliases[short] = full
        mass[full] = (mass[full] + mass[short]) - 1
        if mass[full] < 1:
            stacks[n_short - 1] = full
            first_full += 1
        else:
            n_short -= 1
    for row in range(size):
        for column in range(width):
            table[row, 1 + column] = values[row, column]
            table[row, 1 + width + column] = values[aliases[row], column]
