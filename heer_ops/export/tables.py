"""Facts as CSV and Parquet. An export of changes starts with the column `change`."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from heer_ops.export import text
from heer_ops.export.facts import DETAILS, Export
from heer_ops.storage.statements import Row
from heer_ops.storage.views import RELATION_FIELDS

_TIME = pa.timestamp("us", "UTC")
_QUOTE = pa.struct(dict.fromkeys(("sentence", "article_id", "source"), pa.string()) | {"published": _TIME})
_NOT_TEXT = {
    "score": pa.float64(),
    "first_seen": pa.date32(),
    "last_seen": pa.date32(),
    "lead_days": pa.int64(),
    "n_sentences": pa.int64(),
    "evidence": pa.list_(_QUOTE),
    "reviewed_at": _TIME,
}


def write_csv(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        text.write_csv(file, _rows(export), _columns(export))


def write_parquet(export: Export, path: Path) -> None:
    schema = pa.schema({column: _NOT_TEXT.get(column, pa.string()) for column in _columns(export)})
    pq.write_table(pa.Table.from_pylist(_rows(export), schema), path)


def _columns(export: Export) -> list[str]:
    return [*([] if export.is_whole else ["change"]), *RELATION_FIELDS, *DETAILS]


def _rows(export: Export) -> list[Row]:
    removed = [fact | {"change": "delete"} for fact in export.removed]
    return [*removed, *(fact | {"change": "upsert"} for fact in export.facts)]
