"""What a classifier that never saw a sentence makes of it. Both denoisers work from this.

The papers use one network, trained on the very sentences that it judges. On a few thousand of them it
learns the noise by heart, and then finds none.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from heer_ops.extraction.bags import Bag, bounds_of, chosen, folds_of, owners_of
from heer_ops.extraction.method import Training
from heer_ops.extraction.options import Options
from heer_ops.extraction.registry import create_method
from heer_ops.extraction.training import best_round

_FOLDS = 2
_LEAST_CHANCE = 1e-3


def unseen_opinions(options: Options, relations: Sequence[str], training: Training) -> Tensor:
    """(n_passages, 1 + n_relations) log probabilities, the first for no relation."""
    judge = create_method(options.model_copy(update={"model": "pcnn", "epochs": None}), relations)
    sentences = [replace(bag, passages=(passage,)) for bag in training.bags for passage in bag.passages]
    folds = folds_of(training.bags, _FOLDS, training.random)[owners_of(training.bags)]
    chances = np.zeros((len(sentences), len(relations)))
    for fold in range(_FOLDS):
        others = chosen(sentences, folds != fold)
        if any(bag.relations for bag in others) and (folds == fold).any():
            budget = training.budget.part(1 / (_FOLDS - fold))
            state, _ = best_round(judge, replace(training, bags=others, budget=budget))
            chances[folds == fold] = judge.predict(state, chosen(sentences, folds == fold)).scores
    chances = np.column_stack([1 - chances.sum(axis=1), chances])
    return torch.tensor(chances, dtype=torch.float).clamp_min(_LEAST_CHANCE).log()


def keeping(bags: Sequence[Bag], is_kept: np.ndarray) -> list[Bag]:
    """Each bag with those of its passages that are kept, which may be none."""
    return [
        replace(bag, passages=tuple(p for place, p in enumerate(bag.passages, start) if is_kept[place]))
        for bag, start in zip(bags, bounds_of(bags), strict=False)
    ]
