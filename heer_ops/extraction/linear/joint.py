"""Global distant supervision (Han and Sun, 2016): pairs are decided together, under rules of consistency."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import block_diag, csr_array
from scipy.special import expit
from sklearn.neighbors import NearestNeighbors

from heer_ops.extraction.bags import Bag, folds_of, rebalanced
from heer_ops.extraction.linear.features import FeatureMethod
from heer_ops.extraction.linear.mintz import pooled
from heer_ops.extraction.linear.regression import chances, fit_each, log_odds
from heer_ops.extraction.method import Prediction, State, Training

_FOLDS, _PENALTY = 4, 0.03
_NEIGHBOURS = 8
_SWEEPS = 3
# Neighbours are sought among this many bags at a time, since the search is quadratic.
_BAGS_PER_BLOCK = 5_000


class Global(FeatureMethod):
    """Each relation of each pair has Mintz's log odds, and three kinds of rule:

    - arguments: an entity keeps the role that it has in other pairs;
    - neighbours: pairs with like sentences have like relations;
    - labels: some relations go together, and others exclude each other.

    The paper's Markov logic network is replaced by mean-field sweeps, with rule weights from the
    pseudo-likelihood. A pair's score so depends on the others that are predicted with it.
    """

    def rounds(self, training: Training) -> Iterator[State]:
        bags = rebalanced(training.bags, training.random)
        features, labels = self.choose_features(bags), self.labels(bags)
        rows, folds = pooled(self.passage_rows(bags, features), bags), folds_of(bags, _FOLDS, training.random)
        local = np.empty(labels.shape)
        for fold in range(_FOLDS):
            weights = fit_each(rows[folds != fold], labels[folds != fold], _PENALTY)
            local[folds == fold] = log_odds(rows[folds == fold], weights)
        affinity = _affinity(labels)
        support = Rules(bags, rows, affinity).support(local, expit(local))
        rule_weights = fit_each(support.reshape(labels.size, -1), labels.reshape(-1, 1), 1)
        weights = fit_each(rows, labels, _PENALTY)
        yield {"features": features, "weights": weights, "affinity": affinity, "rule_weights": rule_weights}

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        of_passages = self.passage_rows(bags, state["features"])
        rows = pooled(of_passages, bags)
        local, rules = log_odds(rows, state["weights"]), Rules(bags, rows, state["affinity"])
        beliefs = expit(local)
        for _ in range(_SWEEPS):
            # Half steps, or two pairs that exclude each other would swap for ever.
            beliefs = (beliefs + chances(rules.support(local, beliefs), state["rule_weights"])[..., 0]) / 2
        return Prediction(beliefs, chances(of_passages, state["weights"]))


class Rules:
    def __init__(self, bags: Sequence[Bag], rows: csr_array, affinity: np.ndarray) -> None:
        self._affinity = affinity
        self._roles = [
            np.unique(ids, return_inverse=True)[1]
            for ids in zip(*((b.head.id, b.tail.id) for b in bags), strict=True)
        ]
        blocks = (rows[start : start + _BAGS_PER_BLOCK] for start in range(0, len(bags), _BAGS_PER_BLOCK))
        self._neighbours = block_diag([_nearest(block) for block in blocks], format="csr")

    def support(self, local: np.ndarray, beliefs: np.ndarray) -> np.ndarray:
        """(n_bags, n_relations, n_rules), the local log odds first."""
        arguments = [_among_others(beliefs, entities) for entities in self._roles]
        return np.stack([local, *arguments, self._neighbours @ beliefs, beliefs @ self._affinity], axis=-1)


def _among_others(beliefs: np.ndarray, entities: np.ndarray) -> np.ndarray:
    """How much likelier the relation is in the entity's other pairs than in all; 0 if it has none."""
    surplus = beliefs - beliefs.mean(axis=0)
    totals = np.zeros((entities.max() + 1, beliefs.shape[1]))
    np.add.at(totals, entities, surplus)
    return (totals[entities] - surplus) / np.bincount(entities)[entities, None]


def _nearest(rows: csr_array) -> csr_array:
    if (n_others := rows.shape[0] - 1) == 0:
        return csr_array((1, 1))
    search = NearestNeighbors(n_neighbors=min(_NEIGHBOURS, n_others), metric="cosine").fit(rows)
    return csr_array(search.kneighbors_graph()) / _NEIGHBOURS


def _affinity(labels: np.ndarray) -> np.ndarray:
    """The pointwise mutual information of each two relations."""
    counts = labels.sum(axis=0)
    together, by_chance = labels.T.astype(float) @ labels, np.outer(counts, counts) / len(labels)
    return np.log((together + 1) / (by_chance + 1)) * (1 - np.eye(len(counts)))
