"""What a user can tell the news reader."""

from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, field_validator

Role = Literal["id", "published", "title", "text", "source"]
DateOrder = Literal["dmy", "mdy"]


class NewsOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    timezone: str = "UTC"
    date_order: DateOrder | None = None
    columns: dict[Role, str] = {}

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except KeyError, ValueError, OSError:
            raise ValueError(f"{name!r} is not a time zone; use a name like UTC or Europe/London") from None
        return name
