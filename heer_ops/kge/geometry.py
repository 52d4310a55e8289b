"""How a model's entity vectors lie in space (Chandrahas et al., 2018)."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch.nn.functional as F

from heer_ops.kge.models.base import Model
from heer_ops.kge.reading import read_graph
from heer_ops.kge.registry import create_model, entry_of, options_for
from heer_ops.kge.training import train_model

type Row = dict[str, Any]


def measure_geometry(model: Model) -> Row:
    """Conicity is the mean cosine between each vector and their mean."""
    vectors = model.entities.values
    return {
        "model": model.options.model,
        "negatives": model.options.negatives,
        "conicity": float(F.cosine_similarity(vectors, vectors.mean(dim=0, keepdim=True)).mean()),
        "length": float(vectors.norm(dim=1).mean()),
    }


def sweep_negatives(folder: Path, models: Sequence[str], counts: Sequence[int], epochs: int) -> Iterator[Row]:
    for options in [options_for(name, negatives=count, epochs=epochs) for name in models for count in counts]:
        model = create_model(read_graph(folder, entry_of(options.model).family), options)
        train_model(model)
        yield measure_geometry(model)


def plot_geometry(rows: Sequence[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((8, 3.4), dpi=90, layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("conicity", "length"), strict=True):
        for name in dict.fromkeys(row["model"] for row in rows):
            own, family = [row for row in rows if row["model"] == name], entry_of(name).family
            counts, values = [str(row["negatives"] or "all") for row in own], [row[measure] for row in own]
            axes.plot(counts, values, "o--" if family == "additive" else "s-", label=f"{name} ({family})")
        axes.set(xlabel="Negatives", ylabel=measure.capitalize(), ylim=(0, None))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, format="png")
