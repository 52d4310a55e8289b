import json
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import dagster as dg
import pyarrow.parquet as pq
import pytest

from dbt_like_sql.contracts import load_contracts
from pipeline.factory import build_definitions
from pipeline.projects import dagster_home, open_project


def execute(project, job, day=None):
    command = [sys.executable, "-m", "dagster", "job", "execute", "-m", "pipeline.definitions", "-j", job]
    command += ["--tags", json.dumps({"dagster/partition": day})] if day else []
    environment = os.environ | {"HEER_PROJECT": str(project.root), "DAGSTER_HOME": str(dagster_home(project))}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def published(project):
    return [chunk.name for chunk in project.warehouse.head().chunks]


def sorted_rows(project, place, table):
    rows = pq.read_table(project.warehouse.path(project.warehouse.head().chunks[place], table))
    return rows.sort_by([(column, "ascending") for column in rows.column_names[:2]])


def forget_days(project):
    head = project.warehouse.head()
    project.warehouse.move_head(head.model_copy(update={"chunks": head.chunks[:1]}))
    for chunk in head.chunks[1:]:
        for table, contract in load_contracts().items():
            if contract.stage == "learning":
                shutil.rmtree(project.warehouse.path(chunk, table))


def test_both_jobs_run_from_dagsters_command_line_and_give_the_same_graph(project, built_project):
    shutil.rmtree(project.root / "record")
    shutil.rmtree(project.warehouse.root / "tables")
    (project.warehouse.root / "HEAD").unlink()

    for job, day in (("bootstrap", None), ("daily_update", "2025-03-01")):
        result = execute(project, job, day)
        assert result.returncode == 0, result.stderr[-3000:]

    assert published(project) == ["archive", "2025-03-01"]
    for place in (0, 1):
        for table in ("entity_entity_edges", "entity_word_edges", "word_word_edges", "candidate_pairs"):
            assert sorted_rows(project, place, table) == sorted_rows(built_project, place, table)


def test_a_day_without_its_predecessor_refuses_and_names_it(project):
    forget_days(project)
    job = build_definitions(project).resolve_job_def("daily_update")
    with pytest.raises(dg.Failure, match="Day 2025-03-02 needs 2025-03-01"):
        job.execute_in_process(partition_key="2025-03-02")
    assert published(project) == ["archive"]


def test_a_day_refuses_to_build_on_chunks_with_other_settings(project):
    settings = project.root / "heer.toml"
    settings.write_text(settings.read_text().replace("# dimensions = 50", "dimensions = 20"))
    job = build_definitions(open_project(project.root)).resolve_job_def("daily_update")
    with pytest.raises(dg.Failure, match="settings changed after archive was built"):
        job.execute_in_process(partition_key="2025-03-02")


def test_the_schedule_launches_every_missing_day_as_one_range(project):
    forget_days(project)
    definitions = build_definitions(project)
    context = dg.build_schedule_context(
        scheduled_execution_time=datetime(2025, 3, 3, 0, 30, tzinfo=UTC),
        repository_def=definitions.get_repository_def(),
    )
    (request,) = definitions.resolve_schedule_def("every_day").evaluate_tick(context).run_requests

    result = definitions.resolve_job_def("daily_update").execute_in_process(tags=request.tags)

    assert published(project) == ["archive", "2025-03-01", "2025-03-02"]
    row_counts = {
        event.partition: event.materialization.metadata["dagster/row_count"].value
        for event in result.get_asset_materialization_events()
        if event.asset_key == dg.AssetKey(["daily", "relations"])
    }
    assert row_counts == {
        name: len(sorted_rows(project, place, "relations"))
        for place, name in enumerate(published(project))
        if place
    }


def test_the_schedule_leaves_a_project_of_old_news_alone(built_project):
    definitions = build_definitions(built_project)
    context = dg.build_schedule_context(scheduled_execution_time=datetime(2026, 3, 3, 0, 30, tzinfo=UTC))
    tick = definitions.resolve_schedule_def("every_day").evaluate_tick(context)
    assert not tick.run_requests and "2025-03-02" in tick.skip_message


def test_every_asset_is_described_in_the_ui(built_project):
    specs = build_definitions(built_project).resolve_all_asset_specs()
    assert len(specs) > 30
    for spec in specs:
        assert spec.description and spec.group_name != "default"
        if spec.key.path[-1] != "report" and spec.group_name != "exports":
            assert spec.metadata["dagster/column_schema"].columns
