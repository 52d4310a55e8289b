"""What Dagster loads: the project named by HEER_PROJECT, or else the one in the working directory."""

from pipeline.factory import build_definitions
from pipeline.projects import open_project

defs = build_definitions(open_project())
