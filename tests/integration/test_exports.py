import csv
import re
import shutil
from datetime import UTC, datetime

import pyarrow.parquet as pq
import pytest
from pyoxigraph import NamedNode, RdfFormat, Store

from heer_ops.errors import UserError
from pipeline.factory import build_definitions
from pipeline.running import run_project


@pytest.fixture
def export(cli, tmp_path):
    def write(format_, *options):
        cli("export", "--format", format_, "--out", tmp_path / format_, *options)
        return tmp_path / format_

    return write


def loaded(path):
    store = Store()
    store.load(path=path, format=RdfFormat.N_QUADS)
    return store


def keyed(path):
    return {(row["head_id"], row["relation"], row["tail_id"]): row for row in pq.read_table(path).to_pylist()}


def test_an_earlier_export_and_the_update_equal_a_new_export(cli, listed, export, project):
    rows = listed("relations", "--status", "promoted")
    withdrawn = next(row for row in rows if row["first_seen"] == "2025-03-02")
    early = sorted((row for row in rows if row["last_seen"] < "2025-03-02"), key=lambda row: row["relation"])
    turned, rejected, retyped, *_, merged, into = early
    store, table, start = loaded(export("nquads")), keyed(export("parquet")), datetime.now(UTC).isoformat()

    cli("review", "reject", rejected["head"], rejected["tail"])
    cli("review", "accept", turned["tail"], turned["head"], "--relation", "part_of", "--reason", "by mistake")
    cli("review", "type", retyped["head"], "LOC")
    cli("review", "merge", merged["head"], into["head"])
    cli("withdraw", *(f"--article={quote['article_id']}" for quote in withdrawn["evidence"]))
    late = "published,headline\n2025-03-01,Zorvex chief executive Mara Quill unveils a plan\n"
    (project.root / "news" / "late.csv").write_text(late)
    run_project(project)

    update, expected = export("sparql", "--since", start).read_bytes().decode(), set(loaded(export("nquads")))
    before = set(store)
    for _ in range(2):
        store.update(update)
        assert set(store) == expected
    assert "Mara Quill" in update and before - expected and len(before & expected) > len(before) / 10

    for key, row in keyed(export("parquet", "--since", start)).items():
        if row.pop("change") == "delete":
            table.pop(key, None)
        else:
            table[key] = row
    assert table == keyed(export("parquet"))
    assert (withdrawn["head_id"], withdrawn["relation"], withdrawn["tail_id"]) not in table
    assert not keyed(export("parquet", "--since", datetime.now(UTC).isoformat()))


def test_rdf_has_the_kgs_property_in_its_direction_with_provenance(listed, export):
    row = next(row for row in listed("relations", "--status", "promoted") if row["relation"] == "leads")
    query = """
        prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> prefix prov: <http://www.w3.org/ns/prov#>
        select ?person ?sentence ?score {
          graph <urn:heer:graph:predictions> { ?firm <http://dbpedia.org/ontology/keyPerson> ?person }
          graph <urn:heer:graph:provenance> {
            ?fact rdf:subject ?firm ; rdf:object ?person ; <urn:heer:term:score> ?score ;
              prov:wasDerivedFrom/prov:value ?sentence } }"""
    store = loaded(export("nquads"))

    found = [each for each in store.query(query) if each["person"] == NamedNode(row["head_id"])]

    assert {each["sentence"].value for each in found} == {quote["sentence"] for quote in row["evidence"]}
    assert {float(each["score"].value) for each in found} == {row["score"]}
    assert len(list(store.named_graphs())) == 2 and not store.query("ask { ?s ?p ?o }")


def test_names_stay_text_in_every_format(hostile_names, listed, exported, export, cli):
    facts = listed("relations", "--status", "promoted")
    assert {row["head"] for row in facts} > set(hostile_names)

    for format_, pairs in exported().items():
        assert sorted(map(sorted, pairs)) == sorted(sorted((row["head"], row["tail"])) for row in facts), (
            format_
        )
    with export("csv").open(newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    # A parser that expands escapes first must find the same statements.
    update = export("sparql").read_bytes().decode()
    store = Store()
    store.update(re.sub(r"\\u(\w{4})", lambda escape: chr(int(escape[1], 16)), update))
    assert set(store) == set(loaded(export("nquads")))
    assert all(len(line.split()) == 51 for line in export("word2vec").read_text().splitlines()[1:])
    for name in hostile_names:
        row = listed("relations", "--entity", name)[0]
        cli("review", "reject", row["head"], row["tail"], "--reason", name)
    assert [row["reason"] for row in listed("review", "list")] == hostile_names
    assert len(listed("relations", "--status", "rejected")) == len(hostile_names)


def test_the_export_job_writes_every_format(project, export):
    assert build_definitions(project).resolve_job_def("export").execute_in_process().success
    assert len(list((project.root / "exports").iterdir())) == 6
    assert (project.root / "exports" / "relations.nq").read_bytes() == export("nquads").read_bytes()


def test_other_statuses_are_exported_on_request_and_mistakes_are_named(export, listed, tmp_path):
    assert len(keyed(export("parquet", "--status", "candidate", "--status", "promoted"))) == len(
        listed("relations")
    )
    with pytest.raises(UserError, match="cannot hold deletions"):
        export("nquads", "--since", "2025-03-01")
    shutil.move(export("neo4j"), tmp_path / "csv")
    with pytest.raises(UserError, match="no plain file"):
        export("csv")
