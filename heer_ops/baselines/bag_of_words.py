"""BOW: a pair is the words of the sentences that name it."""

import pyarrow as pa
from scipy.sparse import csr_array

from heer_ops.baselines.corpus import Corpus


def bag_of_words(corpus: Corpus, pairs: pa.Table) -> csr_array:
    is_word = corpus.node_ids & 1 == 0
    return csr_array(corpus.sentences_of(pairs).T @ corpus.node_counts[:, is_word])
