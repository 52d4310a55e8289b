"""Which of a file's columns hold the title, the text, the date and so on."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import UserError
from heer_ops.readers.batch import LINE
from heer_ops.readers.layout import Layout, column_key
from heer_ops.readers.options import NewsOptions
from heer_ops.text.arrays import as_array

# Best first. In each row, the first of them that has a value gives it.
_OUTLETS = "source sourcename sourcetitle publisher publication outlet newspaper provider site domain"
_USUAL_NAMES = {
    "id": "id articleid guid uuid docid documentid storyid newsid",
    "published": """published publishedat publishdate publisheddate pubdate publicationdate datepublished
        publishedon publishtime publishedtime publishedutc publishedatutc webpublicationdate articledate
        newsdate releasedate datetime date timestamp time ts dategmt dateutc posted postedat postdate created
        createdat createdutc issued seendate day updated updatedat""",
    "title": """title headline headlinetext headlines titles headlinemain webtitle titlerendered articletitle
        newstitle newsheadline storytitle heading""",
    "text": """text body content bodytext fulltext articletext articlebody articlecontent maintext contenttext
        contenthtml contentrendered newstext article story news sentence description summary abstract
        leadparagraph shortdescription snippet teaser excerpt""",
    "source": f"url link weburl articleurl sourceurl permalink {_OUTLETS}",
    "outlet": _OUTLETS,
    "clock": "time",
    "year": "year",
    "month": "month",
    "day": "day",
}
_MAIN_ROLES = ("id", "published", "title", "text", "source")
_DATE = re.compile(r"\d{8}|\d+[-/.]\d+[-/.]\d+")
_CLOCK = r"^\s*\d{1,2}:\d\d(?::[\d.]+)?\s*[A-Za-z. ]*(?:[+-][\d:]+)?$"


class NewsColumns:
    def __init__(self, options: NewsOptions) -> None:
        self._chosen: dict[str, str] = {str(role): name for role, name in options.columns.items()}
        taken = set(map(column_key, self._chosen.values()))
        self._usual = {
            role: [key for key in keys.split() if key not in taken] for role, keys in _USUAL_NAMES.items()
        }
        self._known = taken.union(*self._usual.values())

    def is_known(self, key: str) -> bool:
        return key in self._known

    def has_text(self, keys: Iterable[str]) -> bool:
        present = set(keys)
        return bool(self._keys_for("title", present) or self._keys_for("text", present))

    def find_header(self, rows: Sequence[Sequence[str]]) -> Layout | None:
        """The first of the rows that name the most roles. Those above it are titles and notes."""
        layouts, widest_above = [], 1
        for index, row in enumerate(rows):
            names = [cell.strip() for cell in row]
            keys = {column_key(name) for name in names if len(name) < 100}
            width = sum(map(bool, names))
            if self.has_text(keys):
                fit = sum(bool(self._keys_for(role, keys)) for role in _MAIN_ROLES)
                # A row of data may hold one such word, like "news" or "article".
                is_data = 1 < width <= widest_above or any(map(_DATE.match, names))
                if fit > 1 or not is_data:
                    layouts.append(Layout(fit, index + 1, names))
            widest_above = max(widest_above, width)
        return max(layouts, key=lambda layout: layout.fit, default=None)

    def check(self, file: str, names: Sequence[str]) -> None:
        """Refuse a table with no text, or with neither a column that the user named nor a usual one."""
        keys = set(map(column_key, names))
        listed = ", ".join(repr(name[:30]) for name in names[:8]) + (" and others" if len(names) > 8 else "")
        for role, name in self._chosen.items():
            if not self._keys_for(role, keys):
                raise UserError(
                    f"{file}: no column {name!r} among {listed}; mend news.columns (or --column)."
                )
        if not self.has_text(keys):
            raise UserError(
                f"{file}: no headline or text column was found among {listed}. If a column holds the text,"
                " name it in a header row and in news.columns (or --column title=NAME)."
            )

    def select(self, table: pa.Table) -> dict[str, pa.Array]:
        """The columns by role, and `line`. A role that the table lacks is left out; a blank value is null."""
        columns: dict[str, pa.Array] = {}
        for name, column in zip(table.column_names, table.columns, strict=True):
            if name != LINE and self.is_known(key := column_key(name)):
                columns.setdefault(key, _blank_to_null(as_array(column)))
        roles = {
            role: reduce(_first_filled, (columns[key] for key in keys))
            for role in _USUAL_NAMES
            if (keys := self._keys_for(role, set(columns)))
        }
        if "published" in roles:
            roles["published"] = _whole_dates(roles)
        for role in roles.keys() - {"published"}:
            roles[role] = roles[role].cast(pa.string())
        return roles | {"line": as_array(table[LINE])}

    def _keys_for(self, role: str, present: set[str]) -> list[str]:
        if role in self._chosen and (key := column_key(self._chosen[role])) in present:
            return [key]
        return [key for key in self._usual[role] if key in present]


def _blank_to_null(values: pa.Array) -> pa.Array:
    if not pa.types.is_string(values.type):
        return values
    trimmed = pc.utf8_trim_whitespace(values)
    return pc.if_else(pc.equal(trimmed, ""), None, trimmed)


def _first_filled(better: pa.Array, worse: pa.Array) -> pa.Array:
    if not better.null_count:
        return better
    if better.type != worse.type:
        better, worse = better.cast(pa.string()), worse.cast(pa.string())
    return pc.coalesce(better, worse)


def _whole_dates(roles: dict[str, pa.Array]) -> pa.Array:
    """Join a date that is spread over `year`, `month` and `day`, or over `date` and `time`."""
    dates, clocks = roles["published"], roles.get("clock")
    if roles.keys() >= {"year", "month", "day"} and (dates is roles["day"] or dates is clocks):
        dates = pc.binary_join_element_wise(*(roles[part] for part in ("year", "month", "day")), "-")
    if clocks is None or clocks is dates or not pa.types.is_string(clocks.type):
        return dates
    dates = dates.cast(pa.string())
    lacks_clock = pc.and_not(pc.match_substring_regex(clocks, _CLOCK), pc.match_substring(dates, ":"))
    return pc.if_else(lacks_clock.fill_null(False), pc.binary_join_element_wise(dates, clocks, " "), dates)
