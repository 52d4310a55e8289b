"""The `heer` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from heer_ops.errors import UserError
from pipeline.cli import (
    building,
    completing,
    correcting,
    evaluating,
    exploring,
    exporting,
    extracting,
    fetching,
    reading,
    results,
    reviewing,
    tagging,
)

app = typer.Typer(
    help="Finds the relations in your news that your knowledge graph lacks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    building.demo,
    fetching.fetch,
    building.init,
    building.run,
    results.status,
    results.relations,
    results.entities,
    exploring.explain,
    exploring.similar,
    exporting.export,
    exporting.report,
    correcting.withdraw,
    correcting.same_as,
    building.ui,
    tagging.tag,
):
    app.command()(command)
app.add_typer(reviewing.review, name="review")
app.add_typer(reading.read, name="read")
app.add_typer(evaluating.evaluate, name="evaluate")
app.add_typer(extracting.extractor, name="extractor")
app.add_typer(completing.kge, name="kge")


@app.callback()
def choose_project(
    context: typer.Context,
    folder: Annotated[
        Path | None,
        typer.Option("-C", metavar="DIR", help="The project. Default: HEER_PROJECT, or this folder."),
    ] = None,
) -> None:
    context.obj = folder


def main() -> None:
    from assets.progress import LOG

    # The libraries make millions of objects that live to the end. Scanning them slows the start and the exit.
    gc.set_threshold(100_000)
    LOG.addHandler(logging.StreamHandler())
    try:
        app(prog_name="heer")
    except (UserError, OSError) as error:
        sys.exit(f"heer: {' '.join(str(error).split())}")
    finally:
        # Training loads triton with torch's GPU build, and it reports frozen objects as leaks.
        if "triton" not in sys.modules:
            gc.freeze()
