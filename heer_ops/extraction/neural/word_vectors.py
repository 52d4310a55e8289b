"""A tokenizer with a vector for each token: a pretrained model's word pieces, or a word2vec file's words."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from heer_ops.errors import UserError
from heer_ops.extraction.options import Options
from heer_ops.networks.files import ENCODER, fetch_transformer
from heer_ops.networks.loading import load_tokenizer
from heer_ops.networks.piece_vectors import piece_vectors
from heer_ops.readers.sources import open_sources

# The files list the commonest words first, and the model carries its vectors with it.
_MAX_WORDS = 200_000
_UNKNOWN = "[UNK]"


def load_word_vectors(options: Options) -> tuple[Tokenizer, np.ndarray]:
    if options.vectors:
        return _read_word2vec(Path(options.vectors))
    folder = fetch_transformer(ENCODER, options.encoder)
    if (vectors := piece_vectors(folder)) is None:
        raise UserError(
            f"The model in {folder} has no table of word vectors; {ENCODER.remedy}, such as BERT's."
        )
    return load_tokenizer(folder), vectors


def _read_word2vec(path: Path) -> tuple[Tokenizer, np.ndarray]:
    """GloVe's format, which lacks the first line, does too."""
    vectors: dict[str, np.ndarray] = {}
    blocks = (block for source in open_sources(path, None, "news") for block in source.lines())
    try:
        for word, *numbers in filter(
            None, (line.split() for block in blocks for line in block.texts.to_pylist())
        ):
            if len(numbers) > 1 and not word.startswith("ENTITY/"):
                vectors.setdefault(word.lower(), np.array(numbers, np.float32))
            if len(vectors) == _MAX_WORDS:
                break
        table = np.stack(list(vectors.values()))
    except ValueError:
        raise UserError(
            f"{path}: not word vectors as text; give a word and its numbers on each line."
        ) from None
    table -= table.mean(axis=0)
    vocabulary = {word: place for place, word in enumerate([_UNKNOWN, *vectors])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, _UNKNOWN))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return tokenizer, np.pad(table / (table.std() or 1), [(1, 0), (0, 0)])
