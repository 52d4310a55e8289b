"""A pretrained model's word-piece vectors, made small enough for a small network."""

from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open

_WIDTH = 128


def piece_vectors(folder: Path) -> np.ndarray | None:
    """(pieces, width), along the table's main axes. None if the model has no table of a known name."""
    table = _embedding_table(folder)
    if table is None:
        return None
    table = torch.nn.functional.normalize(table - table.mean(dim=0))
    main_axes = torch.linalg.eigh(table.T @ table).eigenvectors[:, -_WIDTH:]
    vectors = table @ main_axes
    vectors *= vectors.std(dim=0).sqrt()  # The weaker axes mostly help a network to overfit.
    return (vectors / vectors.std()).numpy()


def _embedding_table(folder: Path) -> torch.Tensor | None:
    for path in sorted(folder.glob("model*.safetensors")):
        with safe_open(path, "pt") as weights:
            for name in weights.keys():  # noqa: SIM118 - not a dict
                if name.endswith(("word_embeddings.weight", "tok_embeddings.weight")):
                    return weights.get_tensor(name).float()
    return None
