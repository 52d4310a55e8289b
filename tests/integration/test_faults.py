"""Crashes. `--thorough` kills 32 runs instead of 2."""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from datetime import timedelta

import psutil
import pytest

from heer_ops.errors import UserError
from pipeline.projects import open_project
from pipeline.running import run_project

HEER = [sys.executable, "-c", "from pipeline.cli import main; main()"]


def pytest_generate_tests(metafunc):
    if "n_kills" in metafunc.fixturenames:
        chains = [(seed, 16) for seed in range(2)] if metafunc.config.getoption("thorough") else [(0, 2)]
        metafunc.parametrize(("seed", "n_kills"), chains)


def progress(project):
    return len([*project.record.glob("*/*"), *project.warehouse.root.glob("tables/*/*")])


def start_run(project):
    return psutil.Popen([*HEER, "-C", project.root, "run"], start_new_session=True, stderr=subprocess.PIPE)


def wait_until(is_due, run):
    while not is_due():
        assert run.poll() is None, run.stderr.read()
        time.sleep(0.01)


def relations(project, as_of=None):
    with project.published(as_of) as published:
        return list(published.relations())


def test_killed_runs_leave_a_good_state_and_end_with_the_same_tables(
    small_project, undisturbed, contents, tmp_path, seed, n_kills
):
    project, expected, draw = small_project(tmp_path / "project"), contents(undisturbed), random.Random(seed)
    # One point in each stretch of the work, short of the last tables, after which a run may just end.
    stretch = (progress(undisturbed) - 4) // n_kills
    for number in range(n_kills):
        point = max(number * stretch + draw.randint(1, stretch), progress(project) + 1)
        run = start_run(project)
        wait_until(lambda point=point: progress(project) >= point, run)
        time.sleep(draw.uniform(0, 0.3))
        os.killpg(run.pid, signal.SIGKILL)
        run.communicate()

        if chunks := project.warehouse.head().chunks:
            assert contents(project).items() <= expected.items()
            assert relations(project) == relations(
                undisturbed, project.settings.first_day + timedelta(len(chunks) - 2)
            )
        else:
            with pytest.raises(UserError, match="Nothing is built"):
                relations(project)

    run_project(project)

    assert contents(project) == expected
    assert not [*project.warehouse.root.glob("drafts/*"), *project.spark_folder.glob("local-*")]


def test_a_run_outlives_a_killed_worker(small_project, undisturbed, contents, tmp_path, request):
    if not request.config.getoption("thorough"):
        pytest.skip("needs --thorough")
    project = small_project(tmp_path / "project")
    run = start_run(project)

    def kill_a_busy_worker():
        # A process may end while it is being looked at.
        with contextlib.suppress(psutil.Error):
            for each in run.children(recursive=True):
                if (
                    "pyspark.daemon" in each.cmdline()
                    and each.parent().name() != "java"
                    and each.status() == "running"
                ):
                    each.kill()
                    return True
        return False

    wait_until(lambda: progress(project) > 14 and kill_a_busy_worker(), run)

    _, errors = run.communicate()
    assert run.returncode == 0, errors
    assert contents(project) == contents(undisturbed)


@pytest.fixture
def small_disk(tmp_path, request):
    if not request.config.getoption("thorough"):
        pytest.skip("needs --thorough")
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", tmp_path]).returncode:
        pytest.skip("needs the right to mount")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_disk_leaves_the_last_good_state(undisturbed, contents, heer, small_disk):
    project = open_project(shutil.copytree(undisturbed.root, small_disk / "project"))
    warehouse, head = project.warehouse, project.warehouse.head()
    warehouse.move_head(head.model_copy(update={"chunks": head.chunks[:-1]}))
    for folder in warehouse.root.glob(f"tables/*/{head.chunks[-1].name}-*"):
        shutil.rmtree(folder)
    good, filler = relations(project), small_disk / "filler"

    for spare in (0, 1_500_000):
        filler.unlink(missing_ok=True)
        filler.write_bytes(bytes(shutil.disk_usage(small_disk).free - spare))
        result = heer("-C", project.root, "run")
        assert result.returncode == 1 and "is full" in result.stderr.splitlines()[-1], result.stderr[-3000:]
        assert relations(project) == good

    filler.unlink()
    run_project(project)
    assert contents(project) == contents(undisturbed)
