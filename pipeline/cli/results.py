"""Commands that read what is published."""

import textwrap
from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pipeline.cli.options import Format, Limit, Status, day_option, row_limit

if TYPE_CHECKING:
    from assets.project import Project

_ENTITY_FIELDS = ("name", "id", "type", "state", "n_mentions")
_LONGEST_SENTENCE_SHOWN = 300


def status(context: typer.Context) -> None:
    """Show which chunks are built, stale or failed, and what became of the input rows."""
    from assets.chunk_states import chunk_rows
    from assets.planning import Planner
    from pipeline.output import print_table, printable
    from pipeline.projects import open_project
    from pipeline.status import input_lines

    planner = Planner(open_project(context.obj))
    if not planner.news.n_landings:
        print("Nothing is read or built yet; run `heer run`.")
        return
    rows = list(chunk_rows(planner))
    print_table(rows, ("chunk", "state", "articles", "link_rate", "pairs", "epsilon", "promoted"))
    print()
    notes = [
        f"{row['chunk']}: {note.removeprefix(row['chunk'] + ': ')}" for row in rows for note in row["notes"]
    ]
    print(printable("\n".join([*notes, *input_lines(planner)])))


def relations(
    context: typer.Context,
    entity: Annotated[str | None, typer.Option(metavar="NAME", help="Only those of this entity.")] = None,
    day: Annotated[date | None, day_option("Only those in this day's news.")] = None,
    kind: Annotated[
        Literal["emerging", "missing"] | None, typer.Option(help="Emerging: an entity is new.")
    ] = None,
    status: Status | None = None,
    as_of: Annotated[date | None, day_option("As they stood after this day's news.")] = None,
    limit: Limit = None,
    output_format: Format = "table",
) -> None:
    """List the relations that the KG lacks, best first, with their sentences."""
    from pipeline.projects import open_project

    limit = row_limit(limit, output_format)
    print_relations(
        open_project(context.obj),
        output_format,
        as_of,
        entity=entity,
        day=day,
        kind=kind,
        status=status,
        limit=limit,
    )


def entities(
    context: typer.Context,
    state: Literal["known", "new", "ambiguous"] | None = None,
    limit: Limit = None,
    output_format: Format = "table",
) -> None:
    """List the entities in the news, the most mentioned first."""
    from pipeline.projects import open_project

    with open_project(context.obj).published() as published:
        print_rows(published.entities(state, row_limit(limit, output_format)), _ENTITY_FIELDS, output_format)


def print_relations(project: Project, output_format: str, as_of: date | None = None, **filters: Any) -> None:
    from heer_ops.export.text import short_name
    from heer_ops.review.names import Names
    from heer_ops.storage.views import RELATION_FIELDS

    with project.published(as_of) as published:
        if (entity := filters.get("entity")) and (complaint := Names(published, [entity]).complaint(entity)):
            typer.echo(complaint, err=True)
        rows = published.relations(**filters)
        if output_format != "table":
            print_rows(rows, RELATION_FIELDS, output_format)
            return
        shown = [
            row
            | {
                "relation": row["relation"] and short_name(row["relation"]),
                "seen": row["n_sentences"],
                "sentence": textwrap.shorten(row["evidence"][0]["sentence"], _LONGEST_SENTENCE_SHOWN),
            }
            for row in rows
        ]
        print_rows(
            shown, ("score", "head", "relation", "tail", "kind", "status", "seen", "sentence"), "table"
        )


def print_rows(rows: Iterable[dict[str, Any]], columns: Sequence[str], output_format: str) -> None:
    from pipeline import output

    if output_format == "jsonl":
        output.print_jsonl(rows)
    elif output_format == "csv":
        output.print_csv(rows, columns)
    elif rows := list(rows):
        output.print_table(rows, columns)
    else:
        typer.echo("Nothing matches.", err=True)
