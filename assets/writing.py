"""The steps that change what a project shows: taking the lock, landing files, and publishing."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import psutil
from filelock import FileLock, Timeout

from assets.planning import Planner
from assets.progress import LOG
from assets.project import Project
from assets.publishing import log_changes
from heer_ops.storage.chunks import Chunk, start_of
from heer_ops.storage.kg_record import KgRecord
from heer_ops.storage.news_record import NewsRecord
from heer_ops.storage.warehouse import Head


@contextmanager
def sole_writer(project: Project) -> Iterator[None]:
    """Writers take turns. The system frees the lock when its holder dies, and a holder may take it again."""
    lock = FileLock(project.root / ".lock", is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        LOG.info("Another run is writing to this project; waiting for it to end.")
        lock.acquire()
    try:
        if lock.lock_counter == 1:
            _clear_leftovers(project)
        yield
    finally:
        lock.release()


def _clear_leftovers(project: Project) -> None:
    planner = Planner(project)
    project.warehouse.clear_drafts()
    project.warehouse.clear_unused(planner.expected())
    for scratch in project.spark_folder.glob("local-*"):
        if not psutil.pid_exists(int(scratch.name.removeprefix("local-"))):
            shutil.rmtree(scratch, ignore_errors=True)


def land_news(project: Project) -> None:
    news = project.settings.news
    NewsRecord(project.news_folder).land(news.paths, project.root, news, project.today())


def land_kg(project: Project) -> None:
    record = KgRecord(project.kg_folder)
    # A run may have been killed between moving `HEAD` and noting that.
    for chunk in project.warehouse.head().chunks[-1:]:
        record.note_published(chunk.name)
    record.land(project.settings.kg.paths, project.root)


def publish(project: Project, chunks: Sequence[Chunk]) -> None:
    """Show these chunks to readers, unless that would hide later days: a replay is published at its end."""
    first_day = project.settings.first_day
    published = project.warehouse.head()
    if list(chunks) == published.chunks[: len(chunks)] and first_day == published.first_day:
        return
    starts = (start_of(chunk.name) for chunk in published.chunks)
    later = [day for day in starts if day >= first_day and day > start_of(chunks[-1].name)]
    if later:
        LOG.info(
            f"{chunks[-1].name}: built; it is published once the days up to {later[-1]} are rebuilt on it."
        )
        return
    project.warehouse.move_head(Head(first_day=first_day, chunks=list(chunks)))
    KgRecord(project.kg_folder).note_published(chunks[-1].name)
    log_changes(project)
