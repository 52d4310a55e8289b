"""The incremental loop, and the checks on the feed."""

from datetime import date

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from assets.chunk_states import chunk_rows
from assets.planning import Planner
from heer_ops.detection.schema import BUNDLED_SCHEMA
from heer_ops.errors import UserError
from pipeline.projects import open_project
from pipeline.running import run_project


def add_day(project, day, headlines, bad_rows=0):
    rows = [f"{day},{line}" for line in headlines] + [f"2025-13-40,Lost story {n}" for n in range(bad_rows)]
    (project.root / "news" / f"{day}.csv").write_text("\n".join(["published,headline", *rows]))


def change_settings(project, line, typed):
    settings = project.root / "heer.toml"
    settings.write_text(settings.read_text().replace(line, typed))
    return open_project(project.root)


def read(project, place, table):
    return pq.read_table(project.warehouse.path(project.warehouse.head().chunks[place], table))


def pairs(rows):
    return set(zip(rows["entity_id_a"].to_pylist(), rows["entity_id_b"].to_pylist(), strict=True))


def failed_checks(project, place):
    chunk = project.warehouse.head().chunks[place]
    audits = [project.warehouse.audit(chunk, table) for table in chunk.tables]
    return {check.name for audit in audits for check in audit.checks if check.problems}


def states(project):
    return [row["state"] for row in chunk_rows(Planner(project))]


def test_running_again_changes_nothing(project):
    def files():
        return {path: path.stat().st_mtime_ns for path in project.warehouse.root.rglob("*") if path.is_file()}

    before = files()
    run_project(project)
    assert files() == before


def test_a_day_starts_from_the_vectors_of_the_day_before(built_project):
    archive, day = (read(built_project, place, "embeddings").to_pydict() for place in (0, 1))
    earlier = dict(zip(archive["node_id"], archive["vector"], strict=True))
    cosines = [
        np.dot(earlier[node], vector) / np.linalg.norm(earlier[node]) / np.linalg.norm(vector)
        for node, vector in zip(day["node_id"], day["vector"], strict=True)
        if node in earlier
    ]
    assert 0.7 < np.median(cosines) < 1


@pytest.mark.parametrize("detector", ["checked", "paper"])
def test_promoted_relations_are_the_next_days_positives(project, detector):
    if detector == "paper":
        project = change_settings(project, '# detector = "checked"', 'detector = "paper"')
        project = change_settings(project, "# promotion_threshold = 0.75", "promotion_threshold = 0.6")
        assert states(project) == ["stale"] * 3
        run_project(project)

    promoted = pairs(read(project, 0, "kg_updates"))
    training = read(project, 1, "training_pairs").to_pylist()
    assert promoted
    assert {
        (row["entity_id_a"], row["entity_id_b"]) for row in training if row["label"] == "promoted"
    } == promoted
    assert not promoted & pairs(read(project, 1, "kg_updates"))


def test_an_empty_day_and_a_strange_feed_warn_but_are_published(project):
    add_day(project, "2025-03-04", [f"Nordvale Bank opens branch {number} in Lisbon" for number in range(20)])
    run_project(project)

    assert states(project) == ["built"] * 5
    assert [failed_checks(project, place) for place in (2, 3)] == [set(), {"volume"}]
    assert "link_rate" in failed_checks(project, 4)


def test_a_day_of_unreadable_rows_fails_its_check_until_it_is_mended(project, sample):
    add_day(project, "2025-03-03", sample.days[0][:2], bad_rows=3)
    with pytest.raises(
        UserError, match="2025-03-03: articles failed its checks: share of input rows set aside"
    ):
        run_project(project)
    assert states(project) == ["built", "built", "built", "failed"]

    add_day(project, "2025-03-03", sample.days[0][:2])
    run_project(project)
    assert states(project) == ["built"] * 4


def test_pairs_beyond_the_budget_are_checked_on_the_next_day(project, monkeypatch):
    monkeypatch.setattr(
        "assets.builders.checking.checking_budget", lambda n_candidates: 2 if n_candidates > 200 else 1000
    )
    project = change_settings(project, "# trees = 100", "trees = 20")
    run_project(project, through=date(2025, 3, 1))

    archive, day = (list(Planner(project).expected())[place] for place in (0, 1))
    waiting = pq.read_table(
        project.warehouse.path(archive, "claims"), filters=pc.field("entailment").is_null()
    )
    scored = pq.read_table(
        project.warehouse.path(day, "relations"), filters=pc.field("entailment").is_valid()
    )
    assert pairs(waiting) and pairs(waiting) <= pairs(scored)


def test_an_edited_schema_makes_the_chunks_stale_and_a_faulty_one_is_refused(project):
    schema = project.root / "relations.toml"
    schema.write_text(BUNDLED_SCHEMA.read_text())
    project = change_settings(project, "# relations =", "relations =")
    before = Planner(project).chunk("archive")
    schema.write_text(BUNDLED_SCHEMA.read_text().replace("cofounder", "creator"))
    after = Planner(project).chunk("archive")

    assert before.fingerprint != after.fingerprint and before.tables["sightings"] == after.tables["sightings"]
    schema.write_text("[founded]")
    with pytest.raises(UserError, match=r"relations\.toml: founded\.head"):
        run_project(project)
