"""The index of the KG record: its versions, and the chunk from which each holds."""

from datetime import date
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from heer_ops.storage.chunks import ARCHIVE, start_of
from heer_ops.storage.files import write_text


class KgVersion(BaseModel):
    id: str
    first_chunk: str
    n_triples: int
    n_set_aside: int


class KgLog(BaseModel):
    # Of the files last read, so that an unchanged dump is not even hashed again.
    stamps: dict[str, str] = {}
    patterns: list[str] = []
    versions: list[KgVersion] = []
    # The last that was ever published.
    newest_chunk: str = ARCHIVE

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / "log.json"
        return cls.model_validate_json(path.read_bytes()) if path.exists() else cls()

    def save(self, folder: Path) -> None:
        write_text(folder / "log.json", self.model_dump_json(indent=1))

    def version_for(self, chunk_name: str, first_day: date) -> KgVersion:
        last_day = first_day - date.resolution if chunk_name == ARCHIVE else start_of(chunk_name)
        return [version for version in self.versions if start_of(version.first_chunk) <= last_day][-1]
