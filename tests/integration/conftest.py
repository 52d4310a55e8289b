import os
import shutil
import subprocess
import sys
from datetime import date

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
