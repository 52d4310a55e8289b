"""The record's log of the facts that each publication added and removed."""

from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from heer_ops.storage import duck
from heer_ops.storage.files import replacing
from heer_ops.storage.views import Published

_NOTHING_LOGGED = """
create view logged as
select '' as change, '' as head_id, '' as relation, '' as tail_id, '' as head, '' as tail, 0 as file_order
limit 0
"""


def log_publication(published: Published, folder: Path) -> None:
    """Log how `HEAD` differs from the log's sum, so that an entry lost to a crash is made up for."""
    entries = sorted(folder.glob("[0-9]*.parquet"))
    if entries:
        duck.add_view(published.connection, "logged", entries)
    else:
        published.connection.execute(_NOTHING_LOGGED)
    changes = pa.Table.from_pylist(list(published.rows("publication")))
    if len(changes):
        changes = changes.append_column("published_at", pa.repeat(datetime.now(UTC), len(changes)))
        with replacing(folder / f"{len(entries) + 1:06}.parquet") as draft:
            pq.write_table(changes, draft)
