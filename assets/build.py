"""What a builder can reach while it makes one table of one chunk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession

from assets.planning import Planner
from assets.project import Project
from assets.spark import spark_path, start_spark
from dbt_like_sql.contracts import load_contracts
from dbt_like_sql.runner import spark_schema
from heer_ops.detection.pairs import PAIR
from heer_ops.storage.chunks import Chunk, start_of
from heer_ops.storage.decisions import Decision
from heer_ops.storage.files import fingerprint
from heer_ops.storage.history import History
from heer_ops.storage.identities import Reviews, find_reviews

# A builder gives its rows, or a function that writes them to one Parquet file.
Rows = DataFrame | pa.Table | Callable[[Path], object]

# Earlier chunks that are learnt from for the sake of their reviewed pairs alone.
_MAX_REVIEWED_CHUNKS = 14


@dataclass(frozen=True)
class Build:
    planner: Planner
    chunk: Chunk
    # Empty outside the `learning` stage: up to the candidates, a day reads nothing of earlier days.
    history: History

    @property
    def project(self) -> Project:
        return self.planner.project

    @property
    def seed(self) -> int:
        """Different each day, and the same at each rebuild."""
        return int(fingerprint(self.project.settings.seed, self.chunk.name), 16) % 2**31

    @property
    def spark(self) -> SparkSession:
        return start_spark(self.project)

    def path(self, table: str) -> Path:
        return self.project.warehouse.path(self.chunk, table)

    def count(self, table: str) -> int:
        return self.project.warehouse.audit(self.chunk, table).n_rows

    def frame(self, table: str) -> DataFrame:
        # With the schema given, Spark need not run a job to find it.
        return self.spark.read.schema(spark_schema(load_contracts()[table])).parquet(
            spark_path(self.path(table))
        )

    def read(
        self,
        table: str,
        columns: Sequence[str] | None = None,
        chunks: Sequence[Chunk] | None = None,
        where: pc.Expression | None = None,
    ) -> pa.Table:
        """The table's rows in this chunk, or in the given ones."""
        schema = load_contracts()[table].arrow_schema
        paths = [
            self.project.warehouse.path(chunk, table)
            for chunk in ([self.chunk] if chunks is None else chunks)
        ]
        parts = [
            pq.read_table(path, columns=columns, schema=schema, filters=where, partitioning=None)
            for path in paths
        ]
        return pa.concat_tables([schema.empty_table().select(columns or schema.names), *parts])

    def context_chunks(self) -> list[Chunk]:
        """The chunks whose pairs this one learns from: a bounded sample of earlier ones, then itself."""
        sample = self.history.sample_chunks("candidate_pairs", self.seed)
        seen_in = dict.fromkeys(self.planner.chunk_of(each.last_seen) for each in reversed(self.decisions()))
        others = {chunk.name: chunk for chunk in self.history.chunks if chunk not in sample}
        reviewed = [others[name] for name in seen_in if name in others][:_MAX_REVIEWED_CHUNKS]
        return sorted([*sample, *reviewed, self.chunk], key=lambda chunk: start_of(chunk.name))

    def newest_model(self, table: str) -> list[Chunk]:
        """This chunk if it trained one, or else the last that did, if any."""
        return [self.chunk] if self.count(table) else self.holding_a_model(table)[-1:]

    def holding_a_model(self, table: str) -> list[Chunk]:
        """The earlier chunks that trained one on this version of the KG, whose vocabulary it speaks."""
        return [chunk for chunk in self.history.holding(table) if chunk.kg_version == self.chunk.kg_version]

    def decisions(self) -> list[Decision]:
        """Those in effect, the oldest first."""
        names = (chunk.name for chunk in (*self.history.chunks, self.chunk))
        return [decision for name in names for decision in self.planner.decisions.get(name, ())]

    @cached_property
    def reviews(self) -> Reviews:
        return find_reviews(self.project.warehouse, self.context_chunks(), self.decisions())

    def verdicts(self, decision: str) -> pa.Table:
        return self.reviews.verdicts.filter(pc.field("decision") == decision).select(PAIR)

    def pairs_in_kg(self) -> pa.Table:
        """The pairs of those chunks that the KG holds: the labels."""
        return self.read("candidate_pairs", PAIR, self.context_chunks(), pc.field("kind") == "known")

    def promoted_pairs(self) -> pa.Table:
        return self.read("kg_updates", PAIR, self.history.holding("kg_updates"))
