"""The one resource that assets need: the project, held for writing while the run lasts."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from assets.project import Project
from assets.writing import sole_writer


def project_resource(project: Project) -> dg.ResourceDefinition:
    @dg.resource(description=f"The project in {project.root}, under its writer's lock.")
    @contextmanager
    def locked_project() -> Iterator[Project]:
        with sole_writer(project):
            yield project

    return locked_project
