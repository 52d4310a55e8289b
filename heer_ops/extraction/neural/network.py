"""An encoder and an aggregator make a classifier of bags."""

from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from heer_ops.extraction.neural.aggregators import sum_by_bag
from heer_ops.extraction.neural.batches import BagBatch, Sentences
from heer_ops.extraction.neural.encoders import Encoder
from heer_ops.extraction.neural.entity_types import GivenTypes

# Sentences of like length are encoded together, so that little time goes to padding.
_SENTENCES_AT_ONCE = {"cpu": 12, "cuda": 512}


class Output(NamedTuple):
    logits: Tensor  # (n_bags, 1 + n_relations); the first stands for no relation, and is 0
    weights: Tensor  # (n_sentences, n_relations)
    bag_vectors: Tensor  # (n_bags, width)


class BagClassifier(nn.Module):
    def __init__(
        self,
        encoder: Encoder,
        aggregator: nn.Module,
        n_relations: int,
        dropout: float,
        types: GivenTypes | None,
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.aggregator = aggregator
        self.types = types
        self.dropout = nn.Dropout(dropout)
        self.classifier = nn.Linear(encoder.width, n_relations)

    def forward(self, batch: BagBatch) -> Output:
        vectors = self.dropout(self._encode(batch))  # (n_sentences, width)
        # The classifier is linear, so weighing the sentences' logits is the same as weighing their vectors.
        of_sentences = self.classifier(vectors)
        weights = self.aggregator(vectors, of_sentences, batch.owners)
        logits = sum_by_bag(weights * of_sentences, batch.owners)
        bag_vectors = sum_by_bag(vectors, batch.owners) / batch.owners.bincount()[:, None]
        if self.types:
            logits = logits + self.types(bag_vectors, batch.types)
        return Output(F.pad(logits, (1, 0)), weights, bag_vectors)

    def loss(self, batch: BagBatch, labels: Tensor) -> Tensor:
        """`labels` is (n_bags, n_relations). A bag with several shares its probability among them."""
        output = self(batch)
        targets = torch.cat([~labels.any(dim=1, keepdim=True), labels], dim=1).float()
        loss = F.cross_entropy(output.logits, targets / targets.sum(dim=1, keepdim=True))
        return loss + self.types.loss(output.bag_vectors, batch.types) if self.types else loss

    def _encode(self, batch: BagBatch) -> Tensor:
        device = batch.owners.device
        order = np.argsort(list(map(len, batch.sentences)), kind="stable")
        size = _SENTENCES_AT_ONCE[device.type]
        parts = [
            self.encoder(
                Sentences.padded([batch.sentences[row] for row in order[start : start + size]], device)
            )
            for start in range(0, len(order), size)
        ]
        return torch.cat(parts)[torch.from_numpy(order.argsort()).to(device)]
