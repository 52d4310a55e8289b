"""Options that several commands share."""

from datetime import date
from typing import Annotated, Any, Literal

import typer

Format = Annotated[Literal["table", "csv", "jsonl"], typer.Option("--format")]
Limit = Annotated[
    int | None, typer.Option(min=0, help="Default: 20 rows in a table, and all in other formats.")
]
Status = Literal["candidate", "promoted", "accepted", "rejected", "confirmed"]
FirstName = Annotated[str, typer.Argument(metavar="A", help="An entity's name or id.")]
SecondName = Annotated[str, typer.Argument(metavar="B")]

_ROWS_IN_A_TABLE = 20


def row_limit(limit: int | None, output_format: str) -> int | None:
    return _ROWS_IN_A_TABLE if limit is None and output_format == "table" else limit


def day_option(help_text: str) -> Any:
    return typer.Option(parser=_parse_day, metavar="DATE", help=help_text)


def _parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a day; write it like 2015-10-01.") from None
