import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array

from heer_ops.extraction.bags import Entity
from heer_ops.extraction.evaluation import evaluate_extractor
from heer_ops.extraction.linear.document_graph import shortest_path
from heer_ops.extraction.linear.joint import Rules, _affinity
from heer_ops.extraction.linear.miml import infer_labels
from heer_ops.extraction.linear.multir import explain_facts
from heer_ops.extraction.reading import read_bags
from heer_ops.extraction.registry import create_method
from heer_ops.extraction.training import train_extractor
from heer_ops.text.parsing import Token


@pytest.mark.parametrize("seed", range(20))
def test_multirs_labels_are_the_best_that_give_each_fact_a_sentence(seed):
    scores, facts = np.random.default_rng(seed).normal(size=(4, 5)), [1, 3, 4][: seed % 4]
    allowed = (z for z in product(range(5), repeat=4) if {*z} - {0} == {*facts})
    expected = max(allowed, key=lambda z: scores[range(4), z].sum())
    assert tuple(explain_facts(scores, np.array(facts, int))) == expected


def test_the_e_step_keeps_one_sentence_for_a_fact_and_frees_the_others():
    # No sentence looks like the fact by itself. The pair's classifier wants at least one.
    log_chances = np.log([[0.9, 0.1], [0.8, 0.2], [0.6, 0.4]])
    everywhere, at_least_one = np.array([[False, True]] * 3), np.array([[8.0], [-4.0]])
    assert infer_labels(log_chances, everywhere, np.array([True]), at_least_one)[:, 1].tolist() == [0, 0, 1]
    assert not infer_labels(log_chances, everywhere, np.array([False]), at_least_one)[:, 1].any()


def test_mintz_pools_the_clues_of_separate_sentences(planted, options_for):
    offer, consent = "{h} made an offer for {t}", "{t} said yes to {h}"
    kinds = [([offer, consent], "acquired"), ([offer], None), ([consent], None)]
    bags = [planted.bag(number, *kinds[number % 3]) for number in range(90)]
    both, *alone = train_extractor(options_for("mintz"), bags).predict(bags[:3]).scores[:, 0]
    assert both > 0.5 > max(alone)


def test_a_path_follows_the_trees_and_crosses_from_root_to_root():
    # "Zorvex made an offer. Quillsoft agreed": each word's head and relation.
    arcs = [(1, "nsubj"), (1, "root"), (3, "det"), (1, "obj"), (5, "nsubj"), (5, "root")]
    parse = [Token("", 0, 0, "X", *arc) for arc in arcs]
    assert shortest_path(parse, range(1), range(4, 5)) == [("↑nsubj", 1), ("↓sentence", 5), ("↓nsubj", 4)]


def test_only_the_document_graph_finds_a_relation_across_two_sentences(options_for, tmp_path):
    def document(number):
        is_deal, is_split = number % 2 == 0, number % 4 < 2
        verb = "bought" if is_deal else "praised"
        text = f"Zorvex had news. It {verb} Quill." if is_split else f"Zorvex {verb} Quill."
        entities = [
            {"mentions": [[text.index(name), text.index(name) + len(name)]]} for name in ("Zorvex", "Quill")
        ]
        return {
            "text": text,
            "entities": entities,
            "relations": [{"h": 0, "t": 1, "relation": "acquired"}] * is_deal,
        }

    (tmp_path / "news.jsonl").write_text("\n".join(json.dumps(document(number)) for number in range(80)))
    bags = read_bags(tmp_path / "news.jsonl")
    near, across = (
        evaluate_extractor(train_extractor(options_for(model), bags), bags[:8])[0]
        for model in ("mintz", "cross-sentence")
    )
    assert (near["precision"], near["recall"]) == (1, 0.5)
    assert (across["precision"], across["recall"]) == (1, 1)


def test_joint_inference_gives_an_entity_the_role_that_it_has_elsewhere(planted, options_for):
    def pairs_of(number, relation, n_plain, n_vague):
        wordings = [planted.wordings[relation][0]] * n_plain + ["{h} of {t}"] * n_vague
        head = Entity(str(number), "Someone")
        return [
            replace(planted.bag(10 * number + place, [wording], relation), head=head)
            for place, wording in enumerate(wordings)
        ]

    bags = [bag for number in range(60) for bag in pairs_of(number, ["acquired", "leads"][number % 2], 3, 1)]
    unseen = pairs_of(100, "acquired", 3, 1) + pairs_of(101, "leads", 3, 1)
    local, joint = (
        train_extractor(options_for(model), bags).predict(unseen).scores[[3, 7]]
        for model in ("mintz", "global")
    )
    np.testing.assert_allclose(local[0], local[1])
    assert (joint > 0.5).tolist() == [[True, False], [False, True]]


def test_miml_frees_the_sentences_that_state_nothing(planted, options_for):
    aside = "{h} spoke of the weather near {t}"
    bags = planted.bags(90) + [
        planted.bag(number, [aside, planted.wordings["acquired"][0]], "acquired")
        for number in range(100, 106)
    ]
    method = create_method(options_for("miml-re"), ["acquired", "leads"])
    first, *_, last = (
        method.predict(state, [planted.bag(500, [aside])]).weights[0, 0]
        for state in method.rounds(planted.training(bags))
    )
    assert last < first / 2


def test_miml_makes_nothing_of_many_sentences_that_state_nothing(planted, options_for):
    trained = train_extractor(options_for("miml-re"), planted.bags(90))
    assert trained.predict([planted.bag(500, planted.wordings[None] * 100)]).scores.max() < 0.2


def test_the_rules_pass_on_the_beliefs_of_like_pairs_and_of_relations_that_go_together(planted):
    rows = csr_array(np.repeat(np.eye(2), 9, axis=0))
    beliefs = np.repeat([[1.0, 1, 0], [0, 0, 1]], 9, axis=0)
    affinity = _affinity(beliefs.astype(bool))
    *_, neighbours, labels = (
        Rules(planted.bags(18), rows, affinity).support(beliefs, beliefs).transpose(2, 0, 1)
    )
    np.testing.assert_allclose(neighbours, beliefs)
    # Nine pairs have both of the first two, where chance gives 4.5; none has one of them and the third.
    assert labels[0] == pytest.approx([np.log(10 / 5.5), np.log(10 / 5.5), 2 * np.log(1 / 5.5)])
