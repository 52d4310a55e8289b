"""`heer tag` and `heer evaluate ner`, with the default model."""

import json

import pytest
from typer.testing import CliRunner

from heer_ops.errors import UserError
from pipeline.cli import app


@pytest.fixture
def heer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HEER_PROJECT", raising=False)

    def run(content: bytes, *arguments: str) -> list[dict]:
        (tmp_path / "input").write_bytes(content)
        result = CliRunner().invoke(app, [*arguments, "input"], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_tag_prints_one_line_for_each_line_read(heer, encoding):
    printed = heer("Nestlé shares rise\r\n\r\nit rained\r\n".encode(encoding), "tag")

    assert printed == [
        {"text": "Nestlé shares rise", "mentions": [{"text": "Nestlé", "type": "ORG", "start": 0, "end": 6}]},
        {"text": "", "mentions": []},
        {"text": "it rained", "mentions": []},
    ]


def test_tag_refuses_a_binary_file(heer):
    with pytest.raises(UserError, match="not text"):
        heer(b"PAR1\0\0\0\0\x01", "tag")


def test_evaluate_scores_every_casing(heer):
    printed = heer(b"Tony B-PER\nBlair I-PER\nleft O\nParis B-LOC\n", "evaluate", "ner", "--format", "jsonl")

    assert [row["f1"] for row in printed if row["type"] == "all"] == [1, 1, 1, 1]


def test_tag_prints_nothing_for_an_empty_file(heer):
    assert heer(b"", "tag") == []
