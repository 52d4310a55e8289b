"""Each turns `Sentences` into (n_sentences, width)."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from heer_ops.extraction.neural.batches import Sentences
from heer_ops.extraction.neural.layers import (
    BiGru,
    Words,
    attention,
    first_place,
    max_pool,
    mean_pool,
    piecewise_pool,
)

_FILTERS, _GRU_WIDTH = 230, 192
# A phrase counts as an alias from this cosine on, if it stands between the names or this near to one.
_ALIAS_COSINE, _ALIAS_REACH = 0.5, 4


class Encoder(nn.Module):
    width: int


class CnnEncoder(Encoder):
    width = _FILTERS

    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__()
        self.words = Words(vectors)
        self.convolution = nn.Conv1d(self.words.width, _FILTERS, 3, padding=1)

    def convolve(self, words: Tensor) -> Tensor:
        return self.convolution(words.mT).mT  # (sentences, tokens, filters)

    def forward(self, sentences: Sentences) -> Tensor:
        return max_pool(self.convolve(self.words(sentences)), sentences.is_token).relu()


class PcnnEncoder(CnnEncoder):
    width = 3 * _FILTERS

    def forward(self, sentences: Sentences) -> Tensor:
        return piecewise_pool(self.convolve(self.words(sentences)), sentences).relu()


class EntityAttentionEncoder(CnnEncoder):
    """The paper scores a word by [word, entity] A r, in which the entity cancels out of the softmax.

    So the score here is word A entity, plus the word's own.
    """

    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__(vectors)
        self.queries = nn.ModuleList(nn.Linear(self.words.width, self.words.width) for _ in range(2))
        self.width = 3 * _FILTERS + 2 * 3 * self.words.width

    def forward(self, sentences: Sentences) -> Tensor:
        words = self.words(sentences)
        parts = [piecewise_pool(self.convolve(words), sentences).relu()]
        for query, is_name in zip(self.queries, (sentences.is_head, sentences.is_tail), strict=True):
            scores = words @ query(mean_pool(words, is_name))[..., None] / self.words.width**0.5
            parts.append(piecewise_pool(words * attention(scores, sentences.is_token), sentences))
        return torch.cat(parts, dim=-1)


class WordAttentionEncoder(Encoder):
    width = 3 * _GRU_WIDTH

    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__()
        self.words = Words(vectors)
        self.gru = BiGru(self.words.width, _GRU_WIDTH)
        self.relevance = nn.Linear(_GRU_WIDTH, 1, bias=False)

    def forward(self, sentences: Sentences) -> Tensor:
        states = self.gru(self.words(sentences), sentences.is_token)
        # Weights of mean 1, not of sum 1, or a long sentence would fade away.
        weights = (
            attention(self.relevance(states), sentences.is_token)
            * sentences.is_token.sum(dim=1)[:, None, None]
        )
        return piecewise_pool(states * weights, sentences).tanh()


class GraphConvolution(nn.Module):
    """One gated layer over the parse, with weights for arcs up, arcs down and loops."""

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.messages = nn.Linear(input_width, 3 * width)
        self.gates = nn.Linear(input_width, 3)

    def forward(self, tokens: Tensor, sentences: Sentences) -> Tensor:
        messages = self.messages(tokens).unflatten(-1, (3, -1)) * self.gates(tokens).sigmoid()[..., None]
        to_self, to_children, to_parent = messages.unbind(dim=2)  # (sentences, tokens, width)
        has_parent = (sentences.is_token & (sentences.parents != sentences.places))[..., None]
        parents = sentences.parents[..., None].expand_as(to_self)
        received = to_self + to_children.gather(1, parents) * has_parent
        return received.scatter_add(1, parents, to_parent * has_parent).relu()


class ResideEncoder(Encoder):
    aliases: Tensor
    is_alias_of: Tensor

    def __init__(self, vectors: np.ndarray, aliases: list[list[list[int]]]) -> None:
        """`aliases` has, for each relation, the token ids of each of its aliases."""
        super().__init__()
        self.words = Words(vectors)
        self.gru = BiGru(self.words.width, _GRU_WIDTH)
        self.syntax = GraphConvolution(_GRU_WIDTH, _GRU_WIDTH // 3)
        token_width = _GRU_WIDTH + _GRU_WIDTH // 3
        self.relevance = nn.Linear(token_width, 1, bias=False)
        means = torch.stack([self.words.vectors[ids].sum(dim=0) for own in aliases for ids in own])
        owners = torch.tensor([place for place, own in enumerate(aliases) for _ in own])
        self.register_buffer("aliases", F.normalize(means), persistent=False)
        self.register_buffer("is_alias_of", F.one_hot(owners, len(aliases)), persistent=False)
        self.matched = nn.Linear(len(aliases), 32, bias=False)
        nn.init.normal_(self.matched.weight)
        self.width = 3 * token_width + 32

    def forward(self, sentences: Sentences) -> Tensor:
        states = self.gru(self.words(sentences), sentences.is_token)
        tokens = torch.cat([states, self.syntax(states, sentences)], dim=-1)
        attended = (tokens * attention(self.relevance(tokens), sentences.is_token)).sum(dim=1)
        names = [mean_pool(tokens, is_name) for is_name in (sentences.is_head, sentences.is_tail)]
        return torch.cat([attended, *names, self.matched(self.match_aliases(sentences))], dim=-1)

    def match_aliases(self, sentences: Sentences) -> Tensor:
        """(sentences, relations): how near a phrase of one or two tokens comes to an alias, from 0 to 1."""
        words = self.words.vectors[sentences.ids] * sentences.is_token[..., None]
        phrases = F.normalize(torch.stack([words, words + F.pad(words[:, 1:], (0, 0, 0, 1))]), dim=-1)
        head, tail = first_place(sentences.is_head), first_place(sentences.is_tail)
        is_near = (sentences.places >= head.minimum(tail) - _ALIAS_REACH) & (
            sentences.places <= head.maximum(tail) + _ALIAS_REACH
        )
        cosines = max_pool((phrases @ self.aliases.T).amax(dim=0), is_near & sentences.is_token)
        best = (cosines[..., None] * self.is_alias_of).amax(dim=1)
        return (best - _ALIAS_COSINE).relu() / (1 - _ALIAS_COSINE)
