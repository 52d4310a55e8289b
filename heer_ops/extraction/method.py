"""What every method offers: rounds of training that each give a state, and predictions from a state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from heer_ops.extraction.bags import Bag, bounds_of, label_matrix
from heer_ops.extraction.options import Options
from heer_ops.networks.budget import Budget
from heer_ops.text.parsing import Parser, chain_words, load_parser

# All that a method has learnt. Each value is a numpy array, or fit for JSON.
type State = dict[str, Any]


class Prediction(NamedTuple):
    scores: np.ndarray  # (n_bags, n_relations), in [0, 1]
    weights: np.ndarray  # (n_passages, n_relations): how far each passage speaks for the relation


@dataclass(frozen=True)
class Training:
    bags: list[Bag]
    held_out: list[Bag]
    budget: Budget
    random: np.random.Generator
    say: Callable[[str], object]


class Method(ABC):
    # Training stops after this many rounds that do no better on the held-out bags.
    patience = 3

    def __init__(self, options: Options, relations: Sequence[str]) -> None:
        self.options = options
        self.relations = relations

    @abstractmethod
    def rounds(self, training: Training) -> Iterator[State]:
        """Later rounds must not change a state that was given."""

    @abstractmethod
    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        """There is a bag, and each has a passage. Their labels are not looked at."""

    @cached_property
    def parser(self) -> Parser:
        return chain_words if self.options.parser == "none" else load_parser(self.options.parser)

    def labels(self, bags: Sequence[Bag]) -> np.ndarray:
        return label_matrix(bags, self.relations)


def best_passage(chances: np.ndarray, bags: Sequence[Bag]) -> Prediction:
    """A relation holds if at least one passage states it."""
    return Prediction(np.maximum.reduceat(chances, bounds_of(bags)[:-1]), chances)


def noisy_or(chances: np.ndarray, bags: Sequence[Bag]) -> Prediction:
    """Each passage is a witness of its own."""
    return Prediction(1 - np.multiply.reduceat(1 - chances, bounds_of(bags)[:-1]), chances)
