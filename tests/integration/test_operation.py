"""Late files, a new KG, history and a bad day, as an operator meets them."""

import json
import os
import time
from datetime import date

import dagster as dg
import pytest

from assets.chunk_states import chunk_rows
from assets.planning import Planner
from pipeline.dry_run import plan_lines
from pipeline.factory import build_definitions
from pipeline.projects import open_project
from pipeline.running import run_project


def add_file(project, name, rows):
    path = project.root / "news" / name
    path.write_text("\n".join(["published,headline", *rows]))
    return path


def relations(project, as_of=None, **filters):
    with project.published(as_of) as published:
        return list(published.relations(**filters))


def test_a_dry_run_says_what_and_why_and_changes_nothing(project):
    def files():
        return {path: path.stat().st_mtime_ns for path in project.root.rglob("*") if path.is_file()}

    assert plan_lines(project, None) == ["Everything is up to date."]
    add_file(project, "late.csv", ["2025-03-01,Zorvex opens a plant", "2025-03-04,Zorvex shuts a plant"])
    n_articles, before = Planner(project).news.count("2025-03-01", date(2025, 3, 1)), files()

    assert plan_lines(project, None) == [
        "2025-03-01: read, tag, link and count, learn again,"
        f" as its articles changed ({n_articles} before, {n_articles + 1} now)",
        "2025-03-02: learn again, as the chunk before it changes",
        "2025-03-03 to 2025-03-04: build, as it is missing",
    ]
    assert files() == before
    settings = project.root / "heer.toml"
    settings.write_text(settings.read_text().replace("# window = 5", "window = 4"))
    assert (
        plan_lines(open_project(project.root), None)[0]
        == "archive: link and count, learn again, as graph.window changed"
    )


def test_the_sensor_launches_the_replay_of_a_late_file_once_it_has_settled(project):
    definitions = build_definitions(project)

    def requests():
        context = dg.build_sensor_context(repository_def=definitions.get_repository_def())
        return definitions.resolve_sensor_def("late_files").evaluate_tick(context).run_requests

    assert not requests()
    late = add_file(
        project, "late.csv", ["2025-03-02,Zorvex buys Quillsoft", "2025-03-03,Zorvex shuts a plant"]
    )
    assert not requests()
    os.utime(late, (0, time.time() - 120))
    assert len(requests()) == 1

    definitions.resolve_job_def("replay").execute_in_process()

    assert [row["state"] for row in chunk_rows(Planner(project))] == ["built"] * 3 + ["missing"]
    assert relations(project, entity="Quillsoft") and not requests()


def test_in_a_range_the_day_before_a_bad_one_is_published(project):
    add_file(project, "good.csv", [f"2025-03-0{day},Zorvex opens a plant" for day in (3, 5)])
    add_file(project, "bad.csv", ["2025-03-04,Zorvex shuts a plant", "2025-13-40,Lost story"])
    tags = {
        "dagster/asset_partition_range_start": "2025-03-03",
        "dagster/asset_partition_range_end": "2025-03-05",
    }

    result = (
        build_definitions(project)
        .resolve_job_def("daily_update")
        .execute_in_process(tags=tags, raise_on_error=False)
    )

    (failed,) = (
        check
        for check in result.get_asset_check_evaluations()
        if check.check_name == "readable_rows" and not check.passed
    )
    assert failed.description.startswith("2025-03-04")
    assert [row["state"] for row in chunk_rows(Planner(project))] == ["built"] * 4 + ["failed", "missing"]


def test_as_of_shows_only_what_the_news_had_brought(built_project, heer):
    printed = heer(
        "-C", built_project.root, "relations", "--as-of", "2025-03-01", "--format", "jsonl", check=True
    )
    then = [json.loads(line) for line in printed.stdout.splitlines()]
    now = [row for row in relations(built_project) if row["first_seen"] <= date(2025, 3, 1)]

    assert {frozenset((row["head"], row["tail"])) for row in then} == {
        frozenset((row["head"], row["tail"])) for row in now
    }
    assert max(row["last_seen"] for row in then) == "2025-03-01"
    assert (
        "2025-02-28 or later" in heer("-C", built_project.root, "relations", "--as-of", "2025-01-01").stderr
    )


def test_a_new_kg_takes_over_minted_entities_and_confirms_relations(project, sample, heer):
    known = {name for head, _, tail in sample.triples for name in (head, tail)}
    early = [row for row in relations(project, status="promoted") if row["last_seen"] < date(2025, 3, 2)]
    leaders = [
        row
        for row in early
        if row["relation"] == "leads" and row["head"] not in known and row["tail"] in known
    ]
    held, moved, rivalled, mistyped = leaders[:4]
    additions = [
        (held["head"], "leads", held["tail"]),
        (moved["head"], "birthPlace", "Lisbon"),
        *((f"{rivalled['head']} ({trade})", "birthPlace", "Lisbon") for trade in ("singer", "cyclist")),
        (mistyped["head"], "headquarter", "Lisbon"),
    ]
    with (project.root / "demo-kg.tsv").open("a") as kg:
        kg.writelines("\t".join(triple) + "\n" for triple in additions)
    add_file(project, "again.csv", [f"2025-03-02,{moved['tail']} names {moved['head']} as chief executive"])
    chunks_before = project.warehouse.head().chunks

    run_project(project)

    def now(row):
        (found,) = (other for other in relations(project, entity=row["head"]) if other["tail"] == row["tail"])
        return found

    assert project.warehouse.head().chunks[:2] == chunks_before[:2]
    assert (now(held)["status"], now(held)["head_id"]) == ("confirmed", held["head"].replace(" ", "_"))
    assert now(held)["lead_days"] == (date(2025, 3, 2) - held["first_seen"]).days
    assert [now(moved)[field] for field in ("status", "kind", "relation")] == ["promoted", "missing", "leads"]
    assert now(moved)["n_sentences"] == moved["n_sentences"] + 1
    assert now(rivalled) == rivalled and now(mistyped) == mistyped

    heer("-C", project.root, "same-as", "--undo", held["head"].upper(), check=True)
    assert now(held) == held
    listed = heer("-C", project.root, "same-as", "--format", "jsonl", check=True).stdout.splitlines()
    assert [json.loads(line)["minted_id"] for line in listed] == [moved["head_id"]]


@pytest.mark.parametrize("option", ["--article", "--file"])
def test_a_withdrawal_makes_its_day_and_the_later_ones_stale(project, heer, option):
    quote = next(
        quote for row in relations(project) for quote in row["evidence"] if quote["published"].day == 1
    )
    name = quote["article_id"] if option == "--article" else project.root / "news" / "2025-03-01.csv"

    assert "replays from 2025-03-01" in heer("-C", project.root, "withdraw", option, name, check=True).stdout
    assert [row["state"] for row in chunk_rows(Planner(project))] == ["built", "stale", "stale"]
