"""MultiR (Hoffmann et al., 2011): each sentence has a hidden label, and a pair's labels are their union."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax

from heer_ops.extraction.bags import Bag, bounds_of, rebalanced
from heer_ops.extraction.linear.features import FeatureMethod
from heer_ops.extraction.method import Prediction, State, Training, best_passage

_EPOCHS = 15


class MultiR(FeatureMethod):
    """A perceptron that moves from its own labelling of a bag to the best one that explains the facts.

    The weights are averaged over the steps, and a pair's score is its best sentence's softmax.
    """

    # A perceptron stops once the entities alone are right, and would not learn which sentence states a fact.
    entity_weight = 1.0

    def rounds(self, training: Training) -> Iterator[State]:
        bags = rebalanced(training.bags, training.random)
        features, labels, bounds = self.choose_features(bags), self.labels(bags), bounds_of(bags)
        rows = self.passage_rows(bags, features)
        blocks = [rows[start:end] for start, end in pairwise(bounds)]
        # Column 0 stands for no relation. `lag` is what makes the running mean cheap.
        weights = np.zeros((len(features), 1 + len(self.relations)))
        lag, step = np.zeros_like(weights), 0
        for _ in range(self.options.epochs or _EPOCHS):
            for place in training.random.permutation(len(bags)):
                block, facts, step = blocks[place], 1 + np.flatnonzero(labels[place]), step + 1
                scores = block @ weights
                guessed = scores.argmax(axis=1)
                if {*guessed} - {0} != {*facts}:
                    sizes = np.diff(block.indptr)
                    for columns, sign in ((explain_facts(scores, facts), 1), (guessed, -1)):
                        cells = block.indices, np.repeat(columns, sizes)
                        np.add.at(weights, cells, sign * block.data)
                        np.add.at(lag, cells, sign * (step - 1) * block.data)
            yield {"features": features, "weights": (weights - lag / step).astype(np.float32)}

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        scores = self.passage_rows(bags, state["features"]) @ state["weights"]
        return best_passage(softmax(scores, axis=1)[:, 1:], bags)


def explain_facts(scores: np.ndarray, facts: np.ndarray) -> np.ndarray:
    """The best label for each sentence, such that every fact has a sentence and no other relation has.

    The paper's edge cover, solved exactly. With fewer sentences than facts, the likeliest facts get one.
    """
    allowed = np.append(0, facts)
    labels = allowed[scores[:, allowed].argmax(axis=1)]
    regret = scores[np.arange(len(scores)), labels][:, None] - scores[:, facts]
    sentences, columns = linear_sum_assignment(regret)
    labels[sentences] = facts[columns]
    return labels
