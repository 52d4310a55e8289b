"""Models with a hidden layer."""

import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from heer_ops.kge.graph import Graph
from heer_ops.kge.models.base import Model, Relation, dot_products
from heer_ops.kge.options import Options
from heer_ops.kge.tables import Table

_SLICES = 2
# With small output weights, tanh would have to saturate to tell entities apart, and they would tie.
_OUTPUT = 16.0
_FILTERS = 8
# The mean of a ReLU of normal values, and a gain that makes the query about as long as other models'.
MEAN, GAIN = 0.4, 0.4


class Ntn(Model):
    """u . tanh(h W t + V h + V' t + b), where W has several slices (Socher et al., 2013)."""

    group_size, relation_rate = 32, 0.3

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        count, size = self.n_relation_rows, options.dimensions
        # With a 1 after the head and after the tail, one matrix for each slice holds W, V, V' and b.
        slices = F.pad(torch.eye(size), (0, 1, 0, 1)).repeat(count, 1, _SLICES)
        self.relations["slices"] = Table(
            slices + 0.01 * torch.randn_like(slices), rate=self.relation_rate * size**-0.5
        )
        self.relations["output"] = Table(torch.full((count, 1, _SLICES), _OUTPUT))

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        slices = F.pad(heads, (0, 1), value=1) @ relation["slices"]
        return torch.cat([relation["output"].expand(*heads.shape[:-1], -1), slices], dim=-1)

    def answer(self, tails: Tensor, relation: Relation) -> Tensor:
        return F.pad(tails, (0, 1), value=1)

    def compare(self, queries: Tensor, answers: Tensor) -> Tensor:
        output, slices = queries[..., :_SLICES], queries[..., _SLICES:].chunk(_SLICES, dim=-1)
        terms = [
            output[..., place, None] * dot_products(each, answers).tanh() for place, each in enumerate(slices)
        ]
        return sum(terms[1:], terms[0])


class ConvE(Model):
    """relu(W relu(conv([h; r] as an image))) . t + b_t, with batch normalisation (Dettmers et al., 2018).

    It has 8 filters, not 32. The hidden layer is centred, which changes only what t and b_t stand for:
    otherwise every element of t doubles as a bias, and little else is learnt.
    """

    relation_parts = {"image": "vector"}
    starting_scale, relation_rate = 0.03, 3.0

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        size = options.dimensions
        self._rows = max(rows for rows in range(1, math.isqrt(size) + 1) if size % rows == 0)
        self.network = nn.Sequential(
            nn.BatchNorm2d(1),
            nn.Dropout(0.05),
            nn.Conv2d(1, _FILTERS, 3),
            nn.BatchNorm2d(_FILTERS),
            nn.ReLU(inplace=True),
            nn.Flatten(),
            nn.Linear(_FILTERS * (2 * self._rows - 2) * (size // self._rows - 2), size),
            nn.Dropout(0.1),
            nn.BatchNorm1d(size),
            nn.ReLU(),
        )
        self._pass_the_head_through()
        self.network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    @torch.no_grad()
    def _pass_the_head_through(self) -> None:
        """Start near DistMult with a relation of 1s and -1s. From random weights, that takes many epochs."""
        layers: Any = self.network
        _, _, convolution, of_maps, _, _, linear, _, of_hidden, _ = layers
        size = self.options.dimensions
        width, places = size // self._rows, torch.arange(size)
        # The first three filters copy a pixel each, so that the last two columns are reached too.
        convolution.weight[:3] = torch.eye(3, 9).view(3, 1, 3, 3)
        of_maps.bias[:3], of_hidden.bias[:] = 1, 0.5
        rows, columns = places // width, (places % width).clamp_max(width - 3)
        weights = linear.weight.mul_(0.3).view(size, _FILTERS, -1, width - 2)
        weights[places, places % width - columns, rows, columns] = 0.3 * (-1) ** places

    @property
    def entity_width(self) -> int:
        """The last is the bias."""
        return self.options.dimensions + 1

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        both = torch.cat(torch.broadcast_tensors(heads[..., :-1], relation["image"]), dim=-1)
        hidden = self.network(both.view(-1, 1, 2 * self._rows, self.options.dimensions // self._rows))
        return F.pad((hidden - MEAN) * GAIN, (0, 1), value=1).view(heads.shape)
