"""Entity-level precision, recall and F1 of a tagger on a CoNLL file, in each casing that news comes in."""

import gzip
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from heer_ops.errors import UserError
from heer_ops.ner.spans import ENTITY_TYPES, OTHER, OUTSIDE, label_begins_name, type_of_label
from heer_ops.ner.tagger import Tagger

CASINGS: dict[str, Callable[[str], str]] = {
    "as written": str,
    "lower case": str.lower,
    # As in headlines: `IMF` and `McDonald` keep their own capitals.
    "Title Case": lambda token: token[:1].upper() + token[1:],
    "capitals": str.upper,
}
_SEGMENTS_PER_CALL = 1000

Names = set[tuple[int, int, str]]  # Start and end in characters, and type.


class Segment(NamedTuple):
    document: int
    tokens: list[str]
    labels: list[str]


class Score(NamedTuple):
    """`type` is PER, ORG, LOC, or `all` for their micro-average."""

    casing: str
    type: str
    precision: float
    recall: float
    f1: float
    n_gold: int
    n_predicted: int


def read_conll(path: Path) -> list[Segment]:
    """Read a token from each line's first column, and its IOB1, IOB2 or BIOES label from the last."""
    try:
        content = path.read_bytes()
        text = (gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content).decode("utf-8-sig")
    except (OSError, EOFError, UnicodeDecodeError, zlib.error) as error:
        raise UserError(f"Cannot read {path} ({error}); give a UTF-8 CoNLL file, plain or gzip.") from error
    segments = list(_parse_segments(text.split("\n"), path))
    if not any(_gold_names(segment.labels) for segment in segments):
        raise UserError(f"{path} marks no person, organisation or place; use labels such as B-PER and I-ORG.")
    return segments


def _parse_segments(lines: list[str], path: Path) -> Iterator[Segment]:
    segment = Segment(0, [], [])
    for line_number, line in enumerate([*lines, ""], start=1):
        columns = line.strip(" \r").split("\t" if "\t" in line else " ")
        starts_document = columns[0] == "-DOCSTART-"
        if starts_document or not line.strip():
            if segment.tokens:
                yield segment
            segment = Segment(segment.document + starts_document, [], [])
        elif len(columns) > 1 and (columns[-1] == "O" or columns[-1][1:2] == "-"):
            segment.tokens.append(columns[0])
            segment.labels.append(columns[-1])
        else:
            raise UserError(f"{path}, line {line_number}: expected a token, then a label such as O or B-PER.")


def evaluate_tagger(tagger: Tagger, segments: Sequence[Segment]) -> list[Score]:
    """Tag each segment's tokens, joined by spaces. A name is right if both its ends and its type are."""
    gold: Counter[tuple[str, str]] = Counter()
    predicted: Counter[tuple[str, str]] = Counter()
    correct: Counter[tuple[str, str]] = Counter()
    for casing, gold_names, predicted_names in _tag_in_each_casing(tagger, segments):
        for counts, names in [
            (gold, gold_names),
            (predicted, predicted_names),
            (correct, gold_names & predicted_names),
        ]:
            counts.update((casing, name_type) for _, _, name_type in names)
            counts[casing, "all"] += len(names)
    rows = [(casing, name_type) for casing in CASINGS for name_type in ("all", *ENTITY_TYPES)]
    return [
        Score(
            *row,
            precision=correct[row] / max(1, predicted[row]),
            recall=correct[row] / max(1, gold[row]),
            f1=2 * correct[row] / max(1, predicted[row] + gold[row]),
            n_gold=gold[row],
            n_predicted=predicted[row],
        )
        for row in rows
    ]


def _tag_in_each_casing(tagger: Tagger, segments: Sequence[Segment]) -> Iterator[tuple[str, Names, Names]]:
    for first in range(0, len(segments), _SEGMENTS_PER_CALL):
        # One call holds every casing, so that an uncased model reads each segment once.
        variants = [
            (casing, [recase(token) for token in segment.tokens], segment.labels)
            for segment in segments[first : first + _SEGMENTS_PER_CALL]
            for casing, recase in CASINGS.items()
        ]
        tagged = tagger.tag(pa.array([" ".join(tokens) for _, tokens, _ in variants])).to_pylist()
        for (casing, tokens, labels), mentions in zip(variants, tagged, strict=True):
            # Offsets are per casing, because `ß` becomes `SS`.
            starts = [0, *accumulate(len(token) + 1 for token in tokens)]
            gold = {(starts[start], starts[end] - 1, kind) for start, end, kind in _gold_names(labels)}
            yield casing, gold, {(found["start"], found["end"], found["type"]) for found in mentions}


def _gold_names(labels: Iterable[str]) -> list[tuple[int, int, str]]:
    """Each name's first token, the token after its last, and its type."""
    names: list[tuple[int, int, str]] = []
    previous_class = ""
    for index, label in enumerate(labels):
        if (name_type := type_of_label(label)) not in (OUTSIDE, OTHER):
            continues = label[2:] == previous_class and not label_begins_name(label)
            start = names.pop()[0] if continues else index
            names.append((start, index + 1, ENTITY_TYPES[name_type]))
        previous_class = label[2:]
    return names
