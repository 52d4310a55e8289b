"""Models of one partial order, in which each head lies below its tail. They ignore the relation's name."""

import torch
import torch.nn.functional as F
from torch import Tensor

from heer_ops.kge.graph import Graph
from heer_ops.kge.models.base import Model, Questions, Relation
from heer_ops.kge.options import Options
from heer_ops.kge.tables import Table

# Beyond this distance from the origin, 64 bits cannot tell neighbours apart.
_MAX_DEPTH = 15


class Order(Model):
    """-|max(0, t - h)|² (Vendrov et al., 2016): a more general thing is lower in every coordinate."""

    starting_scale = 0.1

    def relation_of(self, questions: Questions) -> Relation:
        return {"sign": 1 - 2 * (questions.relations[:, :1, None] % 2)}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return torch.cat([heads, relation["sign"].expand(*heads.shape[:-1], 1)], dim=-1)

    def compare(self, queries: Tensor, answers: Tensor) -> Tensor:
        heads, signs = queries[..., None, :-1], queries[..., None, -1:]
        return -(signs * (answers[..., None, :, :] - heads)).relu().square().sum(dim=-1)


class Poincare(Model):
    """-d(h, t) in the Poincaré ball (Nickel and Kiela, 2017), plus a weight times the tail's distance from 0.

    That weight, one for each direction, stands for the paper's penalty on norms. A vector v is the point
    |v| from the origin, so that plain gradient steps never leave the ball.
    """

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        self.depth_weights = Table(torch.zeros(2, 1, 1))

    def relation_of(self, questions: Questions) -> Relation:
        return {"depth": self.depth_weights(questions.relations[:, 0] % 2)}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return torch.cat([heads, relation["depth"].expand(*heads.shape[:-1], 1)], dim=-1)

    def compare(self, queries: Tensor, answers: Tensor) -> Tensor:
        (own, own_rest), (other, other_rest) = map(_on_the_hyperboloid, (queries[..., :-1], answers))
        distances = (own.cosh() * other.cosh().mT - own_rest @ other_rest.mT).clamp_min(1 + 1e-9).acosh()
        return (queries[..., -1:] * other.mT - distances).to(queries.dtype)


def _on_the_hyperboloid(vectors: Tensor) -> tuple[Tensor, Tensor]:
    """Each point's distance from the origin, and its spatial coordinates."""
    depths = vectors.double().norm(dim=-1, keepdim=True).clamp_max(_MAX_DEPTH)
    return depths, depths.sinh() * F.normalize(vectors.double(), dim=-1)
