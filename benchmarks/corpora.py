"""What the pipeline's benchmarks share: their arguments, and projects made from the data folder."""

import argparse
import logging
import tempfile
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from assets.progress import LOG
from assets.project import Project
from pipeline.projects import SETTINGS_FILE, create_project, open_project
from pipeline.running import run_project

DBPEDIA = "kg/dbpedia.nt.bz2"
UNION = [DBPEDIA, "kg/freebase.tsv.gz", "kg/yago.tsv.gz"]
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


def headlines(data: Path, feed: str, start: str = "0", end: str = "9") -> pa.Table:
    """The feed's rows from the day `start` to the day before `end`."""
    rows = pq.read_table(data / "news" / "headlines" / f"{feed}.parquet")
    published = rows["published"].cast(pa.string())
    return rows.filter(pc.and_(pc.greater_equal(published, start), pc.less(published, end)))


def read_archive(project: Project, table: str) -> pa.Table:
    return pq.read_table(project.warehouse.path(project.warehouse.head().chunks[0], table))
