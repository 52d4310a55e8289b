"""Each blocking check, through Great Expectations, on a table that breaks it and no other."""

import html
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from assets.builders import BUILDERS
from assets.checks.audit import audit_draft
from assets.checks.rules import contract_rules
from dbt_like_sql.contracts import load_contracts
from pipeline.factory import build_definitions


def changed(column, value):
    return lambda rows: [rows[0] | {column: value}, *rows[1:]]


@pytest.mark.parametrize(
    ("table", "spoil", "check"),
    [
        ("relations", lambda rows: rows, None),
        ("relations", lambda rows: [*rows, rows[0]], "keys"),
        ("relations", changed("score", None), "nulls"),
        ("relations", changed("score", 1.01), "ranges"),
        ("relations", changed("score", float("nan")), "ranges"),
        ("relations", changed("kind", "rumoured"), "ranges"),
        ("embeddings", changed("vector", [float("nan")]), "ranges"),
        ("entity_word_edges", changed("weight", 0), "ranges"),
        ("candidate_pairs", changed("entity_id_b", 7), "references"),
        ("sentence_entities", lambda rows: rows[1:], "row_count"),
        ("kg_entities", lambda rows: [], "row_count"),
    ],
)
def test_a_spoilt_table_fails_the_right_check(built_project, tmp_path, table, spoil, check):
    warehouse, contract = built_project.warehouse, load_contracts()[table]
    archive = warehouse.head().chunks[0]
    rows = spoil(pq.read_table(warehouse.path(archive, table)).to_pylist())
    pq.write_table(pa.Table.from_pylist(rows, contract.arrow_schema), tmp_path / "part.parquet")

    audit = audit_draft(
        table,
        tmp_path,
        list(contract_rules(contract)),
        lambda name: warehouse.path(archive, name),
        tmp_path / "docs",
    )

    assert [result.name for result in audit.checks if result.problems] == ([check] if check else [])
    assert (audit.data_docs is not None) == (check is not None)


def test_data_docs_show_the_offending_row_as_text(built_project, tmp_path):
    warehouse, contract = built_project.warehouse, load_contracts()["entities"]
    archive = warehouse.head().chunks[0]
    rows = pq.read_table(warehouse.path(archive, "entities")).to_pylist()
    rows[0] |= {"name": "<img src=x> $Zorvex {{ 1 + 1 }}", "n_mentions": 0}
    pq.write_table(pa.Table.from_pylist(rows, contract.arrow_schema), tmp_path / "part.parquet")

    audit = audit_draft(
        "entities",
        tmp_path,
        list(contract_rules(contract)),
        lambda name: warehouse.path(archive, name),
        tmp_path,
    )

    page = audit.data_docs.read_text()
    assert "<img src=x>" not in page and rows[0]["name"] in html.unescape(page)
    assert rows[1]["iri"] not in page


def test_a_failed_check_shows_in_dagster_and_its_table_is_never_published(project, monkeypatch):
    head = project.warehouse.head()
    last = head.chunks[-1]
    project.warehouse.move_head(head.model_copy(update={"chunks": head.chunks[:-1]}))
    for table in ("relations", "kg_updates"):
        shutil.rmtree(project.warehouse.path(last, table))
    score = BUILDERS["relations"]
    monkeypatch.setitem(BUILDERS, "relations", lambda build: pa.concat_tables([score(build)] * 2))

    job = build_definitions(project).resolve_job_def("daily_update")
    result = job.execute_in_process(partition_key=last.name, raise_on_error=False)

    failed = [check for check in result.get_asset_check_evaluations() if not check.passed]
    assert not result.success
    assert [(check.asset_key.path, check.check_name) for check in failed] == [
        (["daily", "relations"], "contract")
    ]
    assert failed[0].description.startswith(f"{last.name}: keys: ")
    page = project.warehouse.root / "data_docs" / last.name / "relations.html"
    assert page.exists() and failed[0].metadata[f"Data Docs of {last.name}"].url == page.as_uri()
    assert not project.warehouse.has(last, "relations")
    assert project.warehouse.head().chunks == head.chunks[:-1]
