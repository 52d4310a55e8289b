"""The embedding, the PU model and the promotions. A day starts from its history; the archive has none."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from assets.progress import Progress
from dbt_like_sql.contracts import load_contracts
from heer_ops.detection.model_table import detector_from_table, detector_to_table
from heer_ops.detection.pairs import PAIR, entities_of
from heer_ops.detection.pu import PUClassifier
from heer_ops.detection.scoring import choose_promotions, pairs_to_score, score_pairs
from heer_ops.detection.training import choose_training_pairs, fit_detector
from heer_ops.embedding import Edges, JointEmbedder, JointGraph, NodeVectors
from heer_ops.storage.history import History

_PAIRS_CARRIED_OVER = 2_000


def joint_graph(build: Build, entity_ids: np.ndarray) -> JointGraph:
    promoted = _promoted(build).filter(
        pc.field(PAIR[0]).isin(entity_ids) | pc.field(PAIR[1]).isin(entity_ids)
    )
    kg = pa.concat_tables([build.read("touched_kg_edges"), promoted])
    return JointGraph(
        entity_entity=_news_edges(build, "entity_entity_edges"),
        entity_word=_news_edges(build, "entity_word_edges"),
        word_word=_news_edges(build, "word_word_edges"),
        kg=Edges(kg[PAIR[0]].to_numpy(), kg[PAIR[1]].to_numpy(), np.ones(len(kg))),
    )


def embeddings(build: Build) -> Rows:
    entity_ids = build.read("entities", ["entity_id"])["entity_id"].to_numpy()
    graph = joint_graph(build, entity_ids)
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


def training_pairs(build: Build) -> Rows:
    chunks = [build.chunk, *build.history.sample_chunks("candidate_pairs", build.seed)]
    candidates = build.read("candidate_pairs", [*PAIR, "kind"], chunks)
    max_pairs = build.project.settings.detection.max_training_pairs
    return choose_training_pairs(candidates, _promoted(build), max_pairs, build.seed)


def pu_model(build: Build) -> Rows:
    pairs = build.read("training_pairs")
    if not len(pairs):
        return load_contracts()["pu_model"].arrow_schema.empty_table()
    settings = build.project.settings.detection
    classifier = PUClassifier(
        settings.trees, settings.holdout_fraction, threads=build.project.cores, random_state=build.seed
    )
    return detector_to_table(fit_detector(pairs, _vectors(build, pairs), classifier))


def relations(build: Build) -> Rows:
    candidates = build.read("candidate_pairs", [*PAIR, "kind", "n_sentences"])
    previous = build.read("relations", chunks=build.history.holding("relations")[-1:])
    pairs = pairs_to_score(candidates, previous, _promoted(build), _PAIRS_CARRIED_OVER)
    if not len(pairs) or not build.count("pu_model"):
        return load_contracts()["relations"].arrow_schema.empty_table()
    detector = detector_from_table(build.read("pu_model"), build.read("training_pairs"))
    return score_pairs(pairs, _vectors(build, pairs), detector)


def kg_updates(build: Build) -> Rows:
    is_trusted = any(build.read("pu_model", ["is_trusted"])["is_trusted"].to_pylist())
    threshold = build.project.settings.detection.promotion_threshold
    return choose_promotions(build.read("relations"), threshold, is_trusted)


def _news_edges(build: Build, table: str) -> Edges:
    """The chunk's edges, and as much weight again in earlier ones, so that old news is not forgotten."""
    ends = load_contracts()[table].key
    own = build.read(table)
    earlier = build.history.sample_edges(table, ends, pc.sum(own["weight"], min_count=0).as_py(), build.seed)
    parts = [own] if earlier is None else [own, earlier]
    return Edges(
        *(np.concatenate([part[column].to_numpy() for part in parts]) for column in (*ends, "weight"))
    )


def _promoted(build: Build) -> pa.Table:
    return build.read("kg_updates", PAIR, build.history.holding("kg_updates"))


def _vectors(build: Build, pairs: pa.Table) -> NodeVectors:
    up_to_now = History(build.project.warehouse, [*build.history.chunks, build.chunk])
    return NodeVectors.from_table(up_to_now.vectors(entities_of(pairs)))
