"""From candidate pairs to promotions, by the paper's detector or by the one that checks sentences."""

import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from dbt_like_sql.contracts import load_contracts
from heer_ops.detection import scoring
from heer_ops.detection.doubts import doubtful_entities
from heer_ops.detection.feedback import corrected_scores, with_corrected_types
from heer_ops.detection.model_table import ranker_from_table, ranker_to_table
from heer_ops.detection.pairs import PAIR, first_of_each_pair, sorted_by_pair, within, without
from heer_ops.detection.pu import PUClassifier
from heer_ops.detection.training import choose_training_pairs, fit_ranker
from heer_ops.storage.chunks import Chunk


def training_pairs(build: Build) -> Rows:
    settings = build.project.settings.detection
    chunks = build.context_chunks()
    candidates = build.read("candidate_pairs", [*PAIR, "kind"], chunks)
    promoted, verdicts = build.promoted_pairs(), within(build.reviews.verdicts, candidates)
    if not settings.is_paper:
        # Only between known entities can the KG have an edge. On the rest, a model learns "new means no".
        can_be_labelled = candidates.filter(pc.field("kind") != "emerging")
        # Promotions are the exception, so the pairs that were checked and not promoted come with them.
        checked = build.read("claims", [*PAIR, "kind"], chunks[:-1], pc.field("entailment").is_valid())
        candidates = pa.concat_tables([can_be_labelled, within(checked, candidates)])
        promoted = within(promoted, candidates)
    return choose_training_pairs(candidates, promoted, verdicts, settings.max_training_pairs, build.seed)


def pairs_to_rank(build: Build) -> pa.Table:
    """The chunk's own pairs outside the KG. Promoted ones keep their score: the model now trains on them."""
    columns = [*PAIR, "kind", "n_sentences"]
    candidates = build.read("candidate_pairs", columns)
    pairs = candidates.filter(pc.field("kind") != "known")
    promoted = build.promoted_pairs()
    if build.project.settings.detection.is_paper:
        previous = build.read("relations", chunks=build.history.holding("relations")[-1:])
        waiting = scoring.still_waiting(without(without(previous, promoted), candidates))
        pairs = pa.concat_tables([pairs, waiting.select(columns)])
    return sorted_by_pair(without(pairs, promoted))


def new_classifier(build: Build) -> PUClassifier:
    settings = build.project.settings.detection
    classifier = PUClassifier(settings.trees, threads=build.project.cores, random_state=build.seed)
    if not settings.is_paper:
        classifier.set_params(holdout_fraction=None, random_splits=True)
    return classifier


def pu_model(build: Build) -> Rows:
    return ranker_to_table(
        fit_ranker(build.read("training_pairs"), build.read("features"), new_classifier(build))
    )


def ranked_pairs(build: Build) -> Rows:
    pairs = pairs_to_rank(build)
    ranker = ranker_from_table(build.read("pu_model"), build.read("training_pairs"))
    scores = pa.array(ranker.pu_scores(pairs, build.read("features")), from_pandas=True)
    pairs = pairs.append_column("pu_score", scores)
    pairs = pairs.append_column("has_doubtful_link", _has_doubtful_link(build, pairs))
    return sorted_by_pair(pairs.join(build.read("pair_summaries", [*PAIR, "wording"]), PAIR))


def _has_doubtful_link(build: Build, pairs: pa.Table) -> pa.Array:
    doubtful = pa.array(doubtful_entities(build.read("entities"), build.pairs_in_kg()), pa.int64())
    return pc.or_(*(pc.is_in(pairs[column], doubtful) for column in PAIR))


def relations(build: Build) -> Rows:
    ranked = build.read("ranked_pairs")
    if build.project.settings.detection.is_paper:
        return scoring.with_plausibility(scoring.paper_scores(ranked), build.read("plausibilities"))
    scores = scoring.checked_scores(ranked, build.read("claims"), list(build.project.schema()))
    scores = scoring.with_plausibility(scores, build.read("plausibilities"))
    if not len(scores) or not len(reviewed := _reviewed_scores(build)) or not build.count("features"):
        return scores
    entities = with_corrected_types(
        build.read("entities", ["entity_id", "type"], build.context_chunks()), build.reviews.types
    )
    corrected = corrected_scores(scores, reviewed, entities, build.read("features"))
    return scores.drop_columns("score").append_column("score", pa.array(corrected))


def _reviewed_scores(build: Build) -> pa.Table:
    """Each reviewed pair with its `decision`, and its best score before any correction."""
    verdicts = build.reviews.verdicts
    if not len(verdicts):
        return verdicts
    is_near, chunks = pc.field(PAIR[0]).isin(verdicts[PAIR[0]]), build.context_chunks()
    ranked, claims = (
        within(build.read(table, chunks=chunks, where=is_near), verdicts)
        for table in ("ranked_pairs", "claims")
    )
    scores = scoring.checked_scores(ranked, claims, list(build.project.schema()))
    judged = build.read("plausibilities", chunks=chunks[::-1], where=is_near)
    scores = scoring.with_plausibility(scores, first_of_each_pair(judged, []))
    return sorted_by_pair(first_of_each_pair(scores, [("score", "descending")]).join(verdicts, PAIR))


def kg_updates(build: Build) -> Rows:
    settings = build.project.settings.detection
    if not has_trusted_model(build, build.chunk):
        return load_contracts()["kg_updates"].arrow_schema.empty_table()
    choose = scoring.paper_promotions if settings.is_paper else scoring.checked_promotions
    scores = build.read("relations")
    chosen = choose(scoring.without_gains(scores, build.read("plausibilities")), settings.rho)
    return without(within(scores, chosen), build.verdicts("reject"))


def has_trusted_model(build: Build, chunk: Chunk) -> bool:
    return bool(build.read("pu_model", ["is_trusted"], [chunk])["is_trusted"][0].as_py())
