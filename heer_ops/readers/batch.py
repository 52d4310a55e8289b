"""What a reader yields."""

from typing import NamedTuple

import pyarrow as pa

SET_ASIDE = pa.schema({"file": pa.string(), "line": pa.int64(), "reason": pa.string(), "excerpt": pa.string()})


class Batch(NamedTuple):
    rows: pa.Table
    set_aside: pa.Table
