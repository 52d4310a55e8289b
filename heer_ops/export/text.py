"""Values as text for other programs. Whatever the news says stays text in each."""

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any, TextIO

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ESCAPE = re.compile(r"\\\\([uU])|\\.")


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=to_iso)


def to_iso(value: date) -> str:
    """Times without a zone come from the warehouse, which keeps them in UTC."""
    return (
        value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
    ).isoformat()


def write_csv(file: TextIO, rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> None:
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows([_csv_cell(row.get(column)) for column in columns] for row in rows)


def without_false_escapes(query: str) -> str:
    r"""SPARQL and Cypher may expand `\u0022` before they parse, even after an escaped backslash."""
    return _ESCAPE.sub(lambda found: rf"\\\u{ord(found[1]):04x}" if found[1] else found[0], query)


def _csv_cell(value: object) -> object:
    if isinstance(value, list):
        return to_json(value)
    if isinstance(value, date):
        return to_iso(value)
    # A spreadsheet would run the cell as a formula.
    return "'" + value if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def short_name(relation: str) -> str:
    """The last step of a predicate that is a web address."""
    return re.sub(r"^\w+://.*[/#](?=.)", "", relation)
