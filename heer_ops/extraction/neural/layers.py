"""The parts that the encoders share."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from heer_ops.extraction.neural.batches import Sentences

_POSITION_WIDTH, _MAX_DISTANCE = 16, 12
_WORD_DROPOUT = 0.15


class Words(nn.Module):
    """Each token's fixed vector, and its distance from each name (Zeng et al., 2014)."""

    vectors: Tensor

    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.tensor(vectors), persistent=False)
        self.positions = nn.ModuleList(nn.Embedding(2 * _MAX_DISTANCE + 1, _POSITION_WIDTH) for _ in range(2))
        self.drop_words = nn.Dropout1d(_WORD_DROPOUT)
        self.width = vectors.shape[1] + 2 * _POSITION_WIDTH

    def forward(self, sentences: Sentences) -> Tensor:
        parts = [self.drop_words(self.vectors[sentences.ids])]
        for table, is_name in zip(self.positions, (sentences.is_head, sentences.is_tail), strict=True):
            distances = (sentences.places - first_place(is_name)).masked_fill(is_name, 0)
            distances -= (distances > 0) * (is_name.sum(dim=1, keepdim=True) - 1)
            parts.append(table(distances.clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE))
        return torch.cat(parts, dim=-1) * sentences.is_token[..., None]  # (sentences, tokens, width)


class BiGru(nn.Module):
    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.gru = nn.GRU(input_width, width // 2, batch_first=True, bidirectional=True)

    def forward(self, tokens: Tensor, is_token: Tensor) -> Tensor:
        packed = pack_padded_sequence(
            tokens, is_token.sum(dim=1).cpu(), batch_first=True, enforce_sorted=False
        )
        return pad_packed_sequence(self.gru(packed)[0], batch_first=True)[0]


def first_place(is_marked: Tensor) -> Tensor:
    return is_marked.byte().argmax(dim=1, keepdim=True)  # (sentences, 1)


def max_pool(tokens: Tensor, is_pooled: Tensor) -> Tensor:
    """(sentences, width); zeros where no token is pooled."""
    peaks = tokens.masked_fill(~is_pooled[..., None], -torch.inf).max(dim=1).values
    return peaks.masked_fill(~is_pooled.any(dim=1, keepdim=True), 0)


def mean_pool(tokens: Tensor, is_pooled: Tensor) -> Tensor:
    return (tokens * is_pooled[..., None]).sum(dim=1) / is_pooled.sum(dim=1, keepdim=True)


def piecewise_pool(tokens: Tensor, sentences: Sentences) -> Tensor:
    """(sentences, 3 * width): the maxima up to the end of the first name, of the second, and of the rest."""
    places = sentences.places
    ends = [
        (places * is_name).amax(dim=1, keepdim=True) for is_name in (sentences.is_head, sentences.is_tail)
    ]
    pieces = (places > ends[0]).long() + (places > ends[1])
    return torch.cat([max_pool(tokens, sentences.is_token & (pieces == piece)) for piece in range(3)], dim=-1)


def attention(scores: Tensor, is_token: Tensor) -> Tensor:
    """Weights over each sentence's tokens, as (sentences, tokens, 1), from scores of that shape."""
    return scores.masked_fill(~is_token[..., None], -torch.inf).softmax(dim=1)
