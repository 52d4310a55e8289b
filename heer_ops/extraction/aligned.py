"""The pipeline's side: bags from its tables of pairs and sentences, and the relations named for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.pairs import PAIR, distinct, first_of_each_pair, sorted_by_pair, within
from heer_ops.extraction.bags import Bag, Entity, Passage, bounds_of
from heer_ops.extraction.extractor import Extractor

MAX_SENTENCES = 3
MAX_RELATED_PAIRS = 2_000
_MAX_RELATIONS = 30
_MIN_FACTS_PER_RELATION = 5
_PARTS = ("before", "first_name", "gap", "second_name", "after")
_IS_RELATED = pc.list_value_length(pc.field("from_a")) + pc.list_value_length(pc.field("from_b")) > 0


def related_pairs(rows: pa.Table) -> pa.Table:
    return distinct(rows.filter(_IS_RELATED))


def sample_rows(rows: pa.Table, seed: int, max_related: int = MAX_RELATED_PAIRS) -> pa.Table:
    """Of the `bags` tables, the oldest first: so many pairs with a fact, and twice as many without."""
    # A later version of the KG may have another label, and a bag takes that of its first row.
    rows = rows.take(pa.arange(len(rows) - 1, -1, -1))
    rows = first_of_each_pair(rows, [("rank", "ascending")], MAX_SENTENCES)
    random, firsts = np.random.default_rng(seed), first_of_each_pair(rows, [])
    related, others = (sorted_by_pair(distinct(firsts.filter(each))) for each in (_IS_RELATED, ~_IS_RELATED))
    related = related.take(random.permutation(len(related))[:max_related])
    others = others.take(random.permutation(len(others))[: 2 * len(related)])
    return within(rows, pa.concat_tables([related, others]))


def bags_of(rows: pa.Table) -> list[Bag]:
    """Each pair's rows stand together, and make two bags: from `entity_id_a`, then from `entity_id_b`."""
    bags = []
    for pair, of_pair in groupby(rows.to_pylist(), itemgetter(*PAIR)):
        first, *_ = sentences = list(of_pair)
        places = ("first", "second") if first["is_a_first"] else ("second", "first")
        a, b = (
            Entity(str(id_), first[f"{place}_name"], (first[f"{place}_type"],))
            for id_, place in zip(pair, places, strict=True)
        )
        forwards = tuple(map(_passage_from_a, sentences))
        backwards = tuple(Passage(passage.text, passage.tail, passage.head) for passage in forwards)
        bags.append(Bag(a, b, forwards, frozenset(first.get("from_a", ())), str(pair)))
        bags.append(Bag(b, a, backwards, frozenset(first.get("from_b", ())), str(pair)))
    return bags


def with_common_relations(bags: Sequence[Bag]) -> list[Bag]:
    """A KG has thousands of predicates. Those too rare to learn become "unknown"."""
    counts = Counter(relation for bag in bags for relation in sorted(bag.relations))
    common = {name for name, count in counts.most_common(_MAX_RELATIONS) if count >= _MIN_FACTS_PER_RELATION}
    return [replace(bag, relations=bag.relations & common) for bag in bags]


def likeliest_relations(extractor: Extractor, sightings: pa.Table) -> pa.Table:
    """Each pair's best `relation` and direction, with its `confidence` and the sentence that weighs most."""
    rows = first_of_each_pair(sightings, [("rank", "ascending")], MAX_SENTENCES)
    bags = bags_of(rows)
    scores, weights = extractor.predict(bags)
    bounds, n_relations = bounds_of(bags), len(extractor.relations)
    directions, columns = np.divmod(scores.reshape(-1, 2 * n_relations).argmax(axis=1), n_relations)
    best_bags = np.arange(0, len(bags), 2) + directions
    weightiest = [
        # Each row is a passage of two bags.
        bounds[bag - bag % 2] // 2 + weights[bounds[bag] : bounds[bag + 1], column].argmax()
        for bag, column in zip(best_bags, columns, strict=True)
    ]
    cited = rows.select([*PAIR, "sentence_id"]).take(pa.array(weightiest, pa.int64()))
    return pa.table(
        {name: cited[name] for name in cited.column_names}
        | {
            "relation": pa.array(extractor.relations).take(columns),
            "is_a_head": directions == 0,
            "confidence": scores[best_bags, columns],
        }
    )


def _passage_from_a(row: dict[str, Any]) -> Passage:
    ends = np.cumsum([len(row[part]) for part in _PARTS]).tolist()
    first, second = (ends[0], ends[1]), (ends[2], ends[3])
    text = "".join(row[part] for part in _PARTS)
    return Passage(text, first, second) if row["is_a_first"] else Passage(text, second, first)
