"""What one batch costs: the loss of ranking its tails, and the penalty on the vectors that it used."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from heer_ops.kge.models.base import Model, Questions
from heer_ops.kge.options import Options

_RIVALS_SHARE = 0.25


def batch_loss(model: Model, questions: Questions, negatives: Tensor) -> Tensor:
    relation, heads = model.relation_of(questions), model.entities(questions.heads)
    own_ids = torch.stack([questions.tails, model.rivals(questions)], dim=-1)  # (groups, n, 2)
    own_rows = model.entities(own_ids.flatten(1))
    queries, own_answers = (
        model.query(heads, relation),
        model.answer(own_rows, relation).unflatten(1, (-1, 2)),
    )
    own = model.compare(queries[..., None, :], own_answers)[..., 0, :]
    shared = model.compare(queries, model.answer(model.entities(negatives), relation))
    own, shared = (
        model.with_pairs(scores, questions.heads[..., None], relation, ids)
        for scores, ids in ((own, own_ids), (shared, negatives))
    )
    if model.options.loss != "softmax":
        shared = shared.masked_fill(questions.tails[..., None] == negatives, -torch.inf)
    options, tails = model.options, own_rows[:, ::2]
    loss = ranking_loss(options, own[..., 0], own[..., 1], shared, len(model.graph.entities)).mean()
    if options.penalty:
        vectors = (
            [heads, tails, queries] if options.regulariser == "dura" else [heads, tails, *relation.values()]
        )
        for each in vectors:
            values = each.flatten()
            total = values @ (values * values.abs() if options.regulariser == "n3" else values)
            loss = loss + options.penalty * total / each.shape[:2].numel()
    return loss + model.own_loss(questions, queries, own_answers[..., 0, :])


def ranking_loss(options: Options, right: Tensor, rival: Tensor, others: Tensor, n_entities: int) -> Tensor:
    """`others` has one more axis than the first two, for a sample of the entities."""
    if options.loss == "softmax":
        # The sample stands for all entities. If it holds the right one, that only damps the step.
        rest = others.logsumexp(dim=-1) + math.log(n_entities / others.shape[-1])
        return torch.stack([right, rival, rest]).logsumexp(dim=0) - right
    if options.loss == "margin":
        of_others = (options.margin + others - right[..., None]).relu().mean(dim=-1)
        return of_others + _RIVALS_SHARE * (options.margin + rival - right).relu()
    wrong = torch.cat([rival[..., None], others], dim=-1)
    # Self-adversarial (Sun et al., 2019): the margin lets a negative distance stand for good odds.
    weights = wrong.detach().softmax(dim=-1)
    return F.softplus(-options.margin - right) + (weights * F.softplus(options.margin + wrong)).sum(dim=-1)
