"""Builds the Dagster definitions of one project."""

import warnings

import dagster as dg

from assets.outputs import output_assets
from assets.project import Project
from assets.resources import project_resource
from assets.tables import table_assets
from pipeline.jobs import bootstrap, daily_update, evaluation, export
from pipeline.schedules import daily_schedule
from pipeline.sensors import late_file_sensor, replay


def build_definitions(project: Project) -> dg.Definitions:
    # Dagster warns of beta parameters that its own decorators pass on.
    warnings.filterwarnings("ignore", category=dg.BetaWarning)
    settings = project.settings
    # The offset makes today a partition before it has ended.
    days = dg.DailyPartitionsDefinition(
        str(settings.first_day), timezone=settings.news.timezone, end_offset=1
    )
    return dg.Definitions(
        assets=[*table_assets(days), *output_assets(days)],
        jobs=[bootstrap, daily_update, export, evaluation, replay],
        schedules=[daily_schedule(project)],
        sensors=[late_file_sensor(project)],
        resources={"project": project_resource(project)},
        # One process, so that the steps share a Spark session and its loaded models.
        executor=dg.in_process_executor,
    )
