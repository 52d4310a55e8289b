"""The tagger interface. Back ends are imported only on use, since importing torch takes seconds."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pyarrow as pa

from heer_ops.ner.options import TaggerOptions

if TYPE_CHECKING:
    from heer_ops.ner.student.model import Student


class Tagger(Protocol):
    def tag(self, texts: pa.Array) -> pa.ListArray:
        """Give each text its names, as `list<struct<start int32, end int32, type string>>`.

        Offsets count code points, end exclusive. Spans are sorted and do not overlap, and `type` is
        PER, ORG or LOC. A null or blank text gets an empty list.
        """


def fetch_model(options: TaggerOptions) -> None:
    """Download the model unless it is on disk. Call it once before workers start, so they do not race."""
    if options.backend == "stanza":
        from heer_ops.ner.stanza_tagger import open_pipeline

        open_pipeline(options.model)
    else:
        from heer_ops.networks.files import NER, fetch_transformer

        fetch_transformer(NER, options.model)


@functools.cache
def load_tagger(options: TaggerOptions, threads: int | None = None) -> Tagger:
    """Load a tagger once per process. `threads` sets torch's thread count for the whole process."""
    import torch

    if threads is not None:
        torch.set_num_threads(threads)
    if options.backend == "stanza":
        from heer_ops.ner.stanza_tagger import StanzaTagger

        return StanzaTagger(options.model)

    from heer_ops.ner.transformer_tagger import TransformerTagger
    from heer_ops.networks.files import NER, fetch_transformer

    return TransformerTagger(fetch_transformer(NER, options.model))


@functools.lru_cache(maxsize=1)
def load_student(path: Path) -> Student:
    """Load a student once per process. Its file never changes."""
    from heer_ops.ner.student.model import Student

    return Student.from_bytes(path.read_bytes())
