"""How the corpus uses each word. This needs no teacher, so it can draw on far more lines than are labelled.

`Rates` in a Title Case line says nothing by its capital, but a corpus that mostly writes `rates` does.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from heer_ops.ner.characters import following, previous
from heer_ops.ner.student.lines import (
    CAPITALISED,
    CAPITALS_LINE,
    LOWER,
    SENTENCE_LINE,
    Lines,
    read_in_parts,
    rows_in,
)
from heer_ops.ner.words import POSSESSIVES

# Rarer words count as unknown, so that training shows the student what a later day's new names look like.
_MIN_COUNT = 3
_MAX_WORDS = 200_000
_MAX_CORPUS_BYTES = 150_000_000
_N_NEIGHBOUR_WORDS = 3000
_NEIGHBOUR_WIDTH = 64


def study_corpus(corpus: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The lower-case words, commonest first, and a row of features for each; a last row is for all others."""
    corpus = corpus.take(np.arange(0, len(corpus), 1 + corpus.nbytes // _MAX_CORPUS_BYTES))
    parts = [(lines.words.lower_case, _count_uses(lines)) for lines in read_in_parts(corpus)]
    counts = pa.concat_tables(counts for _, counts in parts)
    uses = counts.column_names[1:]
    totals = counts.group_by("word", use_threads=False).aggregate([(use, "sum") for use in uses])
    totals = totals.filter(pc.field("all_sum") >= _MIN_COUNT)
    totals = totals.sort_by([("all_sum", "descending"), ("word", "ascending")])[:_MAX_WORDS]
    words = totals["word"].combine_chunks()
    usage = _describe_usage(*(np.append(totals[f"{use}_sum"].to_numpy(), 0) for use in uses))
    return words, np.hstack([usage, _describe_neighbours(words, [text for text, _ in parts])])


def _count_uses(lines: Lines) -> pa.Table:
    distinct = lines.words.lower_case.dictionary
    is_first = np.zeros(len(lines.word_ids), bool)
    is_first[lines.firsts] = True
    uses = {
        "all": np.ones_like(is_first),
        "lower": lines.word_cases == LOWER,
        "capitalised": (lines.word_cases >= CAPITALISED) & (lines.line_cases == SENTENCE_LINE) & ~is_first,
        "acronym": (lines.word_cases > CAPITALISED) & (lines.line_cases != CAPITALS_LINE),
        "first": is_first,
        "owner": following(lines.words.is_any_of(POSSESSIVES)),
    }
    counts = {use: np.bincount(lines.word_ids[where], minlength=len(distinct)) for use, where in uses.items()}
    return pa.table({"word": distinct, **counts})


def _describe_usage(*counts: np.ndarray) -> np.ndarray:
    """Smoothed shares and logarithms, all of about the same scale."""
    total, lower, capitalised, acronym, first, owner = counts
    features = [
        np.log1p(total) / 4 - 1,
        np.log1p(lower) / 4,
        np.log((lower + 0.5) / (capitalised + 0.5)) / 3,
        (lower + 0.1) / (total + 0.3),
        (capitalised + 0.1) / (capitalised + lower + 0.2),
        acronym / (total + 0.5),
        first / (total + 1),
        np.sqrt(owner / (total + 1)),
    ]
    return 2 * np.stack(features, axis=1).astype(np.float32)


def _describe_neighbours(words: pa.Array, texts: list[pa.DictionaryArray]) -> np.ndarray:
    """Word vectors from the words on either side: an SVD of positive pointwise mutual information."""
    shape = (len(words) + 1, 2 * (_N_NEIGHBOUR_WORDS + 1))
    counts = sparse.csr_array(shape, dtype=np.float32)
    for text in texts:
        rows = rows_in(words, text.dictionary)[text.indices.to_numpy()]
        neighbours = np.minimum(rows, _N_NEIGHBOUR_WORDS)
        columns = np.concatenate([2 * previous(neighbours), 2 * following(neighbours) + 1])
        counts += sparse.csr_array((np.ones(len(columns), np.float32), (np.tile(rows, 2), columns)), shape)

    pairs = counts.tocoo()
    word_totals, neighbour_weights = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    expected = word_totals[pairs.row] * neighbour_weights[pairs.col] / neighbour_weights.sum()
    pairs.data = np.log(pairs.data / expected).clip(min=0)
    axes, strengths, _ = randomized_svd(normalize(pairs.tocsr()), _NEIGHBOUR_WIDTH, n_iter=3, random_state=0)
    vectors = normalize(axes * np.sqrt(strengths)) * np.sqrt(_NEIGHBOUR_WIDTH, dtype=np.float32)
    vectors[-1] = 0
    return vectors
