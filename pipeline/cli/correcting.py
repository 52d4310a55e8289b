"""Commands that take something back: an article, a file or a same-as link."""

from pathlib import Path
from typing import Annotated

import typer

from heer_ops.errors import UserError
from pipeline.cli.options import Format
from pipeline.cli.results import print_rows
from pipeline.cli.reviewing import Author, record, reviewing

_SAME_AS_FIELDS = ("minted_name", "kg_name", "type", "minted_id", "kg_id")


def withdraw(
    context: typer.Context,
    article: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="An article's id, or ID@DATE. May repeat.")
    ] = None,
    file: Annotated[list[Path] | None, typer.Option(metavar="PATH", help="A news file. May repeat.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Bring withdrawn articles back.")] = False,
) -> None:
    """Take articles, or all those of a file, out of the news. The next run replays the days that had them."""
    import os

    from assets.writing import sole_writer
    from heer_ops.storage.news_record import NewsRecord
    from heer_ops.storage.set_aside import display_name
    from pipeline.projects import open_project

    if bool(article) == bool(file):
        raise UserError("Give either --article or --file.")
    project = open_project(context.obj)
    record = NewsRecord(project.news_folder)
    with sole_writer(project):
        if article:
            changes = record.correct("restore article" if undo else "withdraw article", article)
        else:
            # As in `heer init`, a symbolic link keeps its own name.
            paths = (Path(os.path.abspath(path)) for path in file or [])  # noqa: PTH100
            names = [display_name(path, project.root) for path in paths]
            changes = record.correct("restore file" if undo else "withdraw file", names)
    count, first = abs(sum(changes.values())), min(changes) or "the archive"
    verb = "Restored" if undo else "Withdrew"
    print(f"{verb} {count:,} article{'s' * (count > 1)}. `heer run` replays from {first}.")


def same_as(
    context: typer.Context,
    undo: Annotated[str | None, typer.Option(metavar="NAME", help="Part this entity from the KG's.")] = None,
    author: Author = None,
    output_format: Format = "table",
) -> None:
    """List the once new entities that a later KG holds."""
    from pipeline.projects import open_project

    if undo is None:
        with open_project(context.obj).published() as published:
            print_rows(published.rows("list_same_as", entity=None), _SAME_AS_FIELDS, output_format)
    else:
        with reviewing(context, author) as (project, reviewer):
            record(project, reviewer.part(undo))
