"""A user's mistake gives one line, and leaves the project as it was."""

import subprocess
import sys

import pytest


def assert_refused(result, cause):
    assert result.returncode != 0 and result.stdout == ""
    message = result.stderr.splitlines()[-1]
    assert message.startswith("heer: ") and cause in message and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("line", "typed", "cause"),
    [
        ("# dimensions = 50", "dimensions = -1", "embedding.dimensions"),
        ("# dimensions = 50", "dimension = 50", "embedding.dimension: no such setting"),
        ("# dimensions = 50", "dimensions = ", "not valid TOML"),
        ('timezone = "UTC"', 'timezone = "Mars/Olympus"', "Mars/Olympus"),
        ('paths = ["demo-kg.tsv"]', 'paths = ["gone.tsv"]', "gone.tsv"),
        ('# aliases = "aliases.csv"', 'aliases = "gone.csv"', "gone.csv"),
    ],
)
def test_a_bad_setting_is_named(heer, project, line, typed, cause):
    settings = project.root / "heer.toml"
    settings.write_text(settings.read_text().replace(line, typed))
    head = (project.warehouse.root / "HEAD").read_bytes()
    assert_refused(heer("-C", project.root, "run"), cause)
    assert (project.warehouse.root / "HEAD").read_bytes() == head


def test_a_folder_that_is_no_project_is_named(heer, tmp_path):
    assert_refused(heer("relations", cwd=tmp_path), "No heer.toml")


def test_init_with_a_missing_path_makes_nothing(heer, tmp_path):
    assert_refused(heer("init", "p", "--news", "gone.csv", "--kg", "gone.nt", cwd=tmp_path), "gone.csv")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("module", "unwanted"), [("pipeline.cli", "dagster"), ("pipeline.definitions", "torch")]
)
def test_entry_points_import_nothing_heavy_that_they_do_not_need(built_project, module, unwanted):
    code = f"import sys, {module}; sys.exit({unwanted!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=built_project.root).returncode == 0
