"""What a user chooses when training an extractor. It is saved with the model."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str
    denoise: Literal["rl", "dsgan"] | None = None
    # A hub name or folder: the transformer's encoder, and the source of the other networks' word vectors.
    encoder: str | None = None
    # A word2vec text file, to use in place of those vectors.
    vectors: str | None = None
    parser: Literal["stanza", "spacy", "none"] | None = None
    # Entity types by id, and other words for each relation.
    types: dict[str, list[str]] = {}
    aliases: dict[str, list[str]] = {}
    seed_pairs: int = Field(default=10, ge=1)
    # For naming pairs that are known to be related: the threshold is the lowest with this precision on such
    # held-out pairs. By default it is the one with the best F1 on all.
    min_precision: float | None = Field(default=None, gt=0, le=1)
    epochs: int | None = Field(default=None, ge=1)
    seed: int = Field(default=0, ge=0)
