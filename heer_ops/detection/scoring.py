"""Scores pairs, by the paper's rule or with their claims, and picks those that are promoted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import expit, logit

from heer_ops.detection.calibration import STATED, calibrated_score, statement_odds
from heer_ops.detection.pairs import PAIR, best_first, find_pairs, first_of_each_pair, without

_PAIRS_CARRIED_OVER = 2_000
_EMERGING = pc.field("kind") == "emerging"
_RANKING = [*PAIR, "kind", "n_sentences", "pu_score"]
_STATEMENT = pa.schema(
    {"relation": pa.string(), "is_a_head": pa.bool_(), "has_ended": pa.bool_(), "sentence_id": pa.int64()}
)
# In log odds. A claim further below the pair's best must not borrow its score.
_NEAR_THE_BEST = 0.6


def still_waiting(previous_scores: pa.Table) -> pa.Table:
    """The paper's detector scores its best emerging pairs again with each new model."""
    return best_first(previous_scores.filter(_EMERGING)).slice(0, _PAIRS_CARRIED_OVER)


def paper_scores(ranked: pa.Table) -> pa.Table:
    """Without a trusted model, more sentences score higher, below 0.5."""
    n_sentences = ranked["n_sentences"].to_numpy()
    score = pc.coalesce(ranked["pu_score"], pa.array(0.5 * n_sentences / (n_sentences + 1)))
    nothing = {field.name: pa.nulls(len(ranked), field.type) for field in _STATEMENT}
    unread = {"entailment": pa.nulls(len(ranked), pa.float64())}
    return pa.table({column: ranked[column] for column in _RANKING} | nothing | unread | {"score": score})


def checked_scores(ranked: pa.Table, claims: pa.Table, relation_names: list[str]) -> pa.Table:
    """The chunk's pairs, and waiting ones that it checked. A pair's best claim gives its score."""
    read = claims.filter(pc.field("entailment").is_valid())
    odds = statement_odds(read)
    read = read.append_column("odds", pa.array(odds))
    best = first_of_each_pair(read, [("odds", "descending")])
    columns = [*_RANKING, "has_doubtful_link", "wording"]
    unread = without(ranked, best).select(columns)
    pairs = pa.concat_tables([best.select([*columns, "entailment"]), unread], promote_options="default")

    # Of the relations that are stated, the most specific names the pair: `leads` before `works_for`.
    is_near = odds >= best["odds"].to_numpy()[find_pairs(best, read)] - _NEAR_THE_BEST
    stated = read.filter(is_near).filter(pc.field("entailment") >= STATED)
    stated = stated.append_column(
        "place", pc.index_in(stated["relation"], pa.array(relation_names, pa.string()))
    )
    stated = first_of_each_pair(stated, [("place", "ascending"), ("odds", "descending")])
    rows = find_pairs(stated, pairs)
    for column in _STATEMENT.names:
        pairs = pairs.append_column(column, stated[column].take(pa.array(rows, mask=rows < 0)))
    return pairs.append_column("score", pa.array(calibrated_score(pairs)))


def with_plausibility(scores: pa.Table, plausibilities: pa.Table) -> pa.Table:
    """Add the KG embedding's log odds to the score of each pair that it judged."""
    if not len(plausibilities):
        return scores
    rows, before = find_pairs(plausibilities, scores), scores["score"].to_numpy()
    after = np.where(rows < 0, before, expit(logit(before) + plausibilities["log_odds"].to_numpy()[rows]))
    return scores.drop_columns("score").append_column("score", pa.array(after))


def without_gains(scores: pa.Table, plausibilities: pa.Table) -> pa.Table:
    """For promotion. That two are plausibly related is no sign that a sentence was read rightly."""
    gains = plausibilities.filter(pc.field("log_odds") > 0)
    return with_plausibility(
        scores, gains.select(PAIR).append_column("log_odds", pc.negate(gains["log_odds"]))
    )


def paper_promotions(scores: pa.Table, promotion_threshold: float) -> pa.Table:
    """The emerging pairs at rho or above (section III-D)."""
    return scores.filter(_EMERGING & (pc.field("score") >= promotion_threshold))


def checked_promotions(scores: pa.Table, promotion_threshold: float) -> pa.Table:
    """The pairs at the threshold or above whose relation a sentence states, and not as ended."""
    return scores.filter(~pc.field("has_ended") & (pc.field("score") >= promotion_threshold))
