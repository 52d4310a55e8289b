"""Distant supervision beyond the sentence (Quirk and Poon, 2017)."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from heer_ops.extraction.bags import Passage
from heer_ops.extraction.linear.mintz import Mintz
from heer_ops.text.parsing import Parse, tokens_within

# The paper's: a step to the next word is taken only where the trees offer no way, or a long one.
_ARC_COST, _NEXT_WORD_COST = 1, 16


class CrossSentence(Mintz):
    """Mintz's model on paths through a graph of words: dependencies, neighbours and consecutive roots.

    It takes the one shortest path, not several, and has no discourse or coreference edges.
    """

    def describe(self, passage: Passage, parse: Parse, types: str) -> Iterator[str]:
        span = f"{len(passage.breaks) + 1} sentences"
        yield f"{span} {types} {passage.head < passage.tail}"
        if not passage.breaks:
            yield from super().describe(passage, parse, types)
        head, tail = (tokens_within(parse, *end) for end in (passage.head, passage.tail))
        steps = shortest_path(parse, head, tail)
        yield f"path {types} {' '.join(edge for edge, _ in steps)}"
        words = ["<head>", *(parse[place].text.lower() for _, place in steps[:-1]), "<tail>"]
        yield from (f"on path {types} {word}" for word in words[1:-1])
        for (edge, _), (before, after) in zip(steps, pairwise(words), strict=False):
            yield from (f"{before} {edge}", f"{edge} {after}", f"{before} {edge} {after}")


def shortest_path(parse: Parse, start: range, goal: range) -> list[tuple[str, int]]:
    """Each step's edge, and the word that it leads to."""
    edges: list[list[tuple[int, str, int]]] = [[] for _ in parse]
    roots = [place for place, token in enumerate(parse) if token.head == place]
    for cost, name, one, other in (
        *((_ARC_COST, token.relation, token.head, place) for place, token in enumerate(parse)),
        *((_ARC_COST, "sentence", *both) for both in pairwise(roots)),
        *((_NEXT_WORD_COST, "word", *both) for both in pairwise(range(len(parse)))),
    ):
        edges[one].append((cost, f"↓{name}", other))
        edges[other].append((cost, f"↑{name}", one))

    queue: list[tuple[int, int, list[tuple[str, int]]]] = [(0, place, []) for place in start]
    reached = set()
    while True:
        so_far, place, steps = heappop(queue)
        if place in goal:
            return steps
        if place not in reached:
            reached.add(place)
            for cost, edge, other in edges[place]:
                if other not in reached:
                    heappush(queue, (so_far + cost, other, [*steps, (edge, other)]))
