"""Looking into relations, and deciding on them."""

import csv
import io
import json
import math
import shutil
import time

import numpy as np
import openpyxl
import pyarrow.parquet as pq
import pytest

from heer_ops.errors import UserError
from pipeline.running import run_project


@pytest.fixture
def promoted(listed):
    return listed("relations", "--status", "promoted")


@pytest.fixture
def now(listed):
    def find(row):
        ends = {row["head"], row["tail"]}
        rows = listed("relations", "--entity", row["head"])
        (found,) = (other for other in rows if {other["head"], other["tail"]} == ends)
        return found

    return find


def _two_companies(listed):
    firms = {row["name"] for row in listed("entities") if row["type"] == "ORG"}
    return next(
        row for row in listed("relations", "--status", "candidate") if {row["head"], row["tail"]} <= firms
    )


def test_explain_gives_sentences_parts_that_add_up_and_the_history(cli, promoted, project):
    row = promoted[0]
    cli("review", "reject", row["head"], row["tail"], "--reason", "a rumour", "--author", "tester")

    found = json.loads(cli("explain", row["tail"].upper(), row["head_id"], "--format", "json"))

    assert found["relation"]["evidence"][:5] == row["evidence"]
    parts = {part["part"]: part["log_odds"] for part in found["parts"]}
    assert parts["reviews"] == 0 and parts["sentence"] > 0
    assert 1 / (1 + math.exp(-sum(parts.values()))) == pytest.approx(row["score"], abs=1e-3)
    assert found["model"]["kg_version"] == project.warehouse.head().chunks[0].kg_version
    events = [event["event"] for event in found["history"]]
    assert events[-4].endswith(f"stated as {row['relation']}, promoted")
    fact = f"as a fact: {row['head']} {row['relation']} {row['tail']}"
    assert events[-3:] == [f"added {fact}", "rejected by tester: a rumour", f"removed {fact}"]
    assert row["evidence"][0]["sentence"] in cli("explain", row["head"], row["tail"])


def test_a_pair_that_cannot_be_explained_gets_the_reason(cli, promoted, listed, sample):
    name = promoted[0]["head"]
    with pytest.raises(UserError, match=f"did you mean '{name}'"):
        cli("explain", name[:3] + name[4:], promoted[0]["tail"])
    with pytest.raises(UserError, match="one entity"):
        cli("explain", name, name.lower())
    people = [row["name"] for row in listed("entities", "--state", "new") if row["type"] == "PER"]
    with pytest.raises(UserError, match="No sentence names both"):
        cli("explain", *people[-2:])
    head, _, tail = next(t for t in sample.triples if any(t[0] in s and t[2] in s for s in sample.archive))
    with pytest.raises(UserError, match=r"The KG relates .* already"):
        cli("explain", head, tail)


def test_decisions_show_at_once_and_can_be_undone(cli, promoted, listed, now):
    wrong, vague = promoted[0], _two_companies(listed)

    cli("review", "reject", wrong["tail"], wrong["head"])
    cli("review", "accept", vague["tail"], vague["head"], "--relation", "part_of")

    assert now(wrong) == wrong | {"status": "rejected"}
    assert [now(vague)[field] for field in ("head", "relation", "status")] == [
        vague["tail"],
        "part_of",
        "accepted",
    ]
    assert [row["decision"] for row in listed("review", "list")] == ["reject", "accept"]
    assert not listed("relations", "--status", "rejected", "--as-of", "2025-03-01")
    assert "learn again, as there are new decisions" in cli("run", "--dry-run").removeprefix("2025-03-02")
    for row in (wrong, vague):
        cli("review", "undo", row["head"], row["tail"])
        assert now(row) == row
    with pytest.raises(UserError, match="No decision stands"):
        cli("review", "undo", wrong["head"], wrong["tail"])
    with pytest.raises(UserError, match="no relation 'eats'"):
        cli("review", "accept", wrong["head"], wrong["tail"], "--relation", "eats")
    with pytest.raises(UserError, match=r"reads from PER to LOC.*swap the names"):
        cli("review", "accept", vague["head"], vague["tail"], "--relation", "born_in")


