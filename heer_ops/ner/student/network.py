"""The student's network: a vector per distinct word, one bidirectional LSTM, and scores for a CRF."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from heer_ops.ner.student.labels import LABELS, allowed_transitions
from heer_ops.ner.student.lines import N_SHAPES

WIDTH = 96
HIDDEN = 80
MAX_PIECES = 5
_N_OWN_VECTORS = 20_000  # The commonest words each learn a vector of their own.
_SHAPE_SCALE = 3  # Speeds up the learning of the few shape vectors.


class WordInputs(NamedTuple):
    """One row per distinct word."""

    pieces: Tensor  # (words, 3): the first, last and second piece, or 0 where it has too few.
    n_pieces: Tensor  # At most `MAX_PIECES`.
    lexicon_rows: Tensor


class Network(nn.Module):
    piece_vectors: Tensor
    lexicon_features: Tensor

    def __init__(self, piece_vectors: Tensor, lexicon_features: Tensor) -> None:
        super().__init__()
        self.register_buffer("piece_vectors", piece_vectors.half().contiguous())
        self.register_buffer("lexicon_features", lexicon_features.half().contiguous())
        self.piece_vectors[0] = 0
        self.from_features = nn.Linear(2 * piece_vectors.shape[1] + lexicon_features.shape[1], WIDTH)
        # A row per piece, per common word, and for all other words.
        self.memory = _zeros(len(piece_vectors) + min(len(lexicon_features), _N_OWN_VECTORS + 1), sparse=True)
        self.piece_counts = _zeros(MAX_PIECES + 1)
        self.shapes = _zeros(N_SHAPES)
        self.context = nn.LSTM(WIDTH, HIDDEN, bidirectional=True)
        self.to_scores = nn.Linear(2 * HIDDEN, len(LABELS))
        self.transitions = nn.Parameter(torch.where(torch.from_numpy(allowed_transitions()), 0.0, -8.0))

    def embed(self, words: WordInputs) -> Tensor:
        """(words, width). This is done once per distinct word, so it costs little."""
        first, last, second = self.piece_vectors[words.pieces].float().unbind(dim=1)
        features = torch.cat(
            [first, (last + second) / 2, self.lexicon_features[words.lexicon_rows].float()], dim=1
        )
        own_rows = len(self.piece_vectors) + words.lexicon_rows.clamp(max=_N_OWN_VECTORS)
        remembered = self.memory(torch.column_stack([words.pieces, own_rows])).sum(dim=1)
        # Hiding what it remembers makes the student learn to tag new names too.
        remembered = self._drop(remembered, 0.4, whole_words=True)
        return self.from_features(features) + self.piece_counts(words.n_pieces) + remembered

    def forward(self, word_vectors: Tensor, word_ids: Tensor, shapes: Tensor) -> Tensor:
        """From (lines, length) ids, the (lines, length, labels) scores."""
        inputs = self._drop(nn.functional.embedding(word_ids.T, word_vectors), 0.1, whole_words=True)
        inputs = inputs.add(self.shapes(shapes.T), alpha=_SHAPE_SCALE)  # (length, lines, width)
        states, _ = self.context(self._drop(inputs, 0.3))
        return self.to_scores(self._drop(states, 0.2)).transpose(0, 1).contiguous()

    def _drop(self, vectors: Tensor, rate: float, whole_words: bool = False) -> Tensor:
        if not self.training:
            return vectors
        # torch's own dropout draws its mask several times more slowly on a CPU.
        draws = torch.rand((*vectors.shape[:-1], 1) if whole_words else vectors.shape)
        return vectors * ((draws > rate) / (1 - rate))


def _zeros(n_rows: int, sparse: bool = False) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.zeros(n_rows, WIDTH), freeze=False, sparse=sparse)
