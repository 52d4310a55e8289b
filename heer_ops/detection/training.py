"""Chooses the pairs that the PU model trains on, fits it, and asks it about pairs."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.pairs import PAIR, distinct, find_pairs, sorted_by_pair, without
from heer_ops.detection.pu import MIN_POSITIVES, PUClassifier, bounded_score
from heer_ops.embedding.node_vectors import to_matrix

# With fewer, epsilon is mostly noise.
MIN_HELD_OUT_POSITIVES = 10
# Positives are rare, so they keep up to this share of the sample however many pairs there are.
_POSITIVE_SHARE = 0.25
_PAIRS_PER_BATCH = 200_000
POSITIVE_LABELS = pa.array(["kg", "promoted", "accepted"])


def choose_training_pairs(
    candidates: pa.Table, promoted: pa.Table, verdicts: pa.Table, max_pairs: int, seed: int
) -> pa.Table:
    """Draw at most `max_pairs` distinct pairs, each with its `label` and `keep_rate`.

    `candidates` has a `kind` and may repeat a pair; `promoted` pairs are positives too (section III-D).
    People's `verdicts`, the newest first, come before all else, up to half of the sample.
    """
    random = np.random.default_rng(seed)
    reviewed = verdicts[: max_pairs // 2]
    reviewed = reviewed.select(PAIR).append_column(
        "label", pc.binary_join_element_wise(reviewed["decision"], "ed", "")
    )
    max_pairs -= len(reviewed)
    candidates, promoted = without(candidates, verdicts), without(promoted, verdicts)
    in_kg = distinct(candidates.filter(pc.field("kind") == "known"))
    promoted = without(distinct(promoted), in_kg)
    unlabelled = without(without(distinct(candidates), in_kg), promoted)
    positives = pa.concat_tables([_labelled(in_kg, "kg"), _labelled(promoted, "promoted")])
    positives = _draw(positives, max(int(max_pairs * _POSITIVE_SHARE), max_pairs - len(unlabelled)), random)
    unlabelled = _draw(_labelled(unlabelled, "unlabelled"), max_pairs - len(positives), random)
    return sorted_by_pair(pa.concat_tables([positives, unlabelled, _draw(reviewed, len(reviewed), random)]))


@dataclass(frozen=True)
class Ranker:
    """A classifier with the pairs that it was fitted on, in the same order."""

    training_pairs: pa.Table
    # None when there were too few positives to fit one.
    classifier: PUClassifier | None

    @property
    def is_trusted(self) -> bool:
        return self.classifier is not None and self.classifier.n_held_out_positives_ >= MIN_HELD_OUT_POSITIVES

    def pu_scores(self, pairs: pa.Table, features: pa.Table) -> np.ndarray:
        """From g, by the trees that never saw the pair, and epsilon. NaN without a trusted classifier."""
        probability = np.full(len(pairs), np.nan)
        if self.classifier is None or not self.is_trusted:
            return probability
        places = find_pairs(self.training_pairs, pairs)
        probability[places >= 0] = self.classifier.training_label_probability_[places[places >= 0]]
        unseen, feature_rows = np.flatnonzero(places < 0), find_pairs(features, pairs)
        for start in range(0, len(unseen), _PAIRS_PER_BATCH):
            rows = unseen[start : start + _PAIRS_PER_BATCH]
            batch = to_matrix(features["features"].take(feature_rows[rows]))
            probability[rows] = self.classifier.predict_label_probability(batch)
        return bounded_score(probability, self.classifier.label_frequency_)


def fit_ranker(training_pairs: pa.Table, features: pa.Table, classifier: PUClassifier) -> Ranker:
    """`features` has a row for each pair."""
    is_in_kg = pc.equal(training_pairs["label"], "kg").to_numpy()
    is_positive = pc.is_in(training_pairs["label"], POSITIVE_LABELS).to_numpy()
    if is_in_kg.sum() < MIN_POSITIVES or is_positive.all():
        return Ranker(training_pairs, None)
    keep_rate = training_pairs["keep_rate"].to_numpy()
    classifier.fit(
        to_matrix(features["features"].take(find_pairs(features, training_pairs))),
        is_positive,
        may_hold_out=is_in_kg,
        oversampling=float(keep_rate[is_positive].min() / keep_rate[~is_positive].min()),
    )
    return Ranker(training_pairs, classifier)


def _labelled(pairs: pa.Table, label: str) -> pa.Table:
    return pairs.append_column("label", pa.repeat(label, len(pairs)))


def _draw(pairs: pa.Table, size: int, random: np.random.Generator) -> pa.Table:
    keep_rate = 1.0
    if len(pairs) > size:
        keep_rate = size / len(pairs)
        pairs = sorted_by_pair(pairs).take(random.choice(len(pairs), size, replace=False))
    return pairs.append_column("keep_rate", pa.repeat(keep_rate, len(pairs)))
