"""Prints rows as a table, CSV or JSON Lines. Whatever the news says stays text in each."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

Row = dict[str, Any]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_WIDTH_IN_A_PIPE = 160


def print_jsonl(rows: Iterable[Row]) -> None:
    sys.stdout.writelines(_json(row) + "\n" for row in rows)


def print_csv(rows: Iterable[Row], columns: Sequence[str]) -> None:
    writer = csv.writer(sys.stdout)
    writer.writerow(columns)
    writer.writerows([_csv_cell(row[column]) for column in columns] for row in rows)


def print_table(rows: Iterable[Row], columns: Sequence[str]) -> None:
    rows = list(rows)
    numeric = {column for row in rows for column in columns if isinstance(row[column], int | float)}
    table = Table(
        *(
            Column(
                column.replace("_", " "), justify="right" if column in numeric else "left", overflow="fold"
            )
            for column in columns
        ),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
    for row in rows:
        table.add_row(*(Text(printable(_table_cell(row[column]))) for column in columns))
    Console(width=None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE).print(table)


def printable(text: str) -> str:
    """Without the characters that a terminal would take as commands."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_iso)


def _iso(value: date) -> str:
    """Times without a zone come from the warehouse, which keeps them in UTC."""
    return (
        value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
    ).isoformat()


def _csv_cell(value: object) -> object:
    if isinstance(value, list):
        return _json(value)
    # A spreadsheet would run the cell as a formula.
    return "'" + value if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _table_cell(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.3f}"
        case int():
            return f"{value:,}"
        case _:
            return str(value)
