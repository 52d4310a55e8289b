"""Runs the configured tagger, the teacher, and its student on Spark's workers, and caches what they find."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, map_batches
from assets.progress import Progress
from heer_ops.ner.tagger import fetch_model, load_student, load_tagger
from heer_ops.storage.student_shelf import StudentShelf
from heer_ops.storage.tag_cache import TAGS, TagCache

# Lines go to the workers in rounds of about half a minute. Each is kept, so a stopped run loses one at most.
_TEACHERS_LINES_PER_CORE = 2_000
_STUDENTS_LINES_PER_CORE = 200_000
_PREDICTIONS = TAGS.append(pa.field("confidence", pa.float64()))


@dataclass(frozen=True)
class Taggers:
    """`lines` are tables of distinct `text_id` and `text`."""

    build: Build

    @cached_property
    def cache(self) -> TagCache:
        return TagCache.of(self.build.project.warehouse, self.build.project.settings.ner)

    @property
    def shelf(self) -> StudentShelf:
        return StudentShelf(self.cache.folder)

    def teach(self, lines: pa.Table, progress: Callable[[int, int], None] | None = None) -> pa.ListArray:
        """The teacher's spans for each line, in order. It is asked only about lines that it has not seen."""
        options, ids = self.build.project.tagger_options, lines["text_id"].combine_chunks()

        def tag(batch: pa.RecordBatch) -> pa.Table:
            # Spark runs one worker a core, and each keeps its model from task to task.
            return pa.table(
                [batch["text_id"], load_tagger(options, threads=1).tag(batch["text"])], TAGS.names
            )

        found = self.cache.teachers_tags(ids)
        unseen = lines.filter(~pc.field("text_id").isin(found["text_id"]))
        if len(unseen):
            fetch_model(options)
        size = _TEACHERS_LINES_PER_CORE * self.build.project.cores
        for start in range(0, len(unseen), size):
            tags = self._on_workers(unseen.slice(start, size), tag, TAGS)
            self.cache.add(tags, "teacher")
            found = pa.concat_tables([found, tags])
            if progress:
                progress(start + len(tags), len(unseen))
        return found["spans"].take(pc.index_in(ids, found["text_id"])).combine_chunks()

    def tag_by_student(self, lines: pa.Table, student: Path, progress: Progress) -> None:
        """The lines of each round that the student is least sure of go to the teacher, within its share."""
        from heer_ops.ner.student.distilling import TEACHER_SHARE, least_sure

        def predict(batch: pa.RecordBatch) -> pa.Table:
            return pa.table(
                [batch["text_id"], *load_student(student).predict(batch["text"])], _PREDICTIONS.names
            )

        size = _STUDENTS_LINES_PER_CORE * self.build.project.cores
        for start in range(0, len(lines), size):
            some = lines.slice(start, size)
            tags = self._on_workers(some, predict, _PREDICTIONS).sort_by("text_id")
            is_unsure = least_sure(tags["confidence"].to_numpy(), int(TEACHER_SHARE * len(some)))
            self.teach(some.filter(pc.field("text_id").isin(tags["text_id"].filter(is_unsure))))
            self.cache.add(tags.filter(~is_unsure), "student")
            progress(start + len(some), len(lines))

    def _on_workers(
        self, lines: pa.Table, kernel: Callable[[pa.RecordBatch], pa.Table], schema: pa.Schema
    ) -> pa.Table:
        frame = self.build.spark.createDataFrame(lines).repartition(self.build.project.cores)
        return map_batches(frame, kernel, schema).toArrow().cast(schema)
