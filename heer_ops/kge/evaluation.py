"""The one evaluator: each fact is asked for its tail and for its head, among all entities."""

from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array

from heer_ops.errors import UserError
from heer_ops.kge.graph import END, HEAD, RELATION, START, TAIL, UNSEEN, both_ways
from heer_ops.kge.models.base import Model, Questions
from heer_ops.kge.models.hierarchies import Order
from heer_ops.kge.models.temporal import HyTE

_SCORES_AT_ONCE = 4_000_000


class Ranks(NamedTuple):
    """Each is (2, n_facts): of the tails, then of the heads. Ties get their mean rank."""

    filtered: np.ndarray
    raw: np.ndarray


class Answers:
    """The known answers to each question, which are no mistake to rank first."""

    def __init__(self, facts: np.ndarray, n_entities: int) -> None:
        questions, self._n_entities = both_ways(facts[(facts[:, :START] != UNSEEN).all(axis=1)]), n_entities
        self._keys, rows = np.unique(self._keys_of(questions), return_inverse=True)
        self._tails = csr_array((np.ones(len(rows), bool), (rows, questions[:, TAIL])))

    def to(self, questions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each answer, the place of its question and its entity. Each question must be a known one."""
        return self._tails[np.searchsorted(self._keys, self._keys_of(questions))].nonzero()

    def _keys_of(self, questions: np.ndarray) -> np.ndarray:
        return questions[:, RELATION] * self._n_entities + questions[:, HEAD]


@torch.no_grad()
def rank_facts(model: Model, facts: np.ndarray, known: Answers) -> Ranks:
    """`known` must hold `facts`. A fact with an entity or relation that is unseen ranks at chance."""
    model.eval()
    questions, n_entities = both_ways(facts), len(model.graph.entities)
    ranks = np.full((2, len(questions)), (n_entities + 1) / 2)
    seen = np.flatnonzero(np.tile((facts[:, :START] != UNSEEN).all(axis=1), 2))
    seen = seen[np.argsort(questions[seen, RELATION], kind="stable")]
    size = max(_SCORES_AT_ONCE // (n_entities * (model.entity_width if isinstance(model, Order) else 1)), 1)
    # A relation that is costly to apply is applied once to all the entities.
    breaks = np.flatnonzero(np.diff(questions[seen, RELATION])) + 1
    for group in np.split(seen, breaks) if model.group_size > 1 else [seen]:
        for start in range(0, len(group), size):
            places = group[start : start + size]
            ranks[:, places] = _rank(model, questions[places], known)
    return Ranks(*ranks.reshape(2, 2, -1))


def _rank(model: Model, questions: np.ndarray, known: Answers) -> np.ndarray:
    asked = Questions.of(questions[None] if model.group_size > 1 else questions[:, None], model.device)
    scores = model.score_tails(asked).flatten(0, 1)
    # 1 for each entity above the right one, 0 for a tie and -1 for one below. NaN counts as above.
    signs = scores.sub_(scores.gather(1, asked.tails.view(-1, 1))).nan_to_num_(1).sign_()
    rows, tails = (torch.tensor(each, device=model.device).long() for each in known.to(questions))
    raw = (signs.sum(dim=1) + scores.shape[1] + 1) / 2
    above = torch.zeros_like(raw).index_add_(0, rows, (signs[rows, tails] + 1) / 2)
    # The right answer is among the known ones, and was counted as a tie.
    return torch.stack([raw - above + 0.5, raw]).cpu().numpy()


def evaluate_model(model: Model, test: np.ndarray, *others: np.ndarray) -> dict[str, float]:
    """Filtered on the training facts, `test` and `others`, whatever their times."""
    is_seen = (test[:, :START] != UNSEEN).all(axis=1)
    if not is_seen.any():
        raise UserError(
            "The model knows the entities and the relation of no test fact; give the --data of `train`."
        )
    known = Answers(np.concatenate([model.graph.facts, test, *others]), len(model.graph.entities))
    filtered, raw = rank_facts(model, test, known)
    measures = {"mrr": (1 / filtered).mean()} | {f"hits@{k}": (filtered <= k).mean() for k in (1, 3, 10)}
    measures["mean_rank"] = filtered.mean()
    for side, ranks in zip(("tail", "head"), raw, strict=True):
        measures[f"raw_{side}_hits@10"] = (ranks <= 10).mean()
    if isinstance(model, HyTE):
        measures |= _dating(model, test[is_seen])
    return {name: float(value) for name, value in measures.items()} | {
        "n_facts": len(test),
        "n_unseen": int((~is_seen).sum()),
    }


@torch.no_grad()
def _dating(model: HyTE, facts: np.ndarray) -> dict[str, float]:
    """As in the paper: the best rank, among all periods, of one in the fact's span."""
    scores = model.score_periods(Questions.of(both_ways(facts)[: len(facts), None], model.device))[:, 0]
    first, last = model.periods_of(torch.tensor(facts[:, [START, END]], device=model.device)).sort().values.T
    periods = torch.arange(scores.shape[1], device=model.device)
    is_within = (periods >= first[:, None]) & (periods <= last[:, None])
    best = scores.masked_fill(~is_within, -torch.inf).amax(dim=1, keepdim=True)
    return {
        "period_mean_rank": float(((scores >= best) & ~is_within).sum(dim=1).add(1).float().mean()),
        "period_chance_rank": float(((len(periods) + 1) / (is_within.sum(dim=1) + 1)).mean()),
    }
