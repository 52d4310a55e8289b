"""Where a table starts and what its columns are called. News and KG readers each find that out."""

import re
from collections.abc import Callable, Sequence
from datetime import date, time
from typing import NamedTuple

SAMPLE_ROWS = 100


class Layout(NamedTuple):
    # Chooses among the readings of one file, such as with commas or with semicolons.
    fit: int
    n_rows_above: int
    names: list[str]


FindLayout = Callable[[Sequence[Sequence[str]]], Layout | None]


def column_key(name: str) -> str:
    """`Publish Date`, `publish_date` and `publishDate` are one name."""
    return re.sub(r"[\W_]+", "", name).casefold()


def cell_text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return ""
        case int():
            return str(value)
        case float() if value == value:  # Not NaN.
            return repr(value).removesuffix(".0")
        case date() | time():
            return value.isoformat()
        case list():
            return "\n".join(item for item in value if isinstance(item, str))
        case _:
            return ""
