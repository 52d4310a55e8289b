"""The sensor that notices late files, and the job that it launches."""

import time
from pathlib import Path

import dagster as dg

from assets.failures import as_dagster_failure
from assets.planning import Planner
from assets.project import Project
from heer_ops.storage.chunks import start_of
from heer_ops.storage.files import file_stamp, fingerprint
from heer_ops.storage.kg_record import find_kg
from heer_ops.storage.news_record import find_news
from heer_ops.storage.set_aside import display_name
from pipeline.running import run_project

_SECONDS_BETWEEN_LOOKS = 300
# A file younger than this may still be being written.
SETTLING_SECONDS = 60
_WAITED = "waited"


@dg.op(required_resource_keys={"project"})
def rebuild_stale_chunks(context: dg.OpExecutionContext) -> None:
    """Reads new files, and runs `bootstrap` or `daily_update` for each published chunk they change."""
    project: Project = context.resources.project
    with as_dagster_failure():
        if published := Planner(project).published():
            run_project(project, through=start_of(published[-1].name))


@dg.job(description="Rebuilds the published chunks that are stale. Later days are left to the schedule.")
def replay() -> None:
    rebuild_stale_chunks()


def late_file_sensor(project: Project) -> dg.SensorDefinition:
    @dg.sensor(
        job=replay,
        minimum_interval_seconds=_SECONDS_BETWEEN_LOOKS,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Launches `replay` when a news or KG file has changed, or a published chunk is stale.",
    )
    def late_files(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        planner = Planner(project)
        if not planner.published():
            return dg.SkipReason("Nothing is published yet.")
        changed = _changed_files(planner)
        is_fresh = any(0 <= time.time() - path.stat().st_mtime < SETTLING_SECONDS for path in changed)
        # Only once in a row, since a feed may be written to all the time.
        must_wait = is_fresh and context.cursor != _WAITED
        context.update_cursor(_WAITED if must_wait else "looked")
        if must_wait:
            return dg.SkipReason("A file has only just changed.")
        *_, last = planner.expected(start_of(planner.published()[-1].name))
        if not changed and planner.is_published(last):
            return dg.SkipReason("No file has changed.")
        # A run that failed is not launched again until something else changes.
        stamps = [(path, file_stamp(path)) for path in (*changed, project.warehouse.root / "HEAD")]
        return dg.RunRequest(fingerprint(last.fingerprint, stamps))

    return late_files


def _changed_files(planner: Planner) -> list[Path]:
    root, settings = planner.project.root, planner.project.settings
    read = {name: reading.stamp for name, reading in planner.news.files.items()} | planner.kg.stamps
    paths = [
        *find_news(settings.news.paths, root, planner.news.patterns),
        *find_kg(settings.kg.paths, root, planner.kg),
    ]
    return [path for path in paths if read.get(display_name(path, root)) != file_stamp(path)]
