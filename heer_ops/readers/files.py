"""Finds the files that a path, a folder or a glob names."""

import glob
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Literal

from heer_ops.errors import UserError

Kind = Literal["news", "kg"]

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
PARQUET = {".parquet", ".pq"}
DELIMITED = {".csv", ".tsv", ".tab", ".psv"}
JSON_LINES = {".jsonl", ".ndjson"}
JSON = {".json", *JSON_LINES}
XML = {".xml", ".rss", ".atom"}
N_TRIPLES = {".nt", ".nq", ".ntriples", ".nquads"}
TURTLE = {".ttl", ".trig", ".n3"}
_EITHER_KIND = {".txt", ".zip", *SPREADSHEETS, *PARQUET, *DELIMITED}
SUFFIXES = {"news": {*_EITHER_KIND, *JSON, *XML}, "kg": {*_EITHER_KIND, *N_TRIPLES, *TURTLE}}

_COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
# "~$" starts the lock file of an open workbook, and "_temporary" holds a Spark job's unfinished parts.
_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|_temporary$")
_ABOUT_THE_DATA = re.compile(r"(?:readme|licen[cs]e|copying)(?:\.|$)", re.I)


def find_files(patterns: Sequence[str], base: Path, kind: Kind) -> list[Path]:
    """Each file once, in order of pattern and then of name. A file named in full may have any ending."""
    paths = dict.fromkeys(path for pattern in patterns for path in _expand(pattern, base, kind))
    own = {folder for folder in {path.parent for path in paths} if _is_project_storage(folder)}
    return [path for path in paths if path.parent not in own]


def _is_project_storage(folder: Path) -> bool:
    """A news folder may hold a project, whose record and warehouse are no input."""
    stores = (store for store in (folder, *folder.parents) if store.name in ("record", "warehouse"))
    return any(store.with_name("heer.toml").exists() for store in stores)


def format_suffix(path: PurePath) -> str:
    """`.csv` for `News.CSV.gz`."""
    return (PurePath(path.stem) if path.suffix.lower() in _COMPRESSED else path).suffix.lower()


def holds_data(within_folder: PurePath, kind: Kind) -> bool:
    return format_suffix(within_folder) in SUFFIXES[kind] and not _is_clutter(within_folder)


def _is_clutter(path: PurePath) -> bool:
    return any(map(_HIDDEN.match, path.parts)) or bool(_ABOUT_THE_DATA.match(path.name))


def _expand(pattern: str, base: Path, kind: Kind) -> Iterator[Path]:
    written = Path(pattern).expanduser()
    path = base / written
    if path.is_dir():
        yield from _in_folder(path, kind)
        return
    if path.exists():
        yield path
        return
    folder = base.joinpath(*itertools.takewhile(lambda part: not glob.has_magic(part), written.parts))
    if not folder.is_dir():
        raise UserError(f"{folder}: no such file or folder; check the {kind} path.")
    # Only a glob that spells out an ending, like *.dat, brings in files of unknown kinds.
    names_ending = written.suffix and not glob.has_magic(written.suffix)
    matches = glob.glob(str(path.relative_to(folder)), root_dir=folder, recursive=True)  # noqa: PTH207
    for match in sorted(map(Path, matches)):
        if _is_clutter(match):
            continue
        if (folder / match).is_dir():
            yield from _in_folder(folder / match, kind)
        elif names_ending or holds_data(match, kind):
            yield folder / match


def _in_folder(folder: Path, kind: Kind) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if holds_data(p.relative_to(folder), kind) and p.is_file())
