"""A claim is one relation, in one direction, that one sentence may state of a pair."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.calibration import calibrated_score, wording_odds
from heer_ops.detection.pairs import PAIR, best_first, first_of_each_pair, within, without
from heer_ops.detection.schema import Schema
from heer_ops.detection.wording import find_cues, tells_of_an_end

MAX_CLAIMS_PER_PAIR = 4
# The pairs that a chunk has checked: this share of its candidates, between a floor and a cap.
CHECKED_SHARE, MIN_CHECKED, MAX_CHECKED = 0.5, 200, 2_000
MAX_WAITING = 1_000
# The rest of a long sentence halves the model's speed, and does not make it more often right.
_START_OF_PREMISE, _END_OF_PREMISE = r"(?s)^.*?((\S+\s*){0,5})$", r"(?s)^((\s*\S+){0,6}).*$"


def checking_budget(n_candidates: int) -> int:
    return min(max(int(CHECKED_SHARE * n_candidates), MIN_CHECKED), MAX_CHECKED)


def suggest_claims(sightings: pa.Table, schema: Schema) -> pa.Table:
    """The likeliest claims for each pair, with the `premise` and `hypothesis` to check."""
    cues = find_cues(sightings, schema)
    cued = sightings.take(cues["row"])
    cued = cued.append_column("wording", pa.array(wording_odds(cued, cues["strength"].to_numpy())))
    for column in ("relation", "is_head_first"):
        cued = cued.append_column(column, cues[column])
    order = [("wording", "descending"), ("rank", "ascending"), ("relation", "ascending")]
    cued = first_of_each_pair(cued, [*order, ("is_head_first", "descending")], MAX_CLAIMS_PER_PAIR)

    before = pc.replace_substring_regex(cued["before"], _START_OF_PREMISE, r"\1")
    after = pc.replace_substring_regex(cued["after"], _END_OF_PREMISE, r"\1")
    premises = pc.binary_join_element_wise(
        before, cued["first_name"], cued["gap"], cued["second_name"], after, ""
    )
    templates = [relation.hypothesis for relation in schema.values()]
    hypotheses = [
        _fill(templates[row["relation"]], row["first_name"], row["second_name"], row["is_head_first"])
        for row in cued.to_pylist()
    ]
    return pa.table(
        {column: cued[column] for column in (*PAIR, "sentence_id", "wording")}
        | {
            "relation": pa.array(list(schema)).take(cued["relation"]),
            "is_a_head": pc.equal(cued["is_a_first"], cued["is_head_first"]),
            "has_ended": tells_of_an_end(cued),
            "premise": premises,
            "hypothesis": pa.array(hypotheses, pa.string()),
        }
    )


def _fill(template: str, first: str, second: str, is_head_first: bool) -> str:
    head, tail = (first, second) if is_head_first else (second, first)
    # Not `format`: a template's other braces, and any in a name, are text.
    return head.join(part.replace("{tail}", tail) for part in template.split("{head}"))


def most_promising(pairs: pa.Table, count: int) -> pa.Table:
    """The distinct pairs with a cue that score highest before any is read."""
    cued = pairs.filter(pc.field("wording").is_valid())
    unread = cued.select([*PAIR, "kind", "pu_score", "has_doubtful_link", "wording"])
    unread = unread.append_column("entailment", pa.nulls(len(cued), pa.float64()))
    scored = unread.append_column("score", pa.array(calibrated_score(unread)))
    return best_first(first_of_each_pair(scored, [("score", "descending")])).slice(0, count).select(PAIR)


def check_claims(claims: pa.Table, budget: int, entail: Callable[[pa.Table], np.ndarray]) -> pa.Table:
    """Add `entailment` for the best `budget` pairs. The next best get null, and wait for another day."""
    claims = first_of_each_pair(claims, [("wording", "descending")], MAX_CLAIMS_PER_PAIR)
    chosen = most_promising(claims, budget + MAX_WAITING)
    due = within(claims, chosen[:budget])
    waiting = within(without(claims, due), chosen)
    return pa.concat_tables(
        [
            due.append_column("entailment", pa.array(entail(due), pa.float64())),
            waiting.append_column("entailment", pa.nulls(len(waiting), pa.float64())),
        ]
    )
