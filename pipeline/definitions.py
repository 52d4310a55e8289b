"""What Dagster loads: the project named by HEER_PROJECT, or else the one in the working directory."""

import dagster as dg

from pipeline.factory import build_definitions
from pipeline.projects import open_project


@dg.definitions
def defs() -> dg.Definitions:
    return build_definitions(open_project())
