"""The entities of the news as sparse matrices: who shares sentences with whom, and their KG edges."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, diags_array

from heer_ops.detection.pairs import PAIR
from heer_ops.embedding.node_vectors import find_rows
from heer_ops.entity_types import ENTITY_TYPES
from heer_ops.linking.normalising import key_of, name_words
from heer_ops.linking.places import place_names


@dataclass(frozen=True)
class NewsGraph:
    """Every array has a row for each of `entity_ids`."""

    entity_ids: np.ndarray
    # Places in ENTITY_TYPES.
    types: np.ndarray
    names: pa.Array
    n_mentions: np.ndarray
    is_known: np.ndarray
    # The number of sentences that two entities share.
    news: csr_array
    kg: csr_array
    # KG edges to entities that the news does not name.
    n_outside_edges: np.ndarray

    @classmethod
    def of(cls, entities: pa.Table, pairs: pa.Table, kg_edges: pa.Table, kg_entities: pa.Table) -> Self:
        """`entities` and `pairs` may repeat a key, once a chunk and oldest first; counts are added up."""
        summaries = [("name", "last"), ("type", "last"), ("state", "max"), ("n_mentions", "sum")]
        entities = entities.group_by("entity_id", use_threads=False).aggregate(summaries).sort_by("entity_id")
        ids = entities["entity_id"].to_numpy()
        kg = _symmetric(ids, kg_edges, np.ones(len(kg_edges)))
        n_edges = kg_entities["n_edges"].take(pc.index_in(entities["entity_id"], kg_entities["entity_id"]))
        return cls(
            entity_ids=ids,
            types=pc.index_in(entities["type_last"], pa.array(ENTITY_TYPES)).to_numpy(),
            names=entities["name_last"].combine_chunks(),
            n_mentions=entities["n_mentions_sum"].to_numpy(),
            is_known=pc.equal(entities["state_max"], "known").to_numpy(),
            news=_symmetric(ids, pairs, pairs["n_sentences"].to_numpy()),
            kg=kg,
            n_outside_edges=n_edges.fill_null(0).to_numpy() - kg.sum(axis=1),
        )

    def rows_of(self, pairs: pa.Table) -> tuple[np.ndarray, np.ndarray]:
        a, b = (find_rows(self.entity_ids, pairs[column].to_numpy()) for column in PAIR)
        return a, b

    def place_levels(self, rows: np.ndarray) -> np.ndarray:
        """2 for the name of a country, 1 for that of a state, else 0. A day asks for few of all the names."""
        places = place_names().filter(~pc.field("is_code"))
        levels = pc.if_else(pc.match_substring(places["place"], "-"), 1, 2)
        distinct, positions = np.unique(rows, return_inverse=True)
        keys = key_of(name_words(self.names.take(distinct)))
        return levels.take(pc.index_in(keys, places["alias"])).fill_null(0).to_numpy()[positions]

    def kg_among(self, is_visible: np.ndarray) -> csr_array:
        mask = diags_array(is_visible.astype(np.float32))
        return csr_array(mask @ self.kg @ mask)


def _symmetric(ids: np.ndarray, edges: pa.Table, weights: np.ndarray) -> csr_array:
    a, b = (find_rows(ids, edges[column].to_numpy()) for column in PAIR)
    inside = (a >= 0) & (b >= 0)
    half = csr_array((weights[inside].astype(np.float32), (a[inside], b[inside])), shape=(len(ids), len(ids)))
    return csr_array(half + half.T)
