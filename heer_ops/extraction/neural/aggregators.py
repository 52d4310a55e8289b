"""Each weighs a bag's sentences, for each relation. The weights of a bag add up to 1."""

import torch
from torch import Tensor, nn


class AtLeastOne(nn.Module):
    """All on the sentence that speaks most for the relation (Zeng et al., 2015)."""

    def forward(self, vectors: Tensor, logits: Tensor, owners: Tensor) -> Tensor:
        return _shares((logits == _maxima(logits, owners)).to(logits.dtype), owners)


class SelectiveAttention(nn.Module):
    """softmax(x A r) over the bag, with a query r for each relation (Lin et al., 2016).

    The paper trains with the true relation's query alone. Here each relation always uses its own, so that
    training sees what prediction does. As in their code, r is the classifier's own vector.
    """

    def __init__(self, width: int, n_relations: int) -> None:
        super().__init__()
        self.offsets = nn.Linear(width, n_relations, bias=False)
        nn.init.zeros_(self.offsets.weight)

    def forward(self, vectors: Tensor, logits: Tensor, owners: Tensor) -> Tensor:
        scores = logits + self.offsets(vectors)
        return _shares((scores - _maxima(scores, owners)).exp(), owners)


def sum_by_bag(values: Tensor, owners: Tensor) -> Tensor:
    return values.new_zeros(int(owners[-1]) + 1, *values.shape[1:]).index_add(0, owners, values)


def _shares(values: Tensor, owners: Tensor) -> Tensor:
    return values / sum_by_bag(values, owners)[owners]


def _maxima(values: Tensor, owners: Tensor) -> Tensor:
    """Each sentence gets its bag's."""
    index = owners[:, None].expand_as(values)
    return torch.zeros_like(values).scatter_reduce(0, index, values.detach(), "amax", include_self=False)[
        owners
    ]
