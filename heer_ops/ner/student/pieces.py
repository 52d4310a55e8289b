"""Word pieces and their pretrained vectors, which tell the student about words that it has never seen."""

import numpy as np
from tokenizers import Tokenizer

from heer_ops.ner.options import TaggerOptions
from heer_ops.networks.files import NER, fetch_transformer
from heer_ops.networks.loading import load_tokenizer
from heer_ops.networks.piece_vectors import piece_vectors


def borrow_pieces(teacher: TaggerOptions) -> tuple[Tokenizer, np.ndarray]:
    """The teacher's tokenizer and (pieces, width) vectors, or the default model's if it has none."""
    folder = fetch_transformer(NER, teacher.model if teacher.backend == "transformers" else None)
    vectors = piece_vectors(folder)
    return borrow_pieces(TaggerOptions()) if vectors is None else (load_tokenizer(folder), vectors)
