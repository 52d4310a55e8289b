"""The names found in each line of text, kept per configured model so that no line is tagged twice."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyarrow as pa
import pyarrow.parquet as pq

from heer_ops.ner.options import TaggerOptions
from heer_ops.storage import duck
from heer_ops.storage.files import fingerprint, replacing
from heer_ops.storage.warehouse import Warehouse

TAGS = pa.schema(
    {
        "text_id": pa.int64(),
        "spans": pa.list_(pa.struct({"start": pa.int32(), "end": pa.int32(), "type": pa.string()})),
    }
)


@dataclass(frozen=True)
class TagCache:
    folder: Path

    @classmethod
    def of(cls, warehouse: Warehouse, options: TaggerOptions) -> Self:
        return cls(warehouse.cache / "tags" / fingerprint(options.backend, options.model))

    def files(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]*.parquet"))

    def missing(self, sentences: Path) -> pa.Table:
        """The distinct `text_id` and `text` that have no tags yet, in the random order of the id."""
        with duck.connect() as connection:
            duck.add_view(connection, "sentences", [sentences])
            if files := self.files():
                duck.add_view(connection, "tagged", files)
            else:
                connection.register("tagged", TAGS.empty_table())
            return connection.sql(
                "select text_id, any_value(text) as text from sentences anti join tagged using (text_id)"
                " group by text_id order by text_id"
            ).to_arrow_table()

    def add(self, tags: pa.Table) -> None:
        number = max((int(file.stem) for file in self.files()), default=0) + 1
        with replacing(self.folder / f"{number:08}.parquet") as draft:
            pq.write_table(tags.cast(TAGS), draft, compression="zstd")
