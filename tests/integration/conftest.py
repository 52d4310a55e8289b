import os
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pyarrow.parquet as pq
import pytest

from pipeline.demo import sample_project
from pipeline.demo.sample import invent_sample
from pipeline.projects import open_project
from pipeline.running import run_project

FIRST_DAY = date(2025, 3, 1)


@pytest.fixture(scope="session")
def sample():
    return invent_sample(n_days=2)


@pytest.fixture(scope="session")
def built_project(tmp_path_factory, sample):
    """The demo's sample, built through the real tagger. Tests only read it."""
    project = sample_project(tmp_path_factory.mktemp("built") / "my project", sample, FIRST_DAY)
    run_project(project)
    return project


@pytest.fixture
def project(built_project, tmp_path):
    """A copy to change."""
    return open_project(shutil.copytree(built_project.root, tmp_path / "copy"))


@pytest.fixture(scope="session")
def heer():
    def run(*arguments, **options):
        command = [sys.executable, "-c", "from pipeline.cli import main; main()", *map(str, arguments)]
        environment = {name: value for name, value in os.environ.items() if name != "HEER_PROJECT"}
        return subprocess.run(command, capture_output=True, text=True, env=environment, **options)

    return run


@pytest.fixture(scope="session")
def small_project(sample):
    def make(folder, settings=""):
        """Not yet built. One thread, so that runs repeat exactly."""
        small = replace(sample, archive=sample.archive[:200], days=[day[:30] for day in sample.days])
        path = sample_project(folder, small, FIRST_DAY).root / "heer.toml"
        path.write_text(path.read_text().replace("# threads = 1", "threads = 1") + settings)
        return open_project(folder)

    return make


@pytest.fixture(scope="session")
def contents():
    def read(project):
        """The rows of each published table, by chunk and table."""
        warehouse = project.warehouse
        return {
            (chunk.name, table): sorted(map(repr, read_rows(warehouse.path(chunk, table))))
            for chunk in warehouse.head().chunks
            for table in chunk.tables
            # These are split into batches as Spark pleases. Their sums are compared.
            if table not in ("word_counts", "window_counts")
        }

    def read_rows(path):
        # A stored forest holds the addresses of its objects. Its scores are compared.
        return [row | {"classifier": None} for row in pq.read_table(path).to_pylist()]

    return read
