"""The names found in each line of text, kept per configured model so that no line is tagged twice."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.spans import MENTION
from heer_ops.storage import duck
from heer_ops.storage.files import fingerprint, replacing
from heer_ops.storage.warehouse import Warehouse

TAGS = pa.schema(
    {
        "text_id": pa.int64(),
        "spans": pa.list_(MENTION),
    }
)
Author = Literal["teacher", "student"]


@dataclass(frozen=True)
class TagCache:
    folder: Path

    @classmethod
    def of(cls, warehouse: Warehouse, options: TaggerOptions) -> Self:
        return cls(warehouse.cache / "tags" / fingerprint(options.backend, options.model))

    def files(self, author: Author | None = None) -> list[Path]:
        return sorted(self.folder.glob(f"[0-9]*-{author or '*'}.parquet"))

    def missing(self, sentences: Path, n_files: int | None = None) -> pa.Table:
        """The distinct `text_id` and `text` with no tags in the first files, in the id's random order."""
        with duck.connect() as connection:
            duck.add_view(connection, "sentences", [sentences])
            if files := self.files()[:n_files]:
                duck.add_view(connection, "tagged", files)
            else:
                connection.register("tagged", TAGS.empty_table())
            return connection.sql(
                "select text_id, any_value(text) as text from sentences anti join tagged using (text_id)"
                " group by text_id order by text_id"
            ).to_arrow_table()

    def teachers_tags(self, text_ids: pa.Array) -> pa.Table:
        """Those that there are, in no fixed order."""
        wanted = pc.field("text_id").isin(text_ids)
        found = (pq.read_table(file, filters=wanted, schema=TAGS) for file in self.files("teacher"))
        return pa.concat_tables([TAGS.empty_table(), *found])

    def add(self, tags: pa.Table, author: Author) -> None:
        number = max((int(file.name.partition("-")[0]) for file in self.files()), default=0) + 1
        with replacing(self.folder / f"{number:08}-{author}.parquet") as draft:
            pq.write_table(tags.select(TAGS.names).cast(TAGS), draft, compression="zstd")
