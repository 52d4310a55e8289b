"""Spans of names as arrays: made from a model's labels, and handed out as Arrow."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from heer_ops.entity_types import ENTITY_TYPES
from heer_ops.ner.characters import Characters, following, previous

PER, ORG, LOC = range(3)
OTHER = 3  # A name of a type that we do not keep, such as MISC or DATE.
OUTSIDE = -1
MENTION = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("type", pa.string())])

_TYPE_OF_CLASS = {
    **dict.fromkeys(["PER", "PERSON"], PER),
    **dict.fromkeys(["ORG", "ORGANIZATION", "ORGANISATION", "CORPORATION"], ORG),
    **dict.fromkeys(["LOC", "LOCATION", "GPE", "FAC", "FACILITY"], LOC),
}


class Spans(NamedTuple):
    """Sorted spans that do not overlap: positions in a `Characters`, and their types."""

    starts: np.ndarray
    ends: np.ndarray
    types: np.ndarray


def type_of_label(label: str) -> int:
    """Map a label such as `B-PER` or `GPE` to a type."""
    return OUTSIDE if label == "O" else _TYPE_OF_CLASS.get(label.rpartition("-")[2].upper(), OTHER)


def label_begins_name(label: str) -> bool:
    return label[:2] in ("B-", "S-", "U-")


def join_tokens(tokens: Spans, begins_name: np.ndarray) -> Spans:
    """Join each run of tokens of one type into a span, cutting it where a name begins."""
    is_first = begins_name | (np.diff(tokens.types, prepend=OUTSIDE) != 0)
    is_first[:1] = True
    is_last = following(is_first)
    in_name = tokens.types != OUTSIDE
    first = is_first & in_name
    return Spans(tokens.starts[first], tokens.ends[is_last & in_name], tokens.types[first])


def vote_on_types(
    probabilities: np.ndarray, labels: list[str], begins_text: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """From (tokens, labels) probabilities, each token's type and whether it begins a name.

    A model often changes its mind about the type within a name, as in `B-LOC I-ORG I-ORG`. So the
    prefixes alone settle where a name ends, and all its tokens vote on its type.
    """
    label_types = np.array([type_of_label(label) for label in labels])
    best = probabilities.argmax(axis=1)
    in_name = label_types[best] != OUTSIDE
    is_first = np.array([label_begins_name(label) for label in labels])[best] | begins_text
    is_first |= ~in_name | ~previous(in_name)
    if not any(label.startswith("B-") for label in labels):  # Then only a change of type parts two names.
        is_first |= best != previous(best)
    votes = probabilities[in_name] @ (label_types[:, None] == np.arange(OTHER + 1))  # (tokens, types)
    winners = np.add.reduceat(votes, np.flatnonzero(is_first[in_name])).argmax(axis=1)
    types = np.full(len(best), OUTSIDE)
    types[in_name] = winners[np.cumsum(is_first[in_name]) - 1]
    return types, is_first


def spans_by_text(spans: Spans, characters: Characters) -> pa.ListArray:
    offsets = np.append(np.searchsorted(spans.starts, characters.text_starts), len(spans.starts))
    text_starts = np.repeat(characters.text_starts, np.diff(offsets))
    columns = [
        pa.array(spans.starts - text_starts, pa.int32()),
        pa.array(spans.ends - text_starts, pa.int32()),
        pa.array(ENTITY_TYPES).take(spans.types),
    ]
    mentions = pa.StructArray.from_arrays(columns, fields=list(MENTION))
    return pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), mentions)
