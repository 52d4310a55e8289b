"""`heer review`: people's decisions on relations and entities."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from heer_ops.entity_types import EntityType
from pipeline.cli.options import FirstName, Format, SecondName
from pipeline.cli.results import print_rows

if TYPE_CHECKING:
    from assets.project import Project
    from heer_ops.review.deciding import Reviewer
    from heer_ops.storage.decisions import Decision

review = typer.Typer(
    help="Record decisions. They show at once, survive a rebuild and train the next model.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Reason = Annotated[str | None, typer.Option(metavar="TEXT")]
Author = Annotated[
    str | None, typer.Option(metavar="NAME", envvar="HEER_AUTHOR", help="Default: your login.")
]
_LISTED = ("time", "decision", "head", "relation", "tail", "type", "author", "reason")


@review.command()
def accept(
    context: typer.Context,
    one: FirstName,
    other: SecondName,
    relation: Annotated[
        str | None, typer.Option(metavar="TYPE", help="Its right type, read from A to B.")
    ] = None,
    reason: Reason = None,
    author: Author = None,
) -> None:
    """Say that a relation is right."""
    from heer_ops.review.deciding import Verdict

    with reviewing(context, author) as (project, reviewer):
        record(
            project, reviewer.judge([Verdict("accept", [one], [other], relation, reason)], project.schema())
        )


@review.command()
def reject(
    context: typer.Context, one: FirstName, other: SecondName, reason: Reason = None, author: Author = None
) -> None:
    """Say that two entities are not related."""
    from heer_ops.review.deciding import Verdict

    with reviewing(context, author) as (project, reviewer):
        record(project, reviewer.judge([Verdict("reject", [one], [other], reason=reason)], {}))


@review.command("import")
def import_file(context: typer.Context, file: Path, author: Author = None) -> None:
    """Record the report's download, or a sheet with the columns head, tail and decision."""
    from heer_ops.review.sheets import read_verdicts

    verdicts = read_verdicts(file)
    with reviewing(context, author) as (project, reviewer):
        record(project, decisions := reviewer.judge(verdicts, project.schema()))
    if decisions and (n_left := len(verdicts) - len(decisions)):
        typer.echo(
            f"Left out {n_left:,} that stand already, or that a later decision has replaced.", err=True
        )


@review.command("type")
def correct_type(
    context: typer.Context,
    name: str,
    type_: Annotated[EntityType, typer.Argument(metavar="PER|ORG|LOC", case_sensitive=False)],
    reason: Reason = None,
    author: Author = None,
) -> None:
    """Correct an entity's type."""
    with reviewing(context, author) as (project, reviewer):
        record(project, [reviewer.correct_type(name, type_, reason)])


@review.command()
def merge(
    context: typer.Context, one: FirstName, other: SecondName, reason: Reason = None, author: Author = None
) -> None:
    """Say that A is another name of B. If only A is in the KG, its name and id stay."""
    with reviewing(context, author) as (project, reviewer):
        record(project, [reviewer.merge(one, other, reason)])


@review.command()
def undo(
    context: typer.Context,
    one: FirstName,
    other: Annotated[str | None, typer.Argument(metavar="[B]")] = None,
    reason: Reason = None,
    author: Author = None,
) -> None:
    """Take back the decision on A and B, or on the type of A."""
    with reviewing(context, author) as (project, reviewer):
        record(project, [reviewer.undo([one] if other is None else [one, other], reason)])


@review.command("list")
def list_decisions(context: typer.Context, output_format: Format = "table") -> None:
    """List the decisions that stand, the oldest first."""
    from pipeline.projects import open_project

    with open_project(context.obj).published() as published:
        decisions = published.standing_decisions()
    rows = [each.model_dump() | {"time": each.time.replace(microsecond=0)} for each in decisions]
    print_rows(rows, _LISTED, output_format)


@contextmanager
def reviewing(context: typer.Context, author: str | None) -> Iterator[tuple[Project, Reviewer]]:
    import getpass

    from assets.writing import sole_writer
    from heer_ops.review.deciding import Reviewer
    from pipeline.projects import open_project

    project = open_project(context.obj)
    with sole_writer(project), project.published() as published:
        yield project, Reviewer(published, author or getpass.getuser())


def record(project: Project, decisions: Sequence[Decision]) -> None:
    from assets.publishing import log_changes
    from heer_ops.storage.decisions import add_decisions
    from pipeline.output import printable

    if decisions:
        add_decisions(project.decisions_file, decisions)
        log_changes(project)
    if len(decisions) == 1:
        print(printable(f"Recorded: {decisions[0]}."))
    else:
        print(
            f"Recorded {len(decisions):,} decisions."
            if decisions
            else "Nothing to record: that stands already, or a later decision does."
        )
