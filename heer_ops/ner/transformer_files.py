"""Find a Hugging Face token classifier on disk, or download it. Imports no torch."""

import contextlib
import json
from pathlib import Path

from huggingface_hub import errors, snapshot_download
from huggingface_hub.utils import disable_progress_bars

from heer_ops.errors import UserError

DEFAULT_MODEL = "dslim/bert-base-NER-uncased"
_TOKENIZER_FILES = ["tokenizer*.json", "*_tokens*.json", "vocab.*", "merges.txt", "*.model"]
_WEIGHT_FILES = ["model*.safetensors", "model.safetensors.index.json"]
# Data only: never the repository's Python files or pickles.
_MODEL_FILES = ["config.json", *_TOKENIZER_FILES, *_WEIGHT_FILES]
_REMEDY = "set `model` under [ner] in heer.toml to a token classifier's hub name or folder"


def fetch_transformer(model: str | None) -> Path:
    """Return the model's folder. The network is used only when no whole copy is on disk."""
    name = model or DEFAULT_MODEL
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _cached_snapshot(name) or _download(name)
    if fault := _fault(folder):
        raise UserError(f"The NER model {name!r} {fault}; {_REMEDY}.")
    return folder


def _cached_snapshot(name: str) -> Path | None:
    with contextlib.suppress(OSError, errors.HFValidationError):
        folder = Path(snapshot_download(name, allow_patterns=_MODEL_FILES, local_files_only=True))
        # An interrupted download leaves a folder that lacks some files.
        if not _fault(folder):
            return folder
    return None


def _download(name: str) -> Path:
    try:
        with disable_progress_bars():
            return Path(snapshot_download(name, allow_patterns=_MODEL_FILES))
    except (errors.HFValidationError, errors.RepositoryNotFoundError) as error:
        raise UserError(
            f"The NER model {name!r} is neither a folder nor a public Hugging Face model; {_REMEDY}."
        ) from error
    except Exception as error:  # The hub client passes on the errors of whichever HTTP library it uses.
        raise UserError(
            f"Cannot download the NER model {name!r} ({type(error).__name__}); check its name, the network "
            "and the free disk space, or set `model` under [ner] in heer.toml to a local folder."
        ) from error


def _fault(folder: Path) -> str | None:
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError):
        return "has no readable config.json"
    if not any(name.endswith("ForTokenClassification") for name in config.get("architectures") or []):
        return "is not a token classifier"
    if not any(folder.glob("model*.safetensors")):
        return "has no safetensors weights, and pickled weights are never loaded"
    if not any(any(folder.glob(pattern)) for pattern in ["tokenizer.json", "vocab.*", "*.model"]):
        return "has no tokenizer"
    return None
