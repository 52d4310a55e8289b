"""The real default model."""

import json

import pyarrow as pa
import pytest

from heer_ops.errors import UserError
from heer_ops.networks.files import NER, fetch_transformer


@pytest.mark.parametrize("recase", [str, str.lower, str.upper])
def test_casing_does_not_change_the_names(default_tagger, names_in, recase):
    found = names_in(default_tagger, recase("Zorvex Buys Stake In Siemens As Profits Fall"))

    assert found == [(recase("Zorvex"), "ORG"), (recase("Siemens"), "ORG")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Boeing’s chief visits McDonald's", ["Boeing", "McDonald's"]),
        ("Moody’s cuts Brazil's rating", ["Moody’s", "Brazil"]),
        ("Alcatel-Lucent cuts jobs", ["Alcatel-Lucent"]),
        ("Mara Okonkwo-Brandt joins Zorvex", ["Mara Okonkwo-Brandt", "Zorvex"]),
        ("O'Brien leaves the Bank of England for AT&T", ["O'Brien", "Bank of England", "AT&T"]),
        ("Mercury hires Mara Quill", ["Mercury", "Mara Quill"]),
        ("UPDATE 2-Zorvex buys Quillsoft", ["Zorvex", "Quillsoft"]),
        ("BRIEF-Zorvex buys Quillsoft", ["Zorvex", "Quillsoft"]),
        ("The U.S. warns Mr Blair", ["U.S.", "Blair"]),
        ("International Monetary Fund (IMF) staff met", ["International Monetary Fund", "IMF"]),
        ("😀 Nestlé buys [SEP] Quillsoft", ["Nestlé", "Quillsoft"]),
    ],
)
def test_names_come_out_whole(default_tagger, names_in, text, expected):
    assert [name for name, _ in names_in(default_tagger, text)] == expected


def test_a_name_is_found_after_3000_words_with_no_full_stop(default_tagger, names_in):
    text = "and so it went on " * 600 + "Zorvex bought Quillsoft"

    assert names_in(default_tagger, text) == [("Zorvex", "ORG"), ("Quillsoft", "ORG")]


@pytest.mark.parametrize("texts", [[], [""], [None, " ", "\u200b", "--", "\0"]])
def test_texts_without_words_have_no_names(default_tagger, texts):
    assert default_tagger.tag(pa.array(texts, pa.string())).to_pylist() == [[]] * len(texts)


def test_a_text_gets_the_same_names_alone_as_in_a_batch(default_tagger):
    texts = ["Talks end in New", "York hires Mara", None, "Quill leaves Siemens", "Talks end in New"]

    alone = [default_tagger.tag(pa.array([text], pa.string())).to_pylist()[0] for text in texts]

    assert default_tagger.tag(pa.array(texts)).to_pylist() == alone


@pytest.mark.parametrize(
    ("architecture", "weights", "cause"),
    [
        ("BertForMaskedLM", "model.safetensors", "not a token classifier"),
        ("BertForTokenClassification", "pytorch_model.bin", "pickled weights are never loaded"),
        ("BertForTokenClassification", "model.safetensors", "no tokenizer"),
    ],
)
def test_an_unfit_model_folder_is_refused_with_the_cause(tmp_path, architecture, weights, cause):
    (tmp_path / "config.json").write_text(json.dumps({"architectures": [architecture]}))
    (tmp_path / weights).touch()

    with pytest.raises(UserError, match=cause):
        fetch_transformer(NER, str(tmp_path))
