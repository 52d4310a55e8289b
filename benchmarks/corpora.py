"""What the pipeline's benchmarks share: their arguments, and projects made from the data folder."""

import argparse
import gzip
import json
import logging
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from assets.build import Build
from assets.planning import Planner
from assets.progress import LOG
from assets.project import Project
from assets.trials import plan_builds, stage_all
from assets.writing import land_kg, land_news
from pipeline.projects import SETTINGS_FILE, create_project, open_project
from pipeline.running import run_project

DBPEDIA = "kg/dbpedia.nt.bz2"
UNION = [DBPEDIA, "kg/freebase.tsv.gz", "kg/yago.tsv.gz"]
DWIE = "benchmarks/re/dwie/dev.jsonl.gz"
# Later than all the news, which is then one archive.
AFTER_THE_NEWS = date(2021, 1, 1)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=lambda path: Path(path).resolve(), help="the data folder")
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir()) / "heer-benchmarks",
        help="where projects are built, and reused from",
    )
    return parser


def project_in(folder: Path, news: list[Path], kg: list[Path], first_day: date = AFTER_THE_NEWS) -> Project:
    if (folder / SETTINGS_FILE).exists():
        return open_project(folder)
    return create_project(folder, list(map(str, news)), list(map(str, kg)), first_day)


def built(project: Project) -> Project:
    if not LOG.handlers:
        LOG.addHandler(logging.StreamHandler())
    run_project(project)
    return project


def staged_graphs(project: Project, with_days: bool = True) -> list[Build]:
    """Each chunk with its tables up to the candidates, which take a fraction of the time of a run."""
    land_news(project)
    land_kg(project)
    builds = plan_builds(Planner(project), with_days)
    for build in builds:
        stage_all(build, with_learning=False)
    return builds


def headlines(data: Path, feed: str, start: str = "0", end: str = "9") -> pa.Table:
    """The feed's rows from the day `start` to the day before `end`."""
    rows = pq.read_table(data / "news" / "headlines" / f"{feed}.parquet")
    published = rows["published"].cast(pa.string())
    return rows.filter(pc.and_(pc.greater_equal(published, start), pc.less(published, end)))


def dwie_news(arguments: argparse.Namespace) -> Path:
    news = arguments.work / "dwie.jsonl"
    if not news.exists():
        arguments.work.mkdir(parents=True, exist_ok=True)
        judge = arguments.data.parent / "tools/judge_relations.py"
        news.write_bytes(subprocess.check_output([sys.executable, judge, "news", arguments.data / DWIE]))
    return news


def dwie_documents(data: Path) -> list[dict[str, Any]]:
    with gzip.open(data / DWIE, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_archive(project: Project, table: str) -> pa.Table:
    return pq.read_table(project.warehouse.path(project.warehouse.head().chunks[0], table))
