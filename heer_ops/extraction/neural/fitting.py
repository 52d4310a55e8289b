"""Trains and runs any bag classifier, on a GPU if there is one."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import batched

import numpy as np
import torch
from tokenizers import Tokenizer

from heer_ops.errors import UserError
from heer_ops.extraction.bags import Bag, owners_of, rebalanced
from heer_ops.extraction.method import Method, Prediction, State, Training
from heer_ops.extraction.neural.batches import BagBatch
from heer_ops.extraction.neural.network import BagClassifier
from heer_ops.networks.precision import best_device

_MAX_PASSAGES_IN_TRAINING = 10
_BAGS_PER_PREDICTION = 256
_WARM_UP = 0.08
_WEIGHT = "network."


class NeuralMethod(Method):
    patience = 8
    epochs = 25
    learning_rate = 2e-3
    bags_per_step = 24

    device = best_device()

    @abstractmethod
    def start(self, bags: Sequence[Bag]) -> tuple[State, BagClassifier]:
        """An untrained network, and what `build` needs to make another, with the `tokenizer` as JSON."""

    @abstractmethod
    def build(self, state: State) -> BagClassifier: ...

    @abstractmethod
    def encode(self, bags: Sequence[Bag], tokenizer: Tokenizer) -> list[np.ndarray]:
        """One array for each passage."""

    def parameter_groups(self, network: BagClassifier) -> list[dict]:
        return [{"params": network.parameters(), "lr": self.learning_rate}]

    def rounds(self, training: Training) -> Iterator[State]:
        torch.manual_seed(self.options.seed)
        fixed, network = self.start(training.bags)
        network.to(self.device).train()
        tokenizer = _tokenizer_of(fixed)
        optimizer = torch.optim.AdamW(self.parameter_groups(network), fused=True)
        peaks = [group["lr"] for group in optimizer.param_groups]
        n_epochs = self.options.epochs or self.epochs
        for epoch in range(n_epochs):
            steps = list(
                batched(rebalanced(training.bags, training.random), self.bags_per_step, strict=False)
            )
            for step, bags in enumerate(steps):
                # If time runs short, the schedule hurries, and ends just before the time does.
                done = max(
                    (epoch + (step + 0.5) / len(steps)) / n_epochs, (training.budget.spent - 0.1) / 0.85
                )
                if done >= 1 and not epoch and not step:
                    raise UserError("The time was up before training began; give more --minutes.")
                if done >= 1:
                    break
                for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                    group["lr"] = peak * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
                batch = self.batch([_thinned(bag, training.random) for bag in bags], fixed, tokenizer)
                network.loss(batch, torch.tensor(self.labels(bags), device=self.device)).backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
                optimizer.step()
                optimizer.zero_grad()
            yield fixed | {_WEIGHT + k: v.cpu().numpy().copy() for k, v in network.state_dict().items()}
            if done >= 1:
                return

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        network = self.restore(state)
        tokenizer, scores, attention = _tokenizer_of(state), [], []
        with torch.inference_mode():
            for some in batched(bags, _BAGS_PER_PREDICTION, strict=False):
                output = network(self.batch(some, state, tokenizer))
                scores.append(output.logits.double().softmax(dim=1)[:, 1:].cpu())
                attention.append(output.weights.cpu())
        return Prediction(torch.cat(scores).numpy(), torch.cat(attention).numpy())

    def restore(self, state: State) -> BagClassifier:
        # Building draws random weights, which must not move the draws of a training that is under way.
        with torch.random.fork_rng(devices=[]):
            network = self.build(state)
        weights = {
            k.removeprefix(_WEIGHT): torch.tensor(v) for k, v in state.items() if k.startswith(_WEIGHT)
        }
        network.load_state_dict(weights)
        return network.to(self.device).eval()

    def batch(self, bags: Sequence[Bag], state: State, tokenizer: Tokenizer) -> BagBatch:
        known = state.get("types", [])
        types = [[[name in end.types for name in known] for end in (bag.head, bag.tail)] for bag in bags]
        return BagBatch(
            self.encode(bags, tokenizer),
            torch.tensor(owners_of(bags), device=self.device),
            torch.tensor(types, dtype=torch.float, device=self.device),
        )


def _tokenizer_of(state: State) -> Tokenizer:
    tokenizer = Tokenizer.from_str(state["tokenizer"])
    tokenizer.encode_special_tokens = True  # A "[SEP]" in the news is text.
    return tokenizer


def _thinned(bag: Bag, random: np.random.Generator) -> Bag:
    if len(bag.passages) <= _MAX_PASSAGES_IN_TRAINING:
        return bag
    places = random.choice(len(bag.passages), _MAX_PASSAGES_IN_TRAINING, replace=False)
    return replace(bag, passages=tuple(bag.passages[place] for place in places))
