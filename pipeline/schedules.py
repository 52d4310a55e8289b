"""The daily schedule."""

from datetime import timedelta

import dagster as dg

from assets.planning import Planner
from assets.project import Project
from heer_ops.storage.chunks import start_of
from pipeline.jobs import daily_update

# A project of old news is no live feed, and must not be filled with years of empty days.
_MAX_DAYS_TO_CATCH_UP = 60


def daily_schedule(project: Project) -> dg.ScheduleDefinition:
    hour, minute = project.settings.daily_at.hour, project.settings.daily_at.minute

    @dg.schedule(
        job=daily_update,
        cron_schedule=f"{minute} {hour} * * *",
        execution_timezone=project.settings.news.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
        description="Builds yesterday, and with it any earlier day that is missing or stale.",
    )
    def every_day(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        planner = Planner(project)
        yesterday = context.scheduled_execution_time.date() - timedelta(1)
        if yesterday < planner.first_day:
            return dg.SkipReason(f"The first day, {planner.first_day}, has not ended.")
        if not planner.published():
            return dg.SkipReason("The archive is not built; launch `bootstrap`, or use `heer run`.")
        newest = max(start_of(planner.published()[-1].name), planner.first_day)
        if (yesterday - newest).days > _MAX_DAYS_TO_CATCH_UP:
            return dg.SkipReason(
                f"The project ends on {newest}, long ago; bring it up to date with `heer run`."
            )
        # A replay is published only at its end, so it has to take in today if that is published.
        last = max(yesterday, start_of(planner.published()[-1].name))
        first = planner.first_day_due(yesterday)
        return dg.RunRequest(
            tags={
                "dagster/asset_partition_range_start": str(first),
                "dagster/asset_partition_range_end": str(last),
            }
        )

    return every_day
