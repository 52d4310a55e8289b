"""Decides who tags a chunk: the student that there is, one trained now, or the teacher."""

from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from assets.progress import LOG, Progress
from assets.taggers import Taggers
from dbt_like_sql.contracts import load_contracts
from heer_ops.ner.student.agreement import agreement
from heer_ops.ner.student.budgets import RETRAINING_LINES, SAMPLE_LINES
from heer_ops.ner.tagger import load_student

if TYPE_CHECKING:
    from heer_ops.ner.student.model import Student

# Fewer new lines than this take the teacher seconds, and it is the better tagger.
LINES_FOR_THE_TEACHER = 2_000
# Training pays in a chunk this many times the size of its sample.
PAYING_MULTIPLE = 2.5
CHECKED_LINES = 500
MIN_AGREEMENT = 0.75
# About three standard errors of the agreement on that many lines.
MAX_DROP = 0.05
# The lines are in random order. An Arrow array holds 2 GB of text.
_MAX_LINES_TO_CHOOSE_FROM = 4_000_000


def student(build: Build) -> Rows:
    schema, taggers = load_contracts()["student"].arrow_schema, Taggers(build)
    start = taggers.shelf.start(build.chunk.fingerprints["tags"], len(taggers.cache.files()))
    shelved = start.student
    n_sample = RETRAINING_LINES if shelved else SAMPLE_LINES
    lines = taggers.cache.missing(build.path("sentences"), start.n_tag_files)
    training_pays = len(lines) >= PAYING_MULTIPLE * n_sample
    if len(lines) <= LINES_FOR_THE_TEACHER or not (shelved or training_pays):
        return schema.empty_table()

    checked, others = lines[:CHECKED_LINES], lines[CHECKED_LINES:]
    expected = taggers.teach(checked)

    def agreement_of(candidate: Student) -> float:
        return agreement(candidate.tag(checked["text"].combine_chunks()).cast(expected.type), expected)

    def verdict(number: int | None, measured: float, is_trained_here: bool) -> pa.Table:
        return pa.table([[number], [measured], [is_trained_here]], schema=schema)

    current = load_student(taggers.shelf.path(shelved.number)) if shelved else None
    if shelved and current:
        measured = agreement_of(current)
        if measured >= max(MIN_AGREEMENT, shelved.agreement - MAX_DROP):
            return verdict(shelved.number, measured, False)
        if not training_pays:
            return verdict(None, measured, False)

    trained = _train(build, taggers, others[:_MAX_LINES_TO_CHOOSE_FROM], current, n_sample)
    measured = agreement_of(trained)
    LOG.info(f"{build.chunk.name}: the student agrees with the tagger at F1 {measured:.2f} on unseen lines")
    if measured < MIN_AGREEMENT:
        return verdict(None, measured, True)
    return verdict(taggers.shelf.add(trained.to_bytes(), measured, shelved).number, measured, True)


def _train(build: Build, taggers: Taggers, lines: pa.Table, start: Student | None, n_sample: int) -> Student:
    from heer_ops.ner.student.distilling import distil
    from heer_ops.ner.student.training import prepare_student

    LOG.info(f"{build.chunk.name}: training a fast tagger on {n_sample:,} of the lines")
    corpus, cores = lines["text"].combine_chunks(), build.project.cores
    progress, n_taught = Progress(f"{build.chunk.name}: labelling", "lines"), 0

    def teach(texts: pa.Array) -> pa.ListArray:
        nonlocal n_taught
        chosen = lines.filter(pc.is_in(corpus, texts))
        spans = taggers.teach(chosen.take(pc.index_in(texts, chosen["text"])))
        n_taught += len(texts)
        progress(n_taught, n_sample)
        return spans

    start = start or prepare_student(corpus, build.project.tagger_options, cores, build.seed)
    return distil(corpus, teach, start, n_sample, cores, build.seed)
