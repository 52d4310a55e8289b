"""The two rows that every protocol has, and that no experiment trains."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from heer_ops.evaluation.case import Outcome, standing_scores


def reference_scores(pairs: pa.Table, outcomes: Sequence[Outcome]) -> dict[str, np.ndarray]:
    """`outcomes` ends with the chunk that the pairs are from."""
    # In the order of the counts, and at the threshold of one half from two sentences on.
    scores = {"Co-occurrence count": 1 - 1 / pairs["n_sentences"].to_numpy()}
    if outcomes[-1].scores is not None:
        scores["Project's detector"] = standing_scores(pairs, outcomes)
    return scores
