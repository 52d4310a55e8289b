"""What each part of the default detector adds, under protocol B on BBC and protocol C on DWIE.

A part is taken out and the pairs are scored again. The pairs that were checked stay the same.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from corpora import argument_parser, built
from detection_protocols import bbc
from labelled_relations import Judge, dwie_project

from assets.build import Build
from assets.builders.describing import feature_groups
from assets.builders.learning import new_classifier
from assets.planning import Planner
from assets.trials import run_trial
from assets.writing import sole_writer
from heer_ops.detection.pairs import PAIR, find_pairs
from heer_ops.detection.scoring import checked_scores
from heer_ops.detection.training import fit_ranker
from heer_ops.embedding.node_vectors import to_lists
from heer_ops.evaluation.case import Outcome, is_true, standing_scores
from heer_ops.evaluation.metrics import ranking_measures
from heer_ops.evaluation.protocol_b import fair_split
from heer_ops.storage.history import History

SEEDS = 5


def variants(build: Build) -> Iterator[tuple[str, pa.Table]]:
    ranked, claims = build.read("ranked_pairs"), build.read("claims")

    def scores(column: str, values: pa.Array) -> pa.Table:
        """With other values for a column of the ranked pairs."""
        place = ranked.schema.get_field_index(column)
        of_claims = claims.drop_columns(column).append_column(column, values.take(find_pairs(ranked, claims)))
        return checked_scores(
            ranked.set_column(place, column, values), of_claims, list(build.project.schema())
        )

    yield "All parts", build.read("relations")
    yield "The ranker alone", ranked.append_column("score", ranked["pu_score"])
    yield "No ranker", scores("pu_score", pa.nulls(len(ranked), pa.float64()))
    yield "No entailment", checked_scores(ranked, claims[:0], [*build.project.schema()])
    yield "No doubts about links", scores("has_doubtful_link", pa.repeat(False, len(ranked)))
    pairs = build.read("features", PAIR)
    groups = feature_groups(build, pairs)
    for left_out in groups:
        matrix = np.hstack([columns for name, columns in groups.items() if name != left_out])
        features = pairs.append_column("features", to_lists(matrix))
        ranker = fit_ranker(build.read("training_pairs"), features, new_classifier(build))
        yield f"No `{left_out}` features", scores("pu_score", pa.array(ranker.pu_scores(ranked, features)))


def named(scores: pa.Table, entities: pa.Table) -> list[dict[str, object]]:
    head, tail = (entities["name"].take(pc.index_in(scores[end], entities["entity_id"])) for end in PAIR)
    rows = pa.table({"head": head, "tail": tail, "kind": scores["kind"], "score": scores["score"]})
    return [row | {"status": "candidate"} for row in rows.to_pylist()]


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    project, on_bbc = built(bbc(arguments.data, arguments.work.resolve() / "bbc")), defaultdict(list)
    for seed in range(SEEDS):
        with sole_writer(project):
            trial = run_trial(project, seed)
        test = fair_split(trial.pairs()).test
        for name, scores in variants(trial.masked[0]):
            standing = standing_scores(test, [Outcome("archive", test, scores.select([*PAIR, "score"]))])
            measures = ranking_measures(is_true(test), standing)
            on_bbc[name].append([measures["auc"], measures["ap"]])

    judge, planner = Judge(arguments), Planner(dwie_project(arguments))
    dwie = Build(planner, planner.chunk("archive"), History(planner.project.warehouse, []))
    print("| | BBC, AUC | BBC, AP | DWIE, top 100 | DWIE, top 200 |\n| --- | --: | --: | --: | --: |")
    for name, scores in variants(dwie):
        auc, ap = np.mean(on_bbc[name], axis=0)
        figures = judge.figures(named(scores, dwie.read("entities")), judge.documents)
        at_100, at_200 = figures["precision_at_100"], figures["precision_at_200"]
        print(f"| {name} | {auc:.3f} | {ap:.3f} | {at_100:.2f} | {at_200:.2f} |")


if __name__ == "__main__":
    main()
