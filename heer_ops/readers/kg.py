"""Reads one KG file."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.readers.batch import SET_ASIDE, Batch

_TRIPLE = r'^<(?P<head>[^>]*)> <(?P<relation>[^>]*)> <(?P<tail>[^>]*)>'
_ROW = r"^(?P<head>[^\t]*)\t(?P<relation>[^\t]*)\t(?P<tail>[^\t\r\n]*)"


def read_kg(path: Path, name: str | None = None) -> Iterator[Batch]:
    import io

    with io.TextIOWrapper(pa.input_stream(path), "utf-8") as file:
        while lines := file.readlines(8 << 20):
            found = pc.extract_regex(pa.array(lines), _ROW if ".tsv" in path.suffixes else _TRIPLE)
            rows = pa.Table.from_struct_array(found.drop_null())
            kind = pc.if_else(pc.ends_with(rows["relation"], "#type"), "type", "edge")
            yield Batch(rows.append_column("kind", kind), SET_ASIDE.empty_table())
