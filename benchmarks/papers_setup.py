"""Why HEER's AUC on BBC is below the paper's: protocol A, with parts of the paper's set-up one at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
from corpora import argument_parser, built
from detection_protocols import bbc

from assets.evaluating import read_case
from assets.project import Project
from assets.trials import Trial, plan_trial, run_trial
from assets.writing import sole_writer
from heer_ops.baselines import METHODS
from heer_ops.detection.pairs import PAIR, sorted_by_pair, without
from heer_ops.embedding import Edges
from heer_ops.evaluation.case import Case, has_hidden_end, is_true
from heer_ops.evaluation.metrics import auc
from heer_ops.evaluation.protocol_a import measures, papers_split


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    project = built(bbc(arguments.data, arguments.work.resolve() / "bbc"))
    rows = pd.DataFrame(
        {"step": step} | heer_row(case) for seed in range(5) for step, case in steps(project, seed)
    )
    print(rows.groupby("step", sort=False).agg(["mean", "std"]).round(3).to_string())


def steps(project: Project, seed: int) -> Iterator[tuple[str, Case]]:
    with sole_writer(project):
        yield "ours", read_case(run_trial(project, seed, with_learning=False), with_scores=False)
    plan = plan_trial(project, seed)
    whole = read_case(plan, with_scores=False)
    linked = without_edges_of(plan.hidden_ids, whole)
    yield "hidden entities keep their links", linked
    yield "and their KG edges are embedded", whole
    yield "and pairs share a window", within_window(linked)
    entities = plan.whole[0].read("entities").to_pandas().sort_values("entity_id")
    for name, states in (("entities of the news", ["known", "new"]), ("KG entities of the news", ["known"])):
        chosen = entities[entities.state.isin(states)]
        yield f"and negatives are any two {name}", with_random_negatives(linked, chosen, plan)


def without_edges_of(entity_ids: np.ndarray, case: Case) -> Case:
    graph = case.corpus.graph
    kept = ~np.isin(graph.kg.a, entity_ids) & ~np.isin(graph.kg.b, entity_ids)
    kg = Edges(graph.kg.a[kept], graph.kg.b[kept], graph.kg.weight[kept])
    return replace(case, corpus=replace(case.corpus, graph=replace(graph, kg=kg)))


def within_window(case: Case) -> Case:
    edges, (archive,) = case.corpus.graph.entity_entity, case.outcomes
    pairs = archive.pairs.join(pa.table([edges.a, edges.b], PAIR), PAIR, join_type="left semi")
    return replace(case, outcomes=[replace(archive, pairs=sorted_by_pair(pairs))])


def with_random_negatives(case: Case, entities: pd.DataFrame, plan: Trial) -> Case:
    """The paper's Table I has 1,484 instances and 873 pairs that co-occur, so many instances do not."""
    (archive,) = case.outcomes
    positives = archive.pairs.filter(is_true(archive.pairs))
    drawn = np.random.default_rng(plan.seed).choice(entities.entity_id, (2 * len(positives), 2))
    ends = np.unique(np.sort(drawn[drawn[:, 0] != drawn[:, 1]]), axis=0)
    is_new = np.isin(ends, entities.entity_id[entities.state == "new"]).any(axis=1)
    negatives = pa.table(
        dict(zip(PAIR, ends.T, strict=True))
        | {"whole_kind": np.where(is_new, "emerging", "missing")}
        | {"has_hidden_end": np.isin(ends, plan.hidden_ids).any(axis=1)}
    )
    negatives = sorted_by_pair(without(negatives, plan.whole[0].read("touched_kg_edges")))
    pairs = pa.concat_tables([positives.select(negatives.column_names), negatives])
    return replace(case, outcomes=[replace(archive, pairs=pairs)])


def heer_row(case: Case) -> dict[str, float]:
    split = papers_split(case)
    scores = split.score(lambda pairs: METHODS["HEER"](case.corpus, pairs), case.corpus.seed).pu
    truth, is_new = is_true(split.test), split.test["whole_kind"].to_numpy() == "emerging"
    return {name: measures(split.test, scores)[name] for name in ("auc", "accuracy", "f1")} | {
        "auc against new": auc(truth[truth | is_new], scores[truth | is_new]),
        "auc against known": auc(truth[~is_new], scores[~is_new]),
        "hidden rule": auc(truth, has_hidden_end(split.test).astype(float)),
    }


if __name__ == "__main__":
    main()
