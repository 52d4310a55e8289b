import json
import subprocess
import sys
from pathlib import Path

import pytest

HEER = Path(sys.executable).with_name("heer")


def extractor(*arguments):
    return subprocess.run([HEER, "extractor", *arguments], capture_output=True, text=True)


def test_train_evaluate_and_predict(planted, tmp_path):
    train = planted.write(planted.bags(60), tmp_path / "train.jsonl")
    test = planted.write(planted.bags(3, start=100), tmp_path / "test.jsonl")
    model, plot = tmp_path / "my model", tmp_path / "curve.png"

    trained = extractor("train", "--model", "mintz", "--train", train, "--out", model)
    assert (trained.returncode, trained.stdout) == (0, "")
    assert "round 1" in trained.stderr
    measures = json.loads(
        extractor("evaluate", model, "--test", test, "--format", "json", "--plot", plot).stdout
    )
    assert (measures["pr_auc"], measures["f1"]) == (1, 1)
    assert plot.read_bytes().startswith(b"\x89PNG")
    rows = map(json.loads, extractor("predict", model, test, "--format", "jsonl").stdout.splitlines())
    assert {row["head"]: row["relation"] for row in rows} == {
        "H100x": "acquired",
        "H101x": "leads",
        "H102x": None,
    }


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train --model pcn --train ROWS --out OUT", "choose from dipre"),
        ("evaluate OUT --test ROWS", "no readable"),
    ],
)
def test_a_mistake_gives_one_line(planted, tmp_path, command, cause):
    paths = {"ROWS": planted.write(planted.bags(30), tmp_path / "rows.jsonl"), "OUT": tmp_path / "out"}
    result = extractor(*(paths.get(word, word) for word in command.split()))
    assert result.returncode == 1
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
    assert not paths["OUT"].exists()


@pytest.mark.parametrize(
    "code",
    [
        "import pipeline.definitions",
        "from pipeline.cli import app; app(['extractor', 'list'], standalone_mode=False)",
    ],
)
def test_torch_is_not_imported(code, tmp_path):
    check = f"{code}; import sys; print('torch' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", check], text=True, cwd=tmp_path).split()[-1] == "False"
    )
