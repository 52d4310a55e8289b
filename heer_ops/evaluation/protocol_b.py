"""The fair protocol: all pairs of the KG's entities with a hidden end are tested, with no balancing."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.baselines import METHODS
from heer_ops.evaluation.case import Case, Row, has_counterpart, is_true
from heer_ops.evaluation.metrics import ranking_measures
from heer_ops.evaluation.references import reference_scores
from heer_ops.evaluation.split import Split, require_pairs

_BOTH_IN_KG = pc.field("whole_kind") != "emerging"
_TESTED = _BOTH_IN_KG & pc.field("has_hidden_end")
_WEEK = 7


def fair_split(pairs: pa.Table) -> Split:
    train, test = pairs.filter(_BOTH_IN_KG & ~_TESTED), pairs.filter(_TESTED)
    for part, ends in ((train.filter(has_counterpart(train)), "no hidden entity"), (test, "a hidden entity")):
        require_pairs(is_true(part), f"pairs of the KG with {ends} in its archive")
        require_pairs(~is_true(part), f"unrelated pairs of the KG's entities with {ends} in its archive")
    return Split(train, is_true(train), test)


def on_the_archive(case: Case) -> Iterator[Row]:
    split = fair_split(case.outcomes[0].pairs)
    heer = split.score(partial(METHODS["HEER"], case.corpus), case.corpus.seed)
    for method, scores in ({"HEER": heer.pu} | reference_scores(split.test, case.outcomes[:1])).items():
        yield {"method": method} | ranking_measures(is_true(split.test), scores)


def by_week(case: Case) -> Iterator[Row]:
    """A pair counts on each day that names it. Days left over join the last week, as few would be noise."""
    places = range(1, len(case.outcomes))
    tested = {place: case.outcomes[place].pairs.filter(_TESTED) for place in places}
    all_labels = np.concatenate([is_true(pairs) for pairs in tested.values()])
    require_pairs(all_labels, "pairs of the KG with a hidden entity in its days")
    for week in np.split(places, range(_WEEK, len(places) - _WEEK + 1, _WEEK)):
        labels, scores = [], defaultdict(list)
        for place in week:
            labels.append(is_true(tested[place]))
            for method, of_day in reference_scores(tested[place], case.outcomes[: place + 1]).items():
                scores[method].append(of_day)
        for method, days in scores.items():
            row = {"week": case.outcomes[week[0]].name, "method": method, "n_days": len(week)}
            yield row | ranking_measures(np.concatenate(labels), np.concatenate(days))
