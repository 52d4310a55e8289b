"""Rules about the feed rather than a table's shape: rows lost in reading, and drift from recent days."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from statistics import median

from assets.build import Build
from assets.builders.distilling import MIN_AGREEMENT
from assets.checks.rules import Rule
from heer_ops.detection.training import MIN_HELD_OUT_POSITIVES
from heer_ops.storage.chunks import ARCHIVE, Chunk, start_of

WARNINGS = {"volume", "link_rate", "epsilon", "agreement"}
_RECENT_DAYS = 7
_SET_ASIDE = "share of input rows set aside"
_SEE_STATUS = (
    "`heer status` shows where they are; mend the file, or raise {}.max_set_aside_share in heer.toml"
)


def _kg_triples(build: Build) -> Iterator[Rule]:
    version = build.planner.kg.version_for(build.chunk.name, build.planner.first_day)
    share = version.n_set_aside / (version.n_set_aside + version.n_triples)
    limit = build.project.settings.kg.max_set_aside_share
    yield Rule("readable_rows", _SET_ASIDE, repr(share), high=limit, remedy=_SEE_STATUS.format("kg"))


def _articles(build: Build) -> Iterator[Rule]:
    news, name, first_day = build.planner.news, build.chunk.name, build.planner.first_day
    yield Rule(
        "row_count", "rows beyond those of the record", f"count(*) - {news.count(name, first_day)}", 0, 0
    )
    share, limit = news.set_aside_share(name, first_day), build.project.settings.news.max_set_aside_share
    yield Rule("readable_rows", _SET_ASIDE, repr(share), high=limit, remedy=_SEE_STATUS.format("news"))
    # Wide bounds, since a weekend has a fraction of a weekday's news.
    usual = _usual(_recent_days(build), build, "articles", "articles")
    low, high = (max(1, usual / 10), usual * 10) if usual else (1, None)
    yield Rule("volume", "articles", "count(*)", low, high, remedy="check that the feed arrived whole")


def _student(build: Build) -> Iterator[Rule]:
    remedy = "it no longer fits this feed, so the slower configured tagger takes over"
    yield Rule("agreement", "agreement", "min(agreement)", MIN_AGREEMENT, remedy=remedy)
    dropped = f"count(*) filter (number is null and agreement >= {MIN_AGREEMENT})"
    yield Rule("agreement", "students whose agreement dropped", dropped, high=0, remedy=remedy)


def _linked_mentions(build: Build) -> Iterator[Rule]:
    usual = _usual(_recent_days(build), build, "linked_mentions", "link rate")
    low, high = (max(0.05, usual - 0.2), usual + 0.2) if usual else (0.05, None)
    remedy = "check that the KG covers this news, and that the feed has not changed"
    yield Rule("link_rate", "link rate", "avg((state = 'known')::int)", low, high, remedy=remedy)


def _pu_model(build: Build) -> Iterator[Rule]:
    usual = _usual(list(build.history.chunks[-_RECENT_DAYS:]), build, "pu_model", "epsilon")
    low, high = (usual / 2, usual * 2) if usual else (0, 1)
    yield Rule("epsilon", "epsilon", "min(label_frequency)", low, high, remedy="scores have shifted with it")
    # The paper's detector holds out a tenth of them.
    needed = MIN_HELD_OUT_POSITIVES * (10 if build.project.settings.detection.is_paper else 1)
    remedy = f"scores are rough, and nothing is promoted, until the KG holds about {needed} pairs of the news"
    yield Rule(
        "epsilon",
        "models with too few known pairs",
        "count(*) filter (not is_trusted)",
        high=0,
        remedy=remedy,
    )


def _recent_days(build: Build) -> list[Chunk]:
    if build.chunk.name == ARCHIVE:
        return []
    day = start_of(build.chunk.name)
    days = (day - timedelta(back) for back in range(1, _RECENT_DAYS + 1))
    return [build.planner.chunk(str(earlier)) for earlier in days if earlier >= build.planner.first_day]


def _usual(chunks: list[Chunk], build: Build, table: str, measure: str) -> float | None:
    warehouse = build.project.warehouse
    values = [
        warehouse.audit(chunk, table).measures.get(measure) for chunk in chunks if warehouse.has(chunk, table)
    ]
    return median(known) if (known := [value for value in values if value]) else None


# Per table: the checks that its rules belong to, and the rules for one chunk.
FEED_RULES: dict[str, tuple[list[str], Callable[[Build], Iterator[Rule]]]] = {
    "kg_triples": (["readable_rows"], _kg_triples),
    "articles": (["row_count", "readable_rows", "volume"], _articles),
    "student": (["agreement"], _student),
    "linked_mentions": (["link_rate"], _linked_mentions),
    "pu_model": (["epsilon"], _pu_model),
}
