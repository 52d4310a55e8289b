"""Plan what a network reads: overlapping windows over long texts, in batches of one length."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple


class Window(NamedTuple):
    """The network reads tokens `start:end`; its labels are kept for `keep_start:keep_end`."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def cut_windows(start: int, end: int, size: int) -> Iterator[Window]:
    """Cover tokens `start:end`. Each token is kept once, from a window that shows it in context."""
    margin = size // 8
    keep_start = start
    while keep_start < end:
        read_start = max(start, keep_start - margin)
        read_end = min(end, read_start + size)
        keep_end = end if read_end == end else read_end - margin
        yield Window(read_start, read_end, keep_start, keep_end)
        keep_start = keep_end


def batch_by_length(sequences: Iterable[tuple[int, ...]], max_tokens: int) -> Iterator[list[tuple[int, ...]]]:
    """Group sequences of equal length, so that no time goes on padding."""
    for length, group in groupby(sorted(sequences, key=len), key=len):
        members = list(group)
        batch_size = max(1, max_tokens // length)
        for first in range(0, len(members), batch_size):
            yield members[first : first + batch_size]
