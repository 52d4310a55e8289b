"""Models that learn from the graph and from text, in which each phrase between two names is a relation."""

from collections.abc import Hashable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from heer_ops.kge.graph import HEAD, RELATION, TAIL, Graph, both_ways
from heer_ops.kge.models.base import Model, Questions, Relation
from heer_ops.kge.models.multiplicative import DistMult
from heer_ops.kge.options import Options
from heer_ops.kge.tables import Table

_MAX_WORDS, _WORD_WIDTH = 12, 50


class Textual(Model):
    def epoch(self, random: np.random.Generator) -> np.ndarray:
        """Phrases are numbered after the graph's relations."""
        mentions = self.graph.mentions.copy()
        mentions[:, RELATION] += len(self.graph.relations)
        return both_ways(np.concatenate([self.graph.facts, mentions]))


class UniversalSchema(Textual):
    """u(h, t) . v(r) + t . w(r): the models F and E of Riedel et al. (2013), for relations and phrases.

    Only a pair that the text mentions has a vector u. E's term for the head is the reciprocal relation's for
    its tail. A phrase's pair is ranked against the head's other pairs, not against any.
    """

    relation_parts = {"column": "vector", "argument": "vector"}
    pair_keys: Tensor

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        heads, tails = both_ways(graph.mentions)[:, [HEAD, TAIL]].T
        # The last is above every pair's, so that a search always lands on a key.
        keys = np.append(np.unique(heads * len(graph.entities) + tails), len(graph.entities) ** 2)
        self.register_buffer("pair_keys", torch.tensor(keys), persistent=False)
        # Most phrases occur once. What all pairs share lets a mention count even then.
        self.pairs = Table(torch.normal(0.5, self.starting_scale, (len(keys), options.dimensions)), rate=0.2)

    @property
    def relation_names(self) -> Sequence[Hashable]:
        return [*self.graph.relations, *(("phrase", phrase) for phrase in self.graph.phrases)]

    def row_keys(self) -> dict[str, Sequence[Hashable]]:
        ids = self.graph.entities
        pairs = [(ids[key // len(ids)], ids[key % len(ids)]) for key in self.pair_keys[:-1].tolist()]
        return super().row_keys() | {"pairs": [*pairs, None]}

    def query(self, heads: Tensor, relation: Relation) -> Tensor:
        return relation["argument"].expand_as(heads)

    def with_pairs(self, scores: Tensor, heads: Tensor, relation: Relation, tails: Tensor) -> Tensor:
        keys = heads * len(self.graph.entities) + tails
        places = torch.searchsorted(self.pair_keys, keys)
        found = (self.pair_keys[places] == keys).nonzero(as_tuple=True)
        products = (self.pairs(places[found]) * relation["column"][found[0], 0]).sum(dim=-1)
        return scores.index_put(found, products, accumulate=True)

    def rivals(self, questions: Questions) -> Tensor:
        """For a phrase, another entity that the text mentions with the head.

        Not for the graph's relations: the model would learn by heart that the very facts it seeks are false.
        """
        count, is_phrase = len(self.graph.entities), questions.relations >= 2 * len(self.graph.relations)
        first, end = (torch.searchsorted(self.pair_keys, (questions.heads + step) * count) for step in (0, 1))
        drawn = first + (torch.rand(first.shape, device=self.device) * (end - first)).long()
        return torch.where((end > first) & is_phrase, self.pair_keys[drawn] % count, questions.heads)


class TextConv(Textual, DistMult):
    """DistMult, with max(tanh(conv(words))) for a phrase's vector (Toutanova et al., 2015).

    The words are those that the data gives, a dependency path or not. Text weighs as much as the graph.
    """

    phrase_words: Tensor

    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph, options)
        numbers: dict[str, int] = {"": 0}
        words = np.zeros((len(graph.phrases) + 1, _MAX_WORDS), np.int64)
        for row, phrase in zip(words[1:], graph.phrases, strict=True):
            own = [numbers.setdefault(word, len(numbers)) for word in phrase.split()[:_MAX_WORDS]]
            row[: len(own)] = own
        self.register_buffer("phrase_words", torch.tensor(words), persistent=False)
        self.words = Table(torch.randn(len(numbers), _WORD_WIDTH) * 0.1)
        # One half for each direction.
        self.convolution = nn.Conv1d(_WORD_WIDTH, 2 * options.dimensions, 3, padding=1)
        self._vocabulary = list(numbers)

    def row_keys(self) -> dict[str, Sequence[Hashable]]:
        return super().row_keys() | {"words": self._vocabulary}

    def relation_of(self, questions: Questions) -> Relation:
        relations = questions.relations[:, 0]
        is_phrase = relations >= self.n_relation_rows
        scales = self.relations["scale"](relations.masked_fill(is_phrase, 0))
        ids = self.phrase_words[(relations[is_phrase] - self.n_relation_rows) // 2 + 1]
        is_word = (ids > 0)[:, None]
        states = self.convolution(self.words(ids).mT * is_word).tanh()  # (phrases, 2 * dimensions, words)
        forwards, backwards = states.masked_fill(~is_word, -1).amax(dim=-1).chunk(2, dim=-1)
        composed = torch.where(relations[is_phrase, None] % 2 == 0, forwards, backwards)
        return {"scale": scales.index_put((is_phrase,), composed[:, None])}
