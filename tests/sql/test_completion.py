"""The KG embedding in the pipeline: firms of one group trade with each other, and the KG has most of that."""

from dataclasses import replace
from itertools import combinations, product

import pytest
import torch
from scipy.special import logit

from assets.builders import completing
from assets.staging import stage
from assets.writing import publish
from dbt_like_sql.contracts import load_contracts
from heer_ops.kge.saving import model_from_bytes
from heer_ops.review.explanation import explain_pair
from heer_ops.storage.history import History

GROUPS = [
    [start + end for end in map("".join, product("aeiou", ("dix", "lon")))]
    for start in ("Bren", "Tarv", "Olm", "Kesk", "Drav")
]
WITHIN = [(group[0], group[-1]) for group in GROUPS]
ACROSS = [(group[2], other[3]) for group, other in combinations(GROUPS, 2)]


@pytest.fixture(scope="module")
def built(build_graph):
    held = [pair for group in GROUPS for pair in combinations(group, 2) if pair not in WITHIN]
    news = [f"[{one}|ORG] and [{other}|ORG] rise" for one, other in held[::3] + WITHIN + ACROSS]
    news.append("[Zorvex|ORG] buys [Quillsoft|ORG]")
    built = build_graph(
        {str(place): [line] for place, line in enumerate(news)},
        {"kg.tsv": "\n".join(f"{head}\tsupplies\t{tail}" for head, tail in held)},
        {"completion.model": "complex", "samples": 5_000},
    )
    for contract in load_contracts().values():
        assert stage(built, contract).problems(blocking=True) == []
    publish(built.project, [built.chunk])
    return built


def later(built, day, model="complex"):
    """The same tables as a later day, after the archive."""
    settings = built.project.settings
    changed = settings.model_copy(
        update={"completion": settings.completion.model_copy(update={"model": model})}
    )
    planner = type(built.planner)(replace(built.project, settings=changed))
    history = History(built.project.warehouse, [built.chunk])
    return replace(
        built, planner=planner, history=history, chunk=built.chunk.model_copy(update={"name": day})
    )


def test_a_missing_edge_within_a_group_gains_and_one_across_groups_loses(built, tmp_path):
    def graph_part(pair):
        explained = explain_pair(published, *pair, tmp_path)
        parts = {part["part"]: part for part in explained.parts}
        assert parts["reviews"]["log_odds"] == 0
        assert sum(part["log_odds"] for part in parts.values()) == pytest.approx(
            logit(explained.relation["score"]), abs=0.01
        )
        return parts["graph"]

    with built.project.published() as published:
        within, across = list(map(graph_part, WITHIN)), list(map(graph_part, ACROSS))
    assert min(part["log_odds"] for part in within) > max(0, *(part["log_odds"] for part in across))
    for (head, tail), part in zip(WITHIN, within, strict=True):
        assert part["from"].endswith(f"likeliest as {head} supplies {tail}")


def test_the_model_is_refreshed_after_a_week_from_its_earlier_vectors(built):
    assert len(completing.kg_model(later(built, "2025-03-06"))) == 0
    before, after = (
        model_from_bytes(rows["model"][0].as_py()).entities.values
        for rows in (built.read("kg_model"), completing.kg_model(later(built, "2025-03-07")))
    )
    assert 0.5 < torch.cosine_similarity(before, after).mean() < 0.9999


def test_a_text_model_gets_the_projects_sentences_and_hyte_its_promotions(built):
    assert completing._touched_graph(later(built, "2025-03-07", "text-conv")).phrases == ["[head] and [tail]"]
    graph = completing._touched_graph(later(built, "2025-03-07", "hyte"))
    assert [graph.relations[relation] for _, relation, _, start, _ in graph.facts if start == 0] == [
        "acquired"
    ]
