"""The jobs. The two that build start with the KG's tables, which cost nothing unless its files changed."""

import dagster as dg

from assets.evaluation_op import experiments
from assets.outputs import EXPORTS
from assets.tables import DAILY, KG
from heer_ops.storage.chunks import ARCHIVE

bootstrap = dg.define_asset_job(
    "bootstrap",
    dg.AssetSelection.key_prefixes(KG, ARCHIVE),
    description="Builds the KG's tables and the archive: all news from before the first day.",
)

daily_update = dg.define_asset_job(
    "daily_update",
    dg.AssetSelection.key_prefixes(KG, DAILY),
    description="Builds a day, or a range of days in order, on top of the day before.",
)

export = dg.define_asset_job(
    "export", dg.AssetSelection.key_prefixes(EXPORTS), description="Writes what is published in every format."
)


@dg.job(
    description="Measures detection on this project, with half of the news's entities hidden from the KG."
)
def evaluation() -> None:
    experiments()
