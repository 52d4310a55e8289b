"""Turn the spans of any model into whole, clean names."""

import numpy as np

from heer_ops.ner.characters import Characters
from heer_ops.ner.spans import Spans
from heer_ops.ner.words import split_words


def tidy_spans(spans: Spans, characters: Characters) -> Spans:
    words = split_words(characters)
    first = np.searchsorted(words.ends, spans.starts, side="right")
    last = np.searchsorted(words.starts, spans.ends) - 1
    keep = (first > np.append(-1, last)[:-1]) & characters.is_letter[words.starts[first]]
    return Spans(words.starts[first[keep]], words.ends[last[keep]], spans.types[keep])
