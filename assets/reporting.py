"""Gathers what the report shows, and writes it."""

from datetime import UTC, datetime
from pathlib import Path

from assets.chunk_states import chunk_rows
from assets.planning import Planner
from assets.project import Project
from heer_ops.report.contents import gather_relations
from heer_ops.report.page import render_page
from heer_ops.storage.files import fingerprint, write_text


def write_report(project: Project, path: Path) -> None:
    with project.published() as published:
        contents = gather_relations(published, project.settings.report.watch)
    newest = published.chunks[-1]
    checks = [
        {"table": table, **check.model_dump()}
        for table in newest.tables
        for check in project.warehouse.audit(newest, table).checks
    ]
    about = {
        "project": project.root.name,
        # Keeps apart the decisions that a browser holds for several projects.
        "project_key": fingerprint(project.root),
        "written": datetime.now(UTC),
        "newest_chunk": newest.name,
    }
    write_text(
        path, render_page(contents | about | {"chunks": list(chunk_rows(Planner(project))), "checks": checks})
    )
