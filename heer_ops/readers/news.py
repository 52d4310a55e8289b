"""Reads one news file."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa

from heer_ops.errors import EmptyFileError
from heer_ops.readers.batch import SET_ASIDE, Batch
from heer_ops.readers.options import NewsOptions

_NAMES = {
    "id": ["id"],
    "published": ["published", "date", "publish_date"],
    "title": ["title", "headline", "headline_text"],
    "text": ["text", "body", "content"],
    "source": ["source", "url"],
}


def read_news(path: Path, options: NewsOptions, name: str | None = None) -> Iterator[Batch]:
    frame = _load(path)
    if frame.empty:
        raise EmptyFileError(f"{name or path}: the file has no rows.")
    found = {
        role: next((frame[c].astype("string") for c in names if c in frame), pd.Series(None, frame.index, "string"))
        for role, names in _NAMES.items()
    }
    published = pd.to_datetime(found["published"], utc=True, format="ISO8601")
    rows = {
        "id": pa.array(found["id"], pa.string()),
        "published": pa.array(published).cast(pa.timestamp("us", "UTC")),
        "day": pa.array(published.dt.tz_convert(options.timezone)).cast(pa.date32()),
        "title": pa.array(found["title"].fillna(""), pa.string()),
        "text": pa.array(found["text"].fillna(""), pa.string()),
        "source": pa.array(found["source"], pa.string()),
        "line": pa.array(range(1, len(frame) + 1), pa.int64()),
    }
    yield Batch(pa.table(rows), SET_ASIDE.empty_table())


def _load(path: Path) -> pd.DataFrame:
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    if ".csv" in path.suffixes:
        return pd.read_csv(path, dtype="string")
    if path.suffix == ".jsonl":
        return pd.DataFrame(map(json.loads, path.read_bytes().splitlines()))
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            texts = [archive.read(member) for member in archive.namelist() if member.endswith(".txt")]
    else:
        texts = [path.read_bytes()]
    return pd.DataFrame([t.decode(errors="replace").partition("\n")[::2] for t in texts], columns=["title", "text"])
