"""People's decisions: a JSON Lines file in the record, fit for git."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, ValidationError, field_validator, model_validator

from heer_ops.entity_types import EntityType
from heer_ops.errors import UserError
from heer_ops.storage.files import write_text

Kind = Literal["accept", "reject", "merge", "different", "type", "undo"]
# Of several decisions on one topic and the same entities, the newest stands.
Topic = Literal["verdict", "identity", "type"]
_TOPICS: dict[str, Topic] = {"merge": "identity", "different": "identity", "type": "type"}


class Decision(BaseModel):
    """On two entities, or on the type of one.

    `merge` says that the head is the tail, and `different` that a minted head is not the KG's tail.
    """

    decision: Kind
    # What an `undo` takes back.
    of: Topic | None = None
    head: str
    relation: str | None = None
    tail: str | None = None
    type: EntityType | None = None
    reason: str | None = None
    author: str
    time: AwareDatetime
    head_id: str
    tail_id: str | None = None
    # The newest chunk when it was made: it takes effect from there on.
    chunk: str = Field(pattern=r"^(archive|\d{4}-\d\d-\d\d)$")
    # Where the model finds the pair's news.
    last_seen: date | None = None

    @field_validator("reason", "author", mode="before")
    @classmethod
    def _is_valid_text(cls, text: object) -> object:
        """A command line can hold bytes that are no UTF-8."""
        return text.encode(errors="replace").decode() if isinstance(text, str) else text

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        needed = {"type": ["type"], "undo": ["of"]}.get(self.decision, ["tail", "tail_id"])
        if lacking := [field for field in needed if getattr(self, field) is None]:
            raise ValueError(f"`{self.decision}` needs {' and '.join(lacking)}")
        return self

    def __str__(self) -> str:
        link = {"merge": "into", "different": "from"}.get(self.decision, self.relation or "and")
        return " ".join(filter(None, [self.decision, self.head, self.tail and link, self.tail, self.type]))

    @property
    def topic(self) -> Topic:
        return self.of or _TOPICS.get(self.decision, "verdict")


def read_decisions(path: Path) -> list[Decision]:
    """By time, which a merge in git need not keep."""
    decisions = []
    for number, line in enumerate(_text(path).split("\n"), start=1):
        try:
            decisions += [Decision.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            problem = error.errors()[0]
            cause = ": ".join([*map(str, problem["loc"]), problem["msg"].removeprefix("Value error, ")])
            raise UserError(f"{path}, line {number}: {cause}; mend or delete it.") from None
    return sorted(decisions, key=lambda decision: decision.time)


def standing(decisions: Iterable[Decision]) -> list[Decision]:
    newest = {(each.topic, frozenset((each.head_id, each.tail_id))): each for each in decisions}
    return [decision for decision in newest.values() if decision.decision != "undo"]


def add_decisions(path: Path, decisions: Iterable[Decision]) -> None:
    lines = [_text(path).rstrip(), *(decision.model_dump_json(exclude_none=True) for decision in decisions)]
    write_text(path, "".join(f"{line}\n" for line in lines if line))


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace") if path.exists() else ""
