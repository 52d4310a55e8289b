"""The index of the news record: which files were read, and how many articles each day holds."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel

from heer_ops.storage.chunks import ARCHIVE
from heer_ops.storage.files import fingerprint, write_text

# The key of undated news that was there at the first run. It sorts before every ISO date.
UNDATED = ""


class FileReading(BaseModel):
    """The last reading of one file. Each of its rows is read, a duplicate, or set aside."""

    stamp: str
    landing: int
    # Of its last bytes, by which a later reading tells that the file has only grown.
    n_bytes: int = 0
    end_hash: str = ""
    is_withdrawn: bool = False
    is_present: bool = True
    n_read: int = 0
    n_duplicates: int = 0
    n_set_aside: int = 0
    # Kept only where rows were set aside, to share those among the file's days.
    rows_by_day: dict[str, int] = {}


class DayTotal(BaseModel):
    n_articles: int = 0
    # The XOR of the articles' hashes: the same in any order of arrival, and undone by a withdrawal.
    checksum: int = 0


class NewsLog(BaseModel):
    reader_settings: str = ""
    patterns: list[str] = []
    n_landings: int = 0
    files: dict[str, FileReading] = {}
    days: dict[str, DayTotal] = {}

    @staticmethod
    def load(folder: Path) -> NewsLog:
        """Shared among callers: copy it before a change."""
        path = folder / "log.json"
        return _parse(path.read_bytes()) if path.exists() else NewsLog()

    def save(self, folder: Path) -> None:
        write_text(folder / "log.json", self.model_dump_json(indent=1))

    def totals(self, chunk_name: str, first_day: date) -> dict[str, DayTotal]:
        days = (
            filter(_day_filter(chunk_name, first_day), self.days) if chunk_name == ARCHIVE else [chunk_name]
        )
        return {day: self.days[day] for day in days if day in self.days and self.days[day].n_articles}

    def count(self, chunk_name: str, first_day: date) -> int:
        return sum(total.n_articles for total in self.totals(chunk_name, first_day).values())

    def digest(self, chunk_name: str, first_day: date) -> str:
        totals = self.totals(chunk_name, first_day)
        return fingerprint({day: (total.n_articles, total.checksum) for day, total in totals.items()})

    def last_day(self, today: date) -> date | None:
        """The last day that has news. Rows dated in the future wait."""
        days = [day for day, total in self.days.items() if total.n_articles and UNDATED < day <= str(today)]
        return date.fromisoformat(max(days)) if days else None

    def set_aside_share(self, chunk_name: str, first_day: date) -> float:
        """A bad row may have no date, so each file's are shared among the days of its good rows."""
        is_in_chunk = _day_filter(chunk_name, first_day)
        n_set_aside = sum(
            file.n_set_aside * n_rows / (file.n_read + file.n_duplicates)
            for file in self.files.values()
            for day, n_rows in file.rows_by_day.items()
            if file.is_present and is_in_chunk(day)
        )
        return n_set_aside and n_set_aside / (n_set_aside + self.count(chunk_name, first_day))


# Every step of a run loads the log, and a feed of one file per article makes it long.
@lru_cache(maxsize=1)
def _parse(content: bytes) -> NewsLog:
    return NewsLog.model_validate_json(content)


def _day_filter(chunk_name: str, first_day: date) -> Callable[[str], bool]:
    if chunk_name == ARCHIVE:
        return lambda day: day < str(first_day)
    return lambda day: day == chunk_name
