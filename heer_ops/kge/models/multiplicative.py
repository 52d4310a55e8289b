"""Models whose score is a product of the head, the relation and the tail."""

import torch
from torch import Tensor

from heer_ops.kge.models.base import Model, Relation


class DistMult(Model):
    """sum(h * r * t) (Yang et al., 2015)."""

    relation_parts = {"scale": "vector"}
    # What all heads have in common lets a relation learn its usual tails from the first step.
    starting_mean, relation_rate = 0.2, 3.0

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads * relation["scale"]


class Cp(DistMult):
    """sum(h * r * t'), where an entity has a second vector as a tail (Lacroix et al., 2018)."""

    entity_vectors = 2

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads.chunk(2, dim=-1)[0] * relation["scale"]

    def answer(self, tails: Tensor, relation: Relation) -> Tensor:
        return tails.chunk(2, dim=-1)[1]


class ComplEx(DistMult):
    """Re(sum(h * r * conj(t))) (Trouillon et al., 2016). A vector holds its real half, then the imaginary."""

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        (a, b), (c, d) = heads.chunk(2, dim=-1), relation["scale"].chunk(2, dim=-1)
        return torch.cat([a * c - b * d, a * d + b * c], dim=-1)


class HolE(DistMult):
    """r . (h ⋆ t), with ⋆ the circular correlation (Nickel et al., 2016). That is t . conv(h, r)."""

    # Each element of the query sums over the whole of r.
    relation_rate, starting_mean = 0.3, 0.05

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return torch.fft.irfft(torch.fft.rfft(heads) * torch.fft.rfft(relation["scale"]), heads.shape[-1])


class Rescal(Model):
    """h M t (Nickel et al., 2011), by gradient descent and not by alternating least squares."""

    relation_parts = {"matrix": "identity"}
    group_size = 16

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads @ relation["matrix"]
