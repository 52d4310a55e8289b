"""The networks over word vectors, each an encoder with an aggregator.

All keep their word vectors fixed, use ReLU where the papers' convolutions have tanh, and train with AdamW.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from tokenizers import Tokenizer

from heer_ops.errors import UserError
from heer_ops.extraction.bags import Bag, name_words
from heer_ops.extraction.method import State
from heer_ops.extraction.neural import encoders
from heer_ops.extraction.neural.aggregators import AtLeastOne, SelectiveAttention
from heer_ops.extraction.neural.batches import encode
from heer_ops.extraction.neural.entity_types import GivenTypes, PredictedTypes
from heer_ops.extraction.neural.fitting import NeuralMethod
from heer_ops.extraction.neural.network import BagClassifier
from heer_ops.extraction.neural.word_vectors import load_word_vectors

_MAX_TOKENS = 72
_MAX_TYPES = 100
_DROPOUT = 0.5


class WordMethod(NeuralMethod):
    encoder: Callable[[np.ndarray], encoders.Encoder]
    attends = False
    typing: type[GivenTypes] | None = None

    def start(self, bags: Sequence[Bag]) -> tuple[State, BagClassifier]:
        tokenizer, vectors = load_word_vectors(self.options)
        state: State = {"tokenizer": tokenizer.to_str(), "vectors": vectors}
        if self.typing:
            counts = Counter(name for bag in bags for end in (bag.head, bag.tail) for name in end.types)
            state["types"] = [name for name, _ in counts.most_common(_MAX_TYPES)]
        return state, self.build(state)

    def build(self, state: State) -> BagClassifier:
        encoder, n_relations = self.build_encoder(state), len(self.relations)
        aggregator = SelectiveAttention(encoder.width, n_relations) if self.attends else AtLeastOne()
        types = (
            self.typing(encoder.width, len(state["types"]), n_relations)
            if self.typing and state["types"]
            else None
        )
        return BagClassifier(encoder, aggregator, n_relations, _DROPOUT, types)

    def build_encoder(self, state: State) -> encoders.Encoder:
        return self.encoder(state["vectors"])

    def encode(self, bags: Sequence[Bag], tokenizer: Tokenizer) -> list[np.ndarray]:
        return [encode(passage, tokenizer, _MAX_TOKENS) for bag in bags for passage in bag.passages]


class Cnn(WordMethod):
    """Zeng et al. (2014), without their lexical features, and judging a bag by its best sentence."""

    encoder = encoders.CnnEncoder


class Pcnn(WordMethod):
    """Zeng et al. (2015)."""

    encoder = encoders.PcnnEncoder


class PcnnAtt(Pcnn):
    """Lin et al. (2016)."""

    attends = True


class Bgwa(WordMethod):
    """Jat et al. (2018). Their w A r is one learnt vector here, as it is in effect there."""

    encoder = encoders.WordAttentionEncoder


class Ea(WordMethod):
    """Jat et al. (2018). An entity's vector is the mean of its words'."""

    encoder = encoders.EntityAttentionEncoder


class JointTyping(Pcnn):
    """Yaghoobzadeh et al. (2017), their joint training. The typer reads the bag, not the whole corpus."""

    typing = PredictedTypes

    def start(self, bags: Sequence[Bag]) -> tuple[State, BagClassifier]:
        if not any(bag.head.types or bag.tail.types for bag in bags):
            raise UserError(
                "joint-typing learns from entity types; give --types, or a `type` in `h` and `t`."
            )
        return super().start(bags)


class Reside(WordMethod):
    """Vashishth et al. (2018). Any short phrase near the names may match an alias, with no Open IE or PPDB.

    A relation's own name is an alias too. The names' vectors join the sentence's, and attention over
    sentences is by relation.
    """

    attends = True
    typing = GivenTypes

    def build_encoder(self, state: State) -> encoders.Encoder:
        tokenizer = Tokenizer.from_str(state["tokenizer"])
        aliases = [
            [" ".join(name_words(relation.rsplit("/")[-1])), *self.options.aliases.get(relation, ())]
            for relation in self.relations
        ]
        ids = [[tokenizer.encode(alias, add_special_tokens=False).ids for alias in own] for own in aliases]
        return encoders.ResideEncoder(state["vectors"], ids)

    def encode(self, bags: Sequence[Bag], tokenizer: Tokenizer) -> list[np.ndarray]:
        passages = [passage for bag in bags for passage in bag.passages]
        parses = self.parser([passage.text for passage in passages])
        return [encode(p, tokenizer, _MAX_TOKENS, parse) for p, parse in zip(passages, parses, strict=True)]