def test_a_rejection_outlasts_a_merge_of_its_pair(cli, promoted, now, listed):
    ends = promoted[0]["head"], promoted[0]["tail"]
    for command in ("reject", "merge", "undo"):
        cli("review", command, *ends)
    assert now(promoted[0])["status"] == "rejected" and len(listed("review", "list")) == 1


def test_an_old_download_does_not_reverse_a_later_decision(cli, promoted, now, tmp_path):
    row, path = promoted[0], tmp_path / "heer-decisions.json"
    path.write_text(json.dumps([row | {"decision": "accept", "decided_at": int(time.time() * 1000)}]))
    cli("review", "import", path)
    cli("review", "reject", row["head"], row["tail"])
    cli("review", "import", path)
    assert now(row)["status"] == "rejected"


def test_a_merge_moves_relations_and_decisions_and_a_type_is_corrected(cli, promoted, listed):
    before = listed("relations")
    gone, kept, last = [
        row for row in promoted if row["relation"] == "leads" and row["head_id"].startswith("urn:")
    ][:3]
    cli("review", "reject", gone["head"], gone["tail"])

    cli("review", "merge", gone["head"], kept["head"])
    cli("review", "merge", kept["head"], last["head"])
    cli("review", "type", gone["head"], "org")

    merged = {row["tail"]: row for row in listed("relations", "--entity", gone["head"]) if row["relation"]}
    assert {row["head_id"] for row in merged.values()} == {last["head_id"]}
    assert [merged[row["tail"]]["status"] for row in (gone, kept, last)] == [
        "rejected",
        "promoted",
        "promoted",
    ]
    types = {row["name"]: row["type"] for row in listed("entities")}
    assert types[last["head"]] == "ORG" and gone["head"] not in types

    cli("review", "undo", gone["head"], gone["tail"])
    cli("review", "undo", last["head"])
    cli("review", "undo", gone["head"], kept["head"])
    cli("review", "undo", last["head"], kept["head"])
    assert listed("relations") == before
    assert {row["name"]: row["type"] for row in listed("entities")}[last["head"]] == "PER"


def test_a_merge_into_the_kg_keeps_its_id_and_drops_what_it_holds(cli, promoted, listed, sample):
    leader_of = {tail: head for head, relation, tail in sample.triples if relation == "leads"}
    known = {row["name"] for row in listed("entities", "--state", "known")}
    row = next(row for row in promoted if row["relation"] == "leads" and leader_of.get(row["tail"]) in known)

    cli("review", "merge", leader_of[row["tail"]], row["head"])

    assert {row["name"] for row in listed("entities", "--state", "known")} == known
    partners = {
        other[end] for other in listed("relations", "--entity", row["tail"]) for end in ("head", "tail")
    }
    assert not partners & {row["head"], leader_of[row["tail"]]}


