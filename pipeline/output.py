"""Prints rows as a table, CSV or JSON Lines."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from heer_ops.export.text import to_json, write_csv

Row = dict[str, Any]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_WIDTH_IN_A_PIPE = 160


def print_jsonl(rows: Iterable[Row]) -> None:
    sys.stdout.writelines(to_json(row) + "\n" for row in rows)


def print_csv(rows: Iterable[Row], columns: Sequence[str]) -> None:
    write_csv(sys.stdout, rows, columns)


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
