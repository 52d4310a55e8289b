"""Commands that run the tagger alone. They need no project, and use its model where there is one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from heer_ops.errors import UserError
from pipeline.cli.options import Format

if TYPE_CHECKING:
    from heer_ops.ner.tagger import Tagger

_Backend = Annotated[Literal["transformers", "stanza"] | None, typer.Option(help="Default: as in heer.toml.")]
_Model = Annotated[str | None, typer.Option(metavar="NAME", help="A hub name or a local path.")]
_LINES_PER_CALL = 500


def tag(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Text, one sentence or headline a line.")],
    backend: _Backend = None,
    model: _Model = None,
) -> None:
    """Print the people, organisations and places in each line of a file, as JSON Lines."""
    import pyarrow as pa

    from pipeline.output import print_jsonl

    lines = _read_lines(file)
    tagger = _open_tagger(context.obj, backend, model)
    for first in range(0, len(lines), _LINES_PER_CALL):
        batch = lines[first : first + _LINES_PER_CALL]
        print_jsonl(
            {
                "text": line,
                "mentions": [{"text": line[span["start"] : span["end"]], **span} for span in spans],
            }
            for line, spans in zip(batch, tagger.tag(pa.array(batch)).to_pylist(), strict=True)
        )


def ner(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CoNLL: a token and its label a line.")],
    every: Annotated[int, typer.Option(min=1, metavar="N", help="Score only every Nth segment.")] = 1,
    backend: _Backend = None,
    model: _Model = None,
    output_format: Format = "table",
) -> None:
    """Score the tagger on a CoNLL file: as written, in lower case, in Title Case and in capitals."""
    from heer_ops.evaluation.ner import Score, evaluate_tagger, read_conll
    from pipeline import output

    segments = read_conll(file)[::every]
    rows = [score._asdict() for score in evaluate_tagger(_open_tagger(context.obj, backend, model), segments)]
    if output_format == "jsonl":
        output.print_jsonl(rows)
    else:
        (output.print_csv if output_format == "csv" else output.print_table)(rows, Score._fields)


def _read_lines(file: Path) -> list[str]:
    from heer_ops.readers.sources import open_sources

    lines: list[str] = []
    for source in open_sources(file, None, "news"):
        if "\0" in source.head:
            raise UserError(f"{source.name}: not text; give plain text, one sentence or headline a line.")
        lines += (line for block in source.lines() for line in block.texts.to_pylist())
    return lines


def _open_tagger(chosen_project: Path | None, backend: str | None, model: str | None) -> Tagger:
    from heer_ops.ner.options import TaggerOptions
    from heer_ops.ner.tagger import load_tagger
    from pipeline.projects import SETTINGS_FILE, open_project, project_folder

    has_project = chosen_project or (project_folder() / SETTINGS_FILE).is_file()
    if has_project and not (backend or model):
        return load_tagger(open_project(chosen_project).tagger_options)
    given = {name: value for name, value in [("backend", backend), ("model", model)] if value}
    return load_tagger(TaggerOptions.model_validate(given))
