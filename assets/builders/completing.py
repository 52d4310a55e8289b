"""Embeds the part of the KG that touches the news, and asks it about pairs of two known entities."""

from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from dbt_like_sql.contracts import load_contracts
from heer_ops.detection.pairs import PAIR, distinct, entities_of, sorted_by_pair, within
from heer_ops.kge.registry import create_model, entry_of, options_for
from heer_ops.storage.chunks import ARCHIVE, Chunk, start_of

if TYPE_CHECKING:
    from heer_ops.kge.graph import Graph
    from heer_ops.kge.models.base import Model

_MIN_FACTS = 100
_MAX_JUDGED_PAIRS = 2_000
_MISSING = pc.field("kind") == "missing"


def kg_model(build: Build) -> Rows:
    schema, settings = load_contracts()["kg_model"].arrow_schema, build.project.settings.completion
    last = build.holding_a_model("kg_model")[-1:]
    is_due = (
        not last or _day_number(build, build.chunk) - _day_number(build, last[0]) >= settings.refresh_days
    )
    if settings.model == "none" or not is_due or not (graph := _touched_graph(build)):
        return schema.empty_table()
    from heer_ops.kge.saving import model_to_bytes
    from heer_ops.kge.training import train_model, warm_start

    model = create_model(graph, options_for(settings.model, max_samples=settings.samples, seed=build.seed))
    _keep_to_threads(build, model)
    for chunk in build.history.holding("kg_model")[-1:]:
        warm_start(model, _stored_model(build, chunk))
    train_model(model)
    return pa.table([[len(graph.facts)], [len(graph.entities)], [model_to_bytes(model)]], schema=schema)


def plausibilities(build: Build) -> Rows:
    newest = build.newest_model("kg_model")
    if not newest:
        return load_contracts()["plausibilities"].arrow_schema.empty_table()
    from heer_ops.kge.touched import judge_pairs

    ranked = build.read("ranked_pairs", [*PAIR, "pu_score"], where=_MISSING).sort_by(
        [("pu_score", "descending")]
    )
    parts = ranked.select(PAIR)[:_MAX_JUDGED_PAIRS], build.read("claims", PAIR, where=_MISSING)
    return judge_pairs(_stored_model(build, newest[0]), sorted_by_pair(distinct(pa.concat_tables(parts))))


def _touched_graph(build: Build) -> Graph | None:
    """None if there is too little to learn from."""
    from heer_ops.kge import touched
    from heer_ops.kge.graph import Graph

    chunks, name = build.context_chunks(), build.project.settings.completion.model
    edges = build.read("touched_kg_edges", chunks=chunks)
    ids = entities_of(edges)
    among = build.read("kg_facts", where=pc.field("head_id").isin(ids) & pc.field("tail_id").isin(ids))
    facts, mentions = touched.kg_facts_among(among, edges), None
    if entry_of(name).family == "textual":
        sightings = build.read("bags", chunks=chunks)
        mentions = touched.mentions_in(
            sightings.sort_by([(key, "ascending") for key in (*PAIR, "sentence_id")])
        )
    if entry_of(name).family == "temporal":
        promoted = [
            touched.promoted_facts(
                within(build.read("relations", chunks=[chunk]), build.read("kg_updates", PAIR, [chunk])),
                _day_number(build, chunk),
            )
            for chunk in build.history.holding("kg_updates")
        ]
        if not promoted:
            return None
        facts = pa.concat_tables([facts, *promoted])
    return Graph.of(facts, mentions) if len(facts) >= _MIN_FACTS else None


def _stored_model(build: Build, chunk: Chunk) -> Model:
    from heer_ops.kge.saving import model_from_bytes

    model = model_from_bytes(build.read("kg_model", ["model"], [chunk])["model"][0].as_py())
    _keep_to_threads(build, model)
    return model


def _keep_to_threads(build: Build, model: Model) -> None:
    """With one, a rebuild repeats exactly, which a GPU's sums would not."""
    import torch

    torch.set_num_threads(build.project.cores)
    if build.project.settings.threads == 1:
        model.cpu()


def _day_number(build: Build, chunk: Chunk) -> int:
    """The archive is day 0."""
    return 0 if chunk.name == ARCHIVE else (start_of(chunk.name) - build.planner.first_day).days + 1
