from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heer_ops.graph.nodes import encode_sentences

SPANS = pa.list_(pa.struct({"start": pa.int32(), "end": pa.int32(), "entity_id": pa.int64()}))
# Pieces of text, each with the nodes that it should give: words as strings, entities as their ids.
PIECES = {
    "buys": ["buys"],
    "BUYS": ["buys"],
    "Stake,": ["stake"],
    "café": ["café"],
    "cafe\u0301": ["café"],
    "take-over": ["take"],
    "oil/gas": ["oil", "gas"],
    "The": [],
    "x": [],
    "2015": [],
    "😀": [],
    "\n": [],
    "Zorvex": [1],
    "Bank of Żółw": [-3],
    "東京": [2**63 - 1],
}


def span(start, end, entity_id=1):
    return {"start": start, "end": end, "entity_id": entity_id}


def decoded(nodes, vocabulary):
    words = dict(zip(vocabulary["word_id"].to_pylist(), vocabulary["word"].to_pylist(), strict=True))
    return [[node if node % 2 else words[node] for node in sentence] for sentence in nodes.to_pylist()]


@given(st.lists(st.lists(st.sampled_from(list(PIECES)), max_size=8), max_size=6), st.integers(0, 2))
def test_sentences_give_the_nodes_they_were_built_from(sentences, first):
    texts, entities = [], []
    for pieces in sentences:
        text, spans = "", []
        for piece in pieces:
            spans += [
                span(len(text), len(text + piece), node) for node in PIECES[piece] if isinstance(node, int)
            ]
            text += piece + " "
        texts.append(text[:-1])
        entities.append(spans)

    nodes, vocabulary = encode_sentences(
        pa.array(texts, pa.string())[first:], pa.array(entities, SPANS)[first:]
    )

    expected = [[node for piece in pieces for node in PIECES[piece]] for pieces in sentences[first:]]
    assert decoded(nodes, vocabulary) == expected
    uses = Counter(node for sentence in expected for node in sentence if isinstance(node, str))
    assert sorted((row["word"], row["n_uses"]) for row in vocabulary.to_pylist()) == sorted(uses.items())


def test_an_entity_is_cut_out_of_the_text_that_touches_it():
    texts = pa.array(["ex-Zorvex’s Quillsoft-led bid"])

    encoded = encode_sentences(texts, pa.array([[span(3, 9), span(12, 21, 3)]], SPANS))

    assert decoded(*encoded) == [["ex", 1, 3, "led", "bid"]]


def test_null_text_and_null_entities_mean_none():
    encoded = encode_sentences(pa.array([None, "oil falls"]), pa.array([None, None], SPANS))

    assert decoded(*encoded) == [[], ["oil", "falls"]]


@pytest.mark.parametrize(
    "spans", [[span(-1, 2)], [span(4, 11)], [span(3, 2)], [span(0, 4), span(3, 6)], [span(4, 6), span(0, 2)]]
)
def test_spans_outside_the_sentence_or_out_of_order_are_refused(spans):
    with pytest.raises(ValueError, match="inside their sentence"):
        encode_sentences(pa.array(["first", "café falls", "last"]), pa.array([[], spans, []], SPANS))
