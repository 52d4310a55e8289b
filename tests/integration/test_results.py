"""What a user reads from a built project."""

import csv
import io
import json

import pytest
from sklearn.metrics import roc_auc_score


@pytest.fixture(scope="module")
def rows(heer, built_project):
    def read(command, *options):
        result = heer("-C", built_project.root, command, "--format", "jsonl", *options, check=True)
        return [json.loads(line) for line in result.stdout.splitlines()]

    return read


@pytest.fixture(scope="module")
def relations(rows):
    return rows("relations")


def test_planted_relations_rank_above_chance_meetings(relations, sample):
    planted = {frozenset((head, tail)) for head, _, tail in sample.planted}
    emerging = [row for row in relations if row["kind"] == "emerging"]
    is_planted = [frozenset((row["head"], row["tail"])) in planted for row in emerging]
    assert sum(is_planted) >= 0.9 * len(planted)
    assert roc_auc_score(is_planted, [row["score"] for row in emerging]) > 0.9


def test_promoted_relations_are_planted_ones_with_their_type_and_direction(relations, sample):
    promoted = [
        (row["head"], row["relation"], row["tail"]) for row in relations if row["status"] == "promoted"
    ]
    assert len(promoted) >= 0.5 * len(sample.planted)
    assert len(set(promoted) & set(sample.planted)) >= 0.9 * len(promoted)


def test_relations_come_best_first_with_sentences_from_the_news(relations, sample):
    headlines = {*sample.archive, *(line for day in sample.days for line in day)}
    scores = [row["score"] for row in relations]
    assert scores == sorted(scores, reverse=True) and scores[-1] >= 0 and scores[0] <= 1
    for row in relations:
        assert row["evidence"] and row["first_seen"] <= row["last_seen"]
        assert all(quote["sentence"] in headlines for quote in row["evidence"])


def test_no_relation_is_one_that_the_kg_holds(relations, sample):
    in_kg = {frozenset((head, tail)) for head, _, tail in sample.triples}
    assert not in_kg & {frozenset((row["head"], row["tail"])) for row in relations}


def test_filters_keep_only_what_they_name(rows, relations):
    name = relations[0]["tail"]
    assert rows("relations", "--entity", name.upper()) == [
        row for row in relations if name in (row["head"], row["tail"])
    ]
    assert (
        rows("relations", "--kind", "missing", "--limit", "3")
        == [row for row in relations if row["kind"] == "missing"][:3]
    )
    assert rows("relations", "--day", "2025-03-02") == [
        row for row in relations if row["last_seen"] == "2025-03-02"
    ]


def test_entities_are_known_exactly_when_the_kg_holds_them(rows, sample):
    in_kg = {name for head, _, tail in sample.triples for name in (head, tail)}
    entities = rows("entities")
    assert {row["name"] for row in entities if row["state"] == "known"} <= in_kg
    assert not {row["name"] for row in entities if row["state"] == "new"} & in_kg
    assert sum(row["state"] == "known" for row in entities) > 0.9 * len(in_kg)


def test_csv_holds_the_same_rows(heer, built_project, relations):
    printed = heer("-C", built_project.root, "relations", "--format", "csv", check=True).stdout
    found = [(row["head"], json.loads(row["evidence"])) for row in csv.DictReader(io.StringIO(printed))]
    assert found == [(row["head"], row["evidence"]) for row in relations]


def test_status_accounts_for_every_row(heer, built_project, sample):
    chunks = [sample.archive, *sample.days]
    n_distinct = sum(len(set(lines)) for lines in chunks)
    printed = heer("-C", built_project.root, "status", check=True).stdout
    assert printed.count(" built ") == 3
    assert (
        f"{n_distinct:,} rows read, {sum(map(len, chunks)) - n_distinct} duplicates, 0 set aside" in printed
    )
