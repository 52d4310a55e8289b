"""The methods of the paper's Table II. Each turns entity pairs into features, (n_pairs, n_features)."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from heer_ops.baselines import embeddings
from heer_ops.baselines.bag_of_words import bag_of_words
from heer_ops.baselines.corpus import Corpus
from heer_ops.baselines.local_sentences import local_sentences

type Features = np.ndarray | csr_array

METHODS: dict[str, Callable[[Corpus, pa.Table], Features]] = {
    "BOW": bag_of_words,
    "LS": local_sentences,
    "SG": embeddings.skip_gram,
    "DeepWalk": embeddings.deep_walk,
    "LINE": embeddings.line,
    "PTE": embeddings.pte,
    "HEER": embeddings.heer,
}
