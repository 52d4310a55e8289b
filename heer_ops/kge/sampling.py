"""Draws the questions of each step, and their wrong answers."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from heer_ops.kge.graph import RELATION
from heer_ops.kge.models.base import Model

# A small graph gets smaller batches, or its epochs would be too few steps to learn in.
_MIN_STEPS_PER_EPOCH = 16


def draw_negatives(model: Model, random: np.random.Generator) -> Tensor:
    """Wrong answers that all the questions of a step share."""
    count, n_entities = model.options.negatives, len(model.graph.entities)
    ids = random.integers(n_entities, size=count) if 0 < count < n_entities else np.arange(n_entities)
    return torch.from_numpy(ids).to(model.device)


def draw_batches(model: Model, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Each is (groups, group size, 5), epoch after epoch."""
    while True:
        questions = model.epoch(random)
        groups = _groups(questions[:, RELATION], model.group_size, random)
        n_steps = max(groups.size // model.options.batch_size, _MIN_STEPS_PER_EPOCH)
        # Batch normalisation needs two rows.
        for some in np.array_split(random.permutation(groups), min(n_steps, len(groups) // 2)):
            yield questions[some]


def _groups(relations: np.ndarray, size: int, random: np.random.Generator) -> np.ndarray:
    """(groups, size) places with one relation in each group. A last group is filled up with repeats."""
    shuffled = random.permutation(len(relations))
    shuffled = shuffled[np.argsort(relations[shuffled], kind="stable")]
    runs = np.split(shuffled, np.flatnonzero(np.diff(relations[shuffled])) + 1)
    return np.concatenate([np.resize(run, -(-len(run) // size) * size) for run in runs]).reshape(-1, size)
