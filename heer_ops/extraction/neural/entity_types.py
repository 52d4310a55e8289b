"""What the entities' types say of their relation, as (n_bags, n_relations) logits."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

_TYPE_WIDTH = 32


class GivenTypes(nn.Module):
    """The mean vector of each end's types."""

    def __init__(self, width: int, n_types: int, n_relations: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(n_types, _TYPE_WIDTH))
        self.classifier = nn.Linear(2 * _TYPE_WIDTH, n_relations, bias=False)

    def forward(self, bag_vectors: Tensor, types: Tensor) -> Tensor:
        shares = types / types.sum(dim=-1, keepdim=True).clamp_min(1)
        return self.classifier((shares @ self.vectors).flatten(1))

    def loss(self, bag_vectors: Tensor, types: Tensor) -> Tensor:
        return bag_vectors.new_zeros(())


class PredictedTypes(GivenTypes):
    """Type probabilities from the text take the place of given types, which only teach the typer."""

    def __init__(self, width: int, n_types: int, n_relations: int) -> None:
        super().__init__(width, n_types, n_relations)
        layer = nn.Linear(width, 2 * n_types)
        nn.init.constant_(layer.bias, -3)  # An entity has few of the types.
        self.typer = nn.Sequential(layer, nn.Unflatten(1, (2, n_types)))

    def forward(self, bag_vectors: Tensor, types: Tensor) -> Tensor:
        return super().forward(bag_vectors, self.typer(bag_vectors).sigmoid())

    def loss(self, bag_vectors: Tensor, types: Tensor) -> Tensor:
        errors = F.binary_cross_entropy_with_logits(self.typer(bag_vectors), types, reduction="none")
        return (errors.sum(dim=-1) * types.any(dim=-1)).mean() / types.shape[-1] ** 0.5
