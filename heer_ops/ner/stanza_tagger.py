"""A tagger over Stanza's NER processor."""

import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import stanza

from heer_ops.errors import UserError
from heer_ops.ner.characters import TEXT_BREAK, Characters
from heer_ops.ner.spans import OUTSIDE, Spans, join_tokens, label_begins_name, spans_by_text, type_of_label
from heer_ops.ner.tidying import tidy_spans
from heer_ops.ner.windows import cut_windows
from heer_ops.ner.words import Words, split_words
from heer_ops.networks.quiet import quietly

WINDOW_WORDS = 128


class StanzaTagger:
    def __init__(self, model: str | None) -> None:
        self._pipeline = open_pipeline(model)

    def tag(self, texts: pa.Array) -> pa.ListArray:
        characters = Characters.of([text or "" for text in texts.to_pylist()])
        words = split_words(characters)
        return spans_by_text(tidy_spans(self._find_spans(characters, words), words), characters)

    def _find_spans(self, characters: Characters, words: Words) -> Spans:
        # Stanza reads our own words, so we know their offsets and need no tokeniser model.
        tokens = characters.substrings(words.starts, words.ends).to_pylist()
        breaks = np.flatnonzero(words.is_any_of([TEXT_BREAK])).tolist()
        windows = [
            window
            for before, end in pairwise(breaks)
            for window in cut_windows(before + 1, end, WINDOW_WORDS)
        ]
        # Stanza pads each batch to its longest sentence.
        windows.sort(key=lambda window: window.end - window.start)

        types, begins_name = np.full(len(tokens), OUTSIDE), np.zeros(len(tokens), bool)
        tagged = self._label_sentences([tokens[window.start : window.end] for window in windows])
        for (start, _, keep_start, keep_end), labels in zip(windows, tagged, strict=True):
            kept = labels[keep_start - start : keep_end - start]
            types[keep_start:keep_end] = [type_of_label(label) for label in kept]
            begins_name[keep_start:keep_end] = [label_begins_name(label) for label in kept]
        return join_tokens(Spans(words.starts, words.ends, types), begins_name)

    def _label_sentences(self, sentences: list[list[str]]) -> list[list[str]]:
        if not sentences:  # Stanza raises on an empty document.
            return []
        with quietly():
            document = self._pipeline(sentences)
        return [[token.ner for token in sentence.tokens] for sentence in document.sentences]


def open_pipeline(model: str | None) -> stanza.Pipeline:
    """`model` is a model file, a folder that `stanza.download` filled, or an English NER package's name."""
    try:
        with quietly(), tempfile.TemporaryDirectory() as scratch:
            pipeline = stanza.Pipeline(
                "en", tokenize_pretokenized=True, **_model_arguments(model or "default", Path(scratch))
            )
            if "ner" not in pipeline.processors:  # For an unknown package, Stanza only warns.
                raise LookupError(model)
    except Exception as error:  # Stanza's failures to download or to load share no base class.
        raise UserError(
            f"Cannot load the Stanza model {model or 'default'!r} ({type(error).__name__}); check the "
            "network, or set `model` under [ner] in heer.toml to a Stanza NER package, model file or folder."
        ) from error
    return pipeline


def _model_arguments(model: str, scratch: Path) -> dict[str, Any]:
    path = Path(model).expanduser()
    if path.is_file():
        # Stanza insists on a catalogue of models, even when it is given a file.
        (scratch / "resources.json").write_text('{"en": {}}')
        return {
            "dir": str(scratch),
            "processors": "tokenize,ner",
            "ner_model_path": str(path),
            "download_method": None,
        }
    if path.is_dir():
        return {"dir": str(path), "processors": "tokenize,ner", "download_method": None}
    if path.suffix == ".pt" or path.name != model:
        raise FileNotFoundError(model)
    return {
        "package": None,
        "processors": {"tokenize": "default", "ner": model},
        # Stanza's default asks the network for its catalogue on every load.
        "download_method": stanza.DownloadMethod.REUSE_RESOURCES,
    }
