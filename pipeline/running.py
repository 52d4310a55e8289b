"""`heer run`: builds what is missing or stale, in order, through the Dagster jobs."""

import errno
import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from assets.planning import Planner
from assets.progress import LOG, duration
from assets.project import Project
from assets.publishing import log_changes
from assets.writing import land_kg, land_news, sole_writer
from heer_ops.errors import UserError
from heer_ops.storage.chunks import ARCHIVE, Chunk
from pipeline.projects import dagster_home

# Dagster's own events are in the UI; the terminal gets heer's progress lines alone.
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_NEARLY_FULL_BYTES = 10_000_000


def run_project(project: Project, through: date | None = None) -> None:
    with _naming_a_full_disk(project), sole_writer(project):
        planner, due = land_and_plan(project, through)
        if due:
            _run_chunks(planner, due)
        else:
            # The run before may have been killed between moving `HEAD` and logging that.
            log_changes(project)
            LOG.info("Everything is up to date.")


@contextmanager
def _naming_a_full_disk(project: Project) -> Iterator[None]:
    """Spark, SQLite, DuckDB and Arrow each report it in a way of their own."""
    try:
        yield
    except Exception as error:
        if (
            os.strerror(errno.ENOSPC) in str(error)
            or shutil.disk_usage(project.root).free < _NEARLY_FULL_BYTES
        ):
            raise UserError(
                f"The disk of {project.root} is full, or that of TMPDIR; free some space and run again."
            ) from error
        raise


def land_and_plan(project: Project, through: date | None) -> tuple[Planner, list[Chunk]]:
    """Return the chunks that are missing or stale once the new files are in the record."""
    if through and through > project.today():
        raise UserError(f"{through} has not come yet; give --through a day up to {project.today()}.")
    LOG.info("Reading new files")
    land_news(project)
    land_kg(project)
    planner = Planner(project)
    return planner, [chunk for chunk in planner.expected(through) if not planner.is_published(chunk)]


def _run_chunks(planner: Planner, chunks: Sequence[Chunk]) -> None:
    """One Dagster run a chunk, in this process: each day is published as it ends, and Spark starts once."""
    from assets.warming import warm_up

    warm_up(planner, chunks)
    import dagster as dg

    from assets.outputs import MORE_TO_COME
    from assets.reporting import write_report
    from pipeline.factory import build_definitions

    project = planner.project
    definitions = build_definitions(project)
    jobs = {name: definitions.resolve_job_def(name) for name in ("bootstrap", "daily_update")}
    day_seconds: list[float] = []
    with dg.DagsterInstance.from_config(str(dagster_home(project))) as instance:
        for place, chunk in enumerate(chunks, start=1):
            started = time.monotonic()
            day = None if chunk.name == ARCHIVE else chunk.name
            tags = {MORE_TO_COME: "true"} if place < len(chunks) else {}
            try:
                jobs["daily_update" if day else "bootstrap"].execute_in_process(
                    _QUIET, instance, day, tags=tags
                )
            except dg.Failure as failure:
                # The days before are published, and the page of checks is wanted now more than ever.
                if project.warehouse.head().chunks:
                    write_report(project, project.report_file)
                raise UserError(failure.description) from None
            seconds = time.monotonic() - started
            line = f"{chunk.name}: built in {duration(seconds)}"
            if day and place < len(chunks):
                day_seconds.append(seconds)
                left = len(chunks) - place
                line += f"; {left} more to go, {duration(left * sum(day_seconds) / len(day_seconds))} left"
            LOG.info(line)
