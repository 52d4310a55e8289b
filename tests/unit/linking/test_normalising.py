import unicodedata

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heer_ops.linking.normalising import key_of, name_words, without_suffix

LATIN_NAMES = st.text("abcisSzZéÖøßİıÆçñ0 .,-&'’+#()", max_size=20)


def words(name):
    return name_words(pa.array([name]))[0].as_py()


def core(name):
    return key_of(without_suffix(name_words(pa.array([name]))))[0].as_py()


@pytest.mark.parametrize(
    "spellings",
    [
        ["U.S.", "US", "the U. S.", "u.s"],
        ["Nestlé", "NESTLE", "Nestle\u0301 S.A.", "Nestle SA's"],
        ["Wal-Mart", "Walmart", "Wal‑Mart Inc."],
        ["AT&T", "A.T.&T.", "AT & T Corp"],
        ["O'Brien", "O’Brien", "OBrien"],
        ["Siemens", "Siemens AG", "Siemens’s"],
        ["Chelsea", "Chelsea F.C.", "Chelsea FC", "Chelsea Football Club"],
        ["Zorvex", "Zorvex Holdings, Inc.", "Zorvex GmbH & Co. KG", "Zorvex Pty Ltd", "Zorvex.com"],
        ["Großmann", "GROSSMANN"],
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len({core(name) for name in spellings}) == 1


def test_different_names_keep_different_keys():
    names = [
        "C",
        "C++",
        "C#",
        "Bank of England",
        "England",
        "Zorvex",
        "Zorvex Labs",
        "Group",
        "The",
        "東京",
        "北京",
        "バンダイ",
        "ハンタイ",
    ]
    keys = [core(name) for name in names]
    assert len(set(keys)) == len(names) and all(keys)


@given(st.text(max_size=20))
def test_any_text_gives_trimmed_words_whatever_its_unicode_form(name):
    found = words(name)
    assert found == " ".join(found.split())
    assert found == words(unicodedata.normalize("NFD", name))


@given(LATIN_NAMES)
def test_casing_and_outer_spaces_change_nothing(name):
    assert {words(form) for form in (name.lower(), name.upper(), name.title(), f"  {name} ")} == {words(name)}
