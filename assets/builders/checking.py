"""Checks the most promising pairs against their sentences, on Spark's workers."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from assets.build import Build, Rows
from assets.builders.learning import has_trusted_model
from assets.progress import LOG
from assets.workers import map_batches, model_for_workers
from dbt_like_sql.contracts import load_contracts
from heer_ops.detection.calibration import STATED
from heer_ops.detection.claims import (
    MAX_WAITING,
    check_claims,
    checking_budget,
    most_promising,
    suggest_claims,
)
from heer_ops.detection.feedback import with_corrected_types
from heer_ops.detection.pairs import PAIR, within, without
from heer_ops.detection.summaries import IS_AMONG_THE_BEST
from heer_ops.networks.files import ENTAILMENT
from heer_ops.storage.verdict_cache import VERDICTS, VerdictCache

_CLAIMS_WORTH_A_LINE = 1_000


def claims(build: Build) -> Rows:
    contract, settings = load_contracts()["claims"], build.project.settings.detection
    if settings.is_paper:
        return contract.arrow_schema.empty_table()
    budget = checking_budget(build.count("candidate_pairs"))
    ranked = build.read("ranked_pairs")
    promising = most_promising(ranked, budget + MAX_WAITING)
    is_near = IS_AMONG_THE_BEST & pc.field(PAIR[0]).isin(promising[PAIR[0]])
    sightings = with_corrected_types(
        within(build.read("sightings", where=is_near), promising), build.reviews.types
    )
    own = suggest_claims(sightings, build.project.schema()).join(ranked.drop_columns("wording"), PAIR)

    unread = pa.concat_tables([own, _waiting(build)], promote_options="default")
    unread = unread.sort_by([(column, "ascending") for column in contract.key])
    cache = VerdictCache.of(build.project.warehouse, settings.entailment_model or ENTAILMENT.default)
    return check_claims(unread, budget, partial(cache.entailment, judge=partial(_judge, build)))


def _waiting(build: Build) -> pa.Table:
    """The claims that the last chunk with news left unchecked, or could not promote for want of a model."""
    last_with_news = build.history.holding("pu_model")[-1:]
    is_waiting = pc.field("entailment").is_null()
    if last_with_news and not has_trusted_model(build, last_with_news[0]):
        is_waiting |= pc.field("entailment") >= STATED
    waiting = build.read("claims", chunks=last_with_news, where=is_waiting).drop_columns("entailment")
    # The KG may have a new version.
    return without(waiting, build.read("kg_edges", where=pc.field(PAIR[0]).isin(waiting[PAIR[0]])))


def _judge(build: Build, unseen: pa.Table) -> pa.Table:
    model = model_for_workers(build.project, ENTAILMENT, build.project.settings.detection.entailment_model)

    def judge(batch: pa.RecordBatch) -> pa.Table:
        from heer_ops.detection.entailment import load_entailment_model

        texts = (batch[column].to_pylist() for column in ("premise", "hypothesis"))
        return pa.table([batch["claim_id"], load_entailment_model(model, 1).log_odds(*texts)], VERDICTS.names)

    if len(unseen) >= _CLAIMS_WORTH_A_LINE:
        LOG.info(f"{build.chunk.name}: checking {len(unseen):,} claims against their sentences")
    frame = build.spark.createDataFrame(unseen).repartition(build.project.spark_cores)
    return map_batches(build.project, frame, judge, VERDICTS).toArrow()
