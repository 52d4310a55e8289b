"""What a KG model adds to a project's archive, with half of the news's KG edges held out of the KG.

Those pairs are then `missing`, and should score above the pairs that were missing anyway. The text models are
also scored on the held-out facts, beside the same models without text.
"""

import shutil
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from corpora import argument_parser, project_in, staged_graphs
from detection_protocols import CORPORA
from sklearn.metrics import roc_auc_score

from assets.build import Build
from assets.planning import Planner
from assets.project import Project
from assets.settings import CompletionSettings, ExtractionSettings
from assets.trials import plan_builds, stage_all
from heer_ops.detection.pairs import PAIR, find_pairs, sorted_by_pair, without
from heer_ops.kge.evaluation import evaluate_model
from heer_ops.kge.graph import HEAD, TAIL
from heer_ops.kge.registry import create_model, entry_of
from heer_ops.kge.saving import model_from_bytes
from heer_ops.kge.touched import kg_facts_among
from heer_ops.kge.training import train_model
from heer_ops.storage.files import fingerprint

_RESAMPLES = 500


def project_without(whole: Build, hidden: pa.Table) -> Project:
    """The same news and tags, and a KG file that lacks every statement between the hidden pairs."""
    folder = whole.project.root.with_name(
        f"{whole.project.root.name}-held-out-{fingerprint(hidden.to_pydict())}"
    )
    if not folder.exists():
        resources, redirects = whole.read("kg_resources"), whole.read("kg_redirects")
        resources = resources.select(["iri", "entity_id"]).join(redirects, "entity_id")
        ids, triples = pc.coalesce(resources["target_id"], resources["entity_id"]), whole.read("kg_triples")
        ends = [
            ids.take(pc.index_in(triples[end], resources["iri"])).fill_null(0) for end in ("head", "tail")
        ]
        triples = triples.append_column(PAIR[0], pc.min_element_wise(*ends))
        triples = without(triples.append_column(PAIR[1], pc.max_element_wise(*ends)), hidden)
        shutil.copytree(whole.project.warehouse.cache / "tags", folder / "warehouse" / "cache" / "tags")
        pq.write_table(triples.select(["head", "relation", "tail"]), folder / "kg.parquet")
        pq.write_table(whole.read("articles", ["published", "title", "text"]), folder / "news.parquet")
    return project_in(folder, [folder / "news.parquet"], [folder / "kg.parquet"])


def built_with(project: Project, model: str) -> Build:
    chosen = {"completion": CompletionSettings(model=model), "extraction": ExtractionSettings(model="none")}
    (build,) = plan_builds(Planner(Project(project.root, project.settings.model_copy(update=chosen))), False)
    stage_all(build, with_learning=True)
    return build


def print_with_and_without_text(build: Build, facts: pa.Table) -> None:
    """Each held-out pair shares a sentence, so a model gains from a mention even if it cannot read it."""
    model = model_from_bytes(build.read("kg_model")["model"][0].as_py())
    graph = model.graph
    graphs = {
        "text": graph,
        "mentions without their words": replace(
            graph, phrases=["x"], mentions=graph.mentions * [1, 0, 1, 1, 1]
        ),
        "no text": replace(graph, phrases=[], mentions=graph.mentions[:0]),
    }
    test = graph.numbered(facts)
    # Without text, nothing is learnt of an entity that has no fact left.
    test = test[np.isin(test[:, [HEAD, TAIL]], graph.facts[:, [HEAD, TAIL]]).all(axis=1)]
    for name, each in graphs.items():
        if each is not graph:
            train_model(model := create_model(each, model.options))
        found = evaluate_model(model, test)
        print(f"  {name}: MRR {found['mrr']:.3f}, Hits@10 {found['hits@10']:.3f} on {len(test)} facts")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--corpus", choices=CORPORA, default="reuters")
    parser.add_argument("--models", nargs="+", default=["transe", "complex", "universal-schema", "text-conv"])
    arguments = parser.parse_args()
    make_project, _ = CORPORA[arguments.corpus]
    (whole,) = staged_graphs(
        make_project(arguments.data, arguments.work.resolve() / arguments.corpus), with_days=False
    )
    known, random = (
        sorted_by_pair(whole.read("candidate_pairs", PAIR, where=pc.field("kind") == "known")),
        np.random.default_rng(0),
    )
    hidden = known.take(random.permutation(len(known))[: len(known) // 2])
    project = project_without(whole, hidden)
    staged_graphs(project)

    def missing(build: Build) -> pa.Table:
        return sorted_by_pair(build.read("relations", where=pc.field("kind") == "missing"))

    plain = missing(built_with(project, "none"))
    is_true, before = find_pairs(hidden, plain) >= 0, plain["score"].to_numpy()
    print(f"{is_true.sum():,} of {len(plain):,} missing pairs are held-out edges")
    print(f"none: AUC {roc_auc_score(is_true, before):.3f}")
    samples = random.integers(len(plain), size=(_RESAMPLES, len(plain)))
    for model in arguments.models:
        build = built_with(project, model)
        after = missing(build)["score"].to_numpy()
        gains = [
            roc_auc_score(is_true[rows], after[rows]) - roc_auc_score(is_true[rows], before[rows])
            for rows in samples
        ]
        gain = f"a gain of {np.mean(gains):.3f} ± {np.std(gains):.3f}"
        print(
            f"{model}: AUC {roc_auc_score(is_true, after):.3f}, {gain}",
            flush=True,
        )
        if entry_of(model).family == "textual":
            print_with_and_without_text(build, kg_facts_among(whole.read("kg_facts"), hidden))


if __name__ == "__main__":
    main()
