"""Asks a natural-language-inference model whether sentences imply hypotheses."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from tokenizers import Encoding

from heer_ops.errors import UserError
from heer_ops.networks.files import ENTAILMENT, fetch_transformer
from heer_ops.networks.loading import load_network, load_tokenizer
from heer_ops.networks.precision import Precision, fastest_precision
from heer_ops.networks.quiet import quietly

MAX_TOKENS = 192
# DeBERTa projects its table of relative positions once a batch, so small batches waste time.
BATCH_SIZE = 32


class EntailmentModel:
    def __init__(self, folder: Path, precision: Precision | None = None) -> None:
        auto_class = transformers.AutoModelForSequenceClassification
        self._network = load_network(auto_class, folder, precision or fastest_precision())
        self._tokenizer = load_tokenizer(folder)
        self._tokenizer.encode_special_tokens = True
        self._tokenizer.enable_truncation(MAX_TOKENS)
        labels = [label.lower() for _, label in sorted(self._network.config.id2label.items())]
        if "entailment" not in labels:
            raise UserError(f"The model in {folder} has no label `entailment`; {ENTAILMENT.remedy}.")
        self._is_entailment = torch.tensor([label == "entailment" for label in labels])

    def log_odds(self, premises: Sequence[str], hypotheses: Sequence[str]) -> np.ndarray:
        """The log odds that each premise implies its hypothesis."""
        encodings = [self._tokenizer.encode(*texts) for texts in zip(premises, hypotheses, strict=True)]
        order = np.argsort([len(encoding) for encoding in encodings], kind="stable")
        log_odds = np.empty(len(encodings))
        for first in range(0, len(order), BATCH_SIZE):
            rows = order[first : first + BATCH_SIZE]
            log_odds[rows] = self._judge([encodings[row] for row in rows])
        return log_odds

    @torch.inference_mode()
    def _judge(self, batch: list[Encoding]) -> np.ndarray:
        for encoding in batch:
            encoding.pad(len(batch[-1]), pad_id=self._network.config.pad_token_id or 0)
        fields = {"input_ids": "ids", "attention_mask": "attention_mask"}
        if getattr(self._network.config, "type_vocab_size", 0) > 1:
            fields["token_type_ids"] = "type_ids"
        inputs = {
            name: torch.tensor([getattr(encoding, field) for encoding in batch], device=self._network.device)
            for name, field in fields.items()
        }
        with quietly():
            logits = self._network(**inputs).logits.float().cpu()  # (texts, labels)
        return (logits[:, self._is_entailment][:, 0] - logits[:, ~self._is_entailment].logsumexp(1)).numpy()


@functools.cache
def load_entailment_model(model: str | None, threads: int) -> EntailmentModel:
    """Load a model once per process. `threads` sets torch's thread count for the whole process."""
    torch.set_num_threads(threads)
    return EntailmentModel(fetch_transformer(ENTAILMENT, model))
