"""Models of facts that hold for a span of time."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations, groupby

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from heer_ops.errors import UserError
from heer_ops.kge.graph import HEAD, RELATION, START, UNKNOWN_END, UNKNOWN_START, Graph
from heer_ops.kge.models.additive import TransE, TransH
from heer_ops.kge.models.base import Questions, Relation
from heer_ops.kge.options import Options
from heer_ops.kge.tables import Table

# The paper's least number of dates in a period. A small graph gets this many periods instead.
_DATES_PER_PERIOD, _MIN_PERIODS = 300, 10
_DATING_WEIGHT, _DATING_SHARPNESS = 1.0, 10
_ORDER_WEIGHT, _MAX_ORDERED_PAIRS = 0.01, 1_000


class HyTE(TransH):
    """-|P(h + r - t)|, where P projects onto the hyperplane of the fact's period (Dasgupta et al., 2018).

    An epoch takes one period of each fact's span, where the paper takes all. A softmax over the periods
    stands for its time-dependent negatives.
    """

    relation_parts = {"shift": "vector"}
    period_starts: Tensor

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        dates = np.sort(graph.facts[:, START:], axis=None)
        dates = dates[(dates != UNKNOWN_START) & (dates != UNKNOWN_END)]
        if not len(dates):
            raise UserError("hyte needs facts with dates; add a start and an end, or choose another model.")
        starts, size = [dates[0]], max(min(_DATES_PER_PERIOD, len(dates) // _MIN_PERIODS), 1)
        while (place := np.searchsorted(dates, starts[-1]) + size) < len(dates) and dates[-1] > starts[-1]:
            starts.append(dates[np.searchsorted(dates, dates[place - 1], "right").clip(max=len(dates) - 1)])
        self.last_date = int(dates[-1])
        self.register_buffer("period_starts", torch.tensor(starts), persistent=False)
        self.normals = Table(torch.randn(len(starts), options.dimensions))

    def row_keys(self) -> dict[str, Sequence[Hashable]]:
        return super().row_keys() | {"normals": self.period_starts.tolist()}

    def periods_of(self, times: Tensor) -> Tensor:
        return (torch.bucketize(times.contiguous(), self.period_starts, right=True) - 1).clamp_min(0)

    def relation_of(self, questions: Questions) -> Relation:
        return super().relation_of(questions) | {"normal": self.normals(self.periods_of(questions.times))}

    def epoch(self, random: np.random.Generator) -> np.ndarray:
        questions = super().epoch(random)
        spans = self.periods_of(torch.tensor(questions[:, START:], device=self.device)).cpu().numpy()
        periods = random.integers(spans.min(axis=1), spans.max(axis=1), endpoint=True)
        questions[:, START] = self.period_starts.cpu().numpy()[periods]
        return questions

    def own_loss(self, questions: Questions, queries: Tensor, answers: Tensor) -> Tensor:
        scores = self._of_periods(queries.chunk(2, dim=-1)[0] - answers)
        return _DATING_WEIGHT * F.cross_entropy(
            scores.flatten(0, 1), self.periods_of(questions.times).flatten()
        )

    def score_periods(self, questions: Questions) -> Tensor:
        """(groups, n, periods): log odds of when each fact holds."""
        shift = self.relations["shift"](questions.relations[:, 0])
        return self._of_periods(self.entities(questions.heads) + shift - self.entities(questions.tails))

    def _of_periods(self, gaps: Tensor) -> Tensor:
        """By the share of the squared distance that each projection takes off."""
        normals = self.normals(torch.arange(len(self.period_starts), device=self.device))
        return _DATING_SHARPNESS * (F.normalize(gaps, dim=-1) @ F.normalize(normals, dim=-1).T).square()


class TTransE(TransE):
    """TransE, where r M is near r' if an entity has r before r', as born before died (Jiang et al., 2016)."""

    ordered: Tensor

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        self.evolution = nn.Parameter(torch.eye(options.dimensions))
        self.register_buffer(
            "ordered", torch.tensor(ordered_relations(graph.facts)).view(-1, 2).long(), False
        )

    def own_loss(self, questions: Questions, queries: Tensor, answers: Tensor) -> Tensor:
        earlier, later = self.relations["shift"](2 * self.ordered.T)
        right, wrong = (
            (a @ self.evolution - b).norm(dim=-1) for a, b in ((earlier, later), (later, earlier))
        )
        return _ORDER_WEIGHT * (1 + right - wrong).relu().sum() / max(len(right), 1)


def ordered_relations(facts: np.ndarray) -> list[tuple[int, int]]:
    """Pairs of relations that start in this order for more heads than in the other."""
    dated = facts[facts[:, START] != UNKNOWN_START][:, [HEAD, START, RELATION]]
    counts: Counter[tuple[int, int]] = Counter()
    for _, rows in groupby(sorted(dated.tolist()), lambda row: row[0]):
        firsts = {relation: start for _, start, relation in reversed(list(rows))}
        in_order = sorted(firsts, key=firsts.__getitem__)
        counts.update((a, b) for a, b in combinations(in_order, 2) if firsts[a] < firsts[b])
    return [(a, b) for (a, b), count in counts.most_common(_MAX_ORDERED_PAIRS) if count > counts[b, a]]
