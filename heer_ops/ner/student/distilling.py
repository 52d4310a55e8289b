"""Spend a budget of teacher's lines where the student learns the most from them."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.ner.student.budgets import SAMPLE_LINES
from heer_ops.ner.student.model import Student
from heer_ops.ner.student.training import train_student

Teach = Callable[[pa.Array], pa.ListArray]

_MIN_ROUND_LINES = 4000
_MAX_ROUNDS = 10
_CANDIDATES_PER_LINE = 12
_EPOCHS_BETWEEN_ROUNDS = 2


def distil(
    corpus: pa.Array,
    teach: Teach,
    start: Student,
    n_lines: int = SAMPLE_LINES,
    threads: int = 1,
    seed: int = 0,
) -> Student:
    """Have `teach` label at most `n_lines` distinct lines of `corpus`, and train a copy of `start` on them.

    The first round's lines are random. Each later round takes those that the student is least sure of.
    """
    waiting = in_hash_order(pc.unique(corpus.drop_null()))
    n_lines = min(n_lines, len(waiting))
    round_size = max(_MIN_ROUND_LINES, -(-n_lines // _MAX_ROUNDS))
    texts, waiting = waiting[: min(round_size, n_lines)], waiting[round_size:]
    spans, student = teach(texts), start
    while size := min(round_size, n_lines - len(texts)):
        student = train_student(texts, spans, student, threads, seed, _EPOCHS_BETWEEN_ROUNDS)
        candidates = waiting[: size * _CANDIDATES_PER_LINE]
        is_chosen = least_sure(student.predict(candidates, threads)[1], size)
        chosen = candidates.filter(is_chosen)
        waiting = pa.concat_arrays([waiting[len(candidates) :], candidates.filter(~is_chosen)])
        texts, spans = pa.concat_arrays([texts, chosen]), pa.concat_arrays([spans, teach(chosen)])
    return train_student(texts, spans, start, threads, seed)


def tag_with_help(student: Student, texts: pa.Array, teach: Teach, budget: int) -> pa.ListArray:
    """The student's spans, but the teacher's on the `budget` lines that the student is least sure of."""
    spans, confidences = student.predict(texts)
    is_taught = least_sure(confidences, budget)
    if not is_taught.any():
        return spans
    rows = np.where(is_taught, len(texts) + np.cumsum(is_taught) - 1, np.arange(len(texts)))
    return pa.concat_arrays([spans, teach(texts.filter(is_taught)).cast(spans.type)]).take(rows)


def least_sure(confidences: np.ndarray, budget: int) -> np.ndarray:
    """A mask of the `budget` lines with the lowest confidence."""
    is_chosen = np.zeros(len(confidences), bool)
    is_chosen[np.argsort(confidences, kind="stable")[:budget]] = True
    return is_chosen


def in_hash_order(texts: pa.Array) -> pa.Array:
    """A shuffle that ignores the order given and survives added lines, so cached tags serve again."""
    return texts.take(np.argsort(hash_lines(texts), kind="stable"))


def hash_lines(texts: pa.Array) -> np.ndarray:
    return pd.util.hash_array(texts.to_numpy(zero_copy_only=False), categorize=False)
