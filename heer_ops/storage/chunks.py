"""A chunk of news, the archive or one day, as its manifest describes it."""

from datetime import date
from typing import Any

from pydantic import BaseModel

ARCHIVE = "archive"


def start_of(chunk_name: str) -> date:
    """Orders chunks: the archive comes before every day."""
    return date.min if chunk_name == ARCHIVE else date.fromisoformat(chunk_name)


class Chunk(BaseModel):
    name: str
    kg_version: str
    # Per stage, a hash of all that its tables depend on. A chunk is stale when one of them changes.
    fingerprints: dict[str, str]
    # The `learning` fingerprint of the chunk before.
    predecessor: str | None
    # A hash of the decisions that take effect from this chunk on.
    decisions: str | None = None
    settings: dict[str, Any]
    # Each table's folder within the warehouse.
    tables: dict[str, str]

    @property
    def fingerprint(self) -> str:
        return self.fingerprints["learning"]
