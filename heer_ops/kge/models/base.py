"""A score is compare(query(head, relation), answer(tail, relation)), and higher is better.

In that form a matrix product scores many heads against many tails. A head is predicted as the tail of the
reciprocal relation, which has parameters of its own.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from heer_ops.kge.graph import HEAD, RELATION, START, TAIL, Graph, both_ways
from heer_ops.kge.options import Options
from heer_ops.kge.tables import Table

type Relation = dict[str, Tensor]


class Questions(NamedTuple):
    """Each is (groups, n). The questions of a group share their relation."""

    heads: Tensor
    relations: Tensor
    tails: Tensor
    times: Tensor

    @classmethod
    def of(cls, rows: np.ndarray, device: torch.device) -> Questions:
        """`rows` is (groups, n, 5), from `both_ways`."""
        columns = np.moveaxis(rows[..., [HEAD, RELATION, TAIL, START]], -1, 0)
        return cls(*torch.from_numpy(np.ascontiguousarray(columns)).to(device))


def dot_products(rows: Tensor, others: Tensor) -> Tensor:
    """(..., n, width) and (..., k, width) give (..., n, k)."""
    # Thousands of matrix products of one row each take several times as long.
    if rows.dim() == others.dim() == 4:
        return (rows * others).sum(dim=-1)[..., None, :]
    return rows @ others.mT


class Model(nn.Module):
    # What each relation has, and how that starts: see `start_table`.
    relation_parts: ClassVar[Mapping[str, str]] = {}
    # How many vectors an entity has, end to end.
    entity_vectors = 1
    starting_mean, starting_scale = 0.0, 0.05
    # Of a relation's parts, as a multiple of the entities' learning rate.
    relation_rate = 1.0
    # If a relation is costly to apply, this many questions share it in training.
    group_size = 1

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__()
        self.graph, self.options = graph, options
        self.entities = Table(
            torch.normal(self.starting_mean, self.starting_scale, (len(graph.entities), self.entity_width))
        )
        self.relations = nn.ModuleDict(
            {name: self.start_table(kind) for name, kind in self.relation_parts.items()}
        )

    @property
    def entity_width(self) -> int:
        return self.entity_vectors * self.options.dimensions

    @property
    def n_relation_rows(self) -> int:
        return 2 * len(self.relation_names)

    @property
    def relation_names(self) -> Sequence[Hashable]:
        return self.graph.relations

    @property
    def device(self) -> torch.device:
        return self.entities.values.device

    def start_table(self, kind: str) -> Table:
        count, size = self.n_relation_rows, self.options.dimensions
        match kind:
            case "identity":
                return Table(torch.eye(size).repeat(count, 1, 1), rate=self.relation_rate * size**-0.5)
            case "direction":
                return Table(torch.randn(count, 1, size))
            case _:
                return Table(torch.randn(count, 1, size) * self.starting_scale, self.relation_rate)

    def row_keys(self) -> dict[str, Sequence[Hashable]]:
        """What the rows stand for, in each table whose rows depend on the graph."""
        relations = [(name, side) for name in self.relation_names for side in (0, 1)]
        return {"entities": self.graph.entities} | {f"relations.{name}": relations for name in self.relations}

    def relation_of(self, questions: Questions) -> Relation:
        """Each part is (groups, 1, dimensions), or a matrix for each group."""
        return {name: table(questions.relations[:, 0]) for name, table in self.relations.items()}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return heads

    def answer(self, tails: Tensor, relation: Relation) -> Tensor:
        return tails

    def compare(self, queries: Tensor, answers: Tensor) -> Tensor:
        """(..., n, width) and (..., k, width) give (..., n, k)."""
        return dot_products(queries, answers)

    def with_pairs(self, scores: Tensor, heads: Tensor, relation: Relation, tails: Tensor) -> Tensor:
        """Add what the model knows of whole pairs. `heads` and `tails` are ids, and broadcast to `scores`."""
        return scores

    def score_tails(self, questions: Questions, tails: Tensor | None = None) -> Tensor:
        """(groups, n, k), for these k entities or for all. `questions.tails` is not looked at."""
        relation = self.relation_of(questions)
        rows = self.entities.values if tails is None else self.entities(tails)
        scores = self.compare(
            self.query(self.entities(questions.heads), relation), self.answer(rows, relation)
        )
        tails = torch.arange(len(rows), device=self.device) if tails is None else tails
        return self.with_pairs(scores, questions.heads[..., None], relation, tails)

    def epoch(self, random: np.random.Generator) -> np.ndarray:
        """The questions to train on."""
        return both_ways(self.graph.facts)

    def rivals(self, questions: Questions) -> Tensor:
        """A tempting wrong answer to each. An entity is near itself, and random ones would seldom say no."""
        return questions.heads

    def own_loss(self, questions: Questions, queries: Tensor, answers: Tensor) -> Tensor | float:
        """Beside that of ranking tails."""
        return 0
