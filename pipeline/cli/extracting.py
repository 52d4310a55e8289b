"""`heer extractor`: train, score and run relation extractors on files. They need no project."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from heer_ops.errors import UserError
from pipeline.cli.options import Format, Limit, row_limit

extractor = typer.Typer(
    help="Learn relation types from labelled pairs, and name them in new text.", no_args_is_help=True
)

_Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The --out folder of `train`.")]
_say = partial(typer.echo, err=True)


@extractor.command()
def train(
    model: Annotated[str, typer.Option(metavar="NAME", help="One of `heer extractor list`.")],
    file: Annotated[Path, typer.Option("--train", metavar="FILE", help="Labelled rows, as JSON Lines.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the model is saved.")],
    minutes: Annotated[float, typer.Option(min=0.01, help="Stop after about this long.")] = 18,
    epochs: Annotated[int | None, typer.Option(min=1, metavar="N", help="Of a method that iterates.")] = None,
    denoise: Annotated[
        Literal["rl", "dsgan"] | None, typer.Option(help="First drop noisy sentences.")
    ] = None,
    types: Annotated[Path | None, typer.Option(metavar="FILE", help="Entity types, by id.")] = None,
    aliases: Annotated[Path | None, typer.Option(metavar="FILE", help="Other words for relations.")] = None,
    encoder: Annotated[str | None, typer.Option(metavar="NAME", help="A hub name or a folder.")] = None,
    vectors: Annotated[
        str | None, typer.Option(metavar="FILE", help="Word vectors, as word2vec text.")
    ] = None,
    parser: Annotated[
        Literal["stanza", "spacy", "none"] | None, typer.Option(help="Default: the first that loads.")
    ] = None,
    seed_pairs: Annotated[
        int, typer.Option(min=1, metavar="N", help="For each relation, to bootstrap.")
    ] = 10,
    seed: Annotated[int, typer.Option(min=0, metavar="N")] = 0,
) -> None:
    """Train on 85% of a file's pairs. The rest choose the best round and the threshold."""
    from heer_ops.extraction.options import Options
    from heer_ops.extraction.reading import read_aliases, read_bags, read_types
    from heer_ops.extraction.registry import entry_of
    from heer_ops.extraction.training import train_extractor

    options = Options(
        model=model,
        denoise=denoise,
        encoder=encoder,
        vectors=vectors,
        parser=parser,
        types=read_types(types) if types else {},
        aliases=read_aliases(aliases) if aliases else {},
        seed_pairs=seed_pairs,
        epochs=epochs,
        seed=seed,
    )
    entry_of(model)
    bags = read_bags(file)
    if types and not any(end.id in options.types for bag in bags for end in (bag.head, bag.tail)):
        raise UserError(f"{types} has the id of no entity of {file}; give the ids of `h` and `t`.")
    out.mkdir(parents=True, exist_ok=True)  # A bad path should fail before the training, not after it.
    train_extractor(options, bags, minutes, _say).save(out)
    _say(f"Saved {model} in {out}.")


@extractor.command()
def evaluate(
    folder: _Folder,
    file: Annotated[Path, typer.Option("--test", metavar="FILE", help="Labelled rows, as JSON Lines.")],
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw precision by recall, as PNG.")
    ] = None,
    output_format: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
) -> None:
    """Print the area under the precision-recall curve, and F1 at the model's threshold."""
    from heer_ops.extraction.evaluation import evaluate_extractor, plot_curves
    from heer_ops.extraction.extractor import Extractor
    from heer_ops.extraction.reading import read_bags
    from pipeline import output

    trained = Extractor.load(folder)
    measures, curve = evaluate_extractor(trained, read_bags(file))
    row = {"model": trained.options.model} | measures
    if output_format == "json":
        output.print_jsonl([row])
    else:
        output.print_table([row], list(row))
    if plot:
        plot_curves({trained.options.model: curve}, plot)


@extractor.command()
def predict(
    folder: _Folder,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Rows as for `train`; labels are not needed.")],
    limit: Limit = None,
    output_format: Format = "table",
) -> None:
    """Print each pair's relation, best first, with the sentences that weigh most."""
    from heer_ops.extraction.extractor import Extractor
    from heer_ops.extraction.reading import read_bags
    from pipeline import output

    limit = row_limit(limit, output_format)
    rows = sorted(Extractor.load(folder).extract(read_bags(file)), key=lambda row: -row["score"])[:limit]
    if output_format == "jsonl":
        output.print_jsonl(rows)
        return
    for row in rows:
        row["sentence"] = row["evidence"][0]["sentence"] if row["evidence"] else None
    columns = ["score", "head", "relation", "tail", "sentence"]
    if output_format == "csv":
        output.print_csv(rows, [*columns, "head_id", "tail_id"])
    else:
        output.print_table(rows, columns)


@extractor.command("list")
def list_methods() -> None:
    """Print the methods that --model takes."""
    from heer_ops.extraction.registry import METHODS
    from pipeline import output

    output.print_table(
        ({"model": name, "is": entry.summary} for name, entry in METHODS.items()), ["model", "is"]
    )
