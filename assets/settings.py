"""The tables of `heer.toml`. The commented template in `pipeline/` explains each setting to users."""

from datetime import date, time

from heer_ops.readers.options import NewsOptions
from pydantic import BaseModel, ConfigDict, Field

from heer_ops.ner.options import TaggerOptions


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class NewsSettings(NewsOptions):
    paths: list[str] = Field(min_length=1)
    max_set_aside_share: float = Field(0.2, ge=0, le=1)


class KgSettings(_Table):
    paths: list[str] = Field(min_length=1)
    max_set_aside_share: float = Field(0.2, ge=0, le=1)


class GraphSettings(_Table):
    window: int = Field(5, ge=2, le=50)


class EmbeddingSettings(_Table):
    dimensions: int = Field(50, ge=2, le=1024)
    kg_weight: float = Field(0.2, ge=0, le=1)
    negatives: int = Field(5, ge=1, le=50)


class DetectionSettings(_Table):
    trees: int = Field(100, ge=20)
    holdout_fraction: float = Field(0.1, gt=0, le=0.5)
    max_training_pairs: int = Field(20_000, ge=1_000)
    promotion_threshold: float = Field(0.95, gt=0, le=1)


class Settings(_Table):
    first_day: date
    daily_at: time = time(0, 30)
    seed: int = Field(0, ge=0)
    threads: int | None = Field(None, ge=1)
    news: NewsSettings
    kg: KgSettings
    ner: TaggerOptions = TaggerOptions()
    graph: GraphSettings = GraphSettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    detection: DetectionSettings = DetectionSettings()
