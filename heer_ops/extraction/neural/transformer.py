"""A pretrained encoder, fine-tuned with entity markers (Zhou and Chen, 2022) and attention over the bag."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor

from heer_ops.extraction.bags import Bag, Entity, Passage, name_words
from heer_ops.extraction.method import State
from heer_ops.extraction.neural.aggregators import SelectiveAttention
from heer_ops.extraction.neural.batches import Sentences, encode
from heer_ops.extraction.neural.encoders import Encoder
from heer_ops.extraction.neural.fitting import NeuralMethod
from heer_ops.extraction.neural.layers import mean_pool
from heer_ops.extraction.neural.network import BagClassifier
from heer_ops.networks.files import ENCODER, fetch_transformer
from heer_ops.networks.loading import load_network, load_tokenizer
from heer_ops.networks.precision import fastest_precision
from heer_ops.networks.quiet import quietly

_MAX_TOKENS = 64
_MAX_TYPE_WORDS = 3
_DROPOUT = 0.1
_HEAD_LEARNING_RATE = 1e-3


class MarkedEncoder(Encoder):
    """The mean states of the two marked names and of the whole passage."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        # Words that training never sees would be left behind by those that it moves.
        self.model.get_input_embeddings().requires_grad_(False)
        self.width = 3 * model.config.hidden_size
        self._is_quicker_in_16_bits = fastest_precision() in ("float16", "bfloat16")

    def forward(self, sentences: Sentences) -> Tensor:
        with torch.autocast(sentences.ids.device.type, torch.bfloat16, self._is_quicker_in_16_bits):
            output = self.model(input_ids=sentences.ids, attention_mask=sentences.is_token.long())
        states = output.last_hidden_state.float()  # (sentences, tokens, hidden)
        parts = sentences.is_head, sentences.is_tail, sentences.is_token
        return torch.cat([mean_pool(states, is_part) for is_part in parts], dim=-1)


class Transformer(NeuralMethod):
    epochs = 6
    learning_rate = 1e-4
    bags_per_step = 12

    def start(self, bags: Sequence[Bag]) -> tuple[State, BagClassifier]:
        folder = fetch_transformer(ENCODER, self.options.encoder)
        model = load_network(transformers.AutoModel, folder, "float32")
        config = json.loads(model.config.to_json_string(use_diff=False)) | {"_name_or_path": ""}
        return {"tokenizer": load_tokenizer(folder).to_str(), "config": config}, self._around(model)

    def build(self, state: State) -> BagClassifier:
        with quietly():
            config = transformers.AutoConfig.for_model(**state["config"])
            return self._around(transformers.AutoModel.from_config(config, trust_remote_code=False))

    def encode(self, bags: Sequence[Bag], tokenizer: Tokenizer) -> list[np.ndarray]:
        return [
            encode(marked(passage, bag), tokenizer, _MAX_TOKENS) for bag in bags for passage in bag.passages
        ]

    def parameter_groups(self, network: BagClassifier) -> list[dict]:
        new = [*network.classifier.parameters(), *network.aggregator.parameters()]
        pretrained = [each for each in network.encoder.parameters() if each.requires_grad]
        return [{"params": pretrained, "lr": self.learning_rate}, {"params": new, "lr": _HEAD_LEARNING_RATE}]

    def _around(self, model: Any) -> BagClassifier:
        encoder, n_relations = MarkedEncoder(model), len(self.relations)
        return BagClassifier(
            encoder, SelectiveAttention(encoder.width, n_relations), n_relations, _DROPOUT, None
        )


def marked(passage: Passage, bag: Bag) -> Passage:
    """As in `@ * person * Mara Quill @ joined # ^ company ^ Zorvex #`. The new spans take in the marks."""
    marks = [
        (passage.head[0], f" @ {_type_words(bag.head, '*')}"),
        (passage.head[1], " @ "),
        (passage.tail[0], f" # {_type_words(bag.tail, '^')}"),
        (passage.tail[1], " # "),
    ]
    text, copied, places = "", 0, [0] * len(marks)
    # Where one name ends and the other starts, the end comes first.
    for number in sorted(range(len(marks)), key=lambda number: (marks[number][0], number % 2 == 0)):
        place, mark = marks[number]
        text += passage.text[copied:place]
        places[number] = len(text) + number % 2 * len(mark)
        text, copied = text + mark, place
    return Passage(text + passage.text[copied:], (places[0], places[1]), (places[2], places[3]))


def _type_words(entity: Entity, mark: str) -> str:
    words = list(dict.fromkeys(word for name in entity.types for word in name_words(name.rsplit("/")[-1])))
    return f"{mark} {' '.join(words[:_MAX_TYPE_WORDS])} {mark} " if words else ""
