"""The extractor in the pipeline, on news whose names are given and a KG with a vocabulary of its own."""

from dataclasses import replace
from itertools import product

import pytest

from assets.builders import extracting
from assets.staging import stage
from assets.writing import publish
from dbt_like_sql.contracts import load_contracts
from heer_ops.export.facts import Export, read_facts
from heer_ops.export.neo4j import write_relationships
from heer_ops.export.rdf import write_nquads
from heer_ops.review.explanation import explain_pair
from heer_ops.storage.history import History

SUPPLIES, ABSORBED = "http://example.org/vocabulary#supplies", "absorbed"
FIRMS = [
    "".join(parts)
    for parts in product(("Bren", "Tarv", "Olm", "Kesk", "Drav"), "aeiou", "dlmnrst", ("ix", "on"))
]
WORDINGS = {
    SUPPLIES: ["[{0}|ORG] ships parts to [{1}|ORG]", "[{1}|ORG] gets its parts from [{0}|ORG]"],
    ABSORBED: ["[{0}|ORG] buys [{1}|ORG]"],
    None: ["[{0}|ORG] and [{1}|ORG] rise"],
}
NEW = [
    "[Zorvex|ORG] gets its parts from [Quillsoft|ORG]",
    "[Halvex|ORG] buys [Prexara|ORG]",
    "[Ulvex|ORG] and [Corvara|ORG] rise",
]


def run(build_graph, n_pairs=330, **settings):
    facts = [(FIRMS[place], list(WORDINGS)[place % 3], FIRMS[place + 1]) for place in range(n_pairs)]
    news = [
        WORDINGS[relation][place % len(WORDINGS[relation])].format(head, tail)
        for place, (head, relation, tail) in enumerate(facts)
    ]
    kg = [f"{head}\t{relation}\t{tail if relation else 'Elsewhere'}" for head, relation, tail in facts]
    built = build_graph(
        {str(place): [line] for place, line in enumerate(news + NEW)}, {"kg.tsv": "\n".join(kg)}, settings
    )
    for contract in load_contracts().values():
        assert stage(built, contract).problems(blocking=True) == []
    publish(built.project, [built.chunk])
    return built


def named(built):
    with built.project.published() as published:
        rows = published.relations(kind="emerging")
        return {(row["head"], row["relation"], row["tail"]) for row in rows if row["relation"]}


@pytest.fixture(scope="module")
def built(build_graph):
    return run(build_graph)


def test_a_bag_has_the_kgs_predicates_in_their_directions(build_graph):
    kg = [
        "Zorvex\towns\tQuill",
        "Zorvex\tabsorbed\tQuill",
        "Quill\tpart_of\tZorvex",
        "Zorvex\tseeAlso\tVeltex",
    ]
    news = [
        "[Quill|ORG] joins [Zorvex|ORG] today",
        "[Veltex|ORG] sues [Zorvex|ORG]",
        "[Zorvex|ORG] meets [Olmex|ORG]",
    ]
    bags = build_graph({"1": news}, {"kg.tsv": "\n".join(kg)}).read("bags").to_pylist()
    found = {
        row["first_name"] + row["gap"] + row["second_name"]: (row["from_a"], row["from_b"])[
            :: 1 if row["is_a_first"] else -1
        ]
        for row in bags
    }
    assert found == {
        "Quill joins Zorvex": (["part_of"], ["absorbed", "owns"]),
        "Veltex sues Zorvex": ([], []),
    }


def test_a_pair_that_the_schema_cannot_name_gets_the_kgs_predicate_or_stays_unknown(built):
    assert named(built) == {("Quillsoft", SUPPLIES, "Zorvex"), ("Halvex", "acquired", "Prexara")}


def test_the_extractor_may_overrule_the_schema(build_graph):
    assert ("Halvex", ABSORBED, "Prexara") in named(run(build_graph, overrules_schema=True))


def test_too_few_facts_train_no_extractor(build_graph):
    assert named(run(build_graph, n_pairs=270)) == {("Halvex", "acquired", "Prexara")}


def test_exports_and_explanations_have_the_kgs_predicate(built, tmp_path):
    with built.project.published() as published:
        export = Export(read_facts(published, built.project.schema(), ["candidate"]))
        history = explain_pair(published, "Zorvex", "Quillsoft", tmp_path).history
    write_nquads(export, tmp_path / "facts.nq")
    write_relationships(export, tmp_path / "facts.csv")
    (fact,) = (fact for fact in export.facts if fact["head"] == "Quillsoft")
    assert f"<{fact['head_id']}> <{SUPPLIES}> <{fact['tail_id']}>" in (tmp_path / "facts.nq").read_text()
    assert f"{fact['head_id']},{fact['tail_id']},SUPPLIES," in (tmp_path / "facts.csv").read_text()
    assert f"named {SUPPLIES} by the extractor" in history[0]["event"]


def test_a_later_chunk_trains_again_only_for_another_kg(built):
    later = replace(built, history=History(built.project.warehouse, [built.chunk]))
    assert len(extracting.extractor(later)) == 0
    assert (
        len(extracting.extractor(replace(later, chunk=later.chunk.model_copy(update={"kg_version": "2"}))))
        == 1
    )


def test_a_pair_that_a_later_kg_confirms_is_not_exported_under_a_guess(built):
    with built.project.published() as published:
        published.connection.execute(
            "insert into confirmations select entity_id_a, entity_id_b, '2025-04-01' from stored_relations"
        )
        facts = read_facts(published, built.project.schema())
    assert {fact["status"] for fact in facts} == {"confirmed"}
    assert {fact["relation"] for fact in facts} == {"acquired", None}
