"""The joint embedding. A day starts from its history; the archive has none."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from assets.progress import Progress
from dbt_like_sql.contracts import load_contracts
from heer_ops.detection.pairs import PAIR, without
from heer_ops.embedding import Edges, JointEmbedder, JointGraph, NodeVectors
from heer_ops.storage.history import History


def joint_graph(build: Build, entity_ids: np.ndarray) -> JointGraph:
    added = pa.concat_tables(
        [without(build.promoted_pairs(), build.reviews.verdicts), build.verdicts("accept")]
    )
    added = added.filter(pc.field(PAIR[0]).isin(entity_ids) | pc.field(PAIR[1]).isin(entity_ids))
    kg = pa.concat_tables([build.read("touched_kg_edges"), added])
    return JointGraph(
        entity_entity=_news_edges(build, "entity_entity_edges"),
        entity_word=_news_edges(build, "entity_word_edges"),
        word_word=_news_edges(build, "word_word_edges"),
        kg=_kg_edges(kg),
    )


def embeddings(build: Build) -> Rows:
    entity_ids = build.read("entities", ["entity_id"])["entity_id"].to_numpy()
    graph = joint_graph(build, entity_ids)
    if not build.project.settings.detection.is_paper:
        # The ranker's labels must not shape its features, since the pairs that it ranks have none.
        kg = pa.table([graph.kg.a, graph.kg.b], PAIR)
        graph = replace(graph, kg=_kg_edges(without(kg, build.pairs_in_kg())))
    start = (
        build.history.vectors(np.concatenate([graph.node_ids(), entity_ids]))
        if build.history.chunks
        else None
    )
    embedder = JointEmbedder(
        **build.project.settings.embedding.model_dump(), threads=build.project.cores, random_state=build.seed
    )
    embedder.fit(
        graph,
        start=NodeVectors.from_table(start) if start else None,
        also=entity_ids,
        on_progress=Progress(f"{build.chunk.name}: embedding", "samples"),
    )
    return embedder.embedding_.to_table()


def newest_vectors(build: Build, node_ids: np.ndarray) -> NodeVectors:
    up_to_now = History(build.project.warehouse, [*build.history.chunks, build.chunk])
    return NodeVectors.from_table(up_to_now.vectors(node_ids))


def _kg_edges(pairs: pa.Table) -> Edges:
    return Edges(pairs[PAIR[0]].to_numpy(), pairs[PAIR[1]].to_numpy(), np.ones(len(pairs)))


def _news_edges(build: Build, table: str) -> Edges:
    """The chunk's edges, and as much weight again in earlier ones, so that old news is not forgotten."""
    ends = load_contracts()[table].key
    own = build.read(table)
    earlier = build.history.sample_edges(table, ends, pc.sum(own["weight"], min_count=0).as_py(), build.seed)
    parts = [own] if earlier is None else [own, earlier]
    return Edges(
        *(np.concatenate([part[column].to_numpy() for part in parts]) for column in (*ends, "weight"))
    )
