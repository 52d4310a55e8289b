"""Commands that make and build a project."""

import os
import shlex
import signal
import sys
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli.options import day_option


def demo(folder: Annotated[Path, typer.Argument(metavar="[DIR]")] = Path("heer-demo")) -> None:
    """Build a project from a sample of invented news, and print the best relations."""
    from pipeline.cli.results import print_relations
    from pipeline.demo import demo_project
    from pipeline.running import run_project

    project = demo_project(folder)
    run_project(project)
    print("The best emerging relations in the demo's invented news:\n")
    print_relations(project, "table", kind="emerging", limit=10)
    typer.echo(f"\nNext: heer -C {shlex.quote(str(folder))} status | relations | entities | ui", err=True)


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    news: Annotated[
        list[str], typer.Option(metavar="PATH", help="A file, folder or glob of news. May repeat.")
    ],
    kg: Annotated[
        list[str], typer.Option(metavar="PATH", help="A file, folder or glob of triples. May repeat.")
    ],
    first_day: Annotated[date | None, day_option("Earlier news is the archive. Default: today.")] = None,
) -> None:
    """Make a project: a folder with a commented heer.toml."""
    from heer_ops.readers.files import find_files
    from pipeline.output import printable
    from pipeline.preview import preview_lines
    from pipeline.projects import SETTINGS_FILE, create_project

    find_files(news, Path.cwd(), "news")
    find_files(kg, Path.cwd(), "kg")
    project = create_project(folder, news, kg, first_day or datetime.now(UTC).date())
    print(printable("\n".join(preview_lines(project))))
    print(f"Wrote {folder / SETTINGS_FILE}. Next: heer -C {shlex.quote(str(folder))} run")


def run(
    context: typer.Context,
    through: Annotated[date | None, day_option("The last day to build. Default: the last with news.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would be built and why.")] = False,
) -> None:
    """Build what is missing or stale: the archive, then each day in order."""
    from pipeline.dry_run import plan_lines
    from pipeline.projects import open_project
    from pipeline.running import run_project

    project = open_project(context.obj)
    if dry_run:
        print("\n".join(plan_lines(project, through)))
    else:
        run_project(project, through)


def ui(context: typer.Context, port: Annotated[int, typer.Option(min=1, max=65535)] = 3000) -> None:
    """Serve the Dagster UI on this machine only, with the daemon that runs the schedule."""
    from pipeline.projects import dagster_home, open_project

    project = open_project(context.obj)
    os.environ |= {"HEER_PROJECT": str(project.root), "DAGSTER_HOME": str(dagster_home(project))}
    os.chdir(dagster_home(project))
    arguments = ["dev", "-m", "pipeline.definitions", "--host", "127.0.0.1", "--port", str(port)]
    # A script's `&` leaves SIGINT ignored, and Dagster would then ignore SIGTERM too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execv(sys.executable, [sys.executable, "-m", "dagster", *arguments])
