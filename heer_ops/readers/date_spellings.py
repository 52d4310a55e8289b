"""Reads one date as people write it. Nothing is guessed, and nothing depends on the host's clock or zone."""

import re
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from heer_ops.readers.options import DateOrder

YEARS = range(1800, 2200)
_MAX_LENGTH = 100

_YEAR_LAST = re.compile(r"(?<![\w:./+-])(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})(?:([-/.])(\d{1,2})\2(\d{1,2})(?!\d)|(\d\d)(\d\d)(?=\d{4}|\D|$))")
_IN_A_PATH = re.compile(
    r"(?<![^\W_])(?:year=)?((?:19|20)\d\d)(?:[-_./\\](?:month=)?(\d\d?)[-_./\\](?:day=)?(\d\d?)|(\d\d)(\d\d))"
    r"(?![^\W_T])"
)
_SPREADSHEET_SERIAL = re.compile(r"[2-6]\d{4}(?:\.\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# dateutil reads "GMT+2" as two hours west, and trips over a zone's name in brackets after an offset.
_AROUND_AN_OFFSET = re.compile(
    r"(?:GMT|UTC)\s?(?=[+-]\d)|(?<=\d)\s?[(\[][A-Za-z_/ ]+[)\]]$|(?<=[+-]\d{4}) [A-Z]+$"
)
_LABEL = re.compile(r"^(?:last |first )?(?:published|updated|posted)(?: on| at)?:? ?", re.I)
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}
_HOURS_EAST = {
    "UT": 0, "WET": 0, "BST": 1, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "SAST": 2,
    "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
    "EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "HST": -10,
}  # fmt: skip


class NeedsDateOrderError(Exception):
    """The date could be read day first or month first."""


def parse_date(text: str, order: DateOrder | None, zone: ZoneInfo) -> datetime:
    """`zone` is for text that names none. A ValueError gives the reason for setting the row aside."""
    if len(text) > _MAX_LENGTH:
        raise ValueError("the date cannot be read")
    if _SPREADSHEET_SERIAL.fullmatch(text):
        return (_SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86_400))).replace(tzinfo=zone)
    text = _AROUND_AN_OFFSET.sub("", _LABEL.sub("", " ".join(text.split())))
    zone_names: list[tuple[str | None, int | None]] = []
    try:
        text = _YEAR_LAST.sub(lambda numbers: _in_order(numbers, order).isoformat(), text, count=1)
        if numbers := _YEAR_FIRST.search(text):
            # dateutil would swap the day and month of 2025-13-04.
            date(*(int(number) for number in numbers.groups() if number and number.isdigit()))
        # Two different defaults show whether the text gave a whole date.
        moment, again = (
            parser.parse(text, default=default, tzinfos=lambda *name: zone_names.append(name))  # type: ignore
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except ValueError, ArithmeticError:
        raise ValueError("the date cannot be read") from None
    if moment != again:
        raise ValueError("the date lacks a day, a month or a year")
    if moment.year not in YEARS:
        raise ValueError(f"the date is not between {YEARS[0]} and {YEARS[-1]}")
    return moment.replace(tzinfo=_zone_of(*zone_names[0], moment, zone))


def possible_orders(text: str) -> set[DateOrder]:
    """The orders in which a date like 03/04/2025 exists. Empty for other spellings."""
    numbers = _YEAR_LAST.search(text)
    return set(_readings(numbers)) if numbers else set()


def day_in_path(path: str) -> date | None:
    """The last day spelt like 2015/10/01, 2015-10-01 or 20151001."""
    for numbers in reversed(list(_IN_A_PATH.finditer(path))):
        try:
            return date(*map(int, filter(None, numbers.groups())))
        except ValueError:
            continue
    return None


def _readings(numbers: re.Match[str]) -> dict[DateOrder, date]:
    first, second, year = int(numbers[1]), int(numbers[3]), int(numbers[4])
    if len(numbers[4]) == 2:
        year += 2000 if year < 69 else 1900
    candidates: dict[DateOrder, tuple[int, int]] = {"dmy": (second, first), "mdy": (first, second)}
    readings = {}
    for order, (month, day) in candidates.items():
        try:
            readings[order] = date(year, month, day)
        except ValueError:
            continue
    return readings


def _in_order(numbers: re.Match[str], order: DateOrder | None) -> date:
    readings = _readings(numbers)
    if order is None and len(set(readings.values())) > 1:
        raise NeedsDateOrderError
    if (order or next(iter(readings), None)) not in readings:
        raise ValueError
    return readings[order or next(iter(readings))]


def _zone_of(name: str | None, offset: int | None, moment: datetime, zone: ZoneInfo) -> tzinfo:
    if offset is not None:
        if abs(offset) > 18 * 3600:
            raise ValueError("the date cannot be read")
        return timezone(timedelta(seconds=offset))
    if name is None:
        return zone
    # The project's zone settles names that several zones use, like IST and CST.
    for nearby in (moment, moment + timedelta(days=1)):
        if zone.tzname(nearby) == name:
            return timezone(zone.utcoffset(nearby) or timedelta())
    if name in _REGIONS:
        return ZoneInfo(_REGIONS[name])
    if name in _HOURS_EAST:
        return timezone(timedelta(hours=_HOURS_EAST[name]))
    raise ValueError(f"the time zone {name} is unknown or ambiguous; set news.timezone to it")
