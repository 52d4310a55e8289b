import numpy as np
import pytest
import torch

from heer_ops.errors import UserError
from heer_ops.kge import predicting
from heer_ops.kge.evaluation import evaluate_model
from heer_ops.kge.geometry import measure_geometry
from heer_ops.kge.graph import Graph
from heer_ops.kge.models.temporal import ordered_relations
from heer_ops.kge.registry import MODELS, create_model, options_for
from heer_ops.kge.saving import load_model, save_model
from heer_ops.kge.tables import Table
from heer_ops.kge.training import train_model

HIERARCHIES = [name for name, entry in MODELS.items() if entry.family == "hierarchies"]


def trained(name, graph, **options):
    model = create_model(graph, options_for(name, **{"dimensions": 16, "epochs": 30} | options))
    train_model(model)
    return model


@pytest.mark.parametrize("name", sorted(MODELS.keys() - HIERARCHIES))
def test_a_model_learns_where_people_live_and_is_the_same_once_saved(name, planted, tmp_path):
    model = trained(name, planted.graph())
    test = model.graph.numbered(planted.table(planted.test))
    save_model(model, tmp_path)
    found = evaluate_model(model, test)
    # Knowing only who is a person and what is a town gives about 0.2.
    assert found["mrr"] > 0.5
    assert evaluate_model(load_model(tmp_path), test) == found


@pytest.mark.parametrize("loss", ["logistic", "margin"])
@pytest.mark.parametrize("name", ["transe", "distmult"])
def test_the_other_losses_learn_too(name, loss, planted):
    model = trained(name, planted.graph(), loss=loss)
    assert evaluate_model(model, model.graph.numbered(planted.table(planted.test)))["mrr"] > 0.5


@pytest.mark.parametrize("name", HIERARCHIES)
def test_a_hierarchy_model_infers_the_ancestors_that_it_was_not_given(name, planted):
    pairs = [
        (str(node), "is_a", str(node >> up)) for node in range(2, 128) for up in range(1, node.bit_length())
    ]
    far = [pair for pair in pairs if int(pair[0]) >> 2 >= int(pair[2])][::8]
    model = trained(name, Graph.of(planted.table([pair for pair in pairs if pair not in far])), epochs=30)
    assert evaluate_model(model, model.graph.numbered(planted.table(far)))["mrr"] > 0.5


@pytest.mark.parametrize("name", ["universal-schema", "text-conv"])
def test_a_fact_that_only_the_text_states_is_predicted(name, planted):
    towns = np.random.default_rng(0).integers(12, size=(120, 2))
    homes = [(f"Person_{n}", "lives_in", f"Town_{town}") for n, (town, _) in enumerate(towns)]
    text = [(head, "[head] is at home in [tail]", tail) for head, _, tail in homes]
    text += [(f"Person_{n}", "[head] flies to [tail]", f"Town_{town}") for n, (_, town) in enumerate(towns)]
    model = trained(name, Graph.of(planted.table(homes[20:]), planted.table(text)))
    best = [
        predicting.answer(model, head, "lives_in", False, None, False)[0]["tail"] for head, *_ in homes[:20]
    ]
    assert sum(town == home[2] for town, home in zip(best, homes, strict=False)) >= 14


def test_hyte_answers_by_the_year_and_dates_a_fact(planted):
    terms = [
        (f"Land_{n}", "led_by", f"Leader_{n}_{term}", 1950 + 20 * term, 1969 + 20 * term)
        for n in range(8)
        for term in range(3)
    ]
    model = trained("hyte", Graph.of(planted.table(terms)), epochs=60)
    facts = model.graph.facts
    spans = [predicting.time_span(model, *term[:3]) for term in terms]
    assert (
        np.mean([term[3] <= span["start"] <= term[4] for term, span in zip(terms, spans, strict=True)]) > 0.9
    )
    best = [
        predicting.answer(model, land, "led_by", False, start + 5, False)[0] for land, _, _, start, _ in terms
    ]
    assert np.mean([row["tail"] == term[2] for row, term in zip(best, terms, strict=True)]) > 0.9
    found = evaluate_model(model, facts)
    assert found["period_mean_rank"] < 1.2 < found["period_chance_rank"]
    with pytest.raises(UserError, match="needs facts with dates"):
        trained("hyte", Graph.of(planted.table([term[:3] for term in terms])))


def test_t_transe_learns_which_relation_comes_first(planted):
    lives = [
        (f"P{n}", relation, f"T{n % 4}", year + n, year + n)
        for n in range(20)
        for relation, year in (("born", 1900), ("died", 1970))
    ]
    model = trained("t-transe", Graph.of(planted.table(lives)))
    assert ordered_relations(model.graph.facts) == [(0, 1)]
    born, died = model.relations["shift"].values[[0, 2], 0]
    assert (born @ model.evolution - died).norm() + 0.9 < (died @ model.evolution - born).norm()


def test_a_tables_steps_are_adagrad_on_the_rows_that_were_read():
    torch.manual_seed(0)
    table = Table(torch.randn(5, 3))
    dense, squares = table.values.clone().requires_grad_(), torch.zeros(5, 1)
    for ids in map(torch.tensor, ([0, 2, 2], [2, 4])):
        (table(ids).square().sum() + table(ids[:1]).sum()).backward()
        table.step(0.1)
        (gradient,) = torch.autograd.grad(dense[ids].square().sum() + dense[ids[:1]].sum(), dense)
        squares += gradient.square().mean(dim=1, keepdim=True)
        dense.data -= 0.1 * gradient / (squares.sqrt() + 1e-10)
    torch.testing.assert_close(table.values, dense.data)


@pytest.mark.parametrize("regulariser", ["l2", "n3", "dura"])
def test_a_penalty_shortens_the_vectors(regulariser, planted):
    free, held = (
        measure_geometry(
            trained("distmult", planted.graph(), regulariser=regulariser, penalty=penalty, epochs=5)
        )
        for penalty in (0, 0.5)
    )
    assert held["length"] < 0.8 * free["length"]


def test_conicity_is_the_mean_cosine_to_the_mean(planted):
    model = planted.scrambled("transe")
    model.entities.values = torch.tensor([[3.0, 4], [3, -4]])
    assert [measure_geometry(model)[name] for name in ("conicity", "length")] == pytest.approx([0.6, 5])


def test_a_seed_repeats_a_training(planted):
    first, again, other = (
        trained("complex", planted.graph(), epochs=2, seed=seed).entities.values for seed in (0, 0, 1)
    )
    torch.testing.assert_close(first, again)
    assert not torch.allclose(first, other)


def test_training_keeps_its_best_check(planted):
    model, lines = create_model(planted.graph(), options_for("distmult", dimensions=16, epochs=20)), []
    # False facts, on which training soon does worse.
    valid = model.graph.numbered(planted.table([(head, "lives_in", "Firm_0") for head, *_ in planted.test]))
    train_model(model, valid, say=lines.append)
    checks = [float(line.split("MRR ")[1].split()[0]) for line in lines]
    assert evaluate_model(model, valid)["mrr"] == pytest.approx(max(checks), abs=5e-4)
