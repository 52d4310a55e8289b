import pyarrow as pa
import pytest
from scipy.special import expit, logit

from heer_ops.detection.scoring import with_plausibility, without_gains


def test_a_plausible_pair_ranks_higher_but_is_no_nearer_to_promotion():
    scores = pa.table({"entity_id_a": [1, 1, 1], "entity_id_b": [3, 5, 7], "score": [0.7] * 3})
    judged = pa.table({"entity_id_a": [1, 1], "entity_id_b": [5, 3], "log_odds": [-1.0, 1.0]})
    higher, lower = expit(logit(0.7) + 1), expit(logit(0.7) - 1)
    ranked = with_plausibility(scores, judged)
    assert ranked["score"].to_pylist() == pytest.approx([higher, lower, 0.7])
    assert without_gains(ranked, judged)["score"].to_pylist() == pytest.approx([0.7, lower, 0.7])
