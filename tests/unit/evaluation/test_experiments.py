"""The experiments on planted news: pairs of owners are true, and pairs of onlookers are not."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from heer_ops.embedding import JointEmbedder
from heer_ops.errors import UserError
from heer_ops.evaluation import incremental, protocol_a, protocol_b
from heer_ops.evaluation.case import Case, Outcome, standing_scores
from heer_ops.evaluation.experiments import EXPERIMENTS
from heer_ops.evaluation.results import Result
from heer_ops.graph.words import hash_words

OWNERS, ONLOOKERS = range(1, 80, 2), range(101, 220, 2)
SCORES = pa.schema({"entity_id_a": pa.int64(), "entity_id_b": pa.int64(), "score": pa.float64()})


def is_hidden(entity_id):
    return entity_id % 4 == 1


def answer(a, b, whole_kind, **changes):
    hidden = is_hidden(a) or is_hidden(b)
    row = {"whole_id_a": a, "whole_id_b": b, "whole_kind": whole_kind, "has_hidden_end": hidden}
    kind = "emerging" if hidden else whole_kind
    return row | {"n_sentences": 1, "entity_id_a": a, "entity_id_b": b, "kind": kind} | changes


def scored(*rows):
    return pa.Table.from_pylist([dict(zip(SCORES.names, row, strict=True)) for row in rows], SCORES)


def ids(pairs):
    return set(zip(pairs["whole_id_a"].to_pylist(), pairs["whole_id_b"].to_pylist(), strict=True))


def by_method(rows):
    return {row["method"]: row for row in rows}


@pytest.fixture(scope="module")
def case(corpus_of, flat_parser):
    choose = random.Random(0)
    edges = choose.sample(list(combinations(OWNERS, 2)), 240)
    others = choose.sample(list(combinations(ONLOOKERS, 2)), 400)
    texts = [f"E{a} buys E{b}" for a, b in edges] + [f"E{a} watches E{b}" for a, b in others]
    answers = [answer(*pair, "known") for pair in edges]
    answers += [answer(*pair, "missing" if place % 4 else "emerging") for place, pair in enumerate(others)]
    visible = [pair for pair in edges if not any(map(is_hidden, pair))]
    # This detector is wrong on purpose, so that its row cannot come from anywhere else.
    scores = scored(*((*pair, 0.9) for pair in others))
    return Case(
        corpus_of(texts, visible, flat_parser), [Outcome("archive", pa.Table.from_pylist(answers), scores)]
    )


@pytest.fixture(scope="module")
def table_two(case):
    return list(protocol_a.table_two(case))


def test_protocol_a_trains_on_p_and_four_fifths_of_a_balanced_u(case):
    answers = case.outcomes[0].pairs.to_pandas()
    edges = answers[answers.whole_kind == "known"]
    p = {(row.whole_id_a, row.whole_id_b) for row in edges.itertuples() if not row.has_hidden_end}

    split = protocol_a.papers_split(case)

    assert ids(split.train.filter(split.is_labelled)) == p
    assert not ids(split.train) & ids(split.test)
    kinds = Counter(pa.concat_tables([split.train, split.test])["whole_kind"].to_pylist())
    assert kinds["known"] == kinds["missing"] + kinds["emerging"] == 240 and kinds["emerging"]
    assert len(split.test) == round((480 - len(p)) / 5)


def test_table_two_has_the_papers_rows_and_the_controls(table_two):
    rows = by_method(table_two)
    baselines = ["BOW", "LS", "SG", "DeepWalk", "LINE", "PTE"]
    controls = ["One entity is hidden", "Co-occurrence count", "Project's detector"]

    assert list(rows) == [*baselines, *(f"{name}-PU" for name in baselines), "HEER", *controls]
    assert rows["One entity is hidden"]["auc"] > 0.5 == rows["One entity is hidden"]["auc_hidden"]
    assert rows["Co-occurrence count"]["auc"] == 0.5
    assert rows["Project's detector"]["auc"] == 0
    assert rows["Project's detector"]["unscored"] == rows["HEER"]["n_true"] / rows["HEER"]["n_pairs"]
    assert rows["HEER"]["auc"] > 0.8
    # The verb gives the answer away, but most true pairs are unlabelled, so only PU says yes.
    for name in ("BOW", "LS"):
        assert (rows[name]["auc"], rows[name]["f1"], rows[f"{name}-PU"]["f1"]) == (1, 0, 1)


def test_rows_that_need_a_parser_or_the_detector_are_left_out_without_them(case, table_two):
    bare = Case(replace(case.corpus, parser=None), [replace(case.outcomes[0], scores=None)])

    left_out = ("LS", "LS-PU", "Project's detector")
    assert list(protocol_a.table_two(bare)) == [row for row in table_two if row["method"] not in left_out]


def test_protocol_b_tests_every_pair_of_kg_entities_with_a_hidden_end_even_a_lost_one(case):
    lost = answer(301, 303, "known", entity_id_a=None, entity_id_b=None, kind=None)
    answers = [*case.outcomes[0].pairs.to_pylist(), lost]
    tested = [row for row in answers if row["whole_kind"] != "emerging" and row["has_hidden_end"]]
    pairs = pa.Table.from_pylist(answers)

    rows = by_method(protocol_b.on_the_archive(Case(case.corpus, [replace(case.outcomes[0], pairs=pairs)])))

    assert not any(protocol_b.fair_split(pairs).train["has_hidden_end"].to_pylist())
    assert {row["n_pairs"] for row in rows.values()} == {len(tested)}
    assert rows["HEER"]["unscored"] == 1 / len(tested) and rows["HEER"]["auc"] > 0.8
    assert rows["Co-occurrence count"]["ap"] == np.mean([row["whole_kind"] == "known" for row in tested])


def test_the_score_that_stands_is_the_newest_and_ids_keep_all_their_digits():
    big = 2**62 + 1
    rows = [answer(1, big, "known"), answer(1, big + 2, "known"), answer(1, 3, "known")]
    pairs = pa.Table.from_pylist([*rows, answer(1, 5, "known", entity_id_a=None, entity_id_b=None)])
    days = [scored((1, big, 0.1), (1, 3, 0.99)), scored(), scored((1, big, 0.2))]

    found = standing_scores(pairs, [Outcome("", pairs, scores) for scores in days])

    np.testing.assert_equal(found, [0.2, np.nan, 0.99, np.nan])


def test_weeks_use_no_later_score_and_the_last_takes_the_days_left_over(case):
    pairs = pa.Table.from_pylist([answer(1, 3, "known"), answer(5, 7, "missing"), answer(9, 11, "emerging")])
    right, wrong = scored((1, 3, 0.9), (5, 7, 0.1)), scored((1, 3, 0.1), (5, 7, 0.9))
    scores = {0: right, 8: wrong}
    days = [
        Outcome(f"day {day}", pairs[: 0 if day == 3 else 3], scores.get(day, scored())) for day in range(17)
    ]

    rows = [
        row for row in protocol_b.by_week(Case(case.corpus, days)) if row["method"] == "Project's detector"
    ]

    found = [(row["week"], row["n_days"], row["n_pairs"], row["auc"]) for row in rows]
    assert found == [("day 1", 7, 12, 1), ("day 8", 9, 18, 0)]


def test_a_chunks_graph_counts_its_own_sentences_by_kind_of_edge(corpus_of):
    corpus = corpus_of(["E1 quietly buys E3", "E5 sues E7"], kg=[(5, 7)])
    words = hash_words(pa.array(["quietly", "buys"])).tolist()

    graph = incremental.text_graph(corpus, np.array([True, False]))

    found = {name: set(zip(edges.a, edges.b, strict=True)) for name, edges in vars(graph).items()}
    assert found == {
        "entity_entity": {(1, 3)},
        "entity_word": {(entity, word) for entity in (1, 3) for word in words},
        "word_word": {tuple(sorted(words))},
        "kg": {(5, 7)},
    }


def test_a_pair_arrives_with_the_first_chunk_that_names_both_its_entities(corpus_of):
    corpus = corpus_of(["E1 buys E3", "E1 sues E3", "E5 sues E1", "E5 falls"])
    pairs = pa.Table.from_pylist([answer(1, 3, "known"), answer(1, 5, "known")])

    arrivals = incremental.first_chunks(corpus, pairs, np.array([4, 2, 3, 0]), np.random.default_rng(0))

    assert arrivals.tolist() == [2, 3]


def test_updates_reach_the_embedding_only_after_their_chunk_is_scored(case, monkeypatch):
    kg_sizes, fit = [], JointEmbedder.fit

    def noting_fit(embedder, graph, **options):
        kg_sizes.append(len(graph.kg) - len(case.corpus.graph.kg))
        return fit(embedder, graph, **options)

    monkeypatch.setattr(JointEmbedder, "fit", noting_fit)

    rows = pd.DataFrame(incremental.figure_five(case)).set_index(["method", "chunk"])

    optimal = rows.loc["Optimal update"]
    assert rows.groupby("chunk").n_pairs.nunique().to_dict() == dict.fromkeys(range(1, 6), 1)
    assert optimal.n_promoted.tolist() == optimal.n_promoted_true.tolist() == optimal.n_true.tolist()
    assert kg_sizes[-5:] == [0, *optimal.n_true.cumsum()[:-1]]
    assert optimal.auc[1] == rows.loc["Incremental"].auc[1] and optimal.auc.mean() > 0.7


def test_a_sweep_passes_through_table_twos_heer_and_changes_its_setting(case, table_two, tmp_path):
    experiment = EXPERIMENTS["iterations"]

    result = Result.of(experiment, [list(experiment.run(case))])

    rows = result.table.set_index("training_length")
    assert rows.auc[1] == by_method(table_two)["HEER"]["auc"] and rows.auc.nunique() > 1
    assert rows.n_samples[2] == 8 * rows.n_samples[1 / 4]
    assert result.save(tmp_path / "sweep")[1].read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_too_few_pairs_are_a_user_error(case, name):
    small = Case(case.corpus, [replace(case.outcomes[0], pairs=case.outcomes[0].pairs[:8])] * 2)

    with pytest.raises(UserError, match=r"too small .* needs 10 pairs of the KG .*; add news"):
        list(EXPERIMENTS[name].run(small))


def test_results_give_the_mean_and_sample_deviation_over_seeds(tmp_path):
    seeds = [
        [{"method": "HEER", "auc": auc, "ap": np.nan, "p_at_100": 0.5, "n_pairs": 7}]
        for auc in (0.6, 0.7, 0.8)
    ]

    result = Result.of(EXPERIMENTS["protocol-b"], seeds)

    cells = {"method": "HEER", "auc": "0.700 ± 0.100", "ap": "", "p_at_100": "0.500 ± 0.000", "n_pairs": "7"}
    assert result.readable_rows() == [cells]
    assert result.rows()[0]["ap"] is None
    saved = pd.read_csv(result.save(tmp_path / "b")[0])
    assert (saved.auc[0], saved.auc_sd[0]) == (0.7, 0.1)
