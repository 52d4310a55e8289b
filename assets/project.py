"""A project: a folder with its settings, its record and its warehouse."""

import os
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from assets.settings import Settings
from heer_ops.ner.options import TaggerOptions
from heer_ops.storage.decisions import Decision, read_decisions
from heer_ops.storage.warehouse import Warehouse

if TYPE_CHECKING:
    from heer_ops.detection.schema import Schema
    from heer_ops.storage.views import Published


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings
    # A dry run lands files in a copy of the record.
    other_record: Path | None = None

    @property
    def record(self) -> Path:
        return self.other_record or self.root / "record"

    @property
    def warehouse(self) -> Warehouse:
        return Warehouse(self.root / "warehouse")

    @property
    def news_folder(self) -> Path:
        return self.record / "news"

    @property
    def kg_folder(self) -> Path:
        return self.record / "kg"

    @property
    def publications_folder(self) -> Path:
        return self.record / "publications"

    @property
    def decisions_file(self) -> Path:
        return self.record / "decisions.jsonl"

    @property
    def report_file(self) -> Path:
        return self.root / "report.html"

    def decisions(self) -> list[Decision]:
        return read_decisions(self.decisions_file)

    def published(self, as_of: date | None = None) -> AbstractContextManager[Published]:
        from heer_ops.storage.views import open_published

        return open_published(self.warehouse, self.decisions(), as_of)

    @property
    def spark_folder(self) -> Path:
        return self.warehouse.cache / "spark"

    @property
    def cores(self) -> int:
        """Those that this process may use, which in a container can be fewer than the machine has."""
        import joblib

        return self.settings.threads or joblib.cpu_count()

    @property
    def spark_cores(self) -> int:
        spark = self.settings.spark
        return spark.cores if spark.master and spark.cores else self.cores

    @property
    def tagger_options(self) -> TaggerOptions:
        return self.settings.ner.model_copy(update={"model": self.model_path(self.settings.ner.model)})

    def model_path(self, model: str | None) -> str | None:
        """A local model is named relative to the project, like every other path."""
        return os.fspath(self.root / model) if model and (self.root / model).exists() else model

    def schema(self) -> Schema:
        from heer_ops.detection.schema import BUNDLED_SCHEMA, load_schema

        return load_schema(self.root / (self.settings.detection.relations or BUNDLED_SCHEMA))

    def user_names(self) -> dict[str, str | None]:
        linking = self.settings.linking
        if not linking.aliases and not linking.block_list:
            return {}
        from heer_ops.linking.user_names import read_user_names

        return read_user_names(
            *(self.root / path if path else None for path in (linking.aliases, linking.block_list))
        )

    def today(self) -> date:
        return datetime.now(ZoneInfo(self.settings.news.timezone)).date()
