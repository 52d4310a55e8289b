from dataclasses import replace

import numpy as np
import pytest

from heer_ops.errors import UserError
from heer_ops.extraction.evaluation import evaluate_extractor
from heer_ops.extraction.extractor import Extractor
from heer_ops.extraction.method import Budget, Method, Prediction
from heer_ops.extraction.registry import METHODS
from heer_ops.extraction.training import best_round, train_extractor


@pytest.fixture(scope="module", params=METHODS)
def trained(request, planted, options_for):
    epochs = 3 if request.param == "transformer" else 8
    return train_extractor(
        options_for(request.param, epochs=epochs), planted.bags(90) + planted.bags(45, 200, n_noisy=1)
    )


def test_it_names_the_planted_relations_of_unseen_pairs(trained, planted):
    measures, _ = evaluate_extractor(trained, planted.bags(60, start=1_000))
    assert measures["chance"] == pytest.approx(1 / 3)
    assert measures["pr_auc"] > 0.8
    assert measures["f1"] > 0.8


def test_a_saved_model_scores_the_same_and_never_sees_labels(trained, planted, tmp_path):
    bags = planted.bags(9, start=1_000, n_noisy=1)
    trained.save(tmp_path)
    scores = Extractor.load(tmp_path).predict([replace(bag, relations=frozenset()) for bag in bags]).scores
    np.testing.assert_allclose(scores, trained.predict(bags).scores, atol=1e-6)
    assert 0 <= scores.min() < scores.max() <= 1


def test_the_sentence_that_states_a_relation_is_its_first_evidence(trained, planted):
    noise, statement = planted.wordings[None], planted.wordings["leads"][0]
    rows = trained.extract([planted.bag(1_000, [noise[0], statement, noise[2]], "leads")])
    (row,) = (row for row in rows if row["relation"] == "leads")
    assert (row["head"], row["relation"], row["tail"]) == ("H1000x", "leads", "T1000x")
    assert row["evidence"][0]["sentence"] == "H1000x is the chief of T1000x"


def test_odd_text_gets_a_score(trained, planted):
    wordings = ["{h}{t}", "[SEP] {t} \u200b 日本 {h}.", "{h} " + "very " * 600 + "{t}"]
    bags = [planted.bag(number, [wording]) for number, wording in enumerate(wordings)]
    scores = trained.predict([*bags, replace(bags[0], passages=())]).scores
    assert np.isfinite(scores).all()
    assert not scores[-1].any()


class Scripted(Method):
    """Round n gets the first `right[n]` held-out bags right, and the others wrong."""

    right, n_rounds = (5, 15, 10, 9, 8, 15, 15), 0

    def rounds(self, training):
        for n_right in self.right:
            self.n_rounds += 1
            yield {"n_right": n_right}

    def predict(self, state, bags):
        is_right = (np.arange(len(bags)) < state["n_right"])[:, None]
        return Prediction(np.where(self.labels(bags) == is_right, 0.9, 0.1), None)


@pytest.mark.parametrize(("budget", "n_rounds", "n_right"), [(Budget(), 5, 15), (Budget(1e-9), 1, 5)])
def test_training_keeps_the_best_round_and_stops_early_or_on_time(
    planted, options_for, budget, n_rounds, n_right
):
    method = Scripted(options_for("mintz"), ["acquired", "leads"])
    state, _ = best_round(method, replace(planted.training([]), budget=budget))
    assert (method.n_rounds, state["n_right"]) == (n_rounds, n_right)


def test_a_seed_repeats_a_training(planted, options_for):
    bags = planted.bags(30)
    scores = [
        train_extractor(options_for("pcnn", epochs=2, seed=seed), bags).predict(bags).scores
        for seed in (0, 0, 2)
    ]
    np.testing.assert_array_equal(scores[0], scores[1])
    assert not np.allclose(scores[0], scores[2])


def test_too_few_labels_are_refused(planted, options_for):
    with pytest.raises(UserError, match="too few to train"):
        train_extractor(options_for("mintz"), planted.bags(1))
