"""What the PU model sees of each pair."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from assets.builders.embedding import newest_vectors
from assets.builders.learning import pairs_to_rank
from dbt_like_sql.contracts import load_contracts
from heer_ops.detection.features import describe_pairs
from heer_ops.detection.feedback import with_corrected_types
from heer_ops.detection.news_graph import NewsGraph
from heer_ops.detection.pairs import (
    PAIR,
    distinct,
    entities_of,
    find_pairs,
    first_of_each_pair,
    pair_features,
    sorted_by_pair,
    within,
)
from heer_ops.detection.summaries import summarise_pairs
from heer_ops.embedding.node_vectors import to_lists, to_matrix


def pair_summaries(build: Build) -> Rows:
    if build.project.settings.detection.is_paper:
        return load_contracts()["pair_summaries"].arrow_schema.empty_table()
    mentions = build.read("linked_mentions", ["sentence_id", "entity_id"])
    mentions = mentions.join(build.read("sentences", ["sentence_id", "article_key"]), "sentence_id")
    sightings = with_corrected_types(build.read("sightings"), build.reviews.types)
    return summarise_pairs(sightings, mentions, build.project.schema(), build.project.cores)


def features(build: Build) -> Rows:
    parts = (build.read("training_pairs", PAIR), pairs_to_rank(build).select(PAIR))
    pairs = sorted_by_pair(distinct(pa.concat_tables(parts)))
    if not len(pairs):
        return load_contracts()["features"].arrow_schema.empty_table()
    if build.project.settings.detection.is_paper:
        matrix = pair_features(pairs, newest_vectors(build, entities_of(pairs)))
    else:
        matrix = np.hstack(list(feature_groups(build, pairs).values()))
    return pairs.append_column("features", to_lists(matrix))


def feature_groups(build: Build, pairs: pa.Table) -> dict[str, np.ndarray]:
    chunks = build.context_chunks()
    entities = with_corrected_types(build.read("entities", chunks=chunks), build.reviews.types)
    in_news = pc.unique(entities["entity_id"])
    graph = NewsGraph.of(
        entities,
        build.read("candidate_pairs", [*PAIR, "n_sentences"], chunks),
        build.read("kg_edges", where=pc.field(PAIR[0]).isin(in_news) & pc.field(PAIR[1]).isin(in_news)),
        build.read("kg_entities", ["entity_id", "n_edges"], where=pc.field("entity_id").isin(in_news)),
    )
    groups = describe_pairs(pairs, graph, newest_vectors(build, entities_of(pairs)), build.seed)
    # The chunk that says most about a pair speaks for it.
    summaries = within(build.read("pair_summaries", chunks=chunks), pairs)
    summaries = first_of_each_pair(summaries, [("n_sentences", "descending")])
    summaries = summaries.take(find_pairs(summaries, pairs))
    return groups | {"articles": to_matrix(summaries["articles"])}
