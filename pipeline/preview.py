"""What `heer init` shows of the files that it found, so that a misreading is seen before a long run."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from assets.project import Project
from heer_ops.errors import UserError
from heer_ops.readers.files import find_files
from heer_ops.readers.kg import read_kg
from heer_ops.readers.kg_names import with_names
from heer_ops.readers.news import read_news

_FILES_SHOWN = 3
_ROWS_SHOWN = 2


def preview_lines(project: Project) -> Iterator[str]:
    news, kg = project.settings.news, project.settings.kg

    def articles(path: Path) -> Iterator[str]:
        for batch in read_news(path, news):
            for row in batch.rows.slice(0, _ROWS_SHOWN).to_pylist():
                yield f"{row['day'] or 'undated'}  {row['title'] or row['text']}"

    def statements(path: Path) -> Iterator[str]:
        for batch in read_kg(path):
            for row in with_names(batch.rows.slice(0, _ROWS_SHOWN)).to_pylist():
                yield f"{row['head_name']} | {row['relation']} | {row['tail_name']}"

    yield from _describe("News", find_files(news.paths, project.root, "news"), articles)
    yield from _describe("KG", find_files(kg.paths, project.root, "kg"), statements)
    yield f"News dated before {project.settings.first_day} is the archive; each later day is a partition."


def _describe(title: str, paths: Sequence[Path], read: Callable[[Path], Iterator[str]]) -> Iterator[str]:
    megabytes = sum(path.stat().st_size for path in paths) / 1e6
    yield f"{title}: {len(paths):,} file{'' if len(paths) == 1 else 's'}, {megabytes:,.1f} MB"
    for path in paths[:_FILES_SHOWN]:
        yield f"  {path.name}"
        try:
            lines = list(islice(read(path), _ROWS_SHOWN))
            yield from (f"    {textwrap.shorten(line, 110)}" for line in lines or ["no row could be read"])
        except UserError as error:
            # The remedy is often a setting in the file that init has just written.
            yield f"    cannot be read yet: {error}"
