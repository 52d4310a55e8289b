"""Which tagger to use: the `[ner]` table of `heer.toml`."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class TaggerOptions(BaseModel):
    """`model` is a hub name or a local path; None means the back end's default."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    backend: Literal["transformers", "stanza"] = "transformers"
    model: str | None = Field(default=None, min_length=1)
