"""All that a method may learn from: the linked news, and its graphs with the KG around them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csc_array

from heer_ops.detection.pairs import PAIR
from heer_ops.embedding import JointEmbedder, JointGraph
from heer_ops.embedding.node_vectors import find_rows
from heer_ops.graph.nodes import encode_sentences
from heer_ops.text.parsing import Parser

PAPERS_KG_WEIGHT = 0.2
PAPERS_DIMENSIONS = 50


@dataclass(frozen=True)
class Corpus:
    # text, and entities as a list of {start, end, entity_id}.
    sentences: pa.Table
    # entity_id and type.
    entities: pa.Table
    graph: JointGraph
    # The settings that the graph was counted with.
    rare_words: np.ndarray
    window: int
    seed: int
    parser: Parser | None = None

    @property
    def entity_ids(self) -> np.ndarray:
        return self.entities["entity_id"].to_numpy()

    @cached_property
    def nodes(self) -> pa.ListArray:
        """Each sentence's entities and words, in order."""
        texts, entities = (self.sentences[column].combine_chunks() for column in ("text", "entities"))
        return encode_sentences(texts, entities)[0]

    @cached_property
    def node_ids(self) -> np.ndarray:
        return np.unique(self.nodes.flatten())

    @cached_property
    def node_counts(self) -> csc_array:
        """(n_sentences, n_nodes), with columns in the order of `node_ids`."""
        places = pc.list_parent_indices(self.nodes).to_numpy(), find_rows(self.node_ids, self.nodes.flatten())
        shape = len(self.nodes), len(self.node_ids)
        return csc_array((np.ones(len(places[0]), np.float32), places), shape)

    def sentences_of(self, pairs: pa.Table) -> csc_array:
        """(n_sentences, n_pairs): true where the sentence names both entities."""
        first, second = (self.node_counts[:, find_rows(self.node_ids, pairs[end].to_numpy())] for end in PAIR)
        return (first * second).astype(bool).tocsc().sorted_indices()

    def embedder(self, **changes: float) -> JointEmbedder:
        """With the paper's settings, on one thread so that a seed repeats exactly."""
        return JointEmbedder(PAPERS_DIMENSIONS, PAPERS_KG_WEIGHT, random_state=self.seed).set_params(
            **changes
        )

    @cached_property
    def heer(self) -> JointEmbedder:
        return self.embedder().fit(self.graph, also=self.entity_ids)
