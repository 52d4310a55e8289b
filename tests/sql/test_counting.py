"""The edge tables and the candidates against a naive count, with the paper's exact matching."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

KNOWN = [f"Known{letter}" for letter in "ABCDEF"]
NEW = [f"Novel{letter}" for letter in "ABCD"]
WORDS = ["rocket", "harbour", "café", "merger", "wheat", "tariff", "glacier"]
STOP_WORDS = ["the", "of", "with"]
KG = [("KnownA", "KnownB"), ("KnownC", "KnownA"), ("KnownD", "KnownE"), ("KnownF", "Outsider")]
LIST = [f"Listed{number}" for number in range(200)]


@pytest.fixture(scope="module")
def sentences():
    source = random.Random(0)
    drawn = (
        source.choices(KNOWN + NEW + 2 * WORDS + STOP_WORDS, k=source.randint(1, 12)) for _ in range(300)
    )
    return [*dict.fromkeys(map(tuple, drawn)), tuple(LIST), ("KNOWNA", "KnownB")]


def is_entity(token):
    return token not in WORDS + STOP_WORDS


@pytest.fixture(scope="module")
def built(build_graph, sentences):
    articles = {
        f"a{number}": [" ".join(f"[{token}|ORG]" if is_entity(token) else token for token in tokens)]
        for number, tokens in enumerate(sentences)
    }
    return build_graph(articles, {"kg.tsv": "\n".join(f"{a}\tlikes\t{b}" for a, b in KG)}, {"mode": "exact"})


@pytest.fixture(scope="module")
def name_of(built):
    columns = [built.read("entities", ["entity_id", "name"]), built.read("words", ["word_id", "word"])]
    return {node: name for table in columns for node, name in zip(*table.to_pydict().values(), strict=True)}


@pytest.mark.parametrize(
    ("table", "n_entities"), [("entity_entity_edges", 2), ("entity_word_edges", 1), ("word_word_edges", 0)]
)
def test_edge_weights_equal_a_naive_count(built, name_of, sentences, table, n_entities):
    expected = Counter()
    for tokens in sentences:
        nodes = [token for token in tokens if token not in STOP_WORDS]
        for (i, a), (j, b) in combinations(enumerate(nodes), 2):
            if j - i < 5 and a != b and is_entity(a) + is_entity(b) == n_entities:
                expected[frozenset((a, b))] += 1

    rows = zip(*built.read(table).to_pydict().values(), strict=True)
    assert {frozenset((name_of[a], name_of[b])): weight for a, b, weight in rows} == expected


def test_candidates_are_all_pairs_of_a_sentence_but_only_neighbours_in_a_list(built, name_of, sentences):
    expected = Counter(frozenset(pair) for pair in pairwise(LIST))
    for tokens in sentences:
        if len(tokens) <= 12:
            expected.update(map(frozenset, combinations(set(filter(is_entity, tokens)), 2)))

    def kind(pair):
        return "known" if pair in map(frozenset, KG) else "missing" if pair <= set(KNOWN) else "emerging"

    found = {
        frozenset((name_of[row["entity_id_a"]], name_of[row["entity_id_b"]])): (
            row["n_sentences"],
            row["kind"],
        )
        for row in built.read("candidate_pairs").to_pylist()
    }
    assert found == {pair: (count, kind(pair)) for pair, count in expected.items()}


def test_only_the_kg_around_the_news_is_embedded(built, name_of):
    rows = zip(*built.read("touched_kg_edges").to_pydict().values(), strict=True)
    assert {frozenset((name_of[a], name_of[b])) for a, b in rows} == set(map(frozenset, KG[:3]))
