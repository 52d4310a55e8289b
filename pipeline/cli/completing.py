"""`heer kge`: train, score and ask knowledge-graph embeddings. They need no project."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from heer_ops.errors import UserError
from pipeline.cli.options import Format, Limit, row_limit
from pipeline.cli.results import print_rows

kge = typer.Typer(help="Learn vectors of a graph, and predict the facts that it lacks.", no_args_is_help=True)

_Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The --out folder of `train`.")]
_Data = Annotated[Path, typer.Option(metavar="DIR", help="Holds train, valid and test, as .tsv or .tsv.gz.")]
_Count = Annotated[int | None, typer.Option(metavar="N")]
_Name = Annotated[str | None, typer.Option(metavar="NAME", help="An id or a name.")]
_say = partial(typer.echo, err=True)


@kge.command()
def train(
    model: Annotated[str, typer.Option(metavar="NAME", help="One of `heer kge list`.")],
    data: _Data,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the model is saved.")],
    minutes: Annotated[float, typer.Option(min=0.01, help="Shorten the training to end by then.")] = 9,
    epochs: _Count = None,
    dimensions: _Count = None,
    negatives: Annotated[int | None, typer.Option(metavar="N", help="0 means all entities.")] = None,
    loss: Literal["softmax", "logistic", "margin"] | None = None,
    margin: Annotated[float | None, typer.Option(help="Of the margin and logistic losses.")] = None,
    regulariser: Literal["l2", "n3", "dura"] | None = None,
    penalty: Annotated[float | None, typer.Option(help="The regulariser's weight.")] = None,
    learning_rate: float | None = None,
    batch_size: _Count = None,
    seed: _Count = None,
) -> None:
    """Train on `train`, and keep the state that does best on `valid`. Each model has its own defaults."""
    from heer_ops.kge.reading import find_file, read_graph, read_split
    from heer_ops.kge.registry import create_model, entry_of, options_for

    options = options_for(
        model,
        epochs=epochs,
        dimensions=dimensions,
        negatives=negatives,
        loss=loss,
        margin=margin,
        regulariser=regulariser,
        penalty=penalty,
        learning_rate=learning_rate,
        batch_size=batch_size,
        seed=seed,
    )
    family = entry_of(model).family
    graph = read_graph(data, family)
    valid = graph.numbered(read_split(data, "valid", family)) if find_file(data, "valid") else None
    out.mkdir(parents=True, exist_ok=True)  # A bad path should fail before the training, not after it.
    _say(f"Training on {len(graph.facts):,} facts of {len(graph.entities):,} entities")

    from heer_ops.kge.saving import save_model
    from heer_ops.kge.training import train_model

    trained = create_model(graph, options)
    train_model(trained, valid, minutes, _say)
    save_model(trained, out)
    _say(f"Saved {model} in {out}.")


@kge.command()
def evaluate(
    folder: _Folder,
    data: _Data,
    split: Literal["test", "valid"] = "test",
    output_format: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
) -> None:
    """Rank each fact's head and tail among all entities, leaving out the other right answers."""
    from heer_ops.kge.evaluation import evaluate_model
    from heer_ops.kge.reading import find_file, read_split
    from heer_ops.kge.registry import entry_of
    from heer_ops.kge.saving import load_model

    model = load_model(folder)
    family = entry_of(model.options.model).family
    names = [name for name in ("train", "valid", "test") if name == split or find_file(data, name)]
    splits = {name: model.graph.numbered(read_split(data, name, family)) for name in names}
    row = {"model": model.options.model} | evaluate_model(model, splits.pop(split), *splits.values())
    if output_format == "json":
        print_rows([row], list(row), "jsonl")
    else:
        print_rows(({"measure": name, "value": row[name]} for name in row), ("measure", "value"), "table")


@kge.command()
def predict(
    folder: _Folder,
    head: _Name = None,
    relation: _Name = None,
    tail: _Name = None,
    year: Annotated[int | None, typer.Option(help="For hyte. Default: the latest.")] = None,
    usual_types: Annotated[bool, typer.Option(help="Keep to entities like the relation's others.")] = False,
    limit: Limit = None,
    output_format: Format = "table",
) -> None:
    """Give two of head, relation and tail for the likeliest third, or all three for the years of a fact."""
    if (head, relation, tail).count(None) > 1:
        raise UserError("Give two of --head, --relation and --tail.")
    from heer_ops.kge import predicting
    from heer_ops.kge.saving import load_model

    model = load_model(folder)
    if year is not None and model.options.model != "hyte":
        raise UserError("Only hyte answers for a year; leave out --year.")
    if head is not None and tail is not None:
        if relation is None:
            rows = predicting.relations_between(model, head, tail, year)
        else:
            rows = [predicting.time_span(model, head, relation, tail)]
    else:
        rows = predicting.answer(model, str(head or tail), str(relation), head is None, year, usual_types)
    columns = [name for row in rows[:1] for name in row if output_format != "table" or "_id" not in name]
    print_rows(rows[: row_limit(limit, output_format)], columns, output_format)


@kge.command()
def geometry(
    folders: Annotated[list[Path] | None, typer.Argument(metavar="[DIR]...", help="Trained models.")] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Train on this graph instead.")] = None,
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="May repeat. Default: four.")
    ] = None,
    negatives: Annotated[list[int] | None, typer.Option(metavar="N", help="Default: 1, 50, 100.")] = None,
    epochs: Annotated[int, typer.Option(min=1, metavar="N")] = 3,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw both by negatives, as PNG.")] = None,
    output_format: Format = "table",
) -> None:
    """Print how narrow a cone the entities' vectors lie in, and how long they are."""
    if bool(folders) == bool(data):
        raise UserError("Give either the folders of trained models, or --data to train some.")
    from heer_ops.kge.geometry import measure_geometry, plot_geometry, sweep_negatives
    from heer_ops.kge.saving import load_model

    rows = [measure_geometry(load_model(folder)) for folder in folders or ()]
    if data:
        models = model or ["transe", "transh", "distmult", "complex"]
        for row in sweep_negatives(data, models, negatives or [1, 50, 100], epochs):
            _say(f"Trained {row['model']} with --negatives {row['negatives']}")
            rows.append(row)
    print_rows(rows, list(rows[0]), output_format)
    if plot:
        plot_geometry(rows, plot)


@kge.command("list")
def list_models() -> None:
    """List the models."""
    from heer_ops.kge.registry import MODELS

    rows = ({"model": name} | entry._asdict() for name, entry in MODELS.items())
    print_rows(rows, ("model", "family", "summary"), "table")
