import pytest

from heer_ops.errors import UserError
from heer_ops.linking.user_names import read_user_names

EXPECTED = {"bigz": "Zorvex, Inc.", "cafequill": "http://example.org/Quill"}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('Big Z,"Zorvex, Inc."\nCafé Quill,http://example.org/Quill', "utf-8"),
        (
            'Name,Entity\r\nBig Z, "Zorvex, Inc."\r\n,\r\nCafé Quill, <http://example.org/Quill>\r\n',
            "utf-8-sig",
        ),
        ("My aliases;\nalias;id\nThe Big Z;Zorvex, Inc.\nCafé Quill;http://example.org/Quill\n", "cp1252"),
        ("Big Z\tZorvex, Inc.\t\nCafé Quill\thttp://example.org/Quill\t\n", "utf-16"),
    ],
)
def test_an_alias_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "aliases.csv").write_bytes(text.encode(encoding))
    assert read_user_names(tmp_path / "aliases.csv", None) == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Big Z,Zorvex\nbig z,Quillsoft", "line 2: the name already stands for Zorvex"),
        ("Big Z,Zorvex\nQS,", "line 2: a cell is empty"),
        ("Big Z,Zorvex\nQS,Quillsoft, Inc.", "line 2: expected 2 fields"),
        ("Big Z\nQuill Soft", "no aliases were found"),
    ],
)
def test_a_mistake_in_an_alias_file_is_named(tmp_path, text, cause):
    (tmp_path / "aliases.csv").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_user_names(tmp_path / "aliases.csv", None)


def test_a_blocked_name_wins_over_an_alias(tmp_path):
    (tmp_path / "aliases.csv").write_text("Wall St,Wall Street")
    (tmp_path / "blocked.txt").write_bytes(b"\xef\xbb\xbfWALL ST.\r\n\r\nPaint, Wet\r\n")
    assert read_user_names(tmp_path / "aliases.csv", tmp_path / "blocked.txt") == {
        "wallst": None,
        "paintwet": None,
    }
