"""The student's life in the pipeline, with real models and the thresholds scaled down."""

import random
from datetime import date

import pyarrow.parquet as pq
import pytest

from assets.build import Build
from assets.builders import distilling
from assets.planning import Planner
from assets.staging import stage
from assets.taggers import Taggers
from assets.writing import land_news
from dbt_like_sql.contracts import load_contracts
from heer_ops.storage.history import History
from pipeline.demo import sample_project
from pipeline.demo.sample import Sample

FIRMS = "Siemens Boeing Toyota Nestle Samsung Microsoft Airbus Nokia Intel Volkswagen Sony Pfizer".split()
TOWNS = "Paris Berlin Tokyo Chicago Madrid Sydney Mumbai Toronto Vienna Dublin Cairo Lima".split()
FIRST_NAMES = "John Maria Peter Anna David Laura James Sarah Robert Helen".split()
SURNAMES = "Smith Garcia Miller Novak Brown Rossi Wilson Keller Turner Larsen".split()


def business(number):
    draw = random.Random(number)
    return f"{draw.choice(FIRMS)} will hire {number} workers in {draw.choice(TOWNS)}"


def sport(number):
    draw = random.Random(number)
    winner, loser = (f"{draw.choice(FIRST_NAMES)} {draw.choice(SURNAMES)}" for _ in range(2))
    return f"after {number} minutes {winner} beats {loser}".lower()


DAYS = {
    "archive": map(business, range(800)),
    "same feed": map(business, range(1000, 1300)),
    "few lines": map(business, range(2000, 2020)),
    "small new feed": map(sport, range(100)),
    "large new feed": map(sport, range(1000, 1800)),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    archive, *days = map(list, DAYS.values())
    sample = Sample([("Siemens", "based_in", "Munich")], archive, days)
    project = sample_project(tmp_path_factory.mktemp("distilled") / "project", sample, date(2025, 3, 1))
    land_news(project)
    planner, found = Planner(project), {}
    with pytest.MonkeyPatch.context() as patch:
        sizes = {
            "LINES_FOR_THE_TEACHER": 50,
            "SAMPLE_LINES": 250,
            "RETRAINING_LINES": 250,
            "CHECKED_LINES": 50,
        }
        for name, size in sizes.items():
            patch.setattr(distilling, name, size)
        for label, chunk in zip(DAYS, planner.expected(), strict=True):
            build = Build(planner, chunk, History(project.warehouse, []))
            cache = Taggers(build).cache
            before = set(cache.files("student"))
            audits = {table: stage(build, load_contracts()[table]) for table in ("articles", "sentences")}
            # As if a run were killed just before it kept this table.
            stopped = distilling.student(build) if label in ("same feed", "large new feed") else None
            audits |= {table: stage(build, load_contracts()[table]) for table in ("student", "mentions")}
            found[label] = {
                "attempts": [stopped and stopped.to_pylist(), build.read("student").to_pylist()],
                "student": [
                    (row["number"], row["is_trained_here"]) for row in build.read("student").to_pylist()
                ],
                "n_by_student": sum(
                    pq.read_metadata(file).num_rows for file in set(cache.files("student")) - before
                ),
                "warnings": audits["student"].problems(blocking=False),
                "names": build.read("mentions")["text"].to_pylist(),
            }
    return found


def test_a_large_archive_trains_a_student_that_tags_the_rest(outcomes):
    archive = outcomes["archive"]
    assert (archive["student"], archive["n_by_student"], archive["warnings"]) == ([(1, True)], 500, [])
    assert sum(name in FIRMS + TOWNS for name in archive["names"]) > 0.95 * 1600


def test_a_later_day_reuses_it(outcomes):
    assert (outcomes["same feed"]["student"], outcomes["same feed"]["n_by_student"]) == ([(1, False)], 250)


def test_a_few_lines_go_to_the_teacher(outcomes):
    assert (outcomes["few lines"]["student"], outcomes["few lines"]["n_by_student"]) == ([], 0)


def test_on_a_small_new_feed_the_check_fails_and_the_teacher_takes_over(outcomes):
    day = outcomes["small new feed"]
    assert (day["student"], day["n_by_student"]) == ([(None, False)], 0)
    assert "expected at least 0.75" in day["warnings"][0]


def test_on_a_large_new_feed_it_is_retrained(outcomes):
    day = outcomes["large new feed"]
    assert (day["student"], day["n_by_student"], day["warnings"]) == ([(2, True)], 500, [])
    assert sum(name.split()[-1].title() in SURNAMES for name in day["names"]) > 0.95 * 1600


@pytest.mark.parametrize("label", ["same feed", "large new feed"])
def test_a_stopped_run_decides_as_it_would_have(outcomes, label):
    stopped, resumed = outcomes[label]["attempts"]
    assert resumed == [stopped[0] | {"agreement": pytest.approx(stopped[0]["agreement"], abs=0.02)}]
