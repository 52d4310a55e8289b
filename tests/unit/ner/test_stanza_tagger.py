"""Stanza's real `Pipeline`, over a tiny model trained here."""

import json
import random

import pyarrow as pa
import pytest
from stanza.models import ner_tagger

from heer_ops.errors import UserError
from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.tagger import load_tagger

NAMES = {"PERSON": ["Mara Quill", "Tom Reed"], "ORG": ["Zorvex", "Quillsoft"], "GPE": ["Oslo", "New York"]}
TEMPLATES = [
    "PERSON joins ORG in GPE",
    "ORG bought ORG",
    "and so it went on ORG bought ORG",
    "ORG 's chief left",
]


def labelled_sentence(generator: random.Random) -> list[dict[str, str]]:
    tokens = []
    for slot in generator.choice([*TEMPLATES, "and so it went on " * 3]).split():
        for place, word in enumerate(generator.choice(NAMES.get(slot, [slot])).split()):
            tokens.append({"text": word, "ner": f"{'I' if place else 'B'}-{slot}" if slot in NAMES else "O"})
    return tokens


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    generator = random.Random(0)
    (folder / "data.json").write_text(json.dumps([labelled_sentence(generator) for _ in range(200)]))
    arguments = """
        --shorthand en_tiny --save_name tiny.pt --no_pretrain --word_emb_dim 16 --hidden_dim 16 --no_char
        --max_steps 60 --eval_interval 60 --optim adam --lr 0.03 --dropout 0 --word_dropout 0 --seed 1 --cpu
    """
    paths = {"--train_file": folder / "data.json", "--eval_file": folder / "data.json", "--save_dir": folder}
    ner_tagger.main(arguments.split() + [str(part) for pair in paths.items() for part in pair])
    return load_tagger(TaggerOptions(backend="stanza", model=str(folder / "tiny.pt")))


def test_stanza_labels_become_typed_spans_of_the_text(tagger, names_in):
    found = names_in(tagger, "  Mara Quill joins  Zorvex in New York")

    assert found == [("Mara Quill", "PER"), ("Zorvex", "ORG"), ("New York", "LOC")]


def test_blank_texts_keep_their_places(tagger):
    texts = ["", "Zorvex's chief left", None, " "]

    expected = [[], [{"start": 0, "end": 6, "type": "ORG"}], [], []]
    assert tagger.tag(pa.array(texts)).to_pylist() == expected
    assert tagger.tag(pa.array([""])).to_pylist() == [[]]
    assert tagger.tag(pa.array([], pa.string())).to_pylist() == []


def test_a_long_text_is_read_to_its_end(tagger, names_in):
    text = "and so it went on " * 600 + "Zorvex bought Quillsoft"

    assert names_in(tagger, text) == [("Zorvex", "ORG"), ("Quillsoft", "ORG")]


def test_a_missing_model_file_is_a_user_error(tmp_path):
    with pytest.raises(UserError, match="Cannot load the Stanza model"):
        load_tagger(TaggerOptions(backend="stanza", model=str(tmp_path / "missing.pt")))
