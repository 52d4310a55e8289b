"""The one trainer. It runs on a GPU if there is one."""

import copy
from collections.abc import Callable, Iterator

import numpy as np
import torch

from heer_ops.errors import UserError
from heer_ops.kge.evaluation import Answers, rank_facts
from heer_ops.kge.losses import batch_loss
from heer_ops.kge.models.base import Model, Questions
from heer_ops.kge.sampling import draw_batches, draw_negatives
from heer_ops.kge.tables import Table
from heer_ops.networks.budget import Budget

_CHECKS, _PATIENCE, _MAX_CHECKED_FACTS = 10, 4, 1_500
# Adam's, for the layers that all relations share.
_NETWORK_LEARNING_RATE = 1e-3


def train_model(
    model: Model,
    valid: np.ndarray | None = None,
    minutes: float = np.inf,
    say: Callable[[str], object] = lambda line: None,
) -> None:
    """In place. With `valid` facts, it ends as the best of ten checks on them, and stops early."""
    random = np.random.default_rng(model.options.seed)
    steps = train_steps(model, Budget(60 * minutes), random)
    if valid is None:
        for _ in steps:
            pass
        return
    known = Answers(np.concatenate([model.graph.facts, valid]), len(model.graph.entities))
    checked = random.permutation(valid)[:_MAX_CHECKED_FACTS]
    best, best_mrr, n_checks, n_worse = model.state_dict(), -1.0, 0, 0
    for done in steps:
        if done * _CHECKS < n_checks + 1:
            continue
        n_checks, mrr = int(done * _CHECKS), (1 / rank_facts(model, checked, known).filtered).mean()
        say(f"{model.options.model}: {done:.0%} done, MRR {mrr:.3f} on {len(checked):,} validation facts")
        n_worse = 0 if mrr >= best_mrr else n_worse + 1
        if mrr >= best_mrr:
            best, best_mrr = copy.deepcopy(model.state_dict()), mrr
        if n_worse == _PATIENCE:
            break
    model.load_state_dict(best)


def train_steps(model: Model, budget: Budget, random: np.random.Generator) -> Iterator[float]:
    """After each step, the share that is done of the samples or the time. The learning rate follows it."""
    options = model.options
    tables = [module for module in model.modules() if isinstance(module, Table)]
    network = list(model.parameters())
    optimizers = [torch.optim.Adam(network, fused=True)] if network else []
    n_samples = min(options.epochs * len(model.epoch(random)), 2 * (options.max_samples or np.inf))
    done, n_trained = 0.0, 0
    for rows in draw_batches(model, random):
        if not model.training:
            model.train()
        loss = batch_loss(model, Questions.of(rows, model.device), draw_negatives(model, random))
        if not loss.isfinite():
            raise UserError(f"{options.model} diverged; lower --learning-rate from {options.learning_rate}.")
        loss.backward()
        pace = min(2 * (1 - done), 1)
        for table in tables:
            table.step(pace * options.learning_rate)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = pace * _NETWORK_LEARNING_RATE
            optimizer.step()
            optimizer.zero_grad()
        n_trained += rows[..., 0].size
        yield (done := min(max(n_trained / n_samples, budget.spent), 1))
        if done == 1:
            model.eval()
            return


def warm_start(model: Model, earlier: Model) -> None:
    """Take over all that an earlier model of the same options has learnt of what both know."""
    keys, earlier_keys, learnt = model.row_keys(), earlier.row_keys(), earlier.state_dict()
    for name, values in model.state_dict().items():
        if (table := name.rpartition(".")[0]) in keys:
            places = {key: place for place, key in enumerate(earlier_keys[table])}
            shared = [place for place, key in enumerate(keys[table]) if key in places]
            values[shared] = learnt[name][[places[keys[table][place]] for place in shared]]
        else:
            values.copy_(learnt[name])
        # From 0, Adagrad's first steps would undo what was learnt. Kept whole, they would shrink for ever.
        if name.endswith(".squares"):
            values /= 2
