"""How likely each relation is between two entities.

A model learns only which tail goes with a head and a relation, so its scores cannot be compared between
relations. Each is made a chance among all tails, and multiplied by the chance that the head has the relation.
"""

import math

import numpy as np
import torch
from scipy.sparse import csr_array

from heer_ops.kge.models.base import Model, Questions

# These many entities stand for all, and these many pairs are scored at a time.
_SAMPLE, _PAIRS_AT_ONCE = 1_024, 128
_QUESTIONS_AT_ONCE = 1_024


@torch.no_grad()
def relation_chances(model: Model, pairs: np.ndarray, time: int) -> np.ndarray:
    """(pairs, relations), from first to second: the geometric mean of asking from each end."""
    graph, n_entities, n_relations = model.graph, len(model.graph.entities), len(model.graph.relations)
    sample = np.random.default_rng(0).permutation(n_entities)[:_SAMPLE]
    roles, chances = graph.roles(), np.empty((len(pairs), n_relations, 2))
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        for side in (0, 1):
            heads, tails = pairs[start : start + _PAIRS_AT_ONCE, :: 1 - 2 * side].T
            candidates = torch.tensor(np.concatenate([tails, sample]), device=model.device)
            # To ask under a relation is to be an answer of its reciprocal.
            priors = _role_chances(roles, heads)[:, 1 - side :: 2]
            for relations in np.array_split(
                np.arange(n_relations), -(-n_relations * len(heads) // _QUESTIONS_AT_ONCE)
            ):
                rows = np.stack(
                    np.broadcast_arrays(heads, 2 * relations[:, None] + side, tails, time, time), axis=-1
                )
                scores = model.score_tails(Questions.of(rows, model.device), candidates)
                own, others = scores.diagonal(dim1=1, dim2=2), scores[..., len(tails) :].logsumexp(dim=-1)
                chance = (own - others - math.log(n_entities / len(sample))).double().sigmoid().cpu().numpy()
                chances[start : start + len(heads), relations, side] = chance.T * priors[:, relations]
    return np.sqrt(chances.prod(axis=2))


def _role_chances(roles: csr_array, entities: np.ndarray) -> np.ndarray:
    """(entities, roles): how common each role is among those that have one of the entity's own."""
    counts = roles.sum(axis=0)
    shares = roles[entities] / (counts + 1)
    alike = (shares @ (roles.T.astype(np.float32) @ roles)).toarray()
    by_chance = np.outer(shares.sum(axis=1), counts / roles.shape[0])
    return (alike + by_chance) / np.maximum(roles[entities].sum(axis=1), 1)[:, None]
