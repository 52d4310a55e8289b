"""What an experiment gets from one trial."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from heer_ops.baselines.corpus import Corpus
from heer_ops.detection.pairs import PAIR

Row = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    """One chunk of a trial."""

    name: str
    # See `answer_key`.
    pairs: pa.Table
    # The pairs that the project's detector scored in this chunk, and their `score`. None if it did not run.
    scores: pa.Table | None


@dataclass(frozen=True)
class Case:
    # The archive on the masked KG.
    corpus: Corpus
    # The archive, then any days.
    outcomes: Sequence[Outcome]


def is_true(pairs: pa.Table) -> np.ndarray:
    return pairs["whole_kind"].to_numpy() == "known"


def has_hidden_end(pairs: pa.Table) -> np.ndarray:
    return pairs["has_hidden_end"].to_numpy()


def has_counterpart(pairs: pa.Table) -> np.ndarray:
    return pairs[PAIR[0]].is_valid().to_numpy()


def standing_scores(pairs: pa.Table, outcomes: Sequence[Outcome]) -> np.ndarray:
    """Each pair's newest score from the detector, or NaN. A promoted pair keeps that of an earlier chunk."""
    scores = pd.concat(outcome.scores.to_pandas() for outcome in outcomes if outcome.scores is not None)
    newest = scores.drop_duplicates(PAIR, keep="last").set_index(PAIR)["score"]
    # Ids with nulls among them would become floats, and lose digits.
    is_present = has_counterpart(pairs)
    result = np.full(len(pairs), np.nan)
    result[is_present] = newest.reindex(pd.MultiIndex.from_frame(pairs.select(PAIR).drop_null().to_pandas()))
    return result
