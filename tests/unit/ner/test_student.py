"""The student learns from a teacher of regular expressions, so the right answer is known for any line."""

import random
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from heer_ops.errors import UserError
from heer_ops.ner.spans import MENTION
from heer_ops.ner.student import distilling
from heer_ops.ner.student.agreement import agreement
from heer_ops.ner.student.distilling import distil, tag_with_help
from heer_ops.ner.student.model import Student
from heer_ops.ner.student.training import prepare_student, train_student

NAMES = re.compile(
    r"(?<=hires )(?P<PER>\w+ \w+)|(?<=in )(?P<LOC>[A-Z]\w+)|(?P<ORG>[A-Z]\w+( Trading Group)?)"
)
TEMPLATES = [
    "{} hires {} {}",
    "{} Trading Group opens in {}",
    "😀 shares of {} fall",
    "{} buys {}'s unit in {}",
]


def headlines(count: int, seed: int) -> pa.Array:
    generator = random.Random(seed)
    syllables = ["zor", "vex", "qui", "ma", "ra", "té", "lo", "bran", "ko"]
    names = ["".join(generator.choices(syllables, k=3)).title() for _ in range(3 * count)]
    return pa.array([generator.choice(TEMPLATES).format(*names[line::count]) for line in range(count)])


def teach(texts: pa.Array) -> pa.ListArray:
    spans = [[(*name.span(), name.lastgroup) for name in NAMES.finditer(text)] for text in texts.to_pylist()]
    return pa.array(spans, pa.list_(MENTION))


SAMPLE, UNSEEN = headlines(400, seed=0), headlines(200, seed=1)


@pytest.fixture(scope="module")
def untrained() -> Student:
    return prepare_student(SAMPLE)


@pytest.fixture(scope="module")
def student(untrained) -> Student:
    return train_student(SAMPLE, teach(SAMPLE), untrained)


def test_it_tags_unseen_names_as_its_teacher_does(student):
    assert agreement(student.tag(UNSEEN), teach(UNSEEN)) > 0.98


@pytest.mark.parametrize("recase", [pc.utf8_lower, pc.utf8_upper])
def test_it_copes_with_a_casing_that_its_sample_lacks(student, recase):
    assert agreement(student.tag(recase(UNSEEN)), teach(UNSEEN)) > 0.9


def test_a_seed_gives_the_same_bytes_and_the_start_is_left_alone(untrained):
    before = untrained.to_bytes()
    texts = SAMPLE[:50]

    def train(seed: int) -> bytes:
        return train_student(texts, teach(texts), untrained, seed=seed, epochs=1).to_bytes()

    assert train(0) == train(0) != train(1)
    assert untrained.to_bytes() == before == prepare_student(SAMPLE).to_bytes()


def test_a_warm_start_keeps_what_was_learnt(student):
    retrained = train_student(SAMPLE[:2], teach(SAMPLE[:2]), student, epochs=1)

    assert agreement(retrained.tag(UNSEEN), teach(UNSEEN)) > 0.98


def test_one_line_and_no_start_is_enough_to_train_on():
    texts = pa.array(["Zorvex rises"])

    spans, confidences = train_student(texts, teach(texts)).predict(UNSEEN)

    assert len(spans) == len(UNSEEN)
    assert np.isfinite(confidences).all()


def test_a_loaded_student_answers_as_the_saved_one(student):
    spans, confidences = Student.from_bytes(student.to_bytes()).predict(UNSEEN)

    assert spans == student.tag(UNSEEN)
    np.testing.assert_array_equal(confidences, student.predict(UNSEEN)[1])


def test_damaged_bytes_are_refused(student):
    with pytest.raises(UserError, match="damaged"):
        Student.from_bytes(student.to_bytes()[:-100])


@pytest.mark.parametrize("texts", [[], [""], [None, " ", "\u200b", "\0"]])
def test_texts_without_words_have_no_names(student, texts):
    spans, confidences = student.predict(pa.array(texts, pa.string()))

    assert spans.to_pylist() == [[]] * len(texts)
    assert confidences.shape == (len(texts),)


def test_lines_keep_their_order_across_parts(student, monkeypatch):
    whole = student.tag(UNSEEN)
    monkeypatch.setattr("heer_ops.ner.student.lines._LINES_AT_A_TIME", 64)

    assert student.tag(UNSEEN) == whole


def test_the_teacher_gets_the_strange_lines_and_no_more_than_the_budget(student):
    strange = ["Oslo Zorvex Quill and Mara Talks", "WHAT NEXT For Brandt Group Trading?"]
    texts = pa.array([*UNSEEN[:20].to_pylist(), strange[0], *UNSEEN[20:40].to_pylist(), strange[1]])
    asked = []

    spans = tag_with_help(student, texts, lambda lines: asked.extend(lines.to_pylist()) or teach(lines), 2)

    assert asked == strange
    assert spans.to_pylist() == teach(texts).to_pylist()


def test_distilling_asks_for_each_line_once_whatever_the_order_of_the_corpus(untrained, monkeypatch):
    monkeypatch.setattr(distilling, "_MIN_ROUND_LINES", 40)

    def lines_asked(corpus: list[str | None], budget: int) -> list[str]:
        asked = []
        distil(
            pa.array(corpus), lambda lines: asked.extend(lines.to_pylist()) or teach(lines), untrained, budget
        )
        return asked

    corpus = SAMPLE.to_pylist()
    asked = lines_asked(corpus, 100)
    assert len(asked) == len(set(asked)) == 100
    assert lines_asked([None, *corpus[::-1], *corpus], 100) == asked
    assert sorted(lines_asked(corpus[:50], 100)) == sorted(set(corpus[:50]))


def test_agreement_is_f1_over_line_ends_and_type():
    one = pa.array([[], [(0, 3, "PER"), (4, 8, "ORG")], [], [(0, 3, "LOC")]], pa.list_(MENTION))[1:]
    other = pa.array([[(0, 3, "PER"), (4, 8, "LOC")], [(0, 3, "LOC")], [(0, 2, "LOC")]], pa.list_(MENTION))

    assert agreement(one, other) == agreement(other, one) == pytest.approx(2 * 1 / (3 + 4))
    assert agreement(one[1:2], one[1:2]) == 1
