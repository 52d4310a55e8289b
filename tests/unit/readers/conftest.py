from pathlib import Path
from typing import NamedTuple

import pytest

from heer_ops.readers.kg import read_kg
from heer_ops.readers.kg_names import with_names
from heer_ops.readers.news import read_news
from heer_ops.readers.options import NewsOptions


class Reading(NamedTuple):
    rows: list[dict]
    set_aside: list[dict]

    def column(self, *names):
        return [row[names[0]] if len(names) == 1 else tuple(row[name] for name in names) for row in self.rows]

    @property
    def bad_lines(self):
        return [row["line"] for row in self.set_aside]


# For the whole session, since Hypothesis does not reset a fixture between examples.
@pytest.fixture(scope="session")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def write(name: str, content: str | bytes) -> Path:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def _collect(batches, describe=lambda rows: rows) -> Reading:
    reading = Reading([], [])
    for rows, set_aside in batches:
        reading.rows.extend(describe(rows).to_pylist())
        reading.set_aside.extend(set_aside.to_pylist())
    return reading


@pytest.fixture(scope="session")
def news(write):
    return lambda name, content, **options: _collect(
        read_news(write(name, content), NewsOptions(**options), name)
    )


@pytest.fixture(scope="session")
def kg(write):
    return lambda name, content: _collect(read_kg(write(name, content), name), with_names)
