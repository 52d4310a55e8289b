from collections.abc import Callable

import pyarrow as pa
import pytest

from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.tagger import Tagger, load_tagger


@pytest.fixture(scope="session")
def default_tagger() -> Tagger:
    return load_tagger(TaggerOptions())


@pytest.fixture(scope="session")
def names_in() -> Callable[[Tagger, str], list[tuple[str, str]]]:
    def names(tagger: Tagger, text: str) -> list[tuple[str, str]]:
        [spans] = tagger.tag(pa.array([text])).to_pylist()
        return [(text[span["start"] : span["end"]], span["type"]) for span in spans]

    return names
