"""Immutable Parquet tables, and the `HEAD` manifest that names the ones readers see."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from heer_ops.storage.chunks import Chunk
from heer_ops.storage.files import flush_to_disk, write_text

FORMAT_VERSION = 1
# Spark and pyarrow pass over files that start with an underscore.
_AUDIT_FILE = "_audit.json"


class CheckResult(BaseModel):
    name: str
    is_blocking: bool
    problems: list[str]


class Audit(BaseModel):
    """What was measured and checked on a table before it was kept."""

    measures: dict[str, float | None]
    checks: list[CheckResult]

    @property
    def n_rows(self) -> int:
        return int(self.measures["rows"] or 0)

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
        """A folder, not yet made, that is thrown away unless `keep` is called."""
        drafts = self.root / "drafts"
        drafts.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=drafts) as folder:
            yield Path(folder) / "table"

    def keep(self, draft: Path, chunk: Chunk, table: str, audit: Audit) -> None:
        (draft / _AUDIT_FILE).write_text(audit.model_dump_json(), "utf-8")
        for file in draft.iterdir():
            flush_to_disk(file)
        self.path(chunk, table).parent.mkdir(parents=True, exist_ok=True)
        draft.rename(self.path(chunk, table))

    def clear_drafts(self) -> None:
        """Remove what a killed run left. Only the holder of the writer's lock may call this."""
        shutil.rmtree(self.root / "drafts", ignore_errors=True)

    def head(self) -> Head:
        path = self.root / "HEAD"
        return Head.model_validate_json(path.read_bytes()) if path.exists() else Head()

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
