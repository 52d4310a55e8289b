"""The record's log of the facts that each publication added, changed and removed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from heer_ops.storage.files import fingerprint, replacing
from heer_ops.storage.statements import Row

FACT_FIELDS = ("head_id", "relation", "tail_id", "head", "tail")
_ENTRY = pa.schema(
    dict.fromkeys(("change", *FACT_FIELDS, "digest"), pa.string())
    | {"published_at": pa.timestamp("us", "UTC")}
)


def fact_key(fact: Row) -> tuple[str, str | None, str]:
    return fact["head_id"], fact["relation"], fact["tail_id"]


def read_log(folder: Path, where: pc.Expression | None = None) -> list[Row]:
    """The oldest entry first."""
    log = pa.concat_tables([_ENTRY.empty_table(), *(pq.ParquetFile(file).read() for file in _files(folder))])
    return (log if where is None else log.filter(where)).to_pylist()


def unlogged(facts: Sequence[Row], log: Sequence[Row]) -> list[Row]:
    """How the facts differ from the log's sum, so that an entry lost to a crash is made up for."""
    newest = {fact_key(entry): entry for entry in log}
    told = {key: entry for key, entry in newest.items() if entry["change"] != "removed"}
    entries = []
    for fact in facts:
        before, digest = told.pop(fact_key(fact), None), fingerprint(fact)
        if not before or before["digest"] != digest:
            change = "changed" if before else "added"
            entries.append(
                {field: fact[field] for field in FACT_FIELDS} | {"change": change, "digest": digest}
            )
    entries += [entry | {"change": "removed"} for entry in told.values()]
    now = datetime.now(UTC)
    return [entry | {"published_at": now} for entry in entries]


def log_publication(facts: Sequence[Row], folder: Path) -> None:
    if entries := unlogged(facts, read_log(folder)):
        with replacing(folder / f"{len(_files(folder)) + 1:06}.parquet") as draft:
            pq.write_table(pa.Table.from_pylist(entries, _ENTRY), draft)


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.parquet"))
