"""The two jobs. Both start with the KG's tables, which cost nothing unless its files have changed."""

import dagster as dg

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
