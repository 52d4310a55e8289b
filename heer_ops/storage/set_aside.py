"""Keeps the rows that a reader could not use, each with its file, line and reason."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

from heer_ops.errors import UserError

if TYPE_CHECKING:
    import pyarrow as pa

    from heer_ops.readers.batch import Batch

SET_ASIDE_FILE = "set_aside.jsonl"


def display_name(path: Path, base: Path) -> str:
    """Files within the project keep their names when it is moved."""
    return str(path.relative_to(base) if path.is_relative_to(base) else path)


class SetAsideWriter:
    def __init__(self, folder: Path) -> None:
        self.counts: Counter[str] = Counter()
        self._path = folder / SET_ASIDE_FILE

    def __enter__(self) -> Self:
        self._file = self._path.open("w", encoding="utf-8")
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
        if not self.counts.total():
            self._path.unlink()

    def sift(self, name: str, batches: Iterable[Batch]) -> Iterator[pa.Table]:
        """Yield the good rows of one file. A file with none but bad rows is refused."""
        first_bad, has_good = None, False
        for batch in batches:
            for row in batch.set_aside.to_pylist():
                first_bad = first_bad or row
                self._file.write(json.dumps(row, ensure_ascii=False) + "\n")
            self.counts[name] += len(batch.set_aside)
            if len(batch.rows):
                has_good = True
                yield batch.rows
        if first_bad and not has_good:
            raise UserError(
                f"{name}: no row could be read (line {first_bad['line']}: {first_bad['reason']});"
                " mend the file or move it away."
            )
