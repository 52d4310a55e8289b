"""Sums up each pair's sentences and articles in a few numbers, cheaply enough to do it for every pair."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from heer_ops.detection.calibration import wording_odds
from heer_ops.detection.overlap import row_products
from heer_ops.detection.pairs import PAIR, sorted_by_pair
from heer_ops.detection.schema import Schema
from heer_ops.detection.wording import find_cues
from heer_ops.embedding.node_vectors import to_lists

IS_AMONG_THE_BEST = pc.field("rank") <= 3
_SIGHTINGS_PER_BATCH = 100_000


def summarise_pairs(sightings: pa.Table, mentions: pa.Table, schema: Schema, threads: int = 1) -> pa.Table:
    """One row per pair. `mentions` has an `entity_id` and an `article_key`."""
    starts = range(0, max(len(sightings), 1), _SIGHTINGS_PER_BATCH)
    with ThreadPoolExecutor(threads) as pool:
        batches = (sightings.slice(start, _SIGHTINGS_PER_BATCH) for start in starts)
        measured = pa.concat_tables(pool.map(lambda batch: _measure(batch, schema), batches))
    pairs = sorted_by_pair(measured.group_by(PAIR).aggregate([("wording", "max")]))
    counts = sorted_by_pair(sightings.group_by(PAIR).aggregate([("rank", "max")]))
    return pa.table(
        {column: pairs[column] for column in PAIR}
        | {
            "n_sentences": counts["rank_max"],
            "articles": to_lists(_shared_articles(pairs, mentions).astype(np.float32)),
            "wording": pairs["wording_max"],
        }
    )


def _measure(sightings: pa.Table, schema: Schema) -> pa.Table:
    sightings = sightings.filter(IS_AMONG_THE_BEST)
    cues, strength = find_cues(sightings, schema), np.zeros(len(sightings), np.int8)
    np.maximum.at(strength, cues["row"].to_numpy(), cues["strength"].to_numpy())
    odds = pa.array(wording_odds(sightings, strength), mask=strength == 0)
    return sightings.select(PAIR).append_column("wording", odds)


def _shared_articles(pairs: pa.Table, mentions: pa.Table) -> np.ndarray:
    """The articles that name both entities: their number, and their share of each one's articles."""
    entities, articles = (
        mentions[key].combine_chunks().dictionary_encode() for key in ("entity_id", "article_key")
    )
    cells = (entities.indices.to_numpy(), articles.indices.to_numpy())
    named_in = csr_array(
        (np.ones(len(mentions), bool), cells), (len(entities.dictionary), len(articles.dictionary))
    )
    a, b = (pc.index_in(pairs[column], entities.dictionary).to_numpy() for column in PAIR)
    shared, n_articles = row_products(named_in, a, named_in, b), named_in.sum(axis=1)
    fewer, more = np.sort([n_articles[a], n_articles[b]], axis=0)
    return np.column_stack([shared, shared / fewer, shared / more])
