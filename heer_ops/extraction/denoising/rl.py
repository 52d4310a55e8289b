"""Instance selection by reinforcement learning (Feng et al., 2018)."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.distributions import Bernoulli

from heer_ops.extraction.bags import Bag, bounds_of, label_matrix, owners_of
from heer_ops.extraction.denoising.opinions import keeping, unseen_opinions
from heer_ops.extraction.method import Training
from heer_ops.extraction.options import Options

_STEPS, _TRIES, _LEARNING_RATE = 150, 6, 0.1
_BAGS_PER_STEP, _MAX_SENTENCES_IN_TRAINING = 256, 20


def select_instances(options: Options, relations: Sequence[str], training: Training) -> list[Bag]:
    """A policy reads a related pair's sentences in turn, and takes or leaves each. A bag may lose them all.

    The reward is the mean log likelihood of those taken, or if none is, of all the relation's sentences:
    against the paper's mean over all relations, a rare one would lose every bag. The policy's state is that
    likelihood for the sentence and for those taken so far, not their vectors, and the classifier is not
    trained again between episodes.
    """
    bags, owners = training.bags, owners_of(training.bags)
    labels = torch.tensor(label_matrix(bags, relations))[owners]
    opinions = unseen_opinions(options, relations, training)[:, 1:]
    likelihoods = opinions.masked_fill(~labels, -torch.inf).logsumexp(dim=1)
    related = np.flatnonzero([bool(bag.relations) for bag in bags])
    starts, sizes = torch.tensor(bounds_of(bags)[related]), torch.tensor(np.diff(bounds_of(bags))[related])
    is_kept = ~labels.any(dim=1)
    # Against its relation's mean, so that an empty selection earns 0.
    means = likelihoods.masked_fill(is_kept, 0) @ labels.float() / labels.sum(dim=0).clamp_min(1)
    gains = (likelihoods - labels.float() @ means / labels.sum(dim=1).clamp_min(1)).masked_fill(is_kept, 0)

    torch.manual_seed(options.seed)
    policy = torch.zeros(4, requires_grad=True)
    optimizer = torch.optim.Adam([policy], _LEARNING_RATE)
    for _ in range(_STEPS):
        drawn = torch.randint(len(related), (_BAGS_PER_STEP,)).repeat(_TRIES)
        lengths = sizes[drawn].clamp_max(_MAX_SENTENCES_IN_TRAINING)
        _, rewards, log_chances = _episodes(policy, gains, starts[drawn], lengths, Bernoulli.sample)
        by_try = rewards.view(_TRIES, -1)
        optimizer.zero_grad()
        (-(by_try - by_try.mean(dim=0)).flatten() @ log_chances).backward()
        optimizer.step()
    is_kept[_episodes(policy.detach(), gains, starts, sizes, lambda choice: choice.logits > 0)[0]] = True
    return [bag for bag in keeping(bags, is_kept.numpy()) if bag.passages]


def _episodes(
    policy: Tensor, gains: Tensor, starts: Tensor, sizes: Tensor, act: Callable[[Bernoulli], Tensor]
) -> tuple[Tensor, Tensor, Tensor]:
    """The sentences taken; and for each bag, its reward and the log probability of its actions."""
    totals, counts, log_chances = torch.zeros(3, len(starts))
    taken = []
    for place in range(int(sizes.max())):
        active = torch.nonzero(sizes > place)[:, 0]
        own, so_far = gains[starts[active] + place], totals[active] / counts[active].clamp_min(1)
        state = torch.stack([own, so_far, counts[active].sign(), torch.ones(len(active))], dim=1)
        choice = Bernoulli(logits=state @ policy)
        takes = act(choice).float()
        log_chances = log_chances.index_add(0, active, choice.log_prob(takes))
        totals, counts = totals.index_add(0, active, takes * own), counts.index_add(0, active, takes)
        taken.append(starts[active[takes.bool()]] + place)
    return torch.cat(taken), totals / counts.clamp_min(1), log_chances
