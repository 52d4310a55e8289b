"""A model as one safetensors file, which runs no code when it is opened."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from heer_ops.errors import UserError
from heer_ops.storage.files import replacing

type Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class ModelFile:
    # The command that trains such models, and the file's name.
    kind: str
    version: int

    def pack(self, card: Mapping[str, Any], arrays: Arrays) -> bytes:
        """`card` is fit for JSON."""
        # As an array, since the format limits the size of its header.
        encoded = np.frombuffer(json.dumps({**card, "format": self.version}).encode(), np.uint8)
        ordered = {name: np.asarray(array, order="C") for name, array in arrays.items()}
        return safetensors.numpy.save(ordered | {"card": encoded})

    def unpack(self, data: bytes) -> tuple[dict[str, Any], Arrays]:
        arrays = safetensors.numpy.load(data)
        card = json.loads(arrays.pop("card").tobytes())
        if card["format"] > self.version:
            raise UserError(f"The {self.kind} model was saved by a later heer; upgrade to use it.")
        return card, arrays

    def write(self, folder: Path, data: bytes) -> None:
        with replacing(folder / f"{self.kind}.safetensors") as draft:
            draft.write_bytes(data)

    def read(self, folder: Path) -> tuple[dict[str, Any], Arrays]:
        try:
            return self.unpack((folder / f"{self.kind}.safetensors").read_bytes())
        except OSError, KeyError, ValueError, safetensors.SafetensorError:
            raise UserError(
                f"{folder} holds no readable {self.kind}.safetensors;"
                f" name the --out folder of `heer {self.kind} train`."
            ) from None
