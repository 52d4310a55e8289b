"""Chooses the pairs that the PU model trains on, and fits it."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.pairs import PAIR, pair_features, sorted_by_pair, without
from heer_ops.detection.pu import MIN_POSITIVES, PUClassifier
from heer_ops.embedding.node_vectors import NodeVectors

# With fewer, epsilon is mostly noise, and every score is divided by it.
MIN_HELD_OUT_POSITIVES = 10
# Positives are rare, so they keep up to this share of the sample however many pairs there are.
_POSITIVE_SHARE = 0.25


def choose_training_pairs(candidates: pa.Table, promoted: pa.Table, max_pairs: int, seed: int) -> pa.Table:
    """Draw at most `max_pairs` distinct pairs, each with its `label` and `keep_rate`.

    `candidates` has a `kind` and may repeat a pair; `promoted` pairs are positives too (section III-D).
    """
    random = np.random.default_rng(seed)
    in_kg = _distinct(candidates.filter(pc.field("kind") == "known"))
    promoted = without(_distinct(promoted), in_kg)
    unlabelled = without(without(_distinct(candidates), in_kg), promoted)
    positives = pa.concat_tables([_labelled(in_kg, "kg"), _labelled(promoted, "promoted")])
    positives = _draw(positives, max(int(max_pairs * _POSITIVE_SHARE), max_pairs - len(unlabelled)), random)
    unlabelled = _draw(_labelled(unlabelled, "unlabelled"), max_pairs - len(positives), random)
    return sorted_by_pair(pa.concat_tables([positives, unlabelled]))


@dataclass(frozen=True)
class Detector:
    """A classifier with the pairs that it was fitted on, in the same order."""

    training_pairs: pa.Table
    # None when there were too few positives to fit one.
    classifier: PUClassifier | None

    @property
    def is_trusted(self) -> bool:
        return self.classifier is not None and self.classifier.n_held_out_positives_ >= MIN_HELD_OUT_POSITIVES


def fit_detector(training_pairs: pa.Table, vectors: NodeVectors, classifier: PUClassifier) -> Detector:
    is_in_kg = pc.equal(training_pairs["label"], "kg").to_numpy()
    is_positive = pc.not_equal(training_pairs["label"], "unlabelled").to_numpy()
    if is_in_kg.sum() < MIN_POSITIVES or is_positive.all():
        return Detector(training_pairs, None)
    keep_rate = training_pairs["keep_rate"].to_numpy()
    classifier.fit(
        pair_features(training_pairs, vectors),
        is_positive,
        may_hold_out=is_in_kg,
        oversampling=float(keep_rate[is_positive][0] / keep_rate[~is_positive][0]),
    )
    return Detector(training_pairs, classifier)


def _distinct(pairs: pa.Table) -> pa.Table:
    return pairs.group_by(PAIR).aggregate([])


def _labelled(pairs: pa.Table, label: str) -> pa.Table:
    return pairs.append_column("label", pa.repeat(label, len(pairs)))


def _draw(pairs: pa.Table, size: int, random: np.random.Generator) -> pa.Table:
    keep_rate = 1.0
    if len(pairs) > size:
        keep_rate = size / len(pairs)
        pairs = sorted_by_pair(pairs).take(random.choice(len(pairs), size, replace=False))
    return pairs.append_column("keep_rate", pa.repeat(keep_rate, len(pairs)))
