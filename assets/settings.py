"""The tables of `heer.toml`. The commented template in `pipeline/` explains each setting to users."""

from collections.abc import Collection
from datetime import date, time
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from heer_ops.extraction.registry import METHODS
from heer_ops.kge.registry import MODELS
from heer_ops.ner.options import TaggerOptions
from heer_ops.readers.options import NewsOptions


def _one_of(models: Collection[str]) -> AfterValidator:
    def check(model: str) -> str:
        if model not in (*models, "none"):
            raise ValueError(f"choose from {', '.join(models)} and none")
        return model

    return AfterValidator(check)


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class NewsSettings(NewsOptions):
    paths: list[str] = Field(min_length=1)
    max_set_aside_share: float = Field(default=0.2, ge=0, le=1)


class KgSettings(_Table):
    paths: list[str] = Field(min_length=1)
    max_set_aside_share: float = Field(default=0.2, ge=0, le=1)


class LinkingSettings(_Table):
    mode: Literal["aliases", "exact"] = "aliases"
    aliases: str | None = None
    block_list: str | None = None

    @property
    def is_exact(self) -> bool:
        return self.mode == "exact"


class GraphSettings(_Table):
    window: int = Field(default=5, ge=2, le=50)


class EmbeddingSettings(_Table):
    dimensions: int = Field(default=50, ge=2, le=1024)
    kg_weight: float = Field(default=0.2, ge=0, le=1)
    negatives: int = Field(default=5, ge=1, le=50)


class DetectionSettings(_Table):
    detector: Literal["checked", "paper"] = "checked"
    trees: int = Field(default=100, ge=20)
    max_training_pairs: int = Field(default=20_000, ge=1_000)
    promotion_threshold: float | None = Field(default=None, gt=0, le=1)
    relations: str | None = Field(default=None, min_length=1)
    entailment_model: str | None = Field(default=None, min_length=1)

    @property
    def is_paper(self) -> bool:
        return self.detector == "paper"

    @property
    def rho(self) -> float:
        """The paper's score is no probability, and needs a higher bar."""
        return self.promotion_threshold or (0.95 if self.is_paper else 0.75)


class ExtractionSettings(_Table):
    model: Annotated[str, _one_of(METHODS)] = "mintz"
    parser: Literal["stanza", "spacy", "none"] = "none"
    min_precision: float = Field(default=0.75, gt=0, lt=1)
    overrules_schema: bool = False


class CompletionSettings(_Table):
    model: Annotated[str, _one_of(MODELS)] = "transe"
    samples: int = Field(default=500_000, ge=1_000)
    refresh_days: int = Field(default=7, ge=1)


class SparkSettings(_Table):
    master: str | None = Field(default=None, pattern=r"^(spark|sc)://.")
    cores: int | None = Field(default=None, ge=1)
    settings: dict[str, str | int | float | bool] = {}


class ReportSettings(_Table):
    watch: list[str] = []


class Settings(_Table):
    first_day: date
    daily_at: time = time(0, 30)
    seed: int = Field(default=0, ge=0)
    threads: int | None = Field(default=None, ge=1)
    news: NewsSettings
    kg: KgSettings
    spark: SparkSettings = SparkSettings()
    ner: TaggerOptions = TaggerOptions()
    linking: LinkingSettings = LinkingSettings()
    graph: GraphSettings = GraphSettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    detection: DetectionSettings = DetectionSettings()
    extraction: ExtractionSettings = ExtractionSettings()
    completion: CompletionSettings = CompletionSettings()
    report: ReportSettings = ReportSettings()
