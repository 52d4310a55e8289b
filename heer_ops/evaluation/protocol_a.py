"""The paper's protocol (section IV) and its Table II, with controls."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from heer_ops.baselines import METHODS
from heer_ops.evaluation.case import Case, Row, has_counterpart, has_hidden_end, is_true
from heer_ops.evaluation.metrics import classification_measures
from heer_ops.evaluation.references import reference_scores
from heer_ops.evaluation.split import Split, require_pairs

TEST_SHARE = 0.2


def instances(pairs: pa.Table, rng: np.random.Generator) -> tuple[pa.Table, pa.Table]:
    """P, the KG's pairs with no hidden end, and U: its other pairs, and one non-edge for each of both."""
    is_edge, is_hidden = is_true(pairs), has_hidden_end(pairs)
    require_pairs(
        is_edge & ~is_hidden & has_counterpart(pairs), "pairs of the KG with no hidden entity in its archive"
    )
    require_pairs(is_edge & is_hidden, "pairs of the KG with a hidden entity in its archive")
    require_pairs(~is_edge & has_counterpart(pairs), "pairs outside the KG in its archive")
    negatives = rng.permutation(np.flatnonzero(~is_edge))[: is_edge.sum()]
    unlabelled = rng.permutation(np.concatenate([np.flatnonzero(is_edge & is_hidden), negatives]))
    return pairs.filter(is_edge & ~is_hidden), pairs.take(unlabelled)


def papers_split(case: Case) -> Split:
    labelled, unlabelled = instances(case.outcomes[0].pairs, np.random.default_rng(case.corpus.seed))
    n_tested = round(TEST_SHARE * len(unlabelled))
    train = pa.concat_tables([labelled, unlabelled[n_tested:]])
    return Split(train, np.arange(len(train)) < len(labelled), unlabelled[:n_tested])


def measures(test: pa.Table, scores: np.ndarray) -> Row:
    return classification_measures(is_true(test), scores, has_hidden_end(test))


def table_two(case: Case) -> Iterator[Row]:
    corpus, split = case.corpus, papers_split(case)
    forests = {
        name: split.score(partial(features_of, corpus), corpus.seed)
        for name, features_of in METHODS.items()
        if name != "LS" or corpus.parser
    }
    heer = forests.pop("HEER")
    rows = {name: scores.plain for name, scores in forests.items()}
    rows |= {f"{name}-PU": scores.pu for name, scores in forests.items()}
    rows |= {"HEER": heer.pu, "One entity is hidden": has_hidden_end(split.test).astype(float)}
    for method, scores in (rows | reference_scores(split.test, case.outcomes[:1])).items():
        yield {"method": method} | measures(split.test, scores)
