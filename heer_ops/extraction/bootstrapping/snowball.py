"""Snowball (Agichtein and Gravano, 2000): DIPRE with soft patterns, and a confidence in all that it finds."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize

from heer_ops.extraction.bags import Bag, owners_of
from heer_ops.extraction.bootstrapping.contexts import Context, contexts_of, draw_seeds
from heer_ops.extraction.method import Method, Prediction, State, Training, noisy_or

_ROUNDS = 6
_SIDE_WORDS, _SIDE_WEIGHT, _FADING = 3, 0.4, 0.75
# The cosines at which a context joins a pattern, and at which a pattern speaks of it.
_JOINS, _MATCHES = 0.5, 0.25
_MIN_CONFIDENCE = 0.6
_MAX_CLUSTERED = 500
_CONTEXTS_AT_ONCE = 2_000
_HASHER = FeatureHasher(2**18, alternate_sign=False)


class Snowball(Method):
    """A pattern is the mean of like contexts. Conf(P) = positive / (positive + negative) matches.

    Conf(pair) = 1 - prod(1 - Conf(P) * match), and the surest pairs are the next round's seeds. A negative
    match is a known pair of another relation, since no end is assumed to be a key. Words weigh less the
    further they stand from the second name, and a round adds at most as many pairs as are known.
    """

    def rounds(self, training: Training) -> Iterator[State]:
        bags = training.bags
        known = draw_seeds(self.labels(bags), self.options.seed_pairs, training.random)
        vectors, owners = context_vectors(bags), owners_of(bags)
        for _ in range(self.options.epochs or _ROUNDS):
            state = _find_patterns(vectors, owners, known, training.random)
            yield state
            scores = noisy_or(self._chances(state, vectors), bags).scores
            is_open = (scores == scores.max(axis=1, keepdims=True)) & ~known.any(axis=1, keepdims=True)
            for column, of_relation in enumerate((scores * is_open).T):
                surest = np.argsort(-of_relation, kind="stable")[: known[:, column].sum()]
                known[surest[of_relation[surest] >= _MIN_CONFIDENCE], column] = True

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        return noisy_or(self._chances(state, context_vectors(bags)), bags)

    def _chances(self, state: State, vectors: csr_array) -> np.ndarray:
        shape = (len(state["confidence"]), vectors.shape[1])
        matches = _matches(
            vectors, csr_array((state["data"], state["indices"], state["indptr"]), shape)
        ).tocoo()
        chances = np.zeros((vectors.shape[0], len(self.relations)))
        cells = matches.row, state["relation"][matches.col]
        np.maximum.at(chances, cells, np.minimum(matches.data, 1) * state["confidence"][matches.col])
        return chances


def context_vectors(bags: Sequence[Bag]) -> csr_array:
    return csr_array(normalize(_HASHER.transform(map(_terms, contexts_of(bags)))))


def _terms(context: Context) -> dict[str, float]:
    terms: dict[str, float] = {}
    for part, words, weight in (
        ("left", context.left[::-1][:_SIDE_WORDS], _SIDE_WEIGHT),
        ("middle", context.middle[::-1], 1),
        ("right", context.right[:_SIDE_WORDS], _SIDE_WEIGHT),
    ):
        for distance, word in enumerate(words):
            # Short words are mostly "in" and "the", which every relation has.
            terms.setdefault(
                f"{context.is_head_first} {part} {word}", weight * _FADING**distance * min(len(word), 4)
            )
    return terms


def _find_patterns(
    vectors: csr_array, owners: np.ndarray, known: np.ndarray, random: np.random.Generator
) -> State:
    found = [
        _cluster(vectors[random.permutation(np.flatnonzero(holds))[:_MAX_CLUSTERED]])
        for holds in known[owners].T
    ]
    patterns = csr_array(vstack(found))
    relation = np.repeat(np.arange(len(found)), [each.shape[0] for each in found])
    is_known = known.any(axis=1)[owners]
    matches = _matches(vectors[is_known], patterns).tocoo()
    is_positive = known[owners[is_known][matches.row], relation[matches.col]]
    positive = np.bincount(matches.col, matches.data * is_positive, len(relation))
    # One imagined negative, or a pattern that fits only its own seed would be certain.
    confidence = positive / (np.bincount(matches.col, matches.data, len(relation)) + 1)
    parts = {name: getattr(patterns, name) for name in ("data", "indices", "indptr")}
    return parts | {"relation": relation, "confidence": confidence}


def _cluster(vectors: csr_array) -> csr_array:
    """In one pass: each context joins the group that it is most like on average, or starts one."""
    if not (n_contexts := vectors.shape[0]):
        return vectors
    likeness, groups = (vectors @ vectors.T).toarray(), np.zeros(n_contexts, int)
    for row in range(1, n_contexts):
        means = np.bincount(groups[:row], likeness[row, :row]) / np.bincount(groups[:row])
        groups[row] = means.argmax() if means.max() >= _JOINS else len(means)
    return csr_array(normalize(csr_array((np.ones(n_contexts), (groups, np.arange(n_contexts)))) @ vectors))


def _matches(vectors: csr_array, patterns: csr_array) -> csr_array:
    starts, columns = range(0, max(vectors.shape[0], 1), _CONTEXTS_AT_ONCE), patterns.T.tocsr()
    blocks = (vectors[start : start + _CONTEXTS_AT_ONCE] @ columns for start in starts)
    return csr_array(vstack([cosines * (cosines >= _MATCHES) for cosines in blocks]))
