"""Reads verdicts from a sheet of relations, or from the report's download."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from heer_ops.errors import UserError
from heer_ops.export.text import FORMULA_STARTS
from heer_ops.readers import files
from heer_ops.readers.batch import LINE
from heer_ops.readers.delimited import find_dialect, read_delimited
from heer_ops.readers.layout import Layout, cell_text, column_key
from heer_ops.readers.sources import Source, open_sources
from heer_ops.readers.spreadsheets import load_sheets, read_sheets
from heer_ops.review.deciding import Verdict
from heer_ops.storage.statements import Row

_DECISIONS: dict[str, Literal["accept", "reject"] | None] = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "true", "1"), "accept"),
    **dict.fromkeys(("reject", "rejected", "no", "n", "false", "0"), "reject"),
    "": None,
}
_REMEDY = "give the columns head, tail and decision"


def read_verdicts(path: Path) -> list[Verdict]:
    verdicts = []
    for source in open_sources(path, None, "news"):
        for place, row in _rows(source):
            cells = {column_key(name): _text(value) for name, value in row.items()}
            word = cells.get("decision", "").lower()
            if word not in _DECISIONS:
                raise UserError(f"{place}{word!r} is no decision; write accept or reject, or leave it empty.")
            if decision := _DECISIONS[word]:
                head, tail = (
                    [cells[key] for key in (f"{end}id", end) if cells.get(key)] for end in ("head", "tail")
                )
                if not head or not tail:
                    raise UserError(f"{place}a name is missing; {_REMEDY}.")
                relation, reason = (cells.get(key) or None for key in ("relation", "reason"))
                # In a sheet made from an export, that is the author of an earlier decision.
                author = None if cells.get("reviewedat") else cells.get("author") or None
                verdicts.append(Verdict(decision, head, tail, relation, reason, author, _time(row), place))
    if not verdicts:
        raise UserError(f"{path}: no decision was found; {_REMEDY}, and write accept or reject in the last.")
    return verdicts


def _rows(source: Source) -> Iterator[tuple[str, Row]]:
    if source.suffix in files.JSON:
        yield from _json_rows(source)
        return
    if source.suffix in files.SPREADSHEETS:
        batches = read_sheets(load_sheets(source), _find_header)
    else:
        dialect = find_dialect(source, _find_header)
        batches = read_delimited(source, dialect) if dialect else iter(())
    for rows, set_aside in batches:
        for bad in set_aside.to_pylist():
            raise UserError(f"{source.name}, line {bad['line']}: {bad['reason']}; mend that row.")
        yield from ((f"{source.name}, line {row.pop(LINE)}: ", row) for row in rows.to_pylist())


def _json_rows(source: Source) -> Iterator[tuple[str, Row]]:
    text = source.whole_text().strip()
    try:
        rows = (
            json.loads(text)
            if text.startswith("[")
            else list(map(json.loads, filter(str.strip, text.split("\n"))))
        )
    except (ValueError, RecursionError) as error:
        raise UserError(f"{source.name}: not valid JSON ({error}); download the decisions again.") from None
    for place, row in enumerate(rows, start=1):
        if isinstance(row, dict):
            yield f"{source.name}, entry {place}: ", row


def _find_header(rows: Sequence[Sequence[str]]) -> Layout | None:
    for place, row in enumerate(rows):
        if {"head", "tail", "decision"} <= {column_key(cell).removesuffix("id") for cell in row}:
            return Layout(1, place + 1, list(row))
    return None


def _time(row: Row) -> datetime | None:
    """The report notes milliseconds since 1970."""
    milliseconds = row.get("decided_at")
    return datetime.fromtimestamp(milliseconds / 1000, UTC) if isinstance(milliseconds, int) else None


def _text(value: object) -> str:
    """Without the mark that kept a spreadsheet from running the cell."""
    text = str(value) if isinstance(value, bool) else cell_text(value)
    return (text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text).strip()
