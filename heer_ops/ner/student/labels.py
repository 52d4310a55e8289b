"""Spans as one BIOES label per word, and back."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.ner.spans import ENTITY_TYPES, Spans, join_tokens, label_begins_name, type_of_label
from heer_ops.ner.student.lines import Lines

LABELS = ["O", *(f"{place}-{name_type}" for name_type in ENTITY_TYPES for place in "BIES")]
_TYPES = np.array([type_of_label(label) for label in LABELS])
_BEGINS = np.array([label_begins_name(label) for label in LABELS])


def allowed_transitions() -> np.ndarray:
    """Whether each label (column) may follow each label, or in the last row the start of a line."""
    is_open = np.array([label[0] in "BI" for label in [*LABELS, "O"]])[:, None]
    continues = np.array([label[0] in "IE" for label in LABELS])
    return np.where(is_open, continues & (np.append(_TYPES, 0)[:, None] == _TYPES), ~continues)


def labels_of_spans(spans: pa.ListArray, lines: Lines) -> np.ndarray:
    mentions = spans.flatten()
    text_starts = lines.characters.text_starts[spans.value_parent_indices().to_numpy()]
    first = np.searchsorted(lines.words.ends, text_starts + mentions.field("start").to_numpy(), side="right")
    after = np.searchsorted(lines.words.starts, text_starts + mentions.field("end").to_numpy())
    begin_label = 1 + 4 * pc.index_in(mentions.field("type"), pa.array(ENTITY_TYPES)).to_numpy()

    steps = np.zeros(len(lines.word_ids), np.int64)
    steps[first] += begin_label + 1
    steps[after] -= begin_label + 1
    labels = np.cumsum(steps)
    labels[first] = begin_label
    labels[after - 1] = begin_label + np.where(after - first > 1, 2, 3)
    return labels


def spans_of_labels(labels: np.ndarray, lines: Lines) -> Spans:
    return join_tokens(Spans(lines.words.starts, lines.words.ends, _TYPES[labels]), _BEGINS[labels])
