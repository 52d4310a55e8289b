"""DSGAN (Qin et al., 2018): a generator learns to pick the sentences that truly state a relation."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.distributions import Bernoulli

from heer_ops.extraction.bags import Bag, label_matrix, owners_of
from heer_ops.extraction.denoising.opinions import keeping, unseen_opinions
from heer_ops.extraction.method import Training
from heer_ops.extraction.options import Options

_PRETRAINING_STEPS, _EPOCHS, _STEPS_PER_EPOCH, _SENTENCES_PER_STEP = 100, 15, 8, 64
_GENERATOR_RATE, _DISCRIMINATOR_RATE = 0.05, 0.01


def keep_true_positives(options: Options, relations: Sequence[str], training: Training) -> list[Bag]:
    """One generator for each relation. A pair none of whose sentences is picked becomes a negative.

    Both players are linear in a classifier's opinions of a sentence, not networks of their own.
    """
    bags = training.bags
    labels = torch.tensor(label_matrix(bags, relations))[owners_of(bags)]
    opinions = unseen_opinions(options, relations, training).exp()
    opinions = (opinions - opinions.mean(dim=0)) / opinions.std(dim=0).clamp_min(1e-6)
    torch.manual_seed(options.seed)
    is_kept = ~labels.any(dim=1)
    for holds in labels.T:
        if holds.all() or not holds.any():
            is_kept |= holds
        else:
            is_kept[holds] |= _play(opinions[holds], opinions[~holds])
    cleaned = zip(bags, keeping(bags, np.asarray(is_kept)), strict=True)
    return [kept if kept.passages else replace(bag, relations=frozenset()) for bag, kept in cleaned]


def _play(positives: Tensor, negatives: Tensor) -> Tensor:
    """Which of the positives the generator picks in the end."""
    pretrained = _pretrain(positives, negatives)
    # As in the paper, the generator starts by believing every label.
    generator = nn.Linear(positives.shape[1], 1)
    nn.init.zeros_(generator.weight)
    nn.init.ones_(generator.bias)
    optimizer = torch.optim.Adam(generator.parameters(), _GENERATOR_RATE)
    usual_harm = 0.0
    for _ in range(_EPOCHS):
        discriminator = copy.deepcopy(pretrained)
        its_optimizer = torch.optim.SGD(discriminator.parameters(), _DISCRIMINATOR_RATE)
        for _ in range(_STEPS_PER_EPOCH):
            sentences = positives[torch.randint(len(positives), (_SENTENCES_PER_STEP,))]
            choice = Bernoulli(logits=generator(sentences))
            picks = choice.sample()
            # The discriminator is told that the picks are false. The truer they are, the more that harms it.
            before = discriminator(negatives).sigmoid().mean().item()
            _step(its_optimizer, F.binary_cross_entropy_with_logits(discriminator(sentences), 1 - picks))
            harm = discriminator(negatives).sigmoid().mean().item() - before
            still_believed = discriminator(sentences).sigmoid().detach() - 0.5
            rewards = picks * still_believed + harm - usual_harm
            _step(optimizer, -(rewards * choice.log_prob(picks)).mean())
            usual_harm += 0.1 * (harm - usual_harm)
    return generator(positives)[:, 0] > 0


def _pretrain(positives: Tensor, negatives: Tensor) -> nn.Linear:
    discriminator = nn.Linear(positives.shape[1], 1)
    optimizer = torch.optim.Adam(discriminator.parameters(), 0.1)
    for _ in range(_PRETRAINING_STEPS):
        _step(
            optimizer,
            F.softplus(-discriminator(positives)).mean() + F.softplus(discriminator(negatives)).mean(),
        )
    return discriminator


def _step(optimizer: torch.optim.Optimizer, loss: Tensor) -> None:
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
