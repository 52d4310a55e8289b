"""Lines up the pairs of a trial with those of the whole KG, whose edges are the right answers."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from heer_ops.storage import duck


def answer_key(
    pairs: Path, mentions: Path, masked_pairs: Path, masked_mentions: Path, hidden_ids: np.ndarray
) -> pa.Table:
    """One row per candidate pair under the whole KG, in a fixed order.

    `whole_kind` is its kind there, so `known` marks the positives, and `has_hidden_end` the pairs to test.
    A hidden entity is linked anew and gets another id, or several. `entity_id_a`, `entity_id_b` and `kind`
    are those of the masked pair that most of the same mentions form, and null if they form none.
    """
    with duck.connect() as connection:
        views = {"pairs": pairs, "mentions": mentions}
        for name, path in (
            views | {"masked_pairs": masked_pairs, "masked_mentions": masked_mentions}
        ).items():
            duck.add_view(connection, name, [path])
        connection.register("hidden", pa.table({"entity_id": pa.array(hidden_ids, pa.int64())}))
        return connection.sql(Path(__file__).with_suffix(".sql").read_text("utf-8")).to_arrow_table()
