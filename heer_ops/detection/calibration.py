"""Turns the evidence on a pair into the chance that it is related. docs/detection.md has the method."""

import numpy as np
import pyarrow as pa
from scipy.special import expit

from heer_ops.detection.wording import JOINING_CUE, crosses_a_clause

# The log odds that a sentence with a cue states its relation are the sum of these.
_WITH_A_CUE = -0.2
_PER_LOG_DISTANCE = -0.2
_PER_NAME_BETWEEN = -0.7
_JOINING_CUE = 0.7
_ACROSS_CLAUSES = -0.9
# Two of a kind are often items of a list, and entailment models mistake their direction.
_SAME_TYPES = -1.0
_PER_ENTAILMENT = 0.45
# What the entailment model says on average, for claims that it has not read.
UNREAD_ENTAILMENT = 1.0
# Where no sentence has a cue.
NO_CUE = -3.0
# That the KG holds both entities, but not the edge, speaks against it.
_MISSING = -0.5
# From these log odds of entailment on, a sentence counts as stating its relation.
STATED = 2.0


def wording_odds(sightings: pa.Table, cue_strength: np.ndarray) -> np.ndarray:
    """The log odds that each sighting states what its cue suggests, if the entailment model is undecided."""
    has_same_types = sightings["first_type"].to_numpy() == sightings["second_type"].to_numpy()
    return (
        _WITH_A_CUE
        + _PER_LOG_DISTANCE * np.log(sightings["distance"].to_numpy() + 10)
        + _PER_NAME_BETWEEN * np.minimum(sightings["n_names_between"].to_numpy(), 2)
        + _JOINING_CUE * (cue_strength == JOINING_CUE)
        + _ACROSS_CLAUSES * crosses_a_clause(sightings)
        + _SAME_TYPES * has_same_types
    )


def statement_odds(wording: np.ndarray, entailment: np.ndarray) -> np.ndarray:
    """NaN stands for no cue in `wording`, and for not read in `entailment`."""
    entailment = np.where(np.isnan(entailment), UNREAD_ENTAILMENT, entailment)
    return np.where(np.isnan(wording), NO_CUE, wording + _PER_ENTAILMENT * entailment)


def calibrated_score(pairs: pa.Table) -> np.ndarray:
    """From `kind`, `pu_score`, `wording` and `entailment`. Either text or graph can show it."""
    pu_score, wording, entailment = (
        pairs[column].to_numpy() for column in ("pu_score", "wording", "entailment")
    )
    is_missing = pairs["kind"].to_numpy() == "missing"
    stated = expit(statement_odds(wording, entailment) + _MISSING * is_missing)
    return 1 - (1 - stated) * (1 - np.nan_to_num(pu_score))
