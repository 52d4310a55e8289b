"""Runs the configured tagger, the teacher, and its student on Spark's workers, and caches what they find."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build
from assets.progress import Progress
from assets.workers import map_batches, tagger_for_workers
from heer_ops.ner.student.budgets import TEACHER_SHARE
from heer_ops.ner.tagger import load_student, load_tagger
from heer_ops.storage.student_shelf import StudentShelf
from heer_ops.storage.tag_cache import TAGS, Author, TagCache

# Lines go to the workers in rounds of about half a minute. Each is kept, so a stopped run loses one at most.
_LINES_PER_CORE = {"teacher": 2_000, "student": 300_000}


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

    def teach(self, lines: pa.Table) -> pa.ListArray:
        """The teacher's spans for each line, in order. It is asked only about lines that it has not seen."""
        ids = lines["text_id"].combine_chunks()
        seen = self.cache.teachers_tags(ids)["text_id"]
        self.tag_by_teacher(lines.filter(~pc.field("text_id").isin(seen)))
        found = self.cache.teachers_tags(ids)
        return found["spans"].take(pc.index_in(ids, found["text_id"])).combine_chunks()

    def tag_by_teacher(self, lines: pa.Table, progress: Progress | None = None) -> None:
        if not len(lines):
            return
        options = tagger_for_workers(self.build.project)
        # Spark runs one worker a core, and each keeps its model from task to task.
        self._tag_in_rounds(
            lines, lambda texts: load_tagger(options, threads=1).tag(texts), "teacher", progress
        )

    def tag_by_student(self, lines: pa.Table, student: Path, progress: Progress) -> None:
        options = tagger_for_workers(self.build.project)

        def tag(texts: pa.Array) -> pa.ListArray:
            from heer_ops.ner.student.distilling import tag_with_help

            teacher = load_tagger(options, threads=1)
            return tag_with_help(load_student(student), texts, teacher.tag, int(TEACHER_SHARE * len(texts)))

        self._tag_in_rounds(lines, tag, "student", progress)

    def _tag_in_rounds(
        self,
        lines: pa.Table,
        tag: Callable[[pa.Array], pa.ListArray],
        author: Author,
        progress: Progress | None,
    ) -> None:
        def kernel(batch: pa.RecordBatch) -> pa.Table:
            return pa.table([batch["text_id"], tag(batch["text"])], TAGS.names)

        cores = self.build.project.spark_cores
        # A round's tags pass through the driver, where Spark allows a result 1 GB.
        size = min(_LINES_PER_CORE[author] * cores, 3_000_000)
        for start in range(0, len(lines), size):
            frame = self.build.spark.createDataFrame(lines.slice(start, size)).repartition(cores)
            tags = map_batches(self.build.project, frame, kernel, TAGS).toArrow().cast(TAGS)
            self.cache.add(tags, author)
            if progress:
                progress(start + len(tags), len(lines))
