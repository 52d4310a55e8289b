import numpy as np
import pandas as pd

from heer_ops.evaluation.answer_key import answer_key

PAIRS = ["entity_id_a", "entity_id_b", "kind", "n_sentences"]
MENTIONS = ["sentence_id", "start", "entity_id"]


def test_a_pair_follows_most_of_its_mentions_to_their_new_ids_and_a_lost_pair_stays(tmp_path):
    tables = {
        "pairs": ([(1, 3, "known", 3), (3, 5, "missing", 1), (5, 7, "known", 1)], PAIRS),
        "mentions": (
            [
                (n, 9 * end, id_)
                for n, ids in enumerate([(1, 3)] * 3 + [(3, 5), (5, 7)])
                for end, id_ in enumerate(ids)
            ],
            MENTIONS,
        ),
        # Entity 1 comes back as 11 once and as 13 twice; entity 7 becomes ambiguous, and so has no pair.
        "masked_pairs": ([(3, 11, "emerging", 1), (3, 13, "emerging", 2), (3, 5, "missing", 1)], PAIRS),
        "masked_mentions": (
            [
                (n, 9 * end, id_)
                for n, ids in enumerate([(11, 3), (13, 3), (13, 3), (3, 5), (5, 15)])
                for end, id_ in enumerate(ids)
            ],
            MENTIONS,
        ),
    }
    for name, (rows, columns) in tables.items():
        pd.DataFrame(rows, columns=columns).to_parquet(tmp_path / f"{name}.parquet")

    key = answer_key(*(tmp_path / f"{name}.parquet" for name in tables), hidden_ids=np.array([1, 7]))

    assert [tuple(row.values()) for row in key.to_pylist()] == [
        (1, 3, "known", True, 3, 3, 13, "emerging"),
        (3, 5, "missing", False, 1, 3, 5, "missing"),
        (5, 7, "known", True, 1, None, None, None),
    ]
