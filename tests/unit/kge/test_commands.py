import gzip
import json

import pytest
from typer.testing import CliRunner

from heer_ops.errors import UserError
from heer_ops.kge.reading import read_split
from pipeline.cli import app


def kge(*arguments):
    result = CliRunner().invoke(app, ["kge", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows(*arguments):
    return [json.loads(line) for line in kge(*arguments, "--format", "jsonl").splitlines()]


@pytest.fixture(scope="module")
def folder(planted, tmp_path_factory):
    data = planted.write(tmp_path_factory.mktemp("graph"))
    (data / "names.tsv").write_text("Person_9\tMara Quill\n")
    kge("train", "--model", "transe", "--data", data, "--out", data, "--dimensions", 16, "--epochs", 20)
    return data


def test_evaluate_prints_the_filtered_measures(folder):
    found = json.loads(kge("evaluate", folder, "--data", folder, "--format", "json"))
    assert found["n_facts"] == 8
    assert 0.5 < found["hits@1"] <= found["mrr"] <= found["hits@10"]


def test_predict_fills_any_gap_by_name_with_facts_that_the_graph_lacks(folder):
    assert rows("predict", folder, "--head", "mara quill", "--relation", "lives in")[0]["tail"] == "Town_1"
    heads = rows("predict", folder, "--tail", "town 1", "--relation", "lives_in")[:2]
    assert {row["head"] for row in heads} == {"Person_1", "Mara Quill"}
    assert rows("predict", folder, "--head", "Person_9", "--tail", "Town_1")[0]["relation"] == "lives_in"


def test_usual_types_keep_to_entities_like_the_relations_others(folder):
    found = rows("predict", folder, "--head", "Person_9", "--relation", "works_for", "--usual-types")
    assert {row["tail"] for row in found} == {f"Firm_{n}" for n in range(16) if n != 9}


def test_geometry_measures_trained_models_or_a_sweep(folder, tmp_path):
    assert [row["model"] for row in rows("geometry", folder)] == ["transe"]
    swept = rows(
        "geometry", "--data", folder, "--model", "distmult", "--epochs", 1, "--plot", tmp_path / "plot"
    )
    assert [row["negatives"] for row in swept] == [1, 50, 100]
    assert (tmp_path / "plot").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("predict {} --head Persn_9 --relation lives_in", "no entity 'Persn_9'; it has 'person"),
        ("predict {} --head Person_9", "Give two of"),
        ("predict {} --head Person_9 --relation lives_in --tail Town_1", "Only hyte"),
        ("evaluate {}/none --data {}", "holds no readable"),
        ("train --model transx --data {} --out {}", "choose from se, transe"),
        ("train --model transe --data {}/none --out {}", "has no train.tsv"),
        ("train --model complex --data {} --out {} --dimensions 7", "dimensions: .* multiple of 2"),
    ],
)
def test_a_mistake_is_named(arguments, cause, folder):
    with pytest.raises(UserError, match=cause):
        kge(*(each.format(folder) for each in arguments.split()))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: (
            text.replace('Café "Z"', '"Café ""Z"""')
            .replace("####-##-##", "")
            .replace("\n", " \r\n\r\n")
            .encode("utf-16")
        ),
        lambda text: gzip.compress(f"Head\tRelation\tTail\tStart\tEnd\n{text}".encode()),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(save, tmp_path):
    text = 'Café "Z"\tin\tNA\t1999-##-##\t####-##-##\nA\tb\tC\t-44\nA\tb\tD\t19##\t2001\n'
    (tmp_path / "train.tsv").write_bytes(save(text))
    assert [tuple(row.values()) for row in read_split(tmp_path, "train", "temporal").to_pylist()] == [
        ('Café "Z"', "in", "NA", 1999, None),
        ("A", "b", "C", -44, -44),
        ("A", "b", "D", None, 2001),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a,b,c", "line 2: give a head"),
        ("a\t\tc", "line 2"),
        ("\tb\tc\t2001", "line 2"),
        ("a\tb\tc\t03-04-2005", "line 2: .* is no date"),
    ],
)
def test_a_bad_line_is_refused(line, cause, tmp_path):
    (tmp_path / "train.tsv").write_text(f"a\tb\tc\n{line}\n")
    with pytest.raises(UserError, match=cause):
        read_split(tmp_path, "train", "temporal")


def test_a_header_orders_the_columns_and_weights_are_passed_over(tmp_path):
    (tmp_path / "train.tsv").write_text("source\ttarget\trelation\tweight\na\tc\tb\t0.9\n")
    assert read_split(tmp_path, "train").to_pylist() == [{"head": "a", "relation": "b", "tail": "c"}]
