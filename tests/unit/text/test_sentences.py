import time

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heer_ops.text.sentences import split_articles, split_text


def test_a_title_is_one_sentence_at_position_zero():
    found = split_articles(pa.array(["Up. Then Down", "", "Alone"]), pa.array(["One. Two.", "Three.", ""]))

    assert found.schema.types == [pa.int32(), pa.int32(), pa.string()]
    assert [tuple(row.values()) for row in found.to_pylist()] == [
        (0, 0, "Up. Then Down"),
        (0, 1, "One."),
        (0, 2, "Two."),
        (1, 1, "Three."),
        (2, 0, "Alone"),
    ]


def test_no_articles_give_no_sentences():
    nothing = pa.chunked_array([], pa.large_string())

    assert len(split_articles(nothing, nothing)) == 0


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Quill met U.S. Sen. John F. Reed at Zorvex Inc. on Monday.", "Shares rose 3.5%."],
        ['"We won," she said.', "Zorvex lost."],
        ["word " * 3000 + "Zorvex bought Quillsoft"],
    ],
)
def test_sentences_end_where_they_should(sentences):
    assert split_text(" ".join(sentences)) == sentences


def test_a_heading_is_not_joined_to_the_next_line():
    assert split_text("Zorvex\nQuillsoft fell.") == ["Zorvex", "Quillsoft fell."]


@pytest.mark.parametrize("piece", ['"Zorvex grew," he said. ', "A. ", "(", ". ", "' a. B"])
def test_one_huge_paragraph_takes_linear_time(piece):
    start = time.process_time()

    split_text(piece * 40_000)

    assert time.process_time() - start < 3


@given(st.lists(st.sampled_from([*" \n.?!\"'“”()…é中。😀", "Mr", "Zorvex", "U.S.", "a", "1"])).map("".join))
def test_no_character_is_lost(text):
    assert "".join("".join(split_text(text)).split()) == "".join(text.split())
