"""Word pieces and their pretrained vectors, which tell the student about words that it has never seen."""

from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from tokenizers import Tokenizer

from heer_ops.ner.options import TaggerOptions
from heer_ops.networks.files import NER, fetch_transformer
from heer_ops.networks.loading import load_tokenizer

_WIDTH = 128


def borrow_pieces(teacher: TaggerOptions) -> tuple[Tokenizer, np.ndarray]:
    """The teacher's tokenizer and (pieces, width) vectors, or the default model's if it has none."""
    folder = fetch_transformer(NER, teacher.model if teacher.backend == "transformers" else None)
    table = _embedding_table(folder)
    if table is None:
        return borrow_pieces(TaggerOptions())
    table = torch.nn.functional.normalize(table - table.mean(dim=0))
    main_axes = torch.linalg.eigh(table.T @ table).eigenvectors[:, -_WIDTH:]
    vectors = table @ main_axes
    vectors *= vectors.std(dim=0).sqrt()  # The weaker axes mostly help the student to overfit.
    return load_tokenizer(folder), (vectors / vectors.std()).numpy()


def _embedding_table(folder: Path) -> torch.Tensor | None:
    for path in sorted(folder.glob("model*.safetensors")):
        with safe_open(path, "pt") as weights:
            for name in weights.keys():  # noqa: SIM118 - not a dict
                if name.endswith(("word_embeddings.weight", "tok_embeddings.weight")):
                    return weights.get_tensor(name).float()
    return None
