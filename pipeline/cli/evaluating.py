"""`heer evaluate`: the experiments on a project, and the tagger's score on labelled text."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pipeline.cli import tagging
from pipeline.cli.options import Format

if TYPE_CHECKING:
    from assets.evaluating import Report

evaluate = typer.Typer(
    help="Measure detection on a project, by hiding entities from its KG, or the tagger on labelled text.",
    no_args_is_help=True,
)

_Seeds = Annotated[int, typer.Option(min=1, metavar="N", help="Repeat with N choices of hidden entities.")]
_Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="For the CSV table and the plot. Default: `evaluation` in the project."),
]
_Detector = Annotated[
    bool, typer.Option(help="Train the project's detector for each seed, and give it a row.")
]
_Parser = Annotated[
    Literal["stanza", "spacy"] | None, typer.Option(help="For the LS rows. Default: the first that loads.")
]
_FIGURES = {
    "incremental": "The paper's Figure 5: no update of the KG, incremental updates and optimal ones.",
    "theta": "The paper's Figure 6: HEER by the KG's weight in the embedding.",
    "dimensions": "The paper's Figure 7: HEER by the embedding's dimensions.",
    "iterations": "The paper's Figure 8: HEER by the length of the embedding's training.",
}


@evaluate.command()
def protocol_a(
    context: typer.Context,
    seeds: _Seeds = 5,
    out: _Out = None,
    output_format: Format = "table",
    detector: _Detector = True,
    parser: _Parser = None,
) -> None:
    """The paper's Table II: HEER and twelve baselines on balanced pairs, with controls."""
    _run(context, output_format, seeds=seeds, out=out, with_detector=detector, parser_backend=parser)


@evaluate.command()
def protocol_b(
    context: typer.Context,
    seeds: _Seeds = 5,
    out: _Out = None,
    output_format: Format = "table",
    detector: _Detector = True,
) -> None:
    """The fair test: rank all pairs of the KG's entities that have a hidden end."""
    _run(context, output_format, seeds=seeds, out=out, with_detector=detector)


@evaluate.command()
def weekly(
    context: typer.Context, seeds: _Seeds = 1, out: _Out = None, output_format: Format = "table"
) -> None:
    """Protocol B on the project's days, week by week."""
    _run(context, output_format, seeds=seeds, out=out)


def _figure(
    context: typer.Context, seeds: _Seeds = 5, out: _Out = None, output_format: Format = "table"
) -> None:
    _run(context, output_format, seeds=seeds, out=out)


for name, description in _FIGURES.items():
    evaluate.command(name, help=description)(_figure)
evaluate.command()(tagging.ner)


def print_report(report: Report, output_format: str = "table") -> None:
    from pipeline import output

    result = report.result
    if output_format == "jsonl":
        output.print_jsonl(result.rows())
    elif output_format == "csv":
        output.print_csv(result.rows(), list(result.table))
    else:
        rows = result.readable_rows()
        print(result.caption)
        output.print_table(rows, list(rows[0]))
    typer.echo(f"Wrote {report.table} and {report.plot}.", err=True)


def _run(context: typer.Context, output_format: str, **options: Any) -> None:
    """The command's name is the experiment's."""
    from pipeline.projects import open_project

    project = open_project(context.obj)
    from assets.evaluating import run_experiments

    for report in run_experiments(project, [str(context.info_name)], **options):
        print_report(report, output_format)
