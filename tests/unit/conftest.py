import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest

from heer_ops.baselines.corpus import Corpus
from heer_ops.embedding import Edges, JointGraph
from heer_ops.evaluation.incremental import text_graph
from heer_ops.text.parsing import Token


@pytest.fixture(scope="session")
def corpus_of():
    """Makes a corpus of texts in which E7 is the entity with id 7. Ids must be odd."""

    def make(texts, kg=(), parser=None):
        spans = [
            [
                {"start": m.start(), "end": m.end(), "entity_id": int(m[1])}
                for m in re.finditer(r"E(\d+)", text)
            ]
            for text in texts
        ]
        ids = sorted({span["entity_id"] for of_text in spans for span in of_text})
        kg_edges = Edges(*np.array(kg, np.int64).reshape(-1, 2).T, np.ones(len(kg)))
        corpus = Corpus(
            sentences=pa.table({"text": texts, "entities": spans}),
            entities=pa.table({"entity_id": ids, "type": ["ORG"] * len(ids)}),
            graph=JointGraph(Edges.empty(), Edges.empty(), Edges.empty(), kg_edges),
            rare_words=np.empty(0, np.int64),
            window=5,
            seed=0,
            parser=parser,
        )
        return replace(corpus, graph=text_graph(corpus, np.ones(len(texts), bool)))

    return make


@pytest.fixture(scope="session")
def flat_parser():
    """Hangs every word from the second."""
    return lambda texts: [
        [Token(m[0], m.start(), m.end(), "X", 1, "dep") for m in re.finditer(r"\S+", text)] for text in texts
    ]
