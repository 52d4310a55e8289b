"""Stanza's real `Pipeline` over tiny models trained here, and spaCy's model where it is installed."""

import json

import pytest
from stanza.models import parser, tagger

from heer_ops.errors import UserError
from heer_ops.text.parsing import load_parser

# Word, part of speech, head from 1, relation.
TREES = [
    [("Zorvex", "PROPN", 2, "nsubj"), ("bought", "VERB", 0, "root"), ("Quillsoft", "PROPN", 2, "obj")],
    [
        ("Oslo", "PROPN", 3, "nmod"),
        ("'s", "PART", 1, "case"),
        ("chief", "NOUN", 4, "nsubj"),
        ("left", "VERB", 0, "root"),
    ],
]


@pytest.fixture(scope="module")
def stanza_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    trees = [
        "".join(
            f"{place}\t{word}\t{word}\t{tag}\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
            for place, (word, tag, head, relation) in enumerate(tree, start=1)
        )
        for tree in TREES
    ]
    data = folder / "trees.conllu"
    data.write_text("\n".join(trees * 10) + "\n")
    arguments = """
        --shorthand en_tiny --lang en --save_name tiny.pt --no_pretrain --no_char --word_emb_dim 16
        --hidden_dim 16 --deep_biaff_hidden_dim 16 --num_layers 1 --max_steps 40 --eval_interval 40
        --optim adam --lr 0.02 --dropout 0 --word_dropout 0 --seed 1 --cpu
    """.split()
    for name, trainer in {"pos": tagger, "depparse": parser}.items():
        paths = {"--train_file": data, "--eval_file": data, "--save_dir": folder / "en" / name}
        trainer.main(arguments + [str(part) for pair in paths.items() for part in pair])
    models = {"tokenize": "tiny", "pos": "tiny", "lemma": "identity", "depparse": "tiny"}
    catalogue = {name: {model: {}} for name, model in models.items()} | {"packages": {"default": models}}
    (folder / "resources.json").write_text(json.dumps({"en": catalogue | {"lang_name": "English"}}))
    return folder


def test_stanza_gives_the_trees_it_was_taught_with_offsets_into_the_text(stanza_folder):
    texts = ["Zorvex  bought Quillsoft", " ", "Oslo's chief left", "Zorvex  bought Quillsoft"]

    parses = load_parser("stanza", str(stanza_folder))(texts)

    found = [
        [
            (
                text[token.start : token.end],
                token.tag,
                0 if token.head == place else token.head + 1,
                token.relation,
            )
            for place, token in enumerate(parse)
        ]
        for text, parse in zip(texts, parses, strict=True)
    ]
    assert found == [TREES[0], [], TREES[1], TREES[0]]


def test_spacy_finds_the_subject_and_the_root():
    pytest.importorskip("en_core_web_sm")

    ((subject, verb, _),) = load_parser("spacy")(["Google bought YouTube"])

    assert subject == ("Google", 0, 6, "PROPN", 1, "nsubj")
    assert (verb.tag, verb.head) == ("VERB", 1)


def test_with_no_model_the_error_names_both_remedies(tmp_path):
    with pytest.raises(UserError, match=r"stanza\.download.*spacy download"):
        load_parser(model=str(tmp_path))
