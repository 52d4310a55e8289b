"""Reads a column of dates in Arrow.

Times of day are taken out first. What remains has few distinct values, which a slow, thorough parser reads.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import UserError
from heer_ops.readers.date_spellings import YEARS, NeedsDateOrderError, parse_date, possible_orders
from heer_ops.readers.options import DateOrder, NewsOptions

INSTANT = pa.timestamp("us", "UTC")
_WALL_CLOCK = pa.timestamp("us")
_NO_DATE = r"(?i)^(?:n/?a|nan|nat|null|none|-)$"
# Seconds, or thousandths, millionths or billionths of one. Twelve digits from 19 or 20 are a day and a time.
_EPOCH = r"^(?:\d{9,10}(?:\.\d+)?|[3-9]\d{11}|[1-6]\d{12}(?:\.0)?|1\d{15}|1\d{18})$"
_ISO = r"^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?"
_CLOCK = (
    r"(?is)^(?P<before>(?:.*?[\sT,])??)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d(?:\.\d+)?))?(?:\s*(?P<half>[ap])\.?m\b\.?)?(?P<after>(?:[^\d:].*)?)$"
)
_SETTING = 'set news.date_order to "dmy" or "mdy" (or pass --date-order)'


class DateReader:
    """Reads the dates of one file. `read_again` gives them all, if one must prove the others' order."""

    def __init__(self, file: str, options: NewsOptions, read_again: Callable[[], Iterable[pa.Array]]) -> None:
        self._file = file
        self._zone = ZoneInfo(options.timezone)
        self._order = options.date_order
        self._read_again = read_again

    def read(self, values: pa.Array) -> tuple[pa.Array, pa.Array]:
        """Each value's instant, and the reason why it has none. Both are null where no date is given."""
        if not pa.types.is_string(values.type):
            return self._read_typed(values)
        encoded = values.dictionary_encode()
        texts = encoded.dictionary
        instants, reasons = pa.nulls(len(texts), INSTANT), pa.nulls(len(texts), pa.string())
        is_left = pc.invert(pc.match_substring_regex(texts, _NO_DATE))
        for pattern, read in (
            (rf"{_ISO}$", lambda some: self._read_iso(some, _WALL_CLOCK)),
            (rf"{_ISO}(?:Z|[+-][01]\d:?[0-5]\d)$", lambda some: self._read_iso(some, INSTANT)),
            (_EPOCH, lambda some: self._read_typed(_from_epoch(some))),
            ("", self._read_spelt),
        ):
            chosen = pc.and_(is_left, pc.match_substring_regex(texts, pattern))
            if chosen.true_count:
                some_instants, some_reasons = read(texts.filter(chosen))
                instants = pc.replace_with_mask(instants, chosen, some_instants)
                reasons = pc.replace_with_mask(reasons, chosen, some_reasons)
                is_left = pc.and_not(is_left, chosen)
        return instants.take(encoded.indices), reasons.take(encoded.indices)

    def _read_typed(self, values: pa.Array) -> tuple[pa.Array, pa.Array]:
        years = pc.year(values)
        is_plausible = pc.and_(pc.greater_equal(years, YEARS[0]), pc.less_equal(years, YEARS[-1]))
        values = pc.if_else(is_plausible, values, None)
        if getattr(values.type, "tz", None) is None:
            values = _in_zone(values.cast(_WALL_CLOCK, safe=False), self._zone.key)
        reason = f"the date is not between {YEARS[0]} and {YEARS[-1]}"
        return values.cast(INSTANT, safe=False), pc.if_else(is_plausible, None, reason)

    def _read_iso(self, texts: pa.Array, kind: pa.DataType) -> tuple[pa.Array, pa.Array]:
        try:
            return self._read_typed(texts.cast(kind))
        except pa.ArrowInvalid:
            # Arrow does not say which of them is no date.
            return self._read_spelt(texts)

    def _read_spelt(self, texts: pa.Array) -> tuple[pa.Array, pa.Array]:
        days, microseconds = _split_clock(texts)
        encoded = days.dictionary_encode()
        starts: list[datetime | None] = []
        reasons: list[str | None] = []
        by_zone = defaultdict(list)
        for index, text in enumerate(encoded.dictionary.to_pylist()):
            try:
                moment = self._parse(text)
            except ValueError as error:
                starts.append(None)
                reasons.append(str(error))
                continue
            # In a zone with daylight saving, the offset depends on the time of day, which is added below.
            zone = moment.tzinfo if isinstance(moment.tzinfo, ZoneInfo) else UTC
            starts.append(moment.astimezone(zone).replace(tzinfo=None))
            reasons.append(None)
            by_zone[str(zone)].append(index)
        clocks = pc.add(pa.array(starts, _WALL_CLOCK).take(encoded.indices), microseconds)
        instants = pa.nulls(len(texts), INSTANT)
        for name, indices in by_zone.items():
            is_there = pc.is_in(encoded.indices, pa.array(indices, pa.int32()))
            instants = pc.if_else(is_there, _in_zone(clocks, name), instants)
        return instants, pa.array(reasons, pa.string()).take(encoded.indices)

    def _parse(self, text: str) -> datetime:
        try:
            return parse_date(text, self._order, self._zone)
        except NeedsDateOrderError:
            self._order = self._proven_order(text.partition("00:00:00")[0].strip() or text)
            return parse_date(text, self._order, self._zone)

    def _proven_order(self, example: str) -> DateOrder:
        proofs: dict[DateOrder, str] = {}
        for values in self._read_again():
            for text in (
                pc.unique(pc.replace_substring_regex(values, r"\d+:[\d:]+", "")).drop_null().to_pylist()
            ):
                if len(orders := possible_orders(text)) == 1:
                    proofs.setdefault(orders.pop(), text.strip())
        if len(proofs) == 1:
            return next(iter(proofs))
        evidence = (
            f"the file has both {' and '.join(proofs.values())}" if proofs else "no other date settles it"
        )
        raise UserError(
            f"{self._file}: {example} may be day first or month first, and {evidence}; {_SETTING}."
        )


def _in_zone(clocks: pa.Array, zone: str) -> pa.Array:
    # Where summer time starts at midnight, "earliest" would be on the day before.
    return pc.assume_timezone(clocks, zone, ambiguous="earliest", nonexistent="latest").cast(INSTANT)


def _from_epoch(texts: pa.Array) -> pa.Array:
    numbers = texts.cast(pa.float64()).to_numpy()
    to_microseconds = np.select([numbers < 1e11, numbers < 1e14, numbers < 1e17], [1e6, 1e3, 1], 1e-3)
    return pa.array(np.rint(numbers * to_microseconds).astype(np.int64), INSTANT)


def _split_clock(texts: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The texts with midnight for their time of day, and the time that was taken out."""
    parts = pc.extract_regex(texts, _CLOCK)
    before, hour, minute, second, half, after = parts.flatten()
    hours, minutes, seconds = (
        pc.utf8_lpad(part.fill_null(""), 1, "0").cast(pa.float64()).to_numpy()
        for part in (hour, minute, second)
    )
    halves = pc.index_in(pc.ascii_lower(half), pa.array(["a", "p"])).fill_null(-1).to_numpy()
    hours = np.where((halves >= 0) & (hours <= 12), hours % 12 + 12 * halves, hours)
    elapsed = np.rint((hours * 3600 + minutes * 60 + seconds) * 1e6)
    days = pc.coalesce(pc.binary_join_element_wise(before, after, "00:00:00"), texts)
    return days, pa.array(elapsed.astype(np.int64), pa.duration("us"))
