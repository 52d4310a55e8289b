"""Articles land in the record once, so a feed file may be overwritten, grow or be deleted.

Each landing is a numbered folder. It counts only once the log, which is written last, names it.
"""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

import duckdb
import pyarrow as pa

from heer_ops.errors import EmptyFileError, UserError
from heer_ops.readers.files import find_files
from heer_ops.readers.news import read_news
from heer_ops.readers.options import NewsOptions
from heer_ops.storage import duck
from heer_ops.storage.chunks import ARCHIVE
from heer_ops.storage.files import end_hash, file_stamp, fingerprint, flush_to_disk
from heer_ops.storage.news_log import DayTotal, FileReading, NewsLog
from heer_ops.storage.row_groups import write_batches
from heer_ops.storage.set_aside import SetAsideWriter, display_name
from heer_ops.storage.statements import Statements

_GROWN = pa.schema({"file": pa.string(), "file_stamp": pa.string()})
Correction = Literal["withdraw article", "restore article", "withdraw file", "restore file"]
_NOT_FOUND = {
    "withdraw article": "No article has the id {}; `heer relations --format jsonl` shows the ids.",
    "restore article": "No withdrawn article has the id {}.",
    "withdraw file": "The record has no article from {}; give the path under which the file was read.",
    "restore file": "No withdrawn article is from {}; give the path that was withdrawn.",
}


@dataclass(frozen=True)
class NewsRecord:
    root: Path

    def land(self, patterns: Sequence[str], base: Path, options: NewsOptions, today: date) -> None:
        """Add the articles of new and changed files. After an error the record is as it was."""
        before = NewsLog.load(self.root)
        log = before.model_copy(deep=True)
        paths = {display_name(path, base): path for path in find_news(patterns, base, log.patterns)}
        log.patterns = list(patterns)
        log.reader_settings = fingerprint(options.timezone, options.date_order, options.columns)
        is_rereading = log.n_landings > 0 and log.reader_settings != before.reader_settings
        for name, reading in log.files.items():
            reading.is_present = name in paths
        changed = {
            name: path
            for name, path in paths.items()
            if name not in log.files
            or log.files[name].stamp != file_stamp(path)
            or (is_rereading and not log.files[name].is_withdrawn)
        }
        if changed:
            with self._next_landing(log) as folder:
                self._add_landing(folder, log, changed, options, today if log.days else None, is_rereading)
        if not log.days:
            raise UserError(f"No article was found in {', '.join(patterns)}; check news.paths in heer.toml.")
        if log != before:
            log.save(self.root)

    def correct(self, action: Correction, names: Sequence[str]) -> dict[str, int]:
        """Withdraw or restore the articles with these ids, or of these files. Return the change by day."""
        log = NewsLog.load(self.root).model_copy(deep=True)
        with self._next_landing(log) as folder, duck.connect() as connection:
            self._add_record_view(connection, log.n_landings)
            Statements(connection).run(
                "correction", action=action, names=list(names), landing=log.n_landings + 1
            )
            if unknown := connection.execute("from unmatched").fetchone():
                raise UserError(_NOT_FOUND[action].format(repr(unknown[0])))
            if shared := connection.execute("from ambiguous").fetchone():
                name, n_days, day = shared
                raise UserError(
                    f"Articles of {n_days} days have the id {name!r}; add the day, as in {name}@{day}."
                )
            _save_landing(connection, folder, ("articles", "withdrawn", "barred"))
            changes = _update_days(connection, log)
        if action == "withdraw file":
            # An article that other files repeated was kept for this one alone.
            for name, reading in log.files.items():
                if reading.n_duplicates and name not in names:
                    reading.stamp = ""
            for name in names:
                log.files[name] = FileReading(
                    stamp=log.files[name].stamp, landing=log.n_landings, is_withdrawn=True
                )
        elif action == "restore file":
            for name in names:
                log.files[name].stamp = ""
        log.save(self.root)
        return changes

    def write_articles(self, chunk_name: str, first_day: date, columns: Iterable[str], target: Path) -> None:
        first, last = (date.min, first_day - date.resolution) if chunk_name == ARCHIVE else (chunk_name,) * 2
        with duck.connect() as connection:
            self._add_record_view(connection, NewsLog.load(self.root).n_landings)
            connection.execute(
                f"copy (select {', '.join(columns)} from record"
                " where day between $first::date and $last::date or ($undated and day is null))"
                " to $target (format parquet, compression zstd, row_group_size 50_000)",
                {"first": first, "last": last, "undated": chunk_name == ARCHIVE, "target": str(target)},
            )

    def _landing(self, number: int) -> Path:
        return self.root / f"{number:06}"

    @contextmanager
    def _next_landing(self, log: NewsLog) -> Iterator[Path]:
        """An empty folder, which `log` counts unless the block fails."""
        folder = self._landing(log.n_landings + 1)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            yield folder
        except BaseException:
            shutil.rmtree(folder)
            raise
        log.n_landings += 1

    def _add_record_view(self, connection: duckdb.DuckDBPyConnection, n_landings: int) -> None:
        landings = [self._landing(number) for number in range(1, n_landings + 1)]
        for table in ("articles", "withdrawn", "barred"):
            files = [file for folder in landings if (file := folder / f"{table}.parquet").exists()]
            if files:
                duck.add_view(connection, f"landed_{table}", files)
        Statements(connection).run("record")

    def _add_landing(
        self,
        folder: Path,
        log: NewsLog,
        changed: dict[str, Path],
        options: NewsOptions,
        arrival_day: date | None,
        is_rereading: bool,
    ) -> None:
        number = log.n_landings + 1
        grown = [name for name, path in changed.items() if _has_only_grown(path, log.files.get(name))]
        old_stamps = [log.files[name].stamp for name in grown]
        for name, path in changed.items():
            size = path.stat().st_size
            log.files[name] = FileReading(
                stamp=file_stamp(path), landing=number, n_bytes=size, end_hash=end_hash(path, size)
            )
        arrived = folder / "arrived.parquet"
        with SetAsideWriter(folder) as set_aside:
            write_batches(arrived, _read_files(changed, options, log, set_aside))
        if arrived.exists():
            with duck.connect() as connection:
                self._add_record_view(connection, log.n_landings)
                duck.add_view(connection, "arrived", [arrived])
                connection.register("grown", pa.table([grown, old_stamps], schema=_GROWN))
                Statements(connection).run(
                    "landing", landing=number, arrival_day=arrival_day, is_rereading=is_rereading
                )
                _save_landing(connection, folder, ("articles", "withdrawn"))
                _update_days(connection, log)
                _update_files(connection, log)
            arrived.unlink()


