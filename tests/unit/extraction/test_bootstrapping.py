import numpy as np
import pytest

from heer_ops.extraction.bootstrapping.snowball import _find_patterns, context_vectors
from heer_ops.extraction.registry import create_method
from heer_ops.extraction.training import train_extractor

BOUGHT, SWALLOWED = "{h} has bought {t}", "{h} quickly swallowed {t}"


@pytest.mark.parametrize("model", ["dipre", "snowball"])
def test_a_wording_that_no_seed_has_is_reached_through_new_pairs(model, planted, options_for):
    seeds = [planted.bag(number, [BOUGHT], "acquired") for number in range(4)]
    unlabelled = [planted.bag(number, [BOUGHT, SWALLOWED]) for number in range(4, 8)]
    method = create_method(options_for(model, epochs=2), ["acquired"])
    unseen = [planted.bag(100, [SWALLOWED]), planted.bag(101, ["{h} rose, as did {t}"])]

    first, second = (
        method.predict(s, unseen).scores[:, 0] for s in method.rounds(planted.training(seeds + unlabelled))
    )

    assert first.tolist() == [0, 0]
    assert second[0] > 0.3
    assert second[1] == 0


def test_dipre_drops_a_pattern_that_fits_two_relations(planted, options_for):
    bags = [planted.bag(number, [BOUGHT, "{h} met {t}"], "acquired") for number in range(3)]
    bags += [planted.bag(9, ["{h} met {t}"], "leads")]
    state = next(create_method(options_for("dipre"), ["acquired", "leads"]).rounds(planted.training(bags)))
    assert "HEAD has bought TAIL" in state["patterns"]
    assert "HEAD met TAIL" not in state["patterns"]


def test_snowballs_confidences_are_the_papers(planted, options_for):
    bags = [planted.bag(number, [BOUGHT]) for number in range(4)]
    known = np.array([[1, 0], [1, 0], [1, 0], [0, 1]], bool)
    state = _find_patterns(context_vectors(bags), np.arange(4), known, np.random.default_rng(0))
    # Three positives, one negative and the imagined one; then the other way round.
    assert state["confidence"] == pytest.approx([3 / 5, 1 / 5])

    twice = planted.bag(9, [BOUGHT, BOUGHT])
    scores = create_method(options_for("snowball"), ["acquired", "leads"]).predict(state, [twice]).scores
    assert scores[0] == pytest.approx([1 - 0.4**2, 1 - 0.8**2])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("model", ["dipre", "snowball"])
def test_a_few_labelled_pairs_among_unlabelled_ones_are_all_seeds(model, seed, planted, options_for):
    wordings = [[BOUGHT], [BOUGHT, SWALLOWED], [SWALLOWED], ["{h} rose, as did {t}"]]
    seeds = [planted.bag(number, [BOUGHT], "acquired") for number in range(3)]
    unlabelled = [planted.bag(number, wordings[number % 4]) for number in range(4, 24)]
    rows = train_extractor(options_for(model, seed=seed), seeds + unlabelled).extract(unlabelled[:4])
    assert [row["relation"] for row in rows] == ["acquired", "acquired", "acquired", None]
