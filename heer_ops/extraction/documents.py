"""Cuts a document into the shortest passages that name each pair of its entities."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from heer_ops.extraction.bags import Passage, Span
from heer_ops.extraction.registry import MAX_SENTENCES
from heer_ops.text.sentences import split_text


class _Mention(NamedTuple):
    entity: int
    span: Span


def passages_by_pair(
    text: str, sentences: Sequence[Span] | None, mentions: Sequence[Sequence[Span]]
) -> dict[tuple[int, int], tuple[Passage, ...]]:
    """`mentions` lists each entity's. A pair that shares a sentence gets no longer passage."""
    starts = _starts(text, sentences, [span for spans in mentions for span in spans])
    named: list[list[_Mention]] = [[] for _ in starts]
    for entity, spans in enumerate(mentions):
        for span in spans:
            named[bisect_right(starts, span[0]) - 1].append(_Mention(entity, span))

    bounds = [*starts, len(text)]
    found: dict[tuple[int, int], tuple[Passage, ...]] = {}
    for length in range(1, MAX_SENTENCES + 1):
        settled = set(found)
        for first in range(len(starts) - length + 1):
            start, end = bounds[first], bounds[first + length]
            words = text[start:end].rstrip()
            breaks = tuple(place - start for place in bounds[first + 1 : first + length])
            for pair, spans in _nearest(named[first], named[first + length - 1]).items():
                if pair not in settled:
                    head, tail = ((span[0] - start, span[1] - start) for span in spans)
                    found[pair] = (*found.get(pair, ()), Passage(words, head, tail, breaks))
    return found


def _starts(text: str, sentences: Sequence[Span] | None, spans: Sequence[Span]) -> list[int]:
    starts, place = {0, *(start for start, _ in sentences or ())}, 0
    for sentence in () if sentences else split_text(text):
        starts.add(place := text.index(sentence, place))
        place += len(sentence)
    # "St. Paul" is one name, wherever a splitter puts the break.
    return sorted(starts - {inside for start, end in spans for inside in range(start + 1, end)})


def _nearest(earlier: list[_Mention], later: list[_Mention]) -> dict[tuple[int, int], tuple[Span, Span]]:
    """For each pair, in both directions, its two closest mentions."""
    meetings = [(one, other) for one in earlier for other in later if one.entity != other.entity]
    meetings.sort(key=lambda both: -abs(both[0].span[0] - both[1].span[0]))
    return {
        (head.entity, tail.entity): (head.span, tail.span)
        for both in meetings
        for head, tail in (both, both[::-1])
    }
