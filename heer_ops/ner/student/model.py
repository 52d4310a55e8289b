"""The student: tagging with it, and its file format."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import safetensors.torch
import torch
from tokenizers import Tokenizer

from heer_ops.errors import UserError
from heer_ops.ner.spans import spans_by_text
from heer_ops.ner.student import crf
from heer_ops.ner.student.labels import spans_of_labels
from heer_ops.ner.student.lines import Lines, read_in_parts, rows_in
from heer_ops.ner.student.network import MAX_PIECES, Network, WordInputs
from heer_ops.ner.tidying import tidy_spans

FORMAT_VERSION = 1
_BATCH_WORDS = 2000
# Added to a line's length in its confidence, or the shortest lines would crowd out all others.
_LENGTH_ALLOWANCE = 6


@dataclass(frozen=True, eq=False)
class Student:
    tokenizer: Tokenizer
    lexicon: pa.Array
    network: Network

    def tag(self, texts: pa.Array) -> pa.ListArray:
        """As `Tagger.tag`."""
        return self.predict(texts)[0]

    def predict(self, texts: pa.Array, threads: int = 1) -> tuple[pa.ListArray, np.ndarray]:
        """Each text's names, and a confidence in [0, 1]. Calls of 10,000 lines or more are the fastest.

        The confidence is the labelling's probability per word, so the lowest marks the line on which
        a teacher would mend the most for its time.
        """
        with using_threads(threads), torch.inference_mode():
            spans, confidences = zip(*map(self._predict_part, read_in_parts(texts)), strict=True)
        return pa.concat_arrays(spans), np.concatenate(confidences)

    def _predict_part(self, lines: Lines) -> tuple[pa.ListArray, np.ndarray]:
        word_vectors = self.network.embed(self.word_inputs(lines))
        word_ids, shapes = torch.from_numpy(lines.word_ids), torch.from_numpy(lines.shapes())
        transitions = self.network.transitions.detach().numpy()
        labels, log_probabilities = np.zeros_like(lines.word_ids), np.zeros(len(lines.lengths))
        for batch, words in lines.batches(np.arange(len(lines.lengths)), _BATCH_WORDS):
            scores = self.network(word_vectors, word_ids[words], shapes[words])
            labels[words], log_probabilities[batch] = crf.decode(scores.numpy(), transitions)
        spans = spans_by_text(tidy_spans(spans_of_labels(labels, lines), lines.words), lines.characters)
        return spans, np.exp(log_probabilities / (lines.lengths + _LENGTH_ALLOWANCE))

    def word_inputs(self, lines: Lines) -> WordInputs:
        distinct = lines.words.lower_case.dictionary
        encoding = self.tokenizer.encode(distinct.to_pylist(), is_pretokenized=True, add_special_tokens=False)
        counts = np.bincount(np.array(encoding.word_ids, np.int64), minlength=len(distinct))
        first = np.cumsum(counts) - counts
        places = np.column_stack([first, first + counts - 1, first + 1])
        pieces = np.array([*encoding.ids, 0])[np.where(counts[:, None] > np.arange(3), places, -1)]
        columns = pieces, counts.clip(max=MAX_PIECES), rows_in(self.lexicon, distinct)
        return WordInputs(*map(torch.from_numpy, columns))

    def to_bytes(self) -> bytes:
        """One safetensors file. The tensor `description` is JSON that holds the tokenizer and the lexicon."""
        description = {
            "format": FORMAT_VERSION,
            "tokenizer": self.tokenizer.to_str(),
            "lexicon": self.lexicon.to_pylist(),
        }
        encoded = torch.frombuffer(bytearray(json.dumps(description).encode()), dtype=torch.uint8)
        return safetensors.torch.save({**self.network.state_dict(), "description": encoded})

    @classmethod
    def from_bytes(cls, content: bytes) -> Student:
        try:
            tensors = safetensors.torch.load(content)
            description = json.loads(tensors.pop("description").numpy().tobytes())
            if description["format"] != FORMAT_VERSION:
                raise ValueError(f"format {description['format']}")
            network = Network(tensors["piece_vectors"], tensors["lexicon_features"])
            network.load_state_dict(tensors)
            lexicon = pa.array(description["lexicon"], pa.large_string())
            return cls(Tokenizer.from_str(description["tokenizer"]), lexicon, network.eval())
        except Exception as error:  # The tokenizers library raises bare exceptions.
            raise UserError(
                "The student tagger is damaged or from another version; delete it to retrain."
            ) from error


@contextlib.contextmanager
def using_threads(threads: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        yield
    finally:
        torch.set_num_threads(before)
