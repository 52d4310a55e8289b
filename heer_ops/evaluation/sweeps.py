"""The paper's Figures 6 to 8: HEER under protocol A, with one setting of the embedding changed."""

from collections.abc import Iterator
from functools import partial

from heer_ops.baselines.embeddings import embed, heer
from heer_ops.evaluation.case import Case, Row
from heer_ops.evaluation.protocol_a import measures, papers_split

KG_WEIGHTS = (0.0, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0)
DIMENSIONS = (10, 25, 50, 100, 200)
# Multiples of the default number of samples. The paper does not say how many make one iteration.
TRAINING_LENGTHS = (1 / 256, 1 / 64, 1 / 16, 1 / 4, 1.0, 2.0)


def theta(case: Case) -> Iterator[Row]:
    for value in KG_WEIGHTS:
        yield {"theta": value} | _with(case, "kg_weight", value)


def dimensions(case: Case) -> Iterator[Row]:
    for value in DIMENSIONS:
        yield {"dimensions": value} | _with(case, "dimensions", value)


def iterations(case: Case) -> Iterator[Row]:
    for length in TRAINING_LENGTHS:
        n_samples = round(length * case.corpus.heer.n_samples_)
        yield {"training_length": length, "n_samples": n_samples} | _with(case, "n_samples", n_samples)


def _with(case: Case, setting: str, value: float) -> Row:
    corpus, split = case.corpus, papers_split(case)
    defaults = corpus.heer.get_params() | {"n_samples": corpus.heer.n_samples_}
    changed = partial(embed, corpus, graph=corpus.graph, **{setting: value})
    scores = split.score(partial(heer, corpus) if value == defaults[setting] else changed, corpus.seed)
    return measures(split.test, scores.pu)
