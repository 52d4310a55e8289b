"""`heer fetch`: public data to start from."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer


def fetch(
    name: Annotated[Literal["bbc", "dbpedia"], typer.Argument(metavar="bbc|dbpedia")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: data/bbc or data/dbpedia.")
    ] = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="In place of the publisher's site.")
    ] = None,
) -> None:
    """Download the paper's BBC news, or DBpedia's facts, labels, redirects and types. It resumes."""
    from assets.progress import LOG, Progress
    from heer_ops.fetching.datasets import DATASETS
    from heer_ops.fetching.downloading import download

    dataset, folder = DATASETS[name], out or Path("data", name)
    typer.echo(f"Terms: {dataset.terms}", err=True)
    for path in dataset.paths:
        target = folder / Path(path).name
        if not target.exists():
            LOG.info(f"Downloading and checking {target.name}")
            progress = Progress(target.name, "bytes")
            download(f"{(mirror or dataset.site).rstrip('/')}/{path}", target, progress)
        print(target)
    typer.echo(f"Next: heer init DIR --{dataset.kind} {shlex.quote(str(folder))} ...", err=True)
