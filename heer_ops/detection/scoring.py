"""Scores pairs, and picks those that are promoted or carried over to the next day."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.pairs import PAIR, pair_features, sorted_by_pair, without
from heer_ops.detection.training import Detector
from heer_ops.embedding.node_vectors import NodeVectors

_PAIRS_PER_BATCH = 200_000
_EMERGING = pc.field("kind") == "emerging"


def bounded_score(kg_probability: np.ndarray, label_frequency: float) -> np.ndarray:
    """Equation 10's g / epsilon where g is small, bent so that it reaches 1 only where g does.

    The ratio itself passes 1 for every pair above the average known one. Cut off there, those pairs
    would tie, and with epsilon 0.2 a raw 0.19 would be promoted.
    """
    return kg_probability / (kg_probability + label_frequency * (1 - kg_probability))


def pairs_to_score(
    candidates: pa.Table, previous_scores: pa.Table, promoted: pa.Table, n_carried: int
) -> pa.Table:
    """The chunk's own pairs outside the KG, and the best emerging ones that are still waiting.

    Promoted pairs keep the score that they had: the model now trains on them.
    """
    columns = [*PAIR, "kind", "n_sentences"]
    own = without(candidates.filter(pc.field("kind") != "known").select(columns), promoted)
    waiting = without(without(previous_scores.filter(_EMERGING), promoted), candidates)
    best_first = [("score", "descending"), *((column, "ascending") for column in PAIR)]
    carried = waiting.sort_by(best_first).slice(0, n_carried).select(columns)
    return sorted_by_pair(pa.concat_tables([own, carried]))


def score_pairs(pairs: pa.Table, vectors: NodeVectors, detector: Detector) -> pa.Table:
    """Add `kg_probability` and `score`. Without a trusted model, more sentences score higher, below 0.5."""
    if detector.classifier is None or not detector.is_trusted or not len(pairs):
        n_sentences = pairs["n_sentences"].to_numpy()
        pairs = pairs.append_column("kg_probability", pa.nulls(len(pairs), pa.float64()))
        return pairs.append_column("score", pa.array(0.5 * n_sentences / (n_sentences + 1)))

    classifier = detector.classifier
    out_of_bag = detector.training_pairs.select(PAIR).append_column(
        "kg_probability", pa.array(classifier.training_label_probability_)
    )
    pairs = sorted_by_pair(pairs.join(out_of_bag, PAIR, join_type="left outer"))
    probability = pairs["kg_probability"].to_numpy().copy()
    unseen = np.flatnonzero(np.isnan(probability))
    for start in range(0, len(unseen), _PAIRS_PER_BATCH):
        rows = unseen[start : start + _PAIRS_PER_BATCH]
        probability[rows] = classifier.predict_label_probability(pair_features(pairs.take(rows), vectors))
    pairs = pairs.drop_columns("kg_probability").append_column("kg_probability", pa.array(probability))
    return pairs.append_column("score", pa.array(bounded_score(probability, classifier.label_frequency_)))


def choose_promotions(scores: pa.Table, promotion_threshold: float, is_trusted: bool) -> pa.Table:
    """The emerging pairs at rho or above (section III-D); none if epsilon cannot be trusted."""
    return scores.filter(_EMERGING & (pc.field("score") >= promotion_threshold) & pc.scalar(is_trusted))
