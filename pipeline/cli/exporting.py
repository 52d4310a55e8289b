"""Commands that write what is published to a file."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal, get_args
from zoneinfo import ZoneInfo

import typer

from pipeline.cli.options import Status

# Typer repeats an option with choices only if they are an enumeration.
_Status = StrEnum("_Status", get_args(Status))  # type: ignore[misc]


def _parse_time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(
            f"{text!r} is not a day or a time; write it like 2015-10-01 or 2015-10-01T18:30."
        ) from None


def export(
    context: typer.Context,
    export_format: Annotated[
        Literal["nquads", "sparql", "neo4j", "csv", "parquet", "word2vec"], typer.Option("--format")
    ],
    out: Annotated[Path, typer.Option(metavar="PATH", help="A file; for neo4j, a folder.")],
    since: Annotated[
        datetime | None,
        typer.Option(
            parser=_parse_time,
            metavar="DATE",
            help="Only what was published or removed from this day or time on.",
        ),
    ] = None,
    status: Annotated[
        list[_Status] | None, typer.Option(help="May repeat. Default: promoted, accepted and confirmed.")
    ] = None,
) -> None:
    """Write the predicted graph, or its changes with deletions, or the vectors."""
    from assets.publishing import write_export
    from pipeline.projects import open_project

    project = open_project(context.obj)
    if since and not since.tzinfo:
        since = since.replace(tzinfo=ZoneInfo(project.settings.news.timezone))
    typer.echo(f"Wrote {write_export(project, export_format, out, since, status or ())} to {out}.", err=True)


def report(
    context: typer.Context,
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Default: report.html in the project.")
    ] = None,
) -> None:
    """Write one HTML page, which works offline, to read and review the relations in."""
    from assets.publishing import checked_destination
    from assets.reporting import write_report
    from pipeline.projects import open_project

    project = open_project(context.obj)
    path = checked_destination(out or project.report_file)
    write_report(project, path)
    print(path)
