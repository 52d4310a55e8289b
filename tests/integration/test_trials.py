"""One trial on the demo's sample. The experiments below find its tables in the cache."""

import csv
import json
import shutil
from dataclasses import replace

import dagster as dg
import pandas as pd
import pytest

from assets.evaluating import read_case, run_experiments
from assets.planning import Planner
from assets.staging import stage
from assets.trials import run_trial
from assets.writing import land_kg, sole_writer
from dbt_like_sql.contracts import load_contracts
from heer_ops.errors import UserError
from pipeline.factory import build_definitions
from pipeline.projects import open_project


@pytest.fixture(scope="module")
def tried(built_project, tmp_path_factory):
    return open_project(shutil.copytree(built_project.root, tmp_path_factory.mktemp("trial") / "project"))


@pytest.fixture(scope="module")
def trial(tried):
    with sole_writer(tried):
        return run_trial(tried, seed=0, with_days=True)


@pytest.fixture(scope="module")
def hidden_names(trial):
    entities = trial.whole[0].read("kg_entities").to_pandas()
    return set(entities.name[entities.entity_id.isin(trial.hidden_ids)])


def named_edges(build, ids_a, ids_b):
    names = build.read("kg_entities").to_pandas().set_index("entity_id").name
    return {frozenset(ends) for ends in zip(names[ids_a], names[ids_b], strict=True)}


def rows_of(build, table):
    return sorted(map(repr, build.read(table).to_pylist()))


def test_the_linker_and_the_embedding_get_just_the_edges_with_no_hidden_end(trial, hidden_names, sample):
    masked = trial.masked[0]
    visible = {frozenset((head, tail)) for head, _, tail in sample.triples if not {head, tail} & hidden_names}
    edges, embedded = masked.read("kg_edges").to_pandas(), read_case(trial, with_scores=False).corpus.graph.kg
    entities = masked.read("entities").to_pandas()

    assert 0.1 < len(visible) / len(sample.triples) < 0.4
    assert named_edges(masked, edges.entity_id_a, edges.entity_id_b) == visible
    assert set() < named_edges(masked, embedded.a, embedded.b) <= visible
    assert not masked.read("kg_aliases").to_pandas().entity_id.isin(trial.hidden_ids).any()
    assert set(entities.state[entities.name.isin(hidden_names)]) == {"new"}


def test_other_edges_for_the_hidden_entities_change_no_table_that_a_method_reads(
    trial, hidden_names, sample, project
):
    kept = [triple for triple in sample.triples if not {triple[0], triple[2]} & hidden_names]
    invented = [
        (name, "acquired", kept[place % len(kept)][2]) for place, name in enumerate(sorted(hidden_names))
    ]
    with (project.root / "demo-kg.tsv").open("w", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(kept + invented)
    # Without its past, the project takes the new KG for its archive too.
    shutil.rmtree(project.kg_folder)
    (project.warehouse.root / "HEAD").unlink()
    land_kg(project)
    planner = Planner(project, trial.masked[0].planner.hidden_iris)
    rewired = replace(trial.masked[0], planner=planner, chunk=planner.chunk("archive"))

    assert rewired.chunk.kg_version != trial.masked[0].chunk.kg_version
    for table, contract in load_contracts().items():
        if contract.stage != "learning" or table in (
            "embeddings",
            "pair_summaries",
            "training_pairs",
            "features",
        ):
            stage(rewired, contract)
            # The counts of each batch are split as Spark pleases; the tables of their sums are compared.
            if table not in ("word_counts", "window_counts"):
                assert rows_of(rewired, table) == rows_of(trial.masked[0], table), table


def test_the_answer_keys_positives_are_triples_of_the_kg_file(trial, hidden_names, sample):
    key = trial.pairs().to_pandas()
    tested = key[(key.whole_kind == "known") & key.has_hidden_end]
    lost = {frozenset((head, tail)) for head, _, tail in sample.triples if {head, tail} & hidden_names}

    found = named_edges(trial.whole[0], tested.whole_id_a, tested.whole_id_b)

    # The tagger misses a few names.
    assert found <= lost and len(found) > 0.8 * len(lost)
    assert "known" not in set(tested.kind)


def test_the_job_attaches_tables_and_plots_and_publishes_nothing(tried, trial):
    head = tried.warehouse.head()
    config = {"experiments": ["protocol-a", "weekly"], "seeds": 1}

    result = (
        build_definitions(tried)
        .resolve_job_def("evaluation")
        .execute_in_process({"ops": {"experiments": {"config": config}}})
    )

    (output,) = (event for event in result.all_node_events if event.is_successful_output)
    metadata = output.step_output_data.metadata
    assert "| PTE-PU |" in metadata["protocol-a/table"].value
    assert "data:image/png;base64,iVBOR" in metadata["weekly/plot"].value
    weekly = pd.read_csv(metadata["weekly/csv"].value).set_index("method").loc["Project's detector"]
    assert (weekly.week, weekly.n_days) == ("2025-03-01", 2) and weekly.unscored < 0.2
    assert tried.warehouse.head() == head


def test_the_job_refuses_an_unknown_experiment(tried):
    job = build_definitions(tried).resolve_job_def("evaluation")
    with pytest.raises(dg.Failure, match="choose experiments among protocol-a, protocol-b"):
        job.execute_in_process({"ops": {"experiments": {"config": {"experiments": ["table-9"]}}}})


def test_the_command_scores_the_detector_by_the_masked_relations_table(tried, trial, heer, tmp_path):
    arguments = ["protocol-b", "--seeds", 1, "--out", tmp_path / "out", "--format", "jsonl"]

    result = heer("-C", tried.root, "evaluate", *arguments)

    assert result.returncode == 0, result.stderr
    rows = {row["method"]: row for row in map(json.loads, result.stdout.splitlines())}
    scores = {
        (row["entity_id_a"], row["entity_id_b"]): row["score"]
        for row in trial.masked[0].read("relations").to_pylist()
    }
    true, false = (
        [
            scores.get((pair["entity_id_a"], pair["entity_id_b"]), -1)
            for pair in trial.pairs().to_pylist()
            if pair["has_hidden_end"] and pair["whole_kind"] == kind
        ]
        for kind in ("known", "missing")
    )
    wins = sum((one > other) + (one == other) / 2 for one in true for other in false)
    assert rows["Project's detector"]["auc"] == pytest.approx(wins / len(true) / len(false))
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"protocol-b.csv", "protocol-b.png"}


def test_a_project_that_is_not_built_or_has_no_days_is_told_so(project):
    settings = project.root / "heer.toml"
    settings.write_text(settings.read_text().replace("first_day = 2025-03-01", "first_day = 2025-04-01"))
    for name, message in {"weekly": "needs days", "theta": "run `heer run` first"}.items():
        with pytest.raises(UserError, match=message):
            list(run_experiments(open_project(project.root), [name]))


def test_an_archive_past_the_limit_is_refused_before_any_trial(project, monkeypatch):
    monkeypatch.setattr("assets.evaluating.MAX_SENTENCES", 100)
    with pytest.raises(UserError, match="limit of 100 sentences"):
        next(run_experiments(project, ["protocol-b"]))
