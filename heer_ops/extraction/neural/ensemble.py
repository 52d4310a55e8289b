"""The ensemble of Jat et al. (2018): alpha PCNN + beta EA + gamma BGWA."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import nnls

from heer_ops.extraction.bags import Bag
from heer_ops.extraction.method import Method, Prediction, State, Training
from heer_ops.extraction.registry import create_method
from heer_ops.extraction.training import best_round

MEMBERS = ("pcnn", "ea", "bgwa")


class Ensemble(Method):
    """The weights are a linear regression on the held-out bags, kept from going negative."""

    def rounds(self, training: Training) -> Iterator[State]:
        state: State = {}
        scores = []
        for place, name in enumerate(MEMBERS):
            member, budget = self._member(name), training.budget.part(1 / (len(MEMBERS) - place))
            own, _ = best_round(member, replace(training, budget=budget))
            scores.append(member.predict(own, training.held_out).scores)
            state |= {f"{name}/{key}": value for key, value in own.items()}
        yield state | {"shares": fit_shares(scores, self.labels(training.held_out))}

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        predictions = []
        for name in MEMBERS:
            own = {key.removeprefix(f"{name}/"): state[key] for key in state if key.startswith(f"{name}/")}
            predictions.append(self._member(name).predict(own, bags))
        return Prediction(
            *(np.tensordot(state["shares"], parts, 1) for parts in zip(*predictions, strict=True))
        )

    def _member(self, name: str) -> Method:
        return create_method(self.options.model_copy(update={"model": name}), self.relations)


def fit_shares(scores: Sequence[np.ndarray], labels: np.ndarray) -> np.ndarray:
    weights = nnls(np.column_stack([each.ravel() for each in scores]), labels.ravel().astype(float))[0] + 1e-9
    return weights / weights.sum()
