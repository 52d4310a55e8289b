"""The kernel that draws samples from alias tables."""

import numba
import numpy as np

_LOW_HALF, _HALF = np.uint64(0xFFFFFFFF), np.uint64(32)
# Knuth's 64-bit linear congruential generator. With so few instructions a draw, more table reads overlap.
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


@numba.njit(cache=True, nogil=True)
def draw_samples(
    samples: np.ndarray,
    turns: np.ndarray,
    edge_table: np.ndarray,
    noise_table: np.ndarray,
    is_reversed: bool,
    state: np.uint64,
) -> None:
    """For each of `turns`, overwrite every row of samples[turn] with an edge and its negatives."""
    _, turn_length, n_slots = samples.shape
    source, target = (1, 0) if is_reversed else (0, 1)
    for turn in turns:
        for place in range(turn_length):
            state, row, column = _draw(edge_table, 2, state)
            samples[turn, place, source] = edge_table[row, column]
            samples[turn, place, target] = edge_table[row, column + 1]
        for slot in range(2, n_slots):
            for place in range(turn_length):
                state, row, column = _draw(noise_table, 1, state)
                samples[turn, place, slot] = noise_table[row, column]


@numba.njit(cache=True, inline="always")
def _draw(table: np.ndarray, width: int, state: np.uint64) -> tuple[np.uint64, np.uint64, int]:
    """Return the generator's next state, and the row and first column of the value that it picks."""
    state = state * _MULTIPLIER + _INCREMENT
    row = ((state >> _HALF) * np.uint64(len(table))) >> _HALF
    # Arithmetic, not a branch, which the processor could not predict.
    return state, row, 1 + width * ((state & _LOW_HALF) >= table[row, 0])