@pytest.mark.parametrize("saved_as", ["commas", "semicolons and utf-16", "xlsx"])
def test_a_sheet_of_relations_is_imported_once(cli, listed, hostile_names, tmp_path, saved_as):
    header, *rows = csv.reader(io.StringIO(cli("relations", "--status", "promoted", "--format", "csv")))
    shown = listed("relations", "--status", "promoted")
    words = [True, "No", " reject", "", "accepted"] * 3
    # Without the ids, the names have to find their entities.
    sheet = [[*header[:2], "Decision"], *([*row[:2], word] for row, word in zip(rows, words, strict=False))]
    path = tmp_path / ("sheet.xlsx" if saved_as == "xlsx" else "sheet.csv")
    if saved_as == "xlsx":
        book = openpyxl.Workbook()
        for row in sheet:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding="utf-8" if saved_as == "commas" else "utf-16", newline="") as file:
            csv.writer(file, delimiter="," if saved_as == "commas" else ";").writerows(sheet)

    assert cli("review", "import", path) == "Recorded 12 decisions.\n"

    status_of = {(row["head"], row["tail"]): row["status"] for row in listed("relations")}
    statuses = [status_of[row["head"], row["tail"]] for row in shown[:15]]
    assert statuses == ["accepted", "rejected", "rejected", "promoted", "accepted"] * 3
    assert cli("review", "import", path).startswith("Nothing to record")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("{head},{tail},perhaps", "line 3: 'perhaps' is no decision"),
        ("{head},Nobody Atall,reject", "line 3: The news has no entity 'Nobody Atall'"),
        ("{tail},{head},reject", "line 3: An earlier row says otherwise"),
    ],
)
def test_one_bad_row_refuses_the_whole_sheet(cli, promoted, project, tmp_path, row, message):
    path = tmp_path / "sheet.csv"
    path.write_text(f"head,tail,decision\n{{head}},{{tail}},accept\n{row}\n".format(**promoted[0]))
    with pytest.raises(UserError, match=message):
        cli("review", "import", path)
    assert not project.decisions()


def test_a_rejection_outlives_the_warehouse_and_trains_as_a_negative(cli, promoted, exported, now, project):
    leaders = [row for row in promoted if row["relation"] == "leads"]
    wrong, later = (
        [row for row in leaders if (row["last_seen"] == "2025-03-02") == is_late] for is_late in (False, True)
    )
    right = next(row for row in promoted if row["relation"] == "acquired")
    for row in wrong:
        cli("review", "reject", row["head"], row["tail"])
    cli("review", "accept", right["head"], right["tail"])

    shutil.rmtree(project.warehouse.root)
    run_project(project)

    assert [now(row)["status"] for row in (wrong[-1], right)] == ["rejected", "accepted"]
    chunks = project.warehouse.head().chunks
    name_of = {}
    for chunk in chunks:
        entities = pq.read_table(project.warehouse.path(chunk, "entities")).to_pylist()
        name_of |= {entity["entity_id"]: entity["name"] for entity in entities}
    label_of = {
        frozenset((name_of[row["entity_id_a"]], name_of[row["entity_id_b"]])): row["label"]
        for row in pq.read_table(project.warehouse.path(chunks[-1], "training_pairs")).to_pylist()
    }
    labels = [label_of[frozenset((row["head"], row["tail"]))] for row in (*wrong, right)]
    assert labels == ["rejected"] * len(wrong) + ["accepted"]
    assert later and all(now(row)["score"] < row["score"] - 0.05 for row in later)
    for pairs in exported().values():
        assert {right["head"], right["tail"]} in pairs and {wrong[-1]["head"], wrong[-1]["tail"]} not in pairs


def test_similar_lists_the_nearest_of_the_exported_vectors(cli, listed, promoted, tmp_path):
    cli("export", "--format", "word2vec", "--out", tmp_path / "vectors.txt")
    header, *lines = (tmp_path / "vectors.txt").read_text().splitlines()
    vectors = {line.split(" ")[0]: np.array(line.split(" ")[1:], float) for line in lines}
    assert header == f"{len(vectors)} 50"
    unit = {key: vector / np.linalg.norm(vector) for key, vector in vectors.items()}

    for asked, key in ((promoted[0]["tail"], f"ENTITY/{promoted[0]['tail']}"), ("vaccine", "vaccine")):
        nearest = sorted(unit, key=lambda other, key=key: -unit[other] @ unit[key.replace(" ", "_")])[1:]
        entities = [other.removeprefix("ENTITY/").replace("_", " ") for other in nearest if "/" in other]
        words = [other for other in nearest if "/" not in other]
        found = listed("similar", asked, "--limit", 3, "--min-mentions", 1)
        assert [row["name"] for row in found] == [*entities[:3], *words[:3]]
