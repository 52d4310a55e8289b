"""Runs Python on the few strings of an Arrow array that need it."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc


def as_array(values: pa.Array | pa.ChunkedArray) -> pa.Array:
    return values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values


def change_where(values: pa.Array, mask: pa.Array, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Pass only the masked values through an Arrow function."""
    return pc.replace_with_mask(values, mask, change(values.filter(mask))) if mask.true_count else values


def map_matching(values: pa.Array, pattern: str, function: Callable[[str], str]) -> pa.Array:
    """Call `function` once for each distinct value in which the RE2 `pattern` is found."""

    def change(matching: pa.Array) -> pa.Array:
        encoded = matching.dictionary_encode()
        return pa.array(map(function, encoded.dictionary.to_pylist()), values.type).take(encoded.indices)

    return change_where(values, pc.match_substring_regex(values, pattern), change)


def remove(values: pa.Array, pattern: str) -> pa.Array:
    """Delete each match. Searching is several times quicker than replacing, so it goes first."""
    found = pc.match_substring_regex(values, pattern)
    return change_where(values, found, lambda matching: pc.replace_substring_regex(matching, pattern, ""))
