"""Splits articles into sentences."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import sentencex

_SCHEMA = pa.schema({"row": pa.int32(), "position": pa.int32(), "text": pa.string()})


def split_articles(titles: pa.Array, texts: pa.Array) -> pa.Table:
    """One row per sentence, in order. A title is one sentence, at position 0; the text's start at 1."""
    titled = pc.indices_nonzero(pc.not_equal(titles, ""))
    headlines = pa.table([titled, np.zeros(len(titled), np.int32), titles.take(titled)], schema=_SCHEMA)
    with_text = pc.indices_nonzero(pc.not_equal(texts, ""))
    sentences = [
        {"row": row, "position": position, "text": sentence}
        for row, text in zip(with_text.to_pylist(), texts.take(with_text).to_pylist(), strict=True)
        for position, sentence in enumerate(split_text(text), start=1)
    ]
    together = pa.concat_tables([headlines, pa.Table.from_pylist(sentences, _SCHEMA)])
    return together.sort_by([("row", "ascending"), ("position", "ascending")])


def split_text(text: str) -> list[str]:
    pieces = (piece.strip() for paragraph in text.split("\n") for piece in sentencex.segment("en", paragraph))
    return [piece for piece in pieces if piece]
