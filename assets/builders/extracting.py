"""Learns the KG's own relation types from the news, and names those of the best new pairs."""

import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from assets.progress import LOG
from assets.settings import ExtractionSettings
from dbt_like_sql.contracts import load_contracts
from heer_ops.detection.feedback import with_corrected_types
from heer_ops.detection.pairs import PAIR, best_first, sorted_by_pair, within
from heer_ops.extraction import aligned
from heer_ops.extraction.extractor import Extractor
from heer_ops.extraction.options import Options
from heer_ops.extraction.training import TooFewBags, train_extractor

MIN_RELATED_PAIRS = 200
# It is trained again once there are this many times the pairs to learn from.
_GROWTH = 1.5
_MAX_NAMED_PAIRS = 2_000
# An extractor tells how two are related better than whether: to it, any two countries may be neighbours.
# So a pair is named if the detector's score reaches the first, or the extractor's the second.
BELIEVED, CERTAIN = 0.5, 0.95


def extractor(build: Build) -> Rows:
    schema, settings = load_contracts()["extractor"].arrow_schema, build.project.settings.extraction
    if settings.model == "none":
        return schema.empty_table()
    chunks = build.context_chunks()
    n_related = len(aligned.related_pairs(build.read("bags", [*PAIR, "from_a", "from_b"], chunks)))
    before = sum(
        build.read("extractor", ["n_related"], build.holding_a_model("extractor")[-1:])[
            "n_related"
        ].to_pylist()
    )
    if n_related < max(MIN_RELATED_PAIRS, _GROWTH * before) or before >= aligned.MAX_RELATED_PAIRS:
        return schema.empty_table()

    rows = aligned.sample_rows(build.read("bags", chunks=chunks), build.seed)
    try:
        trained = train_on(rows, settings, build.seed)
    except TooFewBags:  # As when nearly every fact has a predicate of its own.
        return schema.empty_table()
    return pa.table(
        [[n_related], [len(trained.relations)], [trained.threshold], [trained.to_bytes()]], schema=schema
    )


def train_on(rows: pa.Table, settings: ExtractionSettings, seed: int) -> Extractor:
    options = Options(
        model=settings.model, parser=settings.parser, min_precision=settings.min_precision, seed=seed
    )
    return train_extractor(options, aligned.with_common_relations(aligned.bags_of(rows)), say=LOG.debug)


def extracted_relations(build: Build) -> Rows:
    newest = build.newest_model("extractor")
    best = best_first(build.read("relations", [*PAIR, "score"]))[:_MAX_NAMED_PAIRS]
    if not newest or not len(best):
        return load_contracts()["extracted_relations"].arrow_schema.empty_table()
    trained = Extractor.from_bytes(build.read("extractor", ["model"], newest)["model"][0].as_py())
    is_near = (pc.field("rank") <= aligned.MAX_SENTENCES) & pc.field(PAIR[0]).isin(best[PAIR[0]])
    sightings = with_corrected_types(
        within(build.read("sightings", where=is_near), best), build.reviews.types
    )
    named = sorted_by_pair(aligned.likeliest_relations(trained, sightings).join(best, PAIR))
    is_related = (pc.field("score") >= BELIEVED) | (pc.field("confidence") >= CERTAIN)
    named = named.filter(is_related & (pc.field("confidence") >= trained.threshold))
    generation = len(build.history.holding("extractor")) + build.count("extractor")
    named = named.append_column("generation", pa.repeat(generation, len(named)))
    overrules = build.project.settings.extraction.overrules_schema
    return named.append_column("overrules_schema", pa.repeat(overrules, len(named)))
