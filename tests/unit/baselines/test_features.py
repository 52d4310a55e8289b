import random
from collections import Counter
from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest

from heer_ops.baselines import METHODS
from heer_ops.baselines.embeddings import random_walks, skip_gram_edges
from heer_ops.baselines.local_sentences import sentence_features
from heer_ops.embedding import Edges
from heer_ops.graph.words import hash_words
from heer_ops.text.parsing import Token

# The example of Mintz et al. (2009), Figure 1.
HUBBLE = [
    Token("Astronomer", 0, 10, "NOUN", 2, "compound"),
    Token("Edwin", 11, 16, "PROPN", 2, "compound"),
    Token("Hubble", 17, 23, "PROPN", 4, "nsubj"),
    Token("was", 24, 27, "AUX", 4, "aux"),
    Token("born", 28, 32, "VERB", 4, "root"),
    Token("in", 33, 35, "ADP", 4, "prep"),
    Token("Marshfield", 36, 46, "PROPN", 5, "pobj"),
    Token(",", 46, 47, "PUNCT", 6, "punct"),
    Token("Missouri", 48, 56, "PROPN", 6, "appos"),
]


def pairs_of(*pairs):
    return pa.table(dict(zip(["entity_id_a", "entity_id_b"], zip(*pairs, strict=True), strict=True)))


def test_bag_of_words_counts_the_words_of_the_sentences_that_name_both(corpus_of):
    corpus = corpus_of(["E1 buys rival E3", "E3 sues E1 , E1 sues E5", "E1 buys nickel", "E5 hires E7"])
    words = ["buys", "rival", "sues", "nickel", "hires"]
    in_column_order = [words[place] for place in np.argsort(hash_words(pa.array(words)))]

    rows = METHODS["BOW"](corpus, pairs_of((1, 3), (5, 7), (1, 7))).toarray()

    counted = [+Counter(dict(zip(in_column_order, row, strict=True))) for row in rows]
    assert counted == [{"buys": 1, "rival": 1, "sues": 2}, {"hires": 1}, {}]


def test_mintzs_example_gives_his_lexical_and_syntactic_features():
    features = set(sentence_features(HUBBLE, range(1, 3), range(6, 7), "PER-LOC"))

    path = "syntactic PER-LOC ↑nsubj born/VERB ↓prep in/ADP ↓pobj"
    assert features == {
        "lexical PER-LOC <1> was/AUX born/VERB in/ADP <2>",
        "lexical PER-LOC astronomer/NOUN <1> was/AUX born/VERB in/ADP <2> ,/PUNCT",
        "lexical PER-LOC astronomer/NOUN <1> was/AUX born/VERB in/ADP <2> ,/PUNCT missouri/PROPN",
        path,
        f"{path} <1> compound astronomer/NOUN",
        f"{path} <2> punct ,/PUNCT",
        f"{path} <2> appos missouri/PROPN",
        *("types PER-LOC", "tags AUX VERB ADP", "between was/AUX", "between born/VERB", "between in/ADP"),
        *("arcs ↑nsubj ↓prep ↓pobj", "step ↑nsubj born/VERB", "step ↓prep in/ADP"),
    }


def test_a_path_can_end_at_its_top_and_two_trees_have_none():
    assert "arcs ↓appos" in set(sentence_features(HUBBLE, range(6, 7), range(8, 9), "LOC-LOC"))
    two_trees = [*HUBBLE[:8], HUBBLE[8]._replace(head=8)]
    kinds = {feature.split()[0] for feature in sentence_features(two_trees, range(6, 7), range(8, 9), "")}
    assert kinds == {"lexical", "types", "tags", "between"}


def test_pairs_that_are_worded_alike_get_the_same_sentence_features(corpus_of, flat_parser):
    corpus = corpus_of(["E1 buys E3", "E7 buys E5", "E1 sues E5"], parser=flat_parser)

    bought, also_bought, sued = METHODS["LS"](corpus, pairs_of((1, 3), (5, 7), (1, 5))).toarray()

    assert bought.any() and (bought == also_bought).all() and (bought != sued).any()


def test_skip_gram_weights_are_word2vecs_meetings_over_all_its_reaches():
    sentences = [[1, 2, 3, 4, 5, 6, 7, 2], [8], [9, 1]]
    expected = Counter(
        (one, other)
        for sentence in sentences
        for reach in range(1, 6)
        for (i, one), (j, other) in combinations(enumerate(sentence), 2)
        if j - i <= reach
    )

    edges = skip_gram_edges(np.concatenate(sentences), np.repeat([0, 1, 2], [8, 1, 2]))

    assert Counter(zip(edges.a.repeat(edges.weight), edges.b.repeat(edges.weight), strict=True)) == expected


def test_walks_follow_edges_both_ways_and_ignore_weights():
    leaves = np.arange(1, 41)
    star = Edges(np.zeros(40, np.int64), leaves, np.where(leaves == 1, 1000, 1))

    walks = random_walks(star, np.random.default_rng(0))

    assert set(Counter(walks[:, 0]).values()) == {10} and set(walks[:, 0]) == {0, *leaves}
    assert ((walks[:, 1:] == 0) != (walks[:, :-1] == 0)).all()
    assert Counter(walks[walks > 0])[1] == pytest.approx((walks > 0).sum() / 40, rel=0.5)


@pytest.fixture(scope="module")
def two_topics():
    choose = random.Random(0)
    topics = {(1, 3, 5, 7): "goal match coach league", (11, 13, 15, 17): "bank loan profit shares"}
    return [
        "E{} {} {} E{}".format(choose.choice(ids), *choose.sample(words.split(), 2), choose.choice(ids))
        for ids, words in topics.items()
        for _ in range(60)
    ]


@pytest.mark.parametrize("name", sorted(set(METHODS) - {"BOW", "LS"}))
def test_embeddings_tell_topics_apart_and_only_two_of_them_read_the_kg(name, corpus_of, two_topics):
    pairs = pairs_of((1, 3), (5, 7), (11, 13))

    sport, more_sport, finance = features = METHODS[name](corpus_of(two_topics), pairs)
    with_kg = METHODS[name](corpus_of(two_topics, kg=[(1, 11), (3, 13)]), pairs)

    assert features.shape == (3, 50)
    assert np.linalg.norm(sport - more_sport) < np.linalg.norm(sport - finance)
    assert np.array_equal(features, with_kg) == (name not in ("PTE", "HEER"))
