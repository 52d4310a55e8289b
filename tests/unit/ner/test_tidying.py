"""Brackets stand for a model's spans, such as `[Zorvex/ORG]`."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heer_ops.ner.characters import Characters
from heer_ops.ner.spans import Spans, spans_by_text, type_of_label, vote_on_types
from heer_ops.ner.tidying import tidy_spans
from heer_ops.ner.words import split_words


def tidy(marked: str) -> str:
    text, spans = "", []
    for plain, name, label in re.findall(r"([^\[]*)(?:\[(.*?)/(\w+)\])?", marked):
        text += plain + name
        if name:
            spans.append((len(text) - len(name) + 1, len(text) + 1, type_of_label(label)))
    characters = Characters.of([text])
    tidied = tidy_spans(Spans(*np.array(spans, int).reshape(-1, 3).T), split_words(characters))
    for span in reversed(spans_by_text(tidied, characters).to_pylist()[0]):
        start, end, kind = span.values()
        text = f"{text[:start]}[{text[start:end]}/{kind}]{text[end:]}"
    return text


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Zor/ORG]vex rises", "[Zorvex/ORG] rises"),
        ("[Alcatel/ORG]-[Lucent/ORG]", "[Alcatel-Lucent/ORG]"),
        ("[Iran/LOC]-[Iraq/LOC] war", "[Iran/LOC]-[Iraq/LOC] war"),
        ("[Okonkwo/PER]-Brandt", "[Okonkwo-Brandt/PER]"),
        ("[London-based/MISC] [British/MISC] firm", "[London/LOC]-based British firm"),
        ("[BRIEF-Zorvex/ORG]", "BRIEF-[Zorvex/ORG]"),
        ("[Zorvex buys Quillsoft/ORG]", "[Zorvex/ORG] buys [Quillsoft/ORG]"),
        ("[the Zorvex CEO/ORG]", "the [Zorvex/ORG] CEO"),
        ("[Mr Blair's/PER] plan", "Mr [Blair/PER]'s plan"),
        ("[McDonald/ORG]’s", "[McDonald’s/ORG]"),
        ("Ann [McDonald/PER]'s", "Ann [McDonald/PER]'s"),
        ("[St John's Wood/LOC]", "[St John's Wood/LOC]"),
        ("[-/ORG] [Inc/ORG] x['s/ORG] [2015/LOC]", "- Inc x's 2015"),
    ],
)
def test_spans_become_whole_names(marked, expected):
    assert tidy(marked) == expected


@given(st.lists(st.text("aZé1s -.'’&(😀\0\n", max_size=20), max_size=4), st.randoms())
def test_any_spans_come_out_sorted_apart_and_inside_their_text(texts, generator):
    characters = Characters.of(texts)
    size = len(characters.codes)
    bounds = np.array(sorted(generator.sample(range(size), size // 4 * 2)), int)
    types = np.array([generator.randrange(4) for _ in bounds[::2]], int)

    tidied = spans_by_text(
        tidy_spans(Spans(bounds[::2], bounds[1::2], types), split_words(characters)), characters
    )

    for text, spans in zip(texts, tidied.to_pylist(), strict=True):
        offsets = [0, *(span[side] for span in spans for side in ("start", "end")), len(text)]
        assert offsets == sorted(offsets)
        for name in (text[span["start"] : span["end"]] for span in spans):
            assert name == name.strip()
            assert any(map(str.isalpha, name))


def test_the_tokens_of_a_name_vote_on_its_type():
    labels = ["O", "B-LOC", "B-ORG", "I-ORG"]
    probabilities = np.array([[0, 0.6, 0.4, 0], [0, 0, 0, 1], [0, 1, 0, 0], [1, 0, 0, 0]])

    types, begins_name = vote_on_types(probabilities, labels, np.array([True, False, False, False]))

    assert types.tolist() == [type_of_label(label) for label in ("ORG", "ORG", "LOC", "O")]
    assert begins_name[:3].tolist() == [True, False, True]
