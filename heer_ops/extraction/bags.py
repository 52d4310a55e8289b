"""A bag is an ordered pair of entities, the passages that name both, and the relations that hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

Span = tuple[int, int]
# Most pairs of a text are unrelated, and few of those teach anything.
_UNRELATED_PER_RELATED = 3


class Entity(NamedTuple):
    id: str
    name: str
    types: tuple[str, ...] = ()


class Passage(NamedTuple):
    text: str
    head: Span
    tail: Span
    # Where each sentence after the first starts.
    breaks: tuple[int, ...] = ()

    @property
    def sentences(self) -> list[Span]:
        return list(pairwise((0, *self.breaks, len(self.text))))


@dataclass(frozen=True)
class Bag:
    head: Entity
    tail: Entity
    passages: tuple[Passage, ...]
    # Empty if the two are unrelated.
    relations: frozenset[str] = frozenset()
    # The pair, sentence or document that was labelled. Its bags stay on one side of a split.
    group: str = ""

    def within(self, n_sentences: int) -> Bag:
        near = tuple(passage for passage in self.passages if len(passage.breaks) < n_sentences)
        return self if len(near) == len(self.passages) else replace(self, passages=near)


def name_words(name: str) -> list[str]:
    """Of an entity, a type or a relation, however it is spelt: `place_of_birth`, `birthPlace`."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def label_matrix(bags: Sequence[Bag], relations: Sequence[str]) -> np.ndarray:
    """(n_bags, n_relations), true where the relation holds."""
    labels = np.zeros((len(bags), len(relations)), bool)
    columns = {relation: place for place, relation in enumerate(relations)}
    for row, bag in enumerate(bags):
        labels[row, [columns[relation] for relation in bag.relations]] = True
    return labels


def bounds_of(bags: Sequence[Bag]) -> np.ndarray:
    """With all passages end to end, bag i has those from bounds[i] up to bounds[i + 1]."""
    return np.cumsum([0, *(len(bag.passages) for bag in bags)])


def owners_of(bags: Sequence[Bag]) -> np.ndarray:
    """The place of each passage's bag."""
    return np.repeat(np.arange(len(bags)), np.diff(bounds_of(bags)))


def folds_of(bags: Sequence[Bag], n_folds: int, random: np.random.Generator) -> np.ndarray:
    groups, group_of = np.unique([bag.group for bag in bags], return_inverse=True)
    return (random.permutation(len(groups)) % n_folds)[group_of]


def hold_out(bags: Sequence[Bag], share: float, random: np.random.Generator) -> np.ndarray:
    """True for that share of the groups with a relation, and of those without. At least one of two."""
    related = {bag.group for bag in bags if bag.relations}
    held_out: set[str] = set()
    for groups in (sorted(related), sorted({bag.group for bag in bags} - related)):
        count = max(round(share * len(groups)), len(groups) > 1)
        held_out.update(groups[place] for place in random.permutation(len(groups))[:count])
    return np.array([bag.group in held_out for bag in bags], bool)


def chosen(bags: Sequence[Bag], is_chosen: np.ndarray) -> list[Bag]:
    return list(compress(bags, is_chosen))


def rebalanced(bags: Sequence[Bag], random: np.random.Generator) -> list[Bag]:
    """All related pairs and a sample of the others, shuffled."""
    shuffled = [bags[place] for place in random.permutation(len(bags))]
    related = [bag for bag in shuffled if bag.relations]
    kept = related + [bag for bag in shuffled if not bag.relations][: _UNRELATED_PER_RELATED * len(related)]
    return [kept[place] for place in random.permutation(len(kept))]