def _has_only_grown(path: Path, last: FileReading | None) -> bool:
    if last is None or path.stat().st_size <= last.n_bytes:
        return False
    return end_hash(path, last.n_bytes) == last.end_hash


def find_news(patterns: Sequence[str], base: Path, read_before: Sequence[str]) -> Iterator[Path]:
    for pattern in patterns:
        try:
            yield from find_files([pattern], base, "news")
        except UserError:
            # A file that was read and then deleted is no mistake: its articles are in the record.
            if pattern not in read_before:
                raise


def _read_files(
    paths: dict[str, Path], options: NewsOptions, log: NewsLog, set_aside: SetAsideWriter
) -> Iterator[pa.Table]:
    for name, path in paths.items():
        reading = log.files[name]
        try:
            for rows in set_aside.sift(name, read_news(path, options, name)):
                rows = rows.append_column("file", pa.repeat(name, len(rows)))
                yield rows.append_column("file_stamp", pa.repeat(reading.stamp, len(rows)))
        except EmptyFileError:
            # A day with no news, unless there is no other news at all.
            if len(paths) == 1 and not log.days:
                raise
        reading.n_set_aside = set_aside.counts[name]


def _save_landing(connection: duckdb.DuckDBPyConnection, folder: Path, tables: Sequence[str]) -> None:
    for table in tables:
        if connection.execute(f"from new_{table} limit 1").fetchone():
            file = folder / f"{table}.parquet"
            # In order of day, so that a day's query skips the other row groups.
            connection.execute(
                f"copy (from new_{table} order by day, article_key) to ? (format parquet, compression zstd)",
                [str(file)],
            )
            flush_to_disk(file)


def _update_days(connection: duckdb.DuckDBPyConnection, log: NewsLog) -> dict[str, int]:
    changes = Statements(connection).run("day_changes").fetchall()
    for day, n_articles, checksum in changes:
        total = log.days.setdefault(day, DayTotal())
        total.n_articles += n_articles
        total.checksum ^= checksum
    return {day: n_articles for day, n_articles, _ in changes}


def _update_files(connection: duckdb.DuckDBPyConnection, log: NewsLog) -> None:
    for name, day, n_rows, n_duplicates in connection.execute("from file_counts").fetchall():
        reading = log.files[name]
        reading.n_read += n_rows - n_duplicates
        reading.n_duplicates += n_duplicates
        if reading.n_set_aside:
            reading.rows_by_day[day] = n_rows
