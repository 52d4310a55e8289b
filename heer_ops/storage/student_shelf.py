"""The student taggers of one configured model, each with its agreement with that model when it was new."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from heer_ops.storage.files import replacing, write_text


class ShelvedStudent(BaseModel):
    number: int
    agreement: float


@dataclass(frozen=True)
class StudentShelf:
    folder: Path

    def newest(self) -> ShelvedStudent | None:
        path = self.folder / "student.json"
        return ShelvedStudent.model_validate_json(path.read_bytes()) if path.exists() else None

    def path(self, number: int) -> Path:
        return self.folder / f"student-{number}.safetensors"

    def add(self, content: bytes, agreement: float) -> ShelvedStudent:
        newest = self.newest()
        student = ShelvedStudent(number=newest.number + 1 if newest else 1, agreement=agreement)
        with replacing(self.path(student.number)) as draft:
            draft.write_bytes(content)
        write_text(self.folder / "student.json", student.model_dump_json())
        return student
