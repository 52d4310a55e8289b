"""Load a transformer and its tokenizer from a folder, running none of the folder's code."""

from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer

from heer_ops.networks.precision import Precision, convert
from heer_ops.networks.quiet import quietly


def load_tokenizer(folder: Path) -> Tokenizer:
    with quietly():
        wrapper = transformers.AutoTokenizer.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False
        )
    tokenizer = wrapper.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def load_network(auto_class: Any, folder: Path, precision: Precision) -> Any:
    transformers.logging.disable_progress_bar()
    # Weights that are converted after loading leave the memory of their first form with the process.
    dtype = "float32" if precision == "int8" else precision
    with quietly():
        network = auto_class.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False, use_safetensors=True, dtype=dtype
        )
        convert(network, precision)
    return network
