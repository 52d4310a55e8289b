"""Fingerprints, and writes that are seen whole or not at all."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def file_stamp(path: Path) -> str:
    """Changes when the file does, and costs no read."""
    status = path.stat()
    return f"{status.st_size}:{status.st_mtime_ns}"


def end_hash(path: Path, n_bytes: int) -> str:
    """Of the last few of the file's first `n_bytes`."""
    with path.open("rb") as file:
        start = file.seek(max(n_bytes - 1024, 0))
        return fingerprint(file.read(n_bytes - start).hex())


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a hidden name to write to; one rename then puts the file in place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        flush_to_disk(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8")
