"""However the news arrives, the tables end as a rebuild from the record makes them."""

import csv
import random
import shutil
from datetime import timedelta

import pyarrow.parquet as pq

from heer_ops.storage.news_record import NewsRecord
from heer_ops.storage.tag_cache import TagCache
from pipeline.projects import open_project
from pipeline.running import run_project


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(3 if metafunc.config.getoption("thorough") else 1))


def test_a_random_history_ends_equal_to_a_rebuild(undisturbed, sample, contents, tmp_path, seed):
    project, draw = open_project(shutil.copytree(undisturbed.root, tmp_path / "project")), random.Random(seed)
    first_day, record = project.settings.first_day, NewsRecord(project.news_folder)

    def articles():
        chunks = project.warehouse.head().chunks
        return [
            row
            for chunk in chunks
            for row in pq.read_table(project.warehouse.path(chunk, "articles")).to_pylist()
        ]

    standing, withdrawn = {(row["day"], row["title"]) for row in articles()}, set()
    steps = ["add", "arrive late", "withdraw", "run"]
    for number, step in enumerate(draw.sample(steps, 4) + draw.choices(steps, k=2 * bool(seed))):
        if step == "run":
            run_project(project)
        elif step == "withdraw":
            row = draw.choice(
                [row for row in articles() if (row["day"], row["title"]) not in withdrawn][-60:]
            )
            record.correct("withdraw article", [row["article_id"]])
            withdrawn.add((row["day"], row["title"]))
        else:
            day = first_day + timedelta(2 if step == "add" else draw.randint(-1, 1))
            seen = sorted(title for of_day, title in standing if of_day == day)[:10]
            rows = [(day, title) for title in [*seen, *draw.sample(sample.archive[200:], 10)]]
            with (project.root / "news" / f"more-{number}.csv").open("w", newline="") as file:
                csv.writer(file).writerows([("published", "headline"), *rows])
            standing |= set(rows)
    run_project(project)

    assert sorted((row["day"], row["title"]) for row in articles()) == sorted(standing - withdrawn)
    tagged = pq.read_table(TagCache.of(project.warehouse, project.settings.ner).files())[
        "text_id"
    ].to_pylist()
    assert len(tagged) == len(set(tagged))

    ignored = shutil.ignore_patterns("tables", "HEAD", "vectors", "spark")
    rebuilt = open_project(shutil.copytree(project.root, tmp_path / "rebuilt", ignore=ignored))
    run_project(rebuilt)
    assert contents(rebuilt) == contents(project)
