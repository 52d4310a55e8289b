import json
from datetime import date, datetime

import pytest

from heer_ops.errors import UserError
from heer_ops.readers import sources
from heer_ops.readers.options import NewsOptions


@pytest.fixture
def dated(news):
    def read(*values, **options):
        lines = (json.dumps({"date": value, "title": "Zorvex grows"}) for value in values)
        return news("dates.jsonl", "\n".join(lines), **options)

    return read


@pytest.mark.parametrize(
    ("written", "instant"),
    [
        ("20030219", "2003-02-19T00:00+09:00"),
        (20030219, "2003-02-19T00:00+09:00"),
        ("20150218230000", "2015-02-18T23:00+09:00"),
        ("20150218T230000Z", "2015-02-18T23:00Z"),
        ("2025/3/4 9:05", "2025-03-04T09:05+09:00"),
        ("2025-03-09 23:30:00.25", "2025-03-09T23:30:00.25+09:00"),
        ("2025-03-09T23:30:00-08:00", "2025-03-10T07:30Z"),
        ("2025-03-09T23:30:00.123456789Z", "2025-03-09T23:30:00.123457Z"),
        ("2025-03-09 23:30:00+00", "2025-03-09T23:30Z"),
        ("Fri, 17 Jul 2020 19:51:00 GMT", "2020-07-17T19:51Z"),
        ("Fri, 17 Jul 2020 19:51:00 EDT", "2020-07-17T23:51Z"),
        ("Fri Jul 17 2020 19:51:00 GMT+0200 (Central European Summer Time)", "2020-07-17T17:51Z"),
        ("Fri Jul 17 19:51:00 +0000 2020", "2020-07-17T19:51Z"),
        (" 7:51  PM ET Fri, 17 July 2020", "2020-07-17T23:51Z"),
        ("12:05 AM ET Wed, 15 Jan 2020", "2020-01-15T05:05Z"),
        ("Sept. 3, 2020 at 12:30 p.m.", "2020-09-03T12:30+09:00"),
        ("March 3rd, 2020", "2020-03-03T00:00+09:00"),
        ("18-Jul-20", "2020-07-18T00:00+09:00"),
        ("17.07.2020 19:51", "2020-07-17T19:51+09:00"),
        ("7/17/20 7:51 PM", "2020-07-17T19:51+09:00"),
        (1595015460, "2020-07-17T19:51Z"),
        (1595015460.5, "2020-07-17T19:51:00.5Z"),
        ("1595015460000", "2020-07-17T19:51Z"),
        (1595015460000000000, "2020-07-17T19:51Z"),
        (44029.5, "2020-07-17T12:00+09:00"),
    ],
)
def test_each_spelling_gives_its_instant(dated, written, instant):
    assert dated(written, timezone="Asia/Tokyo").column("published") == [datetime.fromisoformat(instant)]


@pytest.mark.parametrize(("zone", "day"), [("UTC", 10), ("Pacific/Honolulu", 9), ("Asia/Tokyo", 10)])
def test_the_day_is_in_the_projects_zone(dated, zone, day):
    reading = dated("2025-03-09T23:30:00-08:00", "2025-03-09", timezone=zone)

    assert reading.column("day") == [date(2025, 3, day), date(2025, 3, 9)]


def test_a_day_that_starts_with_summer_time_keeps_its_date(dated):
    assert dated("2018-11-04", timezone="America/Sao_Paulo").column("day") == [date(2018, 11, 4)]


@pytest.mark.parametrize(
    "written",
    ["2025-13-40", "2025-13-04", "20251304", "2025-02-30T10:00:00", "March 2025", "10:30", "yesterday", "0",
     "0001-01-01T00:00:00Z", "2025-01-01 25:00", "1 Jan 2025 10:00 IST", "31/31/2025"],
)  # fmt: skip
def test_a_bad_date_costs_only_its_row(dated, written):
    reading = dated("2025-01-01T10:00:00", written)

    assert (reading.column("line"), reading.bad_lines) == ([1], [2])


def test_the_projects_zone_settles_an_ambiguous_abbreviation(dated):
    reading = dated("1 Jan 2025 10:00 IST", timezone="Asia/Kolkata")

    assert reading.column("published") == [datetime.fromisoformat("2025-01-01T04:30Z")]


@pytest.mark.parametrize(
    ("proof", "day"), [("13/04/2025", date(2025, 4, 3)), ("04/13/2025", date(2025, 3, 4))]
)
def test_a_later_block_proves_the_order(news, monkeypatch, proof, day):
    monkeypatch.setattr(sources, "BLOCK_SIZE", 20)

    reading = news("order.csv", "date,title\n" + "03/04/2025,A\n" * 9 + f"{proof} 10:00,B\n")

    assert reading.column("day") == [day] * 9 + [date(2025, 4, 13)]


@pytest.mark.parametrize("others", [[], ["40/04/2025"], ["13/04/2025", "04/13/2025"]])
def test_an_unproven_order_names_the_setting(dated, others):
    with pytest.raises(UserError, match=r"03/04/2025.*news\.date_order"):
        dated("03/04/2025", *others)


def test_a_set_order_is_not_overruled_by_a_stray_row(dated):
    reading = dated("03/04/2025", "04/13/2025", date_order="dmy")

    assert (reading.column("day"), reading.bad_lines) == ([date(2025, 4, 3)], [2])


@pytest.mark.parametrize(
    "columns", [("date,time", "2025-03-09,11:30 PM"), ("year,month,day,time", "2025,3,9,23:30")]
)
def test_a_date_may_be_spread_over_columns(news, columns):
    reading = news("spread.csv", "title,{}\nA,{}\n".format(*columns))

    assert reading.column("published") == [datetime.fromisoformat("2025-03-09T23:30Z")]


@pytest.mark.parametrize(
    "name",
    ["2015/10/01/a.csv", "2015-10-01.csv", "2001-01-01/news_20151001.csv", "year=2015/month=10/day=1/a.csv"],
)
def test_the_path_dates_rows_that_have_no_date(news, name):
    reading = news(name, "title,date\nA,\nB,2020-01-01\n", timezone="America/New_York")

    assert reading.column("day") == [date(2015, 10, 1), date(2020, 1, 1)]


def test_a_number_in_a_path_is_no_date(news):
    assert news("2015/120151001.csv", "title\nA\n").column("published", "day") == [(None, None)]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "Europe", "", "../UTC"])
def test_an_unknown_zone_is_refused(zone):
    with pytest.raises(ValueError, match="not a time zone"):
        NewsOptions(timezone=zone)
