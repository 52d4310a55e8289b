"""The one evaluator. Each pair of a bag and a relation is a guess, and each label a fact to find."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import precision_recall_curve

from heer_ops.errors import UserError
from heer_ops.extraction.bags import Bag, label_matrix
from heer_ops.extraction.extractor import Extractor


class Curve(NamedTuple):
    """One point for each distinct score, the highest first."""

    precision: np.ndarray
    recall: np.ndarray
    thresholds: np.ndarray
    n_facts: int

    @classmethod
    def of(cls, labels: np.ndarray, scores: np.ndarray) -> Curve:
        precision, recall, thresholds = precision_recall_curve(labels.ravel(), scores.ravel())
        # A score of 0 is no guess, and the last point is only there to close the curve.
        guessed = np.flatnonzero(thresholds > 0)[::-1]
        return cls(precision[guessed], recall[guessed], thresholds[guessed], int(labels.sum()))

    @property
    def area(self) -> float:
        """In steps: a line to the first point would credit a constant score with more than chance."""
        return float(np.diff(self.recall, prepend=0) @ self.precision)

    @property
    def f1(self) -> np.ndarray:
        return _f1(self.precision, self.recall)

    @property
    def best_threshold(self) -> float:
        """Halfway from the score with the best F1 down to the next."""
        if not len(self.thresholds):
            return 0.5
        best = int(self.f1.argmax())
        return float(np.append(self.thresholds, 0)[best : best + 2].mean())

    def threshold_for(self, precision: float) -> float:
        """Above every score if none is that precise. One more wrong guess is counted, against a lucky few."""
        n_right = self.recall * self.n_facts
        is_precise = n_right / (n_right / np.maximum(self.precision, 1e-12) + 1) >= precision
        return float(self.thresholds[is_precise].min(initial=2))


def evaluate_extractor(extractor: Extractor, bags: Sequence[Bag]) -> tuple[dict[str, float], Curve]:
    """`precision`, `recall` and `f1` are micro-averages at the extractor's own threshold."""
    present = {relation for bag in bags for relation in bag.relations}
    if not present & {*extractor.relations}:
        raise UserError(
            f"No row has a relation that the extractor knows, such as {extractor.relations[0]!r}; "
            "test on labels like those that it was trained on."
        )
    # The facts of a relation that it never learnt are missed.
    unknown = sorted(present - {*extractor.relations})
    labels = label_matrix(bags, [*extractor.relations, *unknown])
    scores = np.pad(extractor.predict(bags).scores, [(0, 0), (0, len(unknown))])
    curve, is_guessed = Curve.of(labels, scores), scores >= extractor.threshold
    n_right = (labels & is_guessed).sum()
    precision, recall = n_right / max(is_guessed.sum(), 1), n_right / labels.sum()
    measures = {
        "pr_auc": curve.area,
        "f1": float(_f1(precision, recall)),
        "precision": float(precision),
        "recall": float(recall),
        "best_f1": float(curve.f1.max(initial=0)),
        "chance": float(labels.mean()),
        "n_bags": len(bags),
        "n_facts": int(labels.sum()),
    }
    return measures, curve


def plot_curves(curves: Mapping[str, Curve], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((7, 4.5), dpi=90, layout="constrained")
    axes = figure.subplots()
    for place, (name, curve) in enumerate(curves.items()):
        style = "-" if place < 10 else "--"  # There are ten colours.
        finds = np.diff(curve.recall, prepend=0) > 0
        axes.step(curve.recall[finds], curve.precision[finds], style, label=f"{name} ({curve.area:.2f})")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.01))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", title="PR-AUC", frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, format="png")


def _f1(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    return 2 * precision * recall / np.maximum(precision + recall, 1e-12)
