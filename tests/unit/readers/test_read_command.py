import json

import pytest
from typer.testing import CliRunner

from heer_ops.errors import UserError
from pipeline.cli.reading import read


def run(*arguments):
    return CliRunner().invoke(read, list(map(str, arguments)), catch_exceptions=False)


def test_news_goes_to_stdout_and_bad_rows_to_stderr(write):
    path = write("command.csv", "Heading,date\nZorvex grows,03/04/2025\nBad,soon\n")

    result = run("news", path, "--timezone", "Asia/Tokyo", "--date-order", "dmy", "--column", "title=Heading")

    assert json.loads(result.stdout) == {
        "id": None,
        "published": "2025-04-03T00:00:00+09:00",
        "title": "Zorvex grows",
        "text": "",
        "source": None,
    }
    assert "line 3: the date cannot be read: soon Bad" in result.stderr


def test_kg_prints_edges_with_their_names(write):
    path = write("command.tsv", "Mara_Quill\towns\tZorvex\nZorvex\ttype\tCompany\n")

    assert json.loads(run("kg", path).stdout) == {
        "head": "Mara_Quill",
        "relation": "owns",
        "tail": "Zorvex",
        "head_name": "Mara Quill",
        "tail_name": "Zorvex",
    }
    assert len(run("kg", path, "--all").stdout.splitlines()) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "No row could be read"),
        (["--timezone", "Mars"], "not a time zone"),
        (["--column", "x"], "ROLE=NAME"),
    ],
)
def test_mistakes_are_named(write, options, cause):
    with pytest.raises(UserError, match=cause):
        run("news", write("all-bad.csv", "title,date\nA,soon\n"), *options)
