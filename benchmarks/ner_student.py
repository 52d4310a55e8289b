"""Distil the default tagger; print the student's cost, agreement and speed, and its F1 beside spaCy's.

python benchmarks/ner_student.py DATA [--cache FILE] [--only headlines|worldwide]

Needs spaCy and its model `en_core_web_sm`. Everything runs on one thread, and times are CPU seconds.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import spacy
from ner_quality import split_worldwide
from threadpoolctl import threadpool_limits

from heer_ops.evaluation.ner import evaluate_tagger
from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.spans import ENTITY_TYPES, MENTION, OTHER, type_of_label
from heer_ops.ner.student.agreement import agreement
from heer_ops.ner.student.budgets import SAMPLE_LINES, TEACHER_SHARE
from heer_ops.ner.student.distilling import (
    distil,
    hash_lines,
    in_hash_order,
    tag_with_help,
)
from heer_ops.ner.student.training import prepare_student, train_student
from heer_ops.ner.tagger import load_tagger
from heer_ops.readers.news import read_news
from heer_ops.readers.options import NewsOptions

FEEDS = ["reuters", "nyt", "reuters-press-releases"]
TEST_LINES_PER_FEED = 2000
TIMED_LINES, SPACY_TIMED_LINES = 96_000, 9_000
WORLDWIDE_SAMPLE = 3000
SPANS = pa.list_(MENTION)


def timed[Result](work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    started = time.process_time()
    return work(*arguments), time.process_time() - started


class Spacy:
    def __init__(self) -> None:
        self.pipeline = spacy.load("en_core_web_sm", enable=["ner"])

    def tag(self, texts: pa.Array) -> pa.ListArray:
        spans = [
            [
                (name.start_char, name.end_char, ENTITY_TYPES[name_type])
                for name in document.ents
                if (name_type := type_of_label(name.label_)) != OTHER
            ]
            for document in self.pipeline.pipe(texts.to_pylist(), batch_size=256)
        ]
        return pa.array(spans, SPANS)


class CachedTeacher:
    """Remembers each line's spans and what they cost, so that a second run reports the same cost."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.tagger = path, load_tagger(TaggerOptions(), threads=1)
        rows = pq.read_table(path).to_pylist() if path and path.exists() else []
        self.rows = {row["text"]: row for row in rows}
        self.seconds_owed = self.seconds_spent = 0.0

    def tag(self, texts: pa.Array) -> pa.ListArray:
        started, lines = time.process_time(), texts.to_pylist()
        if new := [line for line in lines if line not in self.rows]:
            spans, seconds = timed(self.tagger.tag, pa.array(new))
            for line, names in zip(new, spans.to_pylist(), strict=True):
                self.rows[line] = {"text": line, "spans": names, "seconds": seconds / len(new)}
            if self.path:
                pq.write_table(pa.Table.from_pylist(list(self.rows.values())), self.path)
        self.seconds_owed += sum(self.rows[line]["seconds"] for line in lines)
        self.seconds_spent += time.process_time() - started
        return pa.array([self.rows[line]["spans"] for line in lines], SPANS)


def split_headlines(data: Path) -> tuple[pa.Array, pa.Array]:
    """The lines to learn from, and each feed's test lines. One line in 100 was kept apart for tuning."""
    corpus, tests = [], {}
    for path in sorted((data / "news/headlines").glob("*.parquet")):
        lines = pc.unique(pa.concat_tables(batch.rows for batch in read_news(path, NewsOptions()))["title"])
        part = hash_lines(lines) % 100
        tests[path.stem] = in_hash_order(lines.filter(part == 1))[:TEST_LINES_PER_FEED]
        corpus.append(lines.filter(part > 1))
    return in_hash_order(pc.unique(pa.concat_arrays(corpus))), pa.concat_arrays(
        [tests[feed] for feed in FEEDS]
    )


def by_feed(spans_a: pa.ListArray, spans_b: pa.ListArray) -> str:
    size = len(spans_a) // len(FEEDS)
    feeds = [
        agreement(spans_a.slice(first, size), spans_b.slice(first, size))
        for first in range(0, len(spans_a), size)
    ]
    return ", ".join(
        f"{feed} {f1:.3f}"
        for feed, f1 in zip([*FEEDS, "all"], [*feeds, agreement(spans_a, spans_b)], strict=True)
    )


