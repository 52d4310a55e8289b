"""`heer read`: what the readers see in a file, with no project."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from heer_ops.errors import EmptyFileError, UserError

if TYPE_CHECKING:
    import pyarrow as pa

    from heer_ops.readers.batch import Batch
    from heer_ops.readers.files import Kind

read = typer.Typer(help="Print what the readers see in a file, as JSON Lines.", no_args_is_help=True)

Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="A file, folder or glob.")]

_SHOWN_SET_ASIDE = 20
_ROWS_AT_A_TIME = 5_000


@read.command()
def news(
    paths: Paths,
    timezone: Annotated[
        str, typer.Option(metavar="ZONE", help="For days, and for times with no zone.")
    ] = "UTC",
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="For dates like 03/04/2025.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=NAME", help="The column of id, published, title, text or source. May repeat."
        ),
    ] = None,
) -> None:
    """Print each article's id, published, title, text and source. Copies of a story are all printed."""
    import pyarrow as pa
    from pydantic import ValidationError

    from heer_ops.readers.news import read_news
    from heer_ops.readers.options import NewsOptions

    columns = dict(choice.partition("=")[::2] for choice in column or [])
    try:
        options = NewsOptions.model_validate(
            {"timezone": timezone, "date_order": date_order, "columns": columns}
        )
    except ValidationError as error:
        mistake = error.errors()[0]
        if mistake["loc"][0] == "columns":
            raise UserError(
                "--column takes ROLE=NAME; a role is id, published, title, text or source."
            ) from None
        raise UserError(f"--timezone: {mistake['msg'].removeprefix('Value error, ')}.") from None
    for rows in _read_all(paths, "news", lambda path: read_news(path, options)):
        rows = rows.select(["id", "published", "title", "text", "source"])
        _print(rows.set_column(1, "published", rows["published"].cast(pa.timestamp("us", timezone))))


@read.command()
def kg(
    paths: Paths,
    everything: Annotated[
        bool, typer.Option("--all", help="Also print labels, redirects and types, each with its kind.")
    ] = False,
) -> None:
    """Print each edge's head, relation and tail, and the names that the ids spell."""
    import pyarrow.compute as pc

    from heer_ops.readers.kg import read_kg
    from heer_ops.readers.kg_names import with_names

    kinds: Counter[str] = Counter()
    for rows in _read_all(paths, "kg", read_kg):
        kinds.update(rows["kind"].to_pylist())
        edges = rows.filter(pc.equal(rows["kind"], "edge"))
        _print(with_names(rows) if everything else with_names(edges).drop_columns("kind"))
    if not kinds:
        raise UserError(
            f"No edge, label or type was found in {', '.join(paths)}; other literals are not read."
        )
    if not everything and kinds.keys() != {"edge"}:
        counts = ", ".join(f"{count:,} {kind}s" for kind, count in sorted(kinds.items()))
        typer.echo(f"Read {counts}. Only edges are printed without --all.", err=True)


def _read_all(
    patterns: list[str], kind: Kind, reader: Callable[[Path], Iterator[Batch]]
) -> Iterator[pa.Table]:
    """Yield the good rows, and tell of the others on stderr."""
    from heer_ops.readers.files import find_files
    from pipeline.output import printable

    paths = find_files(patterns, Path(), kind)
    if not paths:
        raise UserError(f"No {kind} file of a known format was found in {', '.join(patterns)}.")
    n_rows = n_set_aside = n_empty = 0
    for path in paths:
        try:
            for rows, set_aside in reader(path):
                for row in set_aside[: max(0, _SHOWN_SET_ASIDE - n_set_aside)].to_pylist():
                    notice = "{file}, line {line}: {reason}: {excerpt}".format(**row).removesuffix(": ")
                    typer.echo(printable(" ".join(notice.split())), err=True)
                n_rows, n_set_aside = n_rows + len(rows), n_set_aside + len(set_aside)
                yield rows
        except EmptyFileError as error:
            n_empty += 1
            if n_empty == len(paths):
                raise
            typer.echo(printable(str(error)), err=True)
    if n_set_aside and not n_rows:
        raise UserError(f"No row could be read, and {n_set_aside:,} were set aside; see the reasons above.")
    if n_set_aside:
        typer.echo(f"Rows read: {n_rows:,}. Set aside: {n_set_aside:,}.", err=True)


def _print(rows: pa.Table) -> None:
    from pipeline.output import print_jsonl

    # JSON Lines are UTF-8, whatever the locale.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    for batch in rows.to_batches(_ROWS_AT_A_TIME):
        print_jsonl(batch.to_pylist())
