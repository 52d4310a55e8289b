"""A tagger over a Hugging Face token classifier."""

from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
import transformers

from heer_ops.errors import UserError
from heer_ops.ner.characters import Characters, previous
from heer_ops.ner.spans import OTHER, OUTSIDE, Spans, join_tokens, spans_by_text, type_of_label, vote_on_types
from heer_ops.ner.tidying import tidy_spans
from heer_ops.ner.windows import batch_by_length, cut_windows
from heer_ops.ner.words import split_words
from heer_ops.networks.loading import load_network, load_tokenizer
from heer_ops.networks.precision import Precision, fastest_precision
from heer_ops.networks.quiet import quietly

# NER models are trained on sentences, and miss more names in longer inputs.
WINDOW_TOKENS = 128
BATCH_TOKENS = {"cpu": 512, "cuda": 16_384}
# CoNLL has no curly quotes, so models trained on it break names at them.
_PLAIN_QUOTES = str.maketrans("‘’ʼ“”", "'''\"\"")


class TransformerTagger:
    def __init__(self, folder: Path, precision: Precision | None = None) -> None:
        self.precision = precision or fastest_precision()
        self._network = load_network(transformers.AutoModelForTokenClassification, folder, self.precision)
        self._tokenizer = load_tokenizer(folder)
        # A literal "[SEP]" in the news is text, not a control token.
        self._tokenizer.encode_special_tokens = True
        framed = self._tokenizer.encode("a")
        self._prefix = tuple(framed.ids[: framed.sequence_ids.index(0)])
        self._suffix = tuple(framed.ids[len(self._prefix) + framed.sequence_ids.count(0) :])

        self._labels = [label for _, label in sorted(self._network.config.id2label.items())]
        if all(type_of_label(label) in (OUTSIDE, OTHER) for label in self._labels):
            raise UserError(
                f"The model in {folder} has no label for people, organisations or places; "
                "set `model` under [ner] in heer.toml to a NER model."
            )

    def tag(self, texts: pa.Array) -> pa.ListArray:
        lines = [text or "" for text in texts.to_pylist()]
        characters = Characters.of(lines)
        spans = tidy_spans(self._find_spans(lines, characters), split_words(characters))
        return spans_by_text(spans, characters)

    def _find_spans(self, lines: list[str], characters: Characters) -> Spans:
        """The model's own spans, before tidying."""
        plain_lines = (line.translate(_PLAIN_QUOTES) for line in lines)
        encodings = [self._tokenizer.encode(line, add_special_tokens=False) for line in plain_lines]
        probabilities = self._label_tokens([encoding.ids for encoding in encodings])
        offsets = chain.from_iterable(chain.from_iterable(encoding.offsets for encoding in encodings))
        text_starts = np.repeat(characters.text_starts, [len(encoding) for encoding in encodings])
        starts, ends = np.fromiter(offsets, np.int64).reshape(-1, 2).T + text_starts

        # Only a word's first piece was trained to carry a label. Tidying restores the rest of the word.
        in_word = characters.is_letter | characters.is_digit
        leads = ~(in_word & previous(in_word))[starts]
        begins_text = np.diff(text_starts[leads], prepend=0) != 0
        types, begins_name = vote_on_types(probabilities[leads], self._labels, begins_text)
        return join_tokens(Spans(starts[leads], ends[leads], types), begins_name)

    def _label_tokens(self, ids_by_text: list[list[int]]) -> np.ndarray:
        """The probability of each label for every token of every text, end to end."""
        ids = tuple(chain.from_iterable(ids_by_text))
        bounds = np.cumsum([0, *map(len, ids_by_text)]).tolist()
        windows = [
            window for start, end in pairwise(bounds) for window in cut_windows(start, end, WINDOW_TOKENS)
        ]
        sequences = [ids[window.start : window.end] for window in windows]

        # Equal inputs, such as one headline in two casings, go through the network once.
        labels_of: dict[tuple[int, ...], np.ndarray] = {}
        for batch in batch_by_length(dict.fromkeys(sequences), BATCH_TOKENS[self._network.device.type]):
            labels_of.update(zip(batch, self._label_batch(batch), strict=True))

        labels = np.empty((len(ids), len(self._labels)), np.float32)
        for (start, _, keep_start, keep_end), sequence in zip(windows, sequences, strict=True):
            labels[keep_start:keep_end] = labels_of[sequence][keep_start - start : keep_end - start]
        return labels

    @torch.inference_mode()
    def _label_batch(self, batch: list[tuple[int, ...]]) -> np.ndarray:
        framed = [self._prefix + sequence + self._suffix for sequence in batch]
        with quietly():
            logits = self._network(input_ids=torch.tensor(framed, device=self._network.device)).logits
        return logits.float().softmax(dim=-1)[:, len(self._prefix) :].cpu().numpy()  # (texts, tokens, labels)
