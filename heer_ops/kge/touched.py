"""The pipeline's side: a graph from its tables, and the model's verdict on its pairs."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import ndtri
from scipy.stats import rankdata

from heer_ops.detection.pairs import PAIR
from heer_ops.kge.graph import FACTS, UNKNOWN_END
from heer_ops.kge.models.base import Model
from heer_ops.kge.plausibility import relation_chances

# Each costs time for every pair that is judged. The rarer ones count as one.
_MAX_RELATIONS, _OTHER = 100, "related_to"
_WORDS_IN_A_PHRASE = 10
# For each standard deviation that a pair stands above the others of its chunk.
_LOG_ODDS = 0.5


def kg_facts_among(facts: pa.Table, edges: pa.Table) -> pa.Table:
    """The rows of `kg_facts` for these pairs, as `FACTS`."""
    ends = facts["head_id"], facts["tail_id"]
    facts = facts.append_column(PAIR[0], pc.min_element_wise(*ends)).append_column(
        PAIR[1], pc.max_element_wise(*ends)
    )
    facts = facts.join(edges, PAIR, join_type="left semi").sort_by(
        [(name, "ascending") for name in facts.column_names]
    )
    counts = pc.value_counts(facts["relation"])
    common = counts.field("values").take(
        np.argsort(-counts.field("counts").to_numpy(), kind="stable")[:_MAX_RELATIONS]
    )
    relations = pc.if_else(pc.is_in(facts["relation"], common), facts["relation"], _OTHER)
    return _facts(facts["head_id"], relations, facts["tail_id"])


def promoted_facts(relations: pa.Table, day_number: int) -> pa.Table:
    """From rows of `relations`. They hold from that day on."""
    head, tail = _in_order(relations, relations["is_a_head"].fill_null(True))
    return _facts(head, relations["relation"].fill_null(_OTHER), tail, day_number)


def mentions_in(sightings: pa.Table) -> pa.Table:
    words = pc.list_slice(
        pc.utf8_split_whitespace(pc.utf8_lower(pc.utf8_trim_whitespace(sightings["gap"]))),
        0,
        _WORDS_IN_A_PHRASE,
    )
    phrases = pc.binary_join_element_wise("[head]", pc.binary_join(words, " "), "[tail]", " ")
    head, tail = _in_order(sightings, sightings["is_a_first"])
    return _facts(head, phrases, tail)


def judge_pairs(model: Model, pairs: pa.Table) -> pa.Table:
    """The rows of `plausibilities`, for the pairs of which the model knows both ends."""
    known = pa.array(model.graph.entities).cast(pa.int64())
    ends = np.column_stack([pc.index_in(pairs[end], known).fill_null(-1) for end in PAIR]).astype(np.int64)
    pairs, ends = pairs.filter((ends >= 0).all(axis=1)), ends[(ends >= 0).all(axis=1)]
    chances = np.hstack([relation_chances(model, each, UNKNOWN_END) for each in (ends, ends[:, ::-1].copy())])
    directions, relations = np.divmod(chances.argmax(axis=1), len(model.graph.relations))
    plausibility = chances.sum(axis=1)
    return pa.table(
        {end: pairs[end] for end in PAIR}
        | {
            "plausibility": plausibility,
            "relation": pa.array(model.graph.relations).take(relations),
            "is_a_head": directions == 0,
            "log_odds": _LOG_ODDS * ndtri(rankdata(plausibility) / (len(pairs) + 1)),
        }
    )


def _in_order(pairs: pa.Table, is_a_first: pa.ChunkedArray) -> tuple[pa.ChunkedArray, pa.ChunkedArray]:
    a, b = (pairs[end] for end in PAIR)
    return pc.if_else(is_a_first, a, b), pc.if_else(is_a_first, b, a)


def _facts(
    heads: pa.ChunkedArray, relations: pa.ChunkedArray, tails: pa.ChunkedArray, start: int | None = None
) -> pa.Table:
    times = [pa.repeat(pa.scalar(time, pa.int64()), len(heads)) for time in (start, None)]
    return pa.table([heads, relations, tails, *times], FACTS.names).cast(FACTS)
