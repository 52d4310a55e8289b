"""Models that move the head, and measure how far it lands from the tail.

The papers keep vectors within the unit ball and train with a margin. Here they are free, and by default
trained with a softmax, which does better (Ruffinelli et al., 2020). Each distance is L2, and is squared:
that ranks alike, and needs nothing but a matrix product.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from heer_ops.kge.graph import Graph
from heer_ops.kge.models.base import Model, Questions, Relation, dot_products
from heer_ops.kge.options import Options
from heer_ops.kge.tables import Table

_CONCEPTS, _CONCEPTS_PER_SIDE = 16, 4


def squared_distances(points: Tensor, others: Tensor) -> Tensor:
    """|p|² - 2 p.o + |o|², as one matrix product."""
    own, other = (each.square().sum(dim=-1, keepdim=True) for each in (points, others))
    left = torch.cat([-2 * points, own, torch.ones_like(own)], dim=-1)
    return dot_products(left, torch.cat([others, torch.ones_like(other), other], dim=-1))


class Additive(Model):
    starting_scale = 0.1

    def compare(self, queries: Tensor, answers: Tensor) -> Tensor:
        return -squared_distances(queries, answers)


class TransE(Additive):
    """-|h + r - t| (Bordes et al., 2013)."""

    relation_parts = {"shift": "vector"}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads + relation["shift"]


class TransH(TransE):
    """-|P(h + r - t)|, where P projects onto the relation's hyperplane (Wang et al., 2014)."""

    relation_parts = {"shift": "vector", "normal": "direction"}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        normals = F.normalize(relation["normal"], dim=-1).expand_as(heads)
        return torch.cat([heads + relation["shift"], normals], dim=-1)

    def compare(self, queries: Tensor, answers: Tensor) -> Tensor:
        points, normals = queries.chunk(2, dim=-1)
        # By Pythagoras, so that no tail need be projected.
        across = (points * normals).sum(dim=-1, keepdim=True) - dot_products(normals, answers)
        return across.square() - squared_distances(points, answers)


class TransD(Additive):
    """-|h + (h'.h) r' + r - t - (t'.t) r'|, with second vectors h', r' and t' (Ji et al., 2015)."""

    relation_parts = {"shift": "vector", "projection": "vector"}
    entity_vectors = 2
    group_size, relation_rate = 32, 0.2

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return self.answer(heads, relation) + relation["shift"]

    def answer(self, tails: Tensor, relation: Relation) -> Tensor:
        vectors, projections = tails.chunk(2, dim=-1)
        return vectors + (vectors * projections).sum(dim=-1, keepdim=True) * relation["projection"]


class Se(Additive):
    """-|h A - t B| (Bordes et al., 2011)."""

    relation_parts = {"head": "identity", "tail": "identity"}
    group_size, relation_rate = 32, 0.2

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads @ relation["head"]

    def answer(self, tails: Tensor, relation: Relation) -> Tensor:
        return tails @ relation["tail"]


class STransE(Se):
    """-|h A + r - t B| (Nguyen et al., 2016)."""

    relation_parts = {"head": "identity", "tail": "identity", "shift": "vector"}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads @ relation["head"] + relation["shift"]


class TransR(Se):
    """-|h M + r - t M| (Lin et al., 2015), from scratch and not from TransE's vectors."""

    relation_parts = {"tail": "identity", "shift": "vector"}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads @ relation["tail"] + relation["shift"]


class ITransF(STransE):
    """STransE, with each matrix a sparse mixture of concepts that all relations share (Xie et al., 2017).

    A side attends to the concepts with its highest weights, where the paper chooses them by their loss.
    """

    relation_parts = {"shift": "vector"}

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        self.relations["attention"] = Table(torch.randn(self.n_relation_rows, 2, _CONCEPTS))
        self.concepts = nn.Parameter(torch.eye(options.dimensions).repeat(_CONCEPTS, 1, 1))

    def relation_of(self, questions: Questions) -> Relation:
        relation = super().relation_of(questions)
        weights, chosen = relation["attention"].topk(_CONCEPTS_PER_SIDE)
        attention = torch.zeros_like(relation["attention"]).scatter(-1, chosen, weights.softmax(dim=-1))
        head, tail = torch.einsum("gsc,cij->sgij", attention, self.concepts)
        return {"head": head, "tail": tail, "shift": relation["shift"]}
