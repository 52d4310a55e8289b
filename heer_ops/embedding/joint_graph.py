"""The embedding's input: the three subgraphs of the news, and the KG."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


@dataclass(frozen=True)
class Edges:
    """Undirected edges between int64 node ids, with weights w_ij. Repeats of an edge add up."""

    a: np.ndarray
    b: np.ndarray
    weight: np.ndarray

    def __post_init__(self) -> None:
        if not len(self.a) == len(self.b) == len(self.weight):
            raise ValueError("Edges need a, b and weight of the same length.")
        if not np.all(np.isfinite(self.weight) & (self.weight >= 0)):
            raise ValueError("Edge weights must be finite and not negative.")

    def __len__(self) -> int:
        return len(self.a)

    @classmethod
    def empty(cls) -> Self:
        return cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.int64))


@dataclass(frozen=True)
class JointGraph:
    """G_ee, G_ec, G_cc and G_kg. In `entity_word`, a is the entity and b the word."""

    entity_entity: Edges
    entity_word: Edges
    word_word: Edges
    kg: Edges

    def node_ids(self) -> np.ndarray:
        """Return the sorted distinct ids at the ends of all edges."""
        subgraphs = (self.entity_entity, self.entity_word, self.word_word, self.kg)
        ends = [pa.array(ids, pa.int64()) for edges in subgraphs for ids in (edges.a, edges.b)]
        return np.sort(pc.unique(pa.chunked_array(ends)).to_numpy())
