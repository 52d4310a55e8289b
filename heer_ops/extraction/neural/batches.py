"""Passages as word pieces, and bags of them as padded tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from heer_ops.extraction.bags import Passage, Span
from heer_ops.text.parsing import Parse


class Sentences(NamedTuple):
    """Each is (n_sentences, n_tokens)."""

    ids: Tensor
    is_token: Tensor
    is_head: Tensor
    is_tail: Tensor
    # The place of each token's parent in the parse; its own if it has none.
    parents: Tensor

    @classmethod
    def padded(cls, encoded: Sequence[np.ndarray], device: torch.device) -> Sentences:
        tokens = torch.nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, encoded)), batch_first=True)
        ids, is_token, is_head, is_tail, parents = tokens.to(device).long().unbind(-1)
        return cls(ids, is_token.bool(), is_head.bool(), is_tail.bool(), parents)

    @property
    def places(self) -> Tensor:
        return torch.arange(self.ids.shape[1], device=self.ids.device).expand_as(self.ids)


class BagBatch(NamedTuple):
    # From `encode`, one for each sentence.
    sentences: list[np.ndarray]
    # (n_sentences,): the place of each one's bag.
    owners: Tensor
    # (n_bags, 2, n_types): which types the head and the tail are known to have.
    types: Tensor


def encode(passage: Passage, tokenizer: Tokenizer, max_tokens: int, parse: Parse | None = None) -> np.ndarray:
    """(n_tokens, 5), as the fields of `Sentences`. A long passage keeps the tokens nearest to the names."""
    # The full stop is a token even if the tokenizer knows nothing else of the text.
    encoding = tokenizer.encode(passage.text.replace("_", " ").rstrip(" .") + " .")
    offsets, is_special = np.array(encoding.offsets), np.array(encoding.special_tokens_mask, bool)
    is_head, is_tail = (_touches(offsets, is_special, span) for span in (passage.head, passage.tail))
    places = np.arange(len(offsets))
    distances = np.minimum(abs(places - is_head.argmax()), abs(places - is_tail.argmax()))
    kept = np.sort(np.argsort(np.where(is_special, -1, distances), kind="stable")[:max_tokens])

    parents = _parents(offsets, is_special, parse)[kept] if parse else kept
    parents = np.where(np.isin(parents, kept), np.searchsorted(kept, parents), np.arange(len(kept)))
    columns = np.array(encoding.ids)[kept], np.ones(len(kept)), is_head[kept], is_tail[kept], parents
    return np.column_stack(columns).astype(np.int32)


def _touches(offsets: np.ndarray, is_special: np.ndarray, span: Span) -> np.ndarray:
    """The span's tokens, or the nearest if the tokenizer dropped its characters."""
    gaps = np.maximum(np.maximum(span[0] - offsets[:, 1], offsets[:, 0] - span[1]) + 1, 0)
    return ~is_special & (gaps == gaps[~is_special].min())


def _parents(offsets: np.ndarray, is_special: np.ndarray, parse: Parse) -> np.ndarray:
    """Every piece of a word hangs from the first piece of the word's head."""
    real = np.flatnonzero(~is_special)
    starts, heads = np.array([(token.start, token.head) for token in parse]).T
    words = np.maximum(np.searchsorted(starts, offsets[real, 0], "right") - 1, 0)
    parents = np.arange(len(offsets))
    parents[real] = real[
        np.minimum(np.searchsorted(offsets[real, 1], starts[heads[words]], "right"), len(real) - 1)
    ]
    return parents
