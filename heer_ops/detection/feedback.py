"""Learns from people's verdicts where the score is too high or too low for them.

A logistic regression on top of the score's own log odds. Its weights have a normal prior around zero, so a
few verdicts move the scores a little, and a consistent pattern moves them a lot.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit, logit

from heer_ops.detection.pairs import PAIR, find_pairs
from heer_ops.embedding.node_vectors import to_matrix

# The prior's standard deviations, in log odds.
_OVERALL, _BY_TYPES, _BY_RELATION, _BY_KIND, _BY_ENTITY, _BY_FEATURES = 0.5, 0.8, 0.7, 0.5, 0.5, 0.7


def corrected_scores(
    pairs: pa.Table, reviewed: pa.Table, entities: pa.Table, features: pa.Table
) -> np.ndarray:
    """Both tables of pairs have `score`, `kind` and `relation`; `reviewed` has a `decision` too."""
    columns = [*PAIR, "score", "kind", "relation"]
    both = pa.concat_tables([reviewed.select(columns), pairs.select(columns)], promote_options="default")
    design, odds = _design(both, len(reviewed), entities), logit(both["score"].to_numpy())
    dense = _standardised(features, both)
    known = slice(len(reviewed))
    weights = _fit(hstack([design[known], csr_array(dense[known])]), odds[known], reviewed)
    shift = design @ weights[: design.shape[1]] + dense @ weights[design.shape[1] :].astype(np.float32)
    return expit(odds + shift)[len(reviewed) :]


def with_corrected_types(rows: pa.Table, types: pa.Table) -> pa.Table:
    """For a table of entities or of sightings. `types` has an `entity_id` and a `type`."""
    if not len(types):
        return rows
    if "entity_id" in rows.column_names:
        ids = {"type": rows["entity_id"]}
    else:
        a, b, is_a_first = (rows[column] for column in (*PAIR, "is_a_first"))
        ids = {"first_type": pc.if_else(is_a_first, a, b), "second_type": pc.if_else(is_a_first, b, a)}
    for column, entity_ids in ids.items():
        corrected = pc.coalesce(types["type"].take(pc.index_in(entity_ids, types["entity_id"])), rows[column])
        rows = rows.set_column(rows.schema.get_field_index(column), column, corrected)
    return rows


def _fit(design: csr_array, odds: np.ndarray, reviewed: pa.Table) -> np.ndarray:
    is_accepted = pc.equal(reviewed["decision"], "accept").to_numpy()

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        corrected = odds + design @ weights
        loss = (np.logaddexp(0, corrected) - is_accepted * corrected).sum() + weights @ weights / 2
        return loss, design.T @ (expit(corrected) - is_accepted) + weights

    return minimize(loss_and_gradient, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B").x


def _design(pairs: pa.Table, n_reviewed: int, entities: pa.Table) -> csr_array:
    """A column for each value that a reviewed pair has, scaled so that the prior is a standard normal."""

    def indicators(*columns: pa.ChunkedArray) -> csr_array:
        values = pc.unique(pa.chunked_array([column[:n_reviewed].combine_chunks() for column in columns]))
        places = np.concatenate([pc.index_in(column, values).fill_null(-1) for column in columns])
        rows = np.flatnonzero(places >= 0)
        return csr_array((np.ones(len(rows)), (rows % len(pairs), places[rows])), (len(pairs), len(values)))

    first, second = (entities["type"].take(pc.index_in(pairs[end], entities["entity_id"])) for end in PAIR)
    in_order = pc.min_element_wise(first, second), pc.max_element_wise(first, second)
    blocks = [
        _OVERALL * csr_array(np.ones((len(pairs), 1))),
        _BY_TYPES * indicators(pc.binary_join_element_wise(*in_order, "-")),
        _BY_RELATION * indicators(pairs["relation"]),
        _BY_KIND * indicators(pairs["kind"]),
        _BY_ENTITY * indicators(*(pairs[end] for end in PAIR)),
    ]
    return hstack(blocks, format="csr")


def _standardised(features: pa.Table, pairs: pa.Table) -> np.ndarray:
    """The ranker's features, with counts squashed. A pair that has none gets the mean."""
    matrix = to_matrix(features["features"])
    np.arcsinh(matrix, out=matrix)
    matrix -= matrix.mean(axis=0)
    matrix *= _BY_FEATURES / np.sqrt(matrix.shape[1]) / (matrix.std(axis=0) + 1e-6)
    # A flag that few pairs have would otherwise outweigh all else.
    bound = 3 * _BY_FEATURES / np.sqrt(matrix.shape[1])
    np.clip(matrix, -bound, bound, out=matrix)
    rows = find_pairs(features, pairs)
    return matrix[rows] * (rows >= 0)[:, None]
