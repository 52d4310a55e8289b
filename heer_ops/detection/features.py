"""Describes pairs to the ranker in a way that does not reveal whether the KG knows an entity.

The ranker learns from pairs of known entities, but must rank pairs with a new one. So the entities fall into
folds, and each pair is described from a KG without one fold: that of one of its ends, which then looks new.
"""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, diags_array
from sklearn.preprocessing import normalize

from heer_ops.detection.news_graph import NewsGraph
from heer_ops.detection.overlap import row_products
from heer_ops.embedding.node_vectors import NodeVectors, find_rows
from heer_ops.entity_types import ENTITY_TYPES

N_FOLDS = 3
# A share of few pairs starts from about the usual one.
_PRIOR_HELD, _PRIOR_SEEN = 0.3, 2
_PAIRS_PER_BATCH = 100_000


def describe_pairs(
    pairs: pa.Table, graph: NewsGraph, vectors: NodeVectors, seed: int
) -> dict[str, np.ndarray]:
    """Groups of features by name, each (n_pairs, n_features)."""
    a, b = graph.rows_of(pairs)
    rare, common = np.where(graph.n_mentions[a] <= graph.n_mentions[b], (a, b), (b, a))
    groups = {
        "types": _types(graph, rare, common),
        "graph": _news_statistics(graph, rare, common),
        "embedding": _embedding(vectors, graph.entity_ids[rare], graph.entity_ids[common]),
        "kg": _kg_neighbourhood(graph, rare, common, np.random.default_rng(seed)),
    }
    return {name: np.column_stack(columns).astype(np.float32) for name, columns in groups.items()}


def _types(graph: NewsGraph, rare: np.ndarray, common: np.ndarray) -> list[np.ndarray]:
    types, levels = graph.types, graph.place_levels(np.stack([rare, common]))
    both = [types[rare] * len(ENTITY_TYPES) + types[common], types[rare] == types[common], levels.sum(axis=0)]
    return [types[rare], types[common], *levels, *both]


def _news_statistics(graph: NewsGraph, rare: np.ndarray, common: np.ndarray) -> list[np.ndarray]:
    news, links = graph.news, graph.news.sign()
    together, degree, strength = news[rare, common], links.sum(axis=1), news.sum(axis=1)
    by_type = [
        news @ diags_array((graph.types == place).astype(np.float32)) for place in range(len(ENTITY_TYPES))
    ]
    total_by_type = np.column_stack([part.sum(axis=1) for part in by_type])
    most_by_type = np.column_stack([part.max(axis=1).toarray() for part in by_type])
    profiles = csr_array(normalize(news.sqrt()))
    columns = [
        together,
        together / graph.n_mentions[rare] / graph.n_mentions[common],
        row_products(profiles, rare, profiles, common),
        # Adamic and Adar's count of shared neighbours.
        row_products(csr_array(links @ diags_array(1 / np.log(degree + 2))), rare, links, common),
    ]
    for end, other in ((rare, common), (common, rare)):
        rivals = (end, graph.types[other])
        shares = [together / total for total in (strength[end], total_by_type[rivals], most_by_type[rivals])]
        columns += [graph.n_mentions[end], degree[end], *shares]
    return columns


def _embedding(vectors: NodeVectors, ids: np.ndarray, other_ids: np.ndarray) -> list[np.ndarray]:
    """Products, not coordinates: the KG's edges pull the vectors of known entities to places of their own."""
    rows, other_rows = find_rows(vectors.node_ids, ids), find_rows(vectors.node_ids, other_ids)
    directions = normalize(vectors.vectors - vectors.vectors.mean(axis=0))

    def products(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        batches = (slice(start, start + _PAIRS_PER_BATCH) for start in range(0, len(rows), _PAIRS_PER_BATCH))
        return np.concatenate([np.vecdot(left[rows[batch]], right[other_rows[batch]]) for batch in batches])

    return [
        products(directions, directions),
        products(vectors.vectors, vectors.contexts) + products(vectors.contexts, vectors.vectors),
    ]


def _kg_neighbourhood(
    graph: NewsGraph, a: np.ndarray, b: np.ndarray, random: np.random.Generator
) -> list[np.ndarray]:
    """What the KG says of the end that stays known, the anchor; -1 if neither does."""
    folds = random.integers(N_FOLDS, size=len(graph.entity_ids))
    b_is_anchor = np.where(
        graph.is_known[a] == graph.is_known[b], random.random(len(a)) < 0.5, graph.is_known[b]
    )
    newcomer, anchor = np.where(b_is_anchor, (a, b), (b, a))
    # A pair that has a new entity sees as little of the KG as the others, but keeps its anchor.
    left_out = np.where(graph.is_known[newcomer], folds[newcomer], (folds[anchor] + 1) % N_FOLDS)
    columns = np.full((len(a), 7), -1, np.float32)
    for fold in range(N_FOLDS):
        is_visible = graph.is_known & (folds != fold)
        rows = np.flatnonzero((left_out == fold) & is_visible[anchor])
        if len(rows):
            columns[rows] = np.column_stack(
                _seen_from_anchor(graph, is_visible, newcomer[rows], anchor[rows])
            )
    return list(columns.T)


def _seen_from_anchor(
    graph: NewsGraph, is_visible: np.ndarray, newcomer: np.ndarray, anchor: np.ndarray
) -> list[np.ndarray]:
    kg, links = graph.kg_among(is_visible), graph.news.sign()
    of_type = np.eye(len(ENTITY_TYPES), dtype=np.float32)[graph.types] * is_visible[:, None]
    # By type: an entity's KG neighbours, its known partners in the news, and those that are both.
    neighbours, seen, held = kg @ of_type, links @ of_type, (kg * links) @ of_type
    n_neighbours, alike = neighbours.sum(axis=1)[anchor], (anchor, graph.types[newcomer])
    # Sentences that the newcomer shares with the anchor's KG neighbours.
    support = row_products(graph.news, newcomer, kg, anchor)
    elsewhere = (graph.news @ is_visible)[newcomer] - graph.news[newcomer, anchor]
    return [
        n_neighbours + graph.n_outside_edges[anchor],
        neighbours[alike],
        neighbours[alike] / (n_neighbours + 1),
        (held[alike] + _PRIOR_HELD) / (seen[alike] + _PRIOR_SEEN),
        (held.sum(axis=1)[anchor] + _PRIOR_HELD) / (seen.sum(axis=1)[anchor] + _PRIOR_SEEN),
        support,
        support / (elsewhere + 1),
    ]
