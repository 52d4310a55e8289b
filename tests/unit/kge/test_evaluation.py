import numpy as np
import pytest
import torch
from scipy.stats import rankdata

from heer_ops.kge.evaluation import Answers, evaluate_model, rank_facts
from heer_ops.kge.models.base import Questions


def test_ranks_equal_those_of_sorting_without_the_other_right_answers(planted):
    model = planted.scrambled("distmult")
    for table in (model.entities, model.relations["scale"]):
        table.values = table.values.round()  # For ties.
    test, n_entities = model.graph.numbered(planted.table(planted.test)), len(model.graph.entities)
    facts = np.concatenate([model.graph.facts, test])
    held = {tuple(fact) for fact in facts[:, :3].tolist()}

    filtered, raw = rank_facts(model, test, Answers(facts, n_entities))

    for place, (head, relation, tail, *_) in enumerate(test.tolist()):
        for side, (given, right) in enumerate([(head, tail), (tail, head)]):
            question = Questions.of(np.array([[[given, 2 * relation + side, 0, 0, 0]]]), torch.device("cpu"))
            scores = model.score_tails(question)[0, 0].numpy()
            wrong = [e for e in range(n_entities) if (given, relation, e)[:: 1 - 2 * side] not in held]
            assert filtered[side, place] == rankdata(-scores[[right, *wrong]])[0]
            assert raw[side, place] == rankdata(-scores)[right]


@pytest.mark.parametrize("constant", [0, 3])
def test_a_constant_scorer_gets_chance(constant, planted):
    model = planted.scrambled("distmult")
    model.entities.values.fill_(constant)
    found = evaluate_model(model, model.graph.numbered(planted.table(planted.test)))
    # 184 entities, of which 19 are other right heads.
    assert (found["hits@10"], found["mean_rank"]) == (0, (185 + 166) / 4)


def test_scores_that_are_no_numbers_rank_last(planted):
    model = planted.scrambled("distmult")
    model.entities.values.fill_(torch.nan)
    assert evaluate_model(model, model.graph.numbered(planted.table(planted.test)))["mean_rank"] > 170


def test_a_fact_with_an_unseen_entity_is_counted_at_chance(planted):
    model = planted.scrambled("distmult")
    seen, both = (
        evaluate_model(model, model.graph.numbered(planted.table([planted.test[0][:3], *more])))
        for more in ([], [("Nobody", "lives_in", "Town_1")])
    )
    assert both["n_unseen"] == 1
    assert both["mean_rank"] == (seen["mean_rank"] + 92.5) / 2
