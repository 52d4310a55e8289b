"""Fills the gap in a fact, by name, or says when the fact holds."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array

from heer_ops.errors import UserError
from heer_ops.kge.graph import HEAD, RELATION, TAIL, UNKNOWN_END, Graph, both_ways
from heer_ops.kge.models.base import Model, Questions
from heer_ops.kge.models.temporal import HyTE
from heer_ops.kge.plausibility import relation_chances

type Row = dict[str, Any]
# A role stands for a relation's type of entity if this share of its answers have it.
_USUAL_SHARE = 0.5
# A span takes in the periods around the likeliest that are at least this share as likely.
_SPAN_SHARE = 0.5


@torch.no_grad()
def answer(
    model: Model, entity: str, relation: str, asks_for_head: bool, time: int | None, usual_types: bool
) -> list[Row]:
    """Every answer that the graph lacks, best first. For a time, those that it holds too."""
    graph, questions = model.graph, both_ways(model.graph.facts)
    given = find(entity, graph.entities, graph.names, "entity")
    asked = 2 * find(relation, graph.relations, {}, "relation") + asks_for_head
    question = np.array([[[given, asked, given, UNKNOWN_END if time is None else time, 0]]])
    scores = model.score_tails(Questions.of(question, model.device))[0, 0].double().cpu()
    is_new = np.arange(len(graph.entities)) != given
    if time is None:
        is_new[questions[(questions[:, HEAD] == given) & (questions[:, RELATION] == asked), TAIL]] = False
    found = np.flatnonzero(is_new & has_usual_type(graph.roles(), asked) if usual_types else is_new)
    chances = scores.softmax(dim=0).numpy()
    return [
        _fact(graph, *((other, asked // 2, given) if asks_for_head else (given, asked // 2, other)))
        | {"score": float(chances[other])}
        for other in found[np.argsort(-scores.numpy()[found], kind="stable")]
    ]


@torch.no_grad()
def relations_between(model: Model, head: str, tail: str, time: int | None) -> list[Row]:
    """Each relation that the graph lacks from the head to the tail, best first."""
    graph = model.graph
    ends = [find(name, graph.entities, graph.names, "entity") for name in (head, tail)]
    held = graph.facts[(graph.facts[:, [HEAD, TAIL]] == ends).all(axis=1), RELATION]
    chances = relation_chances(model, np.array([ends]), UNKNOWN_END if time is None else time)[0]
    return [
        _fact(graph, ends[0], relation, ends[1]) | {"score": float(chances[relation])}
        for relation in np.argsort(-chances, kind="stable")
        if relation not in held or time is not None
    ]


def has_usual_type(roles: csr_array, relation: int) -> np.ndarray:
    """`roles` says which relations each entity is an answer of. Those that go together stand for a type."""
    answers = roles[roles[:, [relation]].nonzero()[0]]
    return roles @ (answers.sum(axis=0) >= _USUAL_SHARE * answers.shape[0])


@torch.no_grad()
def time_span(model: Model, head: str, relation: str, tail: str) -> Row:
    if not isinstance(model, HyTE):
        raise UserError("Only hyte says when a fact holds; leave out --head or --tail to be given answers.")
    graph = model.graph
    ends = [find(name, graph.entities, graph.names, "entity") for name in (head, tail)]
    number = find(relation, graph.relations, {}, "relation")
    question = Questions.of(np.array([[[ends[0], 2 * number, ends[1], 0, 0]]]), model.device)
    chances = model.score_periods(question)[0, 0].softmax(dim=0).cpu().numpy()
    unlikely = np.flatnonzero(chances < _SPAN_SHARE * chances.max())
    first = unlikely[unlikely < chances.argmax()].max(initial=-1) + 1
    after = unlikely[unlikely > chances.argmax()].min(initial=len(chances))
    bounds = [*model.period_starts.tolist(), model.last_date + 1]
    span = {"start": bounds[first], "end": bounds[after] - 1, "score": float(chances[first:after].sum())}
    return _fact(graph, ends[0], number, ends[1]) | span


def find(wanted: str, ids: Sequence[str], names: Mapping[str, str], kind: str) -> int:
    """By id, or by name in any case. The last step of an address is a name too."""
    if wanted in ids:
        return ids.index(wanted)
    spellings = [_folded(names.get(id_) or re.split("[/#]", id_.strip("<>/"))[-1]) for id_ in ids]
    places = [place for place, spelling in enumerate(spellings) if spelling == _folded(wanted)]
    if len(places) > 1:
        raise UserError(f"{wanted!r} may be {' or '.join(ids[place] for place in places[:5])}; give the id.")
    if not places:
        near = difflib.get_close_matches(_folded(wanted), spellings, 3) or spellings[:3]
        raise UserError(f"The graph has no {kind} {wanted!r}; it has {', '.join(map(repr, near))}.")
    return places[0]


def _folded(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def _fact(graph: Graph, head: int, relation: int, tail: int) -> Row:
    head_id, tail_id = graph.entities[head], graph.entities[tail]
    return {
        "head": graph.names.get(head_id, head_id),
        "relation": graph.relations[relation],
        "tail": graph.names.get(tail_id, tail_id),
        "head_id": head_id,
        "tail_id": tail_id,
    }
