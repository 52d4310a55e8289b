"""Kernels that draw edges and negatives by weight in constant time, with Walker's alias method."""

import numba
import numpy as np

# An alias table has one uint32 row per value. A draw picks a row uniformly, then its own value if 32 random bits
# fall below the threshold, and the alias otherwise.
THRESHOLD, OWN, ALIAS = 0, 1, 2
_LOW_HALF = np.uint64(0xFFFFFFFF)
_HALF = np.uint64(32)


@numba.njit(cache=True, nogil=True)
def build_alias_table(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return a table that yields each of the int32 `values` in proportion to its positive float64 weight."""
    size = weights.size
    table = np.empty((size, 3), np.uint32)
    if size == 0:
        return table
    mass = weights * (size / weights.sum())
    # Two stacks share one array: rows short of mass grow from the front, the others from the back.
    stacks = np.empty(size, np.int32)
    n_short, first_full = 0, size
    for row in range(size):
        table[row, THRESHOLD] = 0
        table[row, OWN] = table[row, ALIAS] = values[row]
        if mass[row] < 1:
            stacks[n_short] = row
            n_short += 1
        else:
            first_full -= 1
            stacks[first_full] = row
    while n_short > 0 and first_full < size:
        short, full = stacks[n_short - 1], stacks[first_full]
        table[short, THRESHOLD] = mass[short] * 2.0**32
        table[short, ALIAS] = values[full]
        mass[full] = (mass[full] + mass[short]) - 1
        if mass[full] < 1:
            stacks[n_short - 1] = full
            first_full += 1
        else:
            n_short -= 1
    return table


@numba.njit(cache=True, nogil=True)
def draw_values(table: np.ndarray, count: int, seed: np.uint64) -> np.ndarray:
    """Return `count` independent int32 draws from an alias table."""
    values = np.empty(count, np.int32)
    size = np.uint64(len(table))
    for draw in range(count):
        bits = _random_bits(seed, draw)
        row = ((bits >> _HALF) * size) >> _HALF
        # No branch, so the processor can wait for many rows at once.
        values[draw] = table[row, OWN + ((bits & _LOW_HALF) >= table[row, THRESHOLD])]
    return values


@numba.njit(cache=True)
def _random_bits(seed: np.uint64, index: int) -> np.uint64:
    """Return the number at `index` in the SplitMix64 sequence."""
    bits = seed + np.uint64(index) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@numba.njit(cache=True, nogil=True)
def fill_samples(
    samples: np.ndarray,
    places: np.ndarray,
    sources: np.ndarray,
    targets: np.ndarray,
    edges: np.ndarray,
    negatives: np.ndarray,
) -> None:
    """Write drawn `edges` and their (len(edges), k) `negatives` to the rows `places` of `samples`."""
    for draw in range(places.size):
        place = places[draw]
        samples[place, 0] = sources[edges[draw]]
        samples[place, 1] = targets[edges[draw]]
        for negative in range(negatives.shape[1]):
            samples[place, 2 + negative] = negatives[draw, negative]
