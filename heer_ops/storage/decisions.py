"""People's decisions: a JSON Lines file in the record, fit for git. Deleting a line takes it back."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from heer_ops.errors import UserError
from heer_ops.storage.files import write_text


class Different(BaseModel):
    """A minted entity is not the KG's entity of the same name."""

    decision: Literal["different"] = "different"
    minted_id: str
    minted_name: str
    kg_id: str
    kg_name: str
    time: datetime


def read_decisions(path: Path) -> list[Different]:
    decisions = []
    for number, line in enumerate(_text(path).split("\n"), start=1):
        try:
            decisions += [Different.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise UserError(
                f"{path}, line {number}: {error.errors()[0]['msg']}; mend or delete it."
            ) from None
    return decisions


def add_decision(path: Path, decision: Different) -> None:
    write_text(path, f"{_text(path).rstrip()}\n{decision.model_dump_json()}\n".lstrip())


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig") if path.exists() else ""
