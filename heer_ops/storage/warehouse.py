"""Immutable Parquet tables, and the `HEAD` manifest that names the ones readers see."""

import json
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel

from heer_ops.errors import UserError
from heer_ops.storage.chunks import Chunk
from heer_ops.storage.files import flush_to_disk, write_text

FORMAT_VERSION = 1
# Spark and pyarrow pass over files that start with an underscore.
_AUDIT_FILE = "_audit.json"
# Readers take no lock, so one that opened the `HEAD` before this one may still be at work for a while.
READERS_GRACE_SECONDS = 600


class CheckResult(BaseModel):
    name: str
    is_blocking: bool
    problems: list[str]


class Audit(BaseModel):
    """What was measured and checked on a table before it was kept."""

    measures: dict[str, float | None]
    checks: list[CheckResult]
    # The page of a table that failed, which is never kept.
    data_docs: Path | None = None

    @property
    def n_rows(self) -> int:
        return int(self.measures["rows"] or 0)

    def failure(self, chunk_name: str, table: str) -> str | None:
        if not (problems := self.problems(blocking=True)):
            return None
        return f"{chunk_name}: {table} failed its checks: {'; '.join(problems)}. See {self.data_docs}"

    def problems(self, *, blocking: bool) -> list[str]:
        return [
            problem for check in self.checks if check.is_blocking == blocking for problem in check.problems
        ]


class Head(BaseModel):
    format_version: int = FORMAT_VERSION
    first_day: date | None = None
    # The archive, then each day in order.
    chunks: list[Chunk] = []


@dataclass(frozen=True)
class Warehouse:
    root: Path

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    def path(self, chunk: Chunk, table: str) -> Path:
        return self.root / chunk.tables[table]

    def has(self, chunk: Chunk, table: str) -> bool:
        return self.path(chunk, table).exists()

    def audit(self, chunk: Chunk, table: str) -> Audit:
        return Audit.model_validate_json((self.path(chunk, table) / _AUDIT_FILE).read_bytes())

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A folder, not yet made, that is thrown away unless `keep` is called. Only a writer may have one."""
        # Not a temporary directory, whose mode would shut out executors that run as another user.
        folder = self.root / "drafts" / uuid4().hex
        folder.mkdir(parents=True)
        try:
            yield folder / "table"
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def keep(self, draft: Path, chunk: Chunk, table: str, audit: Audit) -> None:
        (draft / _AUDIT_FILE).write_text(audit.model_dump_json(), "utf-8")
        for file in draft.iterdir():
            flush_to_disk(file)
        self.path(chunk, table).parent.mkdir(parents=True, exist_ok=True)
        draft.rename(self.path(chunk, table))

    def clear_drafts(self) -> None:
        """Remove what a killed run left. Only the holder of the writer's lock may call this."""
        shutil.rmtree(self.root / "drafts", ignore_errors=True)

    def clear_unused(self, planned: Iterable[Chunk]) -> None:
        """Remove the tables and failures of chunks neither published nor planned. Hold the writer's lock."""
        head = self.root / "HEAD"
        if not head.exists() or time.time() - head.stat().st_mtime < READERS_GRACE_SECONDS:
            return
        chunks = [*self.head().chunks, *planned]
        used = {self.path(chunk, table) for chunk in chunks for table in chunk.tables}
        with self.draft() as bin_:
            bin_.mkdir()
            # A folder that is half deleted would pass for a table.
            for number, folder in enumerate(set(self.root.glob("tables/*/*")) - used):
                folder.rename(bin_ / str(number))
        for note in set(self.root.glob("failures/*")) - set(map(self._failure_path, chunks)):
            note.unlink()

    def head(self) -> Head:
        path = self.root / "HEAD"
        if not path.exists():
            return Head()
        manifest = json.loads(path.read_bytes())
        # First, since a later format may not even have today's fields.
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise UserError(
                f"{self.root} has format {version}, and this heer reads up to {FORMAT_VERSION}; upgrade heer."
            )
        return Head.model_validate(manifest)

    def move_head(self, head: Head) -> None:
        write_text(self.root / "HEAD", head.model_dump_json(indent=1))

    def failure(self, chunk: Chunk) -> str | None:
        """Why the last attempt to build the chunk from these same inputs failed."""
        path = self._failure_path(chunk)
        return path.read_text("utf-8") if path.exists() else None

    def note_failure(self, chunk: Chunk, message: str) -> None:
        write_text(self._failure_path(chunk), message)

    def forget_failure(self, chunk: Chunk) -> None:
        self._failure_path(chunk).unlink(missing_ok=True)

    def _failure_path(self, chunk: Chunk) -> Path:
        return self.root / "failures" / f"{chunk.name}-{chunk.fingerprints['graph']}.txt"
