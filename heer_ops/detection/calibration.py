"""Turns the evidence on a pair into the chance that it is related. docs/detection.md has the method."""

import numpy as np
import pyarrow as pa
from scipy.special import expit, logit

from heer_ops.detection.wording import JOINING_CUE, crosses_a_clause

# Each is a term of the log odds. First, that a sentence with a cue states its relation.
_WITH_A_CUE = -0.1
_PER_LOG_DISTANCE = -0.2
_PER_NAME_BETWEEN = -0.6
_JOINING_CUE = 0.5
_ACROSS_CLAUSES = -0.9
# Two of a kind are often items of a list, and entailment models mistake their direction.
_SAME_TYPES = -1.0
_PER_ENTAILMENT = 0.4
# Then, that the pair is related.
_NOT_STATED = -2.2
_PER_PU_LOG_ODDS = 0.5
# That the KG holds both entities, but not the edge, speaks against it.
_MISSING = -0.5
_DOUBTFUL_LINK = -2.0

# What the entailment model says of a claim on average.
_UNREAD_ENTAILMENT = 0.5
# From these log odds of entailment on, a sentence counts as stating its relation.
STATED = 2.5
# A forest can say 0 or 1, which no sentence could then outweigh.
_PU_BOUNDS = (0.02, 0.98)


def wording_odds(sightings: pa.Table, cue_strength: np.ndarray) -> np.ndarray:
    """The log odds that each sighting states what its cue suggests, if the entailment model is undecided."""
    first_type, second_type = (sightings[column].to_numpy() for column in ("first_type", "second_type"))
    is_joined = cue_strength == JOINING_CUE
    is_a_deal = is_joined & (first_type == "ORG")
    return (
        _WITH_A_CUE
        + _PER_LOG_DISTANCE * np.log(sightings["distance"].to_numpy() + 10)
        + _PER_NAME_BETWEEN * np.minimum(sightings["n_names_between"].to_numpy(), 2)
        + _JOINING_CUE * is_joined
        + _ACROSS_CLAUSES * crosses_a_clause(sightings)
        + _SAME_TYPES * ((first_type == second_type) & ~is_a_deal)
    )


def statement_odds(claims: pa.Table) -> np.ndarray:
    """From `wording`, which is null without a cue, and `entailment`, which is null if unread."""
    entailment = claims["entailment"].fill_null(_UNREAD_ENTAILMENT).to_numpy()
    return claims["wording"].fill_null(-np.inf).to_numpy() + _PER_ENTAILMENT * entailment


def score_terms(pairs: pa.Table) -> dict[str, np.ndarray]:
    """The parts of the log odds, from those two columns, `kind`, `pu_score` and `has_doubtful_link`."""
    low, high = _PU_BOUNDS
    return {
        "sentence": np.logaddexp(statement_odds(pairs), _NOT_STATED),
        "ranker": _PER_PU_LOG_ODDS * logit(low + (high - low) * pairs["pu_score"].fill_null(0.5).to_numpy()),
        "kind": _MISSING * (pairs["kind"].to_numpy() == "missing"),
        "links": _DOUBTFUL_LINK * pairs["has_doubtful_link"].to_numpy(),
    }


def calibrated_score(pairs: pa.Table) -> np.ndarray:
    return expit(sum(score_terms(pairs).values()))
