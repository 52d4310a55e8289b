import numpy as np
import pyarrow as pa
from scipy.special import logit

from heer_ops.detection.feedback import corrected_scores, with_corrected_types
from heer_ops.embedding.node_vectors import to_lists

N = 400


def shifts(decide, n_reviewed):
    """How the log odds of the other pairs move, with each one's relation and first feature."""
    random = np.random.default_rng(0)
    matrix, relation = random.normal(size=(N, 4)).astype(np.float32), random.choice(["leads", "is_from"], N)
    pairs = pa.table(
        {"entity_id_a": np.arange(N), "entity_id_b": np.arange(N) + N, "relation": relation}
        | {"kind": ["emerging"] * N, "score": [0.5] * N}
    )
    entities = pa.table({"entity_id": np.arange(2 * N), "type": ["PER"] * N + ["ORG"] * N})
    decisions = np.where(decide(relation, matrix[:, 0]), "accept", "reject")
    reviewed = pairs.append_column("decision", pa.array(decisions))[:n_reviewed]
    scores = corrected_scores(pairs, reviewed, entities, pairs.append_column("features", to_lists(matrix)))
    return logit(scores[n_reviewed:]), relation[n_reviewed:], matrix[n_reviewed:, 0]


def test_a_relation_that_is_always_rejected_sinks_below_the_others():
    shift, relation, _ = shifts(lambda relation, _: relation == "leads", 60)
    assert shift[relation == "is_from"].max() < 0 < shift[relation == "leads"].min()


def test_a_feature_that_tells_the_verdicts_apart_is_learnt():
    shift, _, feature = shifts(lambda _, feature: feature > 0, 60)
    assert np.corrcoef(shift, feature)[0, 1] > 0.85


def test_one_rejection_moves_the_others_little():
    shift, _, _ = shifts(lambda relation, _: relation == "", 1)
    assert -0.8 < shift.mean() < 0


def test_a_corrected_type_reaches_the_right_end_of_a_sighting():
    sightings = pa.table(
        {"entity_id_a": [1, 1], "entity_id_b": [2, 3], "is_a_first": [True, False]}
        | {"first_type": ["LOC", "PER"], "second_type": ["PER", "LOC"]}
    )
    corrected = with_corrected_types(sightings, pa.table({"entity_id": [1], "type": ["ORG"]}))
    assert corrected["first_type"].to_pylist() == ["ORG", "PER"] == corrected["second_type"].to_pylist()[::-1]
