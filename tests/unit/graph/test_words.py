import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heer_ops.graph.words import hash_words, split_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Bill is on FIRE", ["bill", "fire"]),
        ("firm’s chief won't say", ["firm", "chief", "say"]),
        ("'profit-taking' at five o'clock", ["profit", "taking", "five", "o'clock"]),
        ("$1.5bn, 2,000 or 7% in Q3", ["1.5bn", "q3"]),
        ("CAFE\u0301\u00a0naïve—Москва", ["café", "naïve", "москва"]),
        ("plan B ...", ["plan"]),
        ("", []),
    ],
)
def test_words_are_lower_cased_without_stop_words_clitics_letters_and_numbers(text, expected):
    words, origins = split_words(pa.array(["first", text, "last"]))

    assert words.to_pylist() == ["first", *expected, "last"]
    assert origins.tolist() == [0, *[1] * len(expected), 2]


def split_mix(value):
    value = (value + 0x9E3779B97F4A7C15) % 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31


@given(st.lists(st.text(min_size=1), max_size=5))
def test_a_words_id_follows_the_documented_formula_whatever_its_batch(words):
    sums = [sum(split_mix(256 * place + byte) for place, byte in enumerate(word.encode())) for word in words]

    ids = hash_words(pa.array(["skipped", *words])[1:])

    assert [word_id % 2**64 for word_id in ids.tolist()] == [split_mix(total) & ~1 for total in sums]
