"""How a model is trained. It is saved with the model; `registry.py` has each one's defaults."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str
    dimensions: int = Field(default=128, ge=6, le=4096, multiple_of=2)
    loss: Literal["softmax", "logistic", "margin"] = "softmax"
    margin: float = Field(default=6, gt=0)
    # Wrong answers to each question, shared within a batch. 0 means all entities.
    negatives: int = Field(default=256, ge=0)
    regulariser: Literal["l2", "n3", "dura"] = "dura"
    penalty: float = Field(default=0, ge=0)
    learning_rate: float = Field(default=0.3, gt=0)
    batch_size: int = Field(default=512, ge=1)
    epochs: int = Field(default=30, ge=1)
    # Training ends with the epochs or with these many facts, whichever comes first.
    max_samples: int | None = Field(default=None, ge=1)
    seed: int = Field(default=0, ge=0)
