"""The relation types that sentences are checked for, read from a TOML file."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, field_validator

from heer_ops.entity_types import EntityType
from heer_ops.errors import UserError

BUNDLED_SCHEMA = Path(__file__).with_name("relations.toml")


class RelationType(BaseModel):
    """The bundled file explains each field."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    head: list[EntityType] = Field(min_length=1)
    tail: list[EntityType] = Field(min_length=1)
    hypothesis: str
    cues: str = Field(pattern=r"\w")
    symmetric: bool = False
    event: bool = False
    property: str | None = None
    inverse_property: str | None = None

    @field_validator("hypothesis")
    @classmethod
    def _names_both_ends(cls, hypothesis: str) -> str:
        if "{head}" not in hypothesis or "{tail}" not in hypothesis:
            raise ValueError("it needs both {head} and {tail}")
        return hypothesis


Schema = dict[str, RelationType]


def load_schema(path: Path = BUNDLED_SCHEMA) -> Schema:
    try:
        schema = TypeAdapter(Schema).validate_python(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"{path}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from None
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read the relation schema {path}: {error}.") from None
    if not schema:
        raise UserError(f"{path} lists no relation; start from a copy of {BUNDLED_SCHEMA}.")
    return schema
