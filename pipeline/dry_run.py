"""`heer run --dry-run`: what would be built, and why."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import groupby
from pathlib import Path

from assets.planning import Planner
from assets.project import Project
from heer_ops.storage.chunks import Chunk
from pipeline.running import land_and_plan

_WORK = {"news": "read", "tags": "tag", "kg": "load the KG", "graph": "link and count", "learning": "learn"}
_FILE_SETTINGS = {"user_names": "the aliases or block list", "schema": "the relation schema"}


def plan_lines(project: Project, through: date | None) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="heer-") as folder:
        copy = replace(project, other_record=Path(folder) / "record")
        if project.record.exists():
            # Links will do: the record's files are replaced or added to, and never written in place.
            drafts = shutil.ignore_patterns(".*")
            shutil.copytree(project.record, copy.record, ignore=drafts, copy_function=os.symlink)
        planner, due = land_and_plan(copy, through)
    lines = []
    for plan, group in groupby(due, lambda chunk: _plan(planner, chunk)):
        first, *others = (chunk.name for chunk in group)
        lines.append(f"{first}{f' to {others[-1]}' if others else ''}: {plan}")
    return lines or ["Everything is up to date."]


def _plan(planner: Planner, chunk: Chunk) -> str:
    published = next((other for other in planner.published() if other.name == chunk.name), None)
    if published is None:
        return "build, as it is missing"
    work = [
        verb for stage, verb in _WORK.items() if chunk.fingerprints[stage] != published.fingerprints[stage]
    ]
    reasons = list(_reasons(planner, chunk, published)) or ["the chunk before it changes"]
    return f"{', '.join(work)} again, as {' and '.join(reasons)}"


def _reasons(planner: Planner, chunk: Chunk, published: Chunk) -> Iterator[str]:
    if chunk.fingerprints["news"] != published.fingerprints["news"]:
        before = planner.project.warehouse.audit(published, "articles").n_rows
        now = planner.news.count(chunk.name, planner.first_day)
        yield f"its articles changed ({before:,} before, {now:,} now)"
    if chunk.kg_version != published.kg_version:
        yield "the KG has a new version"
    if chunk.decisions != published.decisions:
        yield "there are new decisions"
    for table, value in chunk.settings.items():
        old = published.settings.get(table)
        if isinstance(value, dict):
            yield from (f"{table}.{key} changed" for key in value if value[key] != (old or {}).get(key))
        elif value != old:
            yield f"{_FILE_SETTINGS.get(table, table)} changed"
