"""Find a Hugging Face model on disk, or download it. Imports no torch."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import errors, snapshot_download
from huggingface_hub.utils import disable_progress_bars

from heer_ops.errors import UserError

_TOKENIZER_FILES = ["tokenizer*.json", "*_tokens*.json", "vocab.*", "merges.txt", "*.model"]
_WEIGHT_FILES = ["model*.safetensors", "model.safetensors.index.json"]
# Data only: never the repository's Python files or pickles.
_MODEL_FILES = ["config.json", *_TOKENIZER_FILES, *_WEIGHT_FILES]


@dataclass(frozen=True)
class ModelRole:
    name: str
    default: str
    # What it classifies, as in the name of its architecture. None if any will do.
    unit: str | None
    setting: str

    @property
    def remedy(self) -> str:
        kind = f"{self.unit.lower()} classifier" if self.unit else "model"
        return f"set {self.setting} to a {kind}'s hub name or folder"


NER = ModelRole("NER", "dslim/bert-base-NER-uncased", "Token", "`model` under [ner] in heer.toml")
ENTAILMENT = ModelRole(
    "entailment",
    "MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33",
    "Sequence",
    "`entailment_model` under [detection] in heer.toml",
)
ENCODER = ModelRole("encoder", "intfloat/e5-small-v2", None, "--encoder")


def fetch_transformer(role: ModelRole, model: str | None) -> Path:
    """Return the model's folder. The network is used only when no whole copy is on disk."""
    name = model or role.default
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _cached_snapshot(role, name) or _download(role, name)
    if fault := _fault(role, folder):
        raise UserError(f"The {role.name} model {name!r} {fault}; {role.remedy}.")
    return folder


def _cached_snapshot(role: ModelRole, name: str) -> Path | None:
    with contextlib.suppress(OSError, errors.HFValidationError):
        folder = Path(snapshot_download(name, allow_patterns=_MODEL_FILES, local_files_only=True))
        # An interrupted download leaves a folder that lacks some files.
        if not _fault(role, folder):
            return folder
    return None


def _download(role: ModelRole, name: str) -> Path:
    try:
        with disable_progress_bars():
            return Path(snapshot_download(name, allow_patterns=_MODEL_FILES))
    except (errors.HFValidationError, errors.RepositoryNotFoundError) as error:
        raise UserError(
            f"The {role.name} model {name!r} is neither a folder nor a public Hugging Face model;"
            f" {role.remedy}."
        ) from error
    except Exception as error:  # The hub client passes on the errors of whichever HTTP library it uses.
        raise UserError(
            f"Cannot download the {role.name} model {name!r} ({type(error).__name__}); check its name, the "
            f"network and the free disk space, or set {role.setting} to a local folder."
        ) from error


def _fault(role: ModelRole, folder: Path) -> str | None:
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except OSError, ValueError:
        return "has no readable config.json"
    architectures = config.get("architectures") or []
    if role.unit and not any(name.endswith(f"For{role.unit}Classification") for name in architectures):
        return f"is not a {role.unit.lower()} classifier"
    if not any(folder.glob("model*.safetensors")):
        return "has no safetensors weights, and pickled weights are never loaded"
    if not any(any(folder.glob(pattern)) for pattern in ["tokenizer.json", "vocab.*", "*.model"]):
        return "has no tokenizer"
    return None
