"""The student taggers of one configured model, each with its agreement with that model when it was new."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from heer_ops.storage.files import replacing, write_text


class ShelvedStudent(BaseModel):
    number: int
    agreement: float


class Start(BaseModel):
    """The cache as a chunk first found it, so that a stopped run decides as it would have."""

    chunk: str
    n_tag_files: int
    student: ShelvedStudent | None


@dataclass(frozen=True)
class StudentShelf:
    folder: Path

    def newest(self) -> ShelvedStudent | None:
        path = self.folder / "student.json"
        return ShelvedStudent.model_validate_json(path.read_bytes()) if path.exists() else None

    def path(self, number: int) -> Path:
        return self.folder / f"student-{number}.safetensors"

    def start(self, chunk: str, n_tag_files: int) -> Start:
        path = self.folder / "start.json"
        if path.exists() and (start := Start.model_validate_json(path.read_bytes())).chunk == chunk:
            return start
        start = Start(chunk=chunk, n_tag_files=n_tag_files, student=self.newest())
        write_text(path, start.model_dump_json())
        return start

    def add(self, content: bytes, agreement: float, after: ShelvedStudent | None) -> ShelvedStudent:
        student = ShelvedStudent(number=after.number + 1 if after else 1, agreement=agreement)
        with replacing(self.path(student.number)) as draft:
            draft.write_bytes(content)
        write_text(self.folder / "student.json", student.model_dump_json())
        return student
