"""The words before, between and after two names, and the seed pairs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from heer_ops.extraction.bags import Bag

_WORD = re.compile(r"\w+")


class Context(NamedTuple):
    is_head_first: bool
    left: list[str]
    middle: list[str]
    right: list[str]


def contexts_of(bags: Sequence[Bag]) -> list[Context]:
    """One for each passage. All numbers are one word."""
    contexts = []
    for text, head, tail, _ in (passage for bag in bags for passage in bag.passages):
        first, second = sorted([head, tail])
        parts = text[: first[0]], text[first[1] : second[0]], text[second[1] :]
        words = (_WORD.findall(re.sub(r"\d+", "0", part.lower())) for part in parts)
        contexts.append(Context(head < tail, *words))
    return contexts


def draw_seeds(labels: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """The labels of `count` bags of each relation. Nothing else of `labels` may be used."""
    seeds = np.zeros_like(labels)
    for column, holds in enumerate(labels.T):
        seeds[random.permutation(np.flatnonzero(holds))[:count], column] = True
    return seeds
