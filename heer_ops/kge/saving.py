"""A trained model's one file. It holds the training graph too, which filters predictions."""

from pathlib import Path
from typing import Any

import torch

from heer_ops.kge.graph import Graph
from heer_ops.kge.models.base import Model
from heer_ops.kge.options import Options
from heer_ops.kge.registry import create_model
from heer_ops.storage.model_files import Arrays, ModelFile

FILE = ModelFile("kge", version=1)


def model_to_bytes(model: Model) -> bytes:
    graph = model.graph
    ids = {name: getattr(graph, name) for name in ("entities", "relations", "phrases", "names")}
    weights = {name: values.cpu().numpy() for name, values in model.state_dict().items()}
    return FILE.pack(
        {"options": model.options.model_dump(), "graph": ids},
        weights | {"facts": graph.facts, "mentions": graph.mentions},
    )


def save_model(model: Model, folder: Path) -> None:
    FILE.write(folder, model_to_bytes(model))


def model_from_bytes(data: bytes) -> Model:
    return _restore(*FILE.unpack(data))


def load_model(folder: Path) -> Model:
    return _restore(*FILE.read(folder))


def _restore(card: dict[str, Any], arrays: Arrays) -> Model:
    graph = Graph(facts=arrays.pop("facts"), mentions=arrays.pop("mentions"), **card["graph"])
    model = create_model(graph, Options.model_validate(card["options"]))
    model.load_state_dict({name: torch.tensor(values) for name, values in arrays.items()})
    return model
