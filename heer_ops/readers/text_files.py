"""A text file is one article, or one headline per line. Headlines are short and have no full stop."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.readers import limits
from heer_ops.readers.batch import LINE, Batch
from heer_ops.readers.sources import Source

_MAX_HEADLINE_LENGTH = 300
# With more short lines than this and no blank one, even whole sentences are a list.
_MAX_UNBROKEN_LINES = 100
_FULL_STOP = re.compile(r"(?<!\b[A-Z])(?<!\bInc|\bLtd)(?<!\bCorp)(?<!\bCo|\bJr)(?<!\.)\.[\"'”’)]*$", re.I)


def read_text(source: Source) -> Iterator[Batch]:
    if _is_article(source.head):
        yield Batch(_read_article(source))
        return
    for first, texts in source.lines():
        rows = pa.table({"title": texts, LINE: np.arange(first, first + len(texts))})
        yield Batch(rows.filter(pc.not_equal(pc.utf8_trim_whitespace(texts), "")))


def _is_article(head: str) -> bool:
    all_lines = [line.strip() for line in head.strip().split("\n")]
    lines = [line for line in all_lines if line]
    n_long = sum(len(line) > _MAX_HEADLINE_LENGTH for line in lines)
    if len(lines) <= 1:
        return bool(n_long)
    n_stops = sum(map(_has_full_stop, lines))
    n_lower = sum(line[0].islower() for line in lines)
    if n_stops and not lines[0][0].islower() and n_lower >= 0.25 * (len(lines) - 1):
        return True  # Wrapped at a fixed width.
    if len(lines) == len(all_lines) > _MAX_UNBROKEN_LINES and n_long < 0.05 * len(lines):
        return False
    paragraphs = re.split(r"\n\n+", "\n".join(all_lines), maxsplit=5)
    has_title_and_lead = not all_lines[1] and (
        any(map(_has_full_stop, paragraphs[1:5])) or n_stops >= 0.1 * len(lines)
    )
    return has_title_and_lead or max(n_stops, n_long) >= 0.4 * (len(lines) - 1)


def _read_article(source: Source) -> pa.Table:
    lines: list[str] = []
    for block in source.lines():
        lines += block.texts.to_pylist()
        if sum(map(len, lines)) > limits.MAX_ROW_BYTES:
            raise limits.row_too_long(source.name, 1)
    text = "\n".join(lines).strip()
    first, _, rest = text.partition("\n")
    second = rest.partition("\n")[0].strip()
    is_title = len(first) <= _MAX_HEADLINE_LENGTH and (not second or not _runs_on(first.strip(), second))
    title, text = (first.lstrip("# "), rest) if is_title else ("", text)
    columns = {"title": title, "text": text, "url": source.name}
    return pa.table(
        {key: pa.array([value], pa.string()) for key, value in columns.items()} | {LINE: np.ones(1, np.int64)}
    )


def _runs_on(first: str, second: str) -> bool:
    return _has_full_stop(first) or second[0].islower()


def _has_full_stop(text: str) -> bool:
    return bool(_FULL_STOP.search(text[-12:]))
