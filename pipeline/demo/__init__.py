"""The demo: a project of invented news about an invented KG."""

import csv
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from assets.project import Project
from heer_ops.errors import UserError
from pipeline.demo.sample import Sample, invent_sample
from pipeline.projects import SETTINGS_FILE, create_project, open_project, project_folder

_N_DAYS = 2
_KG_FILE = "demo-kg.tsv"


def demo_project(folder: Path) -> Project:
    """Make the project, with its last day yesterday, or open the one made before."""
    folder = project_folder(folder)
    if (folder / _KG_FILE).exists() and (folder / SETTINGS_FILE).exists():
        return open_project(folder)
    if folder.exists() and any(folder.iterdir()):
        raise UserError(f"{folder} is not empty; give the demo a new folder.")
    first_day = datetime.now(UTC).date() - timedelta(_N_DAYS)
    return sample_project(folder, invent_sample(_N_DAYS), first_day)


def sample_project(folder: Path, sample: Sample, first_day: date) -> Project:
    (folder / "news").mkdir(parents=True)
    _write(folder / _KG_FILE, sample.triples, "\t")
    for offset, headlines in enumerate([sample.archive, *sample.days], start=-1):
        day = first_day + timedelta(offset)
        rows = [(str(day), headline) for headline in headlines]
        _write(
            folder / "news" / f"{'archive' if offset < 0 else day}.csv",
            [("published", "headline"), *rows],
            ",",
        )
    return create_project(folder, [str(folder / "news")], [str(folder / _KG_FILE)], first_day)


def _write(path: Path, rows: Iterable[Sequence[str]], delimiter: str) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