def headlines(data: Path, teacher: CachedTeacher, peer: Spacy, sample_lines: int) -> None:
    corpus, test = split_headlines(data)
    expected = teacher.tag(test)
    start, preparing = timed(prepare_student, corpus)
    print(f"{len(corpus):,} distinct lines, studied in {preparing:.0f} s. Agreement with the teacher:")

    student = train_student(corpus[:8000], teacher.tag(corpus[:8000]), start)
    print(f"  8,000 random lines: {by_feed(student.tag(test), expected)}")
    for size in (4000, 8000, sample_lines):
        teacher.seconds_owed = teacher.seconds_spent = 0
        student, seconds = timed(distil, corpus, teacher.tag, start, size)
        labelling, training = teacher.seconds_owed, seconds - teacher.seconds_spent
        print(f"  {size:,} lines, {labelling:.0f} s to label, {training:.0f} s to choose and train: ", end="")
        print(by_feed(student.tag(test), expected))
    for casing, recase in {"lower case": pc.ascii_lower, "capitals": pc.ascii_upper}.items():
        print(f"  given the lines in {casing}: {by_feed(student.tag(recase(test)), expected)}")
    for share in (TEACHER_SHARE, 0.05, 0.1, 0.2):
        spans = tag_with_help(student, test, teacher.tag, int(share * len(test)))
        print(f"  with {share:.1%} of lines left to the teacher: {by_feed(spans, expected)}")
    some = np.arange(0, len(test), 5)
    stopped = pa.array([f"{line} ." for line in test.take(some).to_pylist()])
    print(
        f"  the teacher itself, given a final full stop: {by_feed(teacher.tag(stopped), expected.take(some))}"
    )

    lines = corpus[-TIMED_LINES:]
    peer.tag(test[:300])
    peer_cost = timed(peer.tag, lines[:SPACY_TIMED_LINES])[1] / SPACY_TIMED_LINES
    alone = timed(student.tag, lines)[1] / len(lines)
    helped = timed(tag_with_help, student, lines, teacher.tagger.tag, int(TEACHER_SHARE * len(lines)))[
        1
    ] / len(lines)
    teacher_cost, setting_up = labelling / sample_lines, preparing + labelling + training
    print("Lines per CPU second:")
    for name, cost in {
        "spaCy": peer_cost,
        "teacher": teacher_cost,
        "student": alone,
        "with its teacher's share": helped,
    }.items():
        print(f"  {name}: {1 / cost:,.0f} ({peer_cost / cost:.2f}x spaCy)")
    share_of_peer = setting_up / (2e6 * peer_cost)
    print(f"Distilling costs {setting_up:.0f} s, {share_of_peer:.0%} of spaCy's time on 2M lines.")
    for name, cost in {"the teacher": teacher_cost, "spaCy": peer_cost}.items():
        break_even = (setting_up - sample_lines * helped) / (cost - helped)
        print(f"It is faster than {name} from {break_even:,.0f} lines.")


def worldwide(data: Path, teacher: CachedTeacher, peer: Spacy) -> None:
    reported, others = split_worldwide(data)
    unseen = {" ".join(segment.tokens) for segment in reported}  # A few articles are there twice.
    corpus = pa.array([text for segment in others if (text := " ".join(segment.tokens)) not in unseen])
    student = distil(corpus, teacher.tag, prepare_student(corpus), WORLDWIDE_SAMPLE)
    print(f"F1 on {len(reported):,} Worldwide segments; the student learnt from {WORLDWIDE_SAMPLE:,} others:")
    for name, tagger in [("student", student), ("spaCy", peer)]:
        scores = [score for score in evaluate_tagger(tagger, reported) if score.type == "all"]
        print(f"  {name}: " + ", ".join(f"{score.casing} {score.f1:.3f}" for score in scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a Parquet file that keeps the teacher's answers")
    parser.add_argument("--only", choices=["headlines", "worldwide"])
    parser.add_argument("--sample-lines", type=int, default=SAMPLE_LINES)
    options = parser.parse_args()
    teacher, peer = CachedTeacher(options.cache), Spacy()
    with threadpool_limits(1):
        if options.only != "worldwide":
            headlines(options.data, teacher, peer, options.sample_lines)
        if options.only != "headlines":
            worldwide(options.data, teacher, peer)


if __name__ == "__main__":
    main()
