import contextlib
import csv
import io
import json
from datetime import UTC, datetime, timedelta, timezone
from unittest import mock
from urllib.parse import quote

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from heer_ops.errors import UserError
from heer_ops.readers import sources
from heer_ops.readers.kg_names import canonical_id, canonical_ids, names_of


def joined(*pieces, max_size=12):
    return st.lists(st.sampled_from(pieces), max_size=max_size).map("".join)


cells = joined("a", "é", "£", "’", '"', ",", ";", "\t", "\n", " ").map(lambda text: f"x{text}x")


@given(
    titles=st.lists(cells, min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    block_size=st.sampled_from([1, 15, 10_000]),
)
def test_a_csv_gives_back_its_rows_and_lines_wherever_blocks_end(
    news, titles, delimiter, encoding, block_size
):
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
    writer.writerow(["title", "id"])
    expected = []
    for number, title in enumerate(titles):
        expected.append((" ".join(title.split()), str(number), text.getvalue().count("\n") + 1))
        writer.writerow([title, number])

    with mock.patch.object(sources, "BLOCK_SIZE", block_size):
        reading = news("any.csv", text.getvalue().encode(encoding))

    assert reading.column("title", "id", "line") == expected


@given(st.text(st.characters(codec="utf-8", min_codepoint=0xA1), min_size=1))
def test_utf_8_is_never_taken_for_another_encoding(write, text):
    (source,) = sources.open_sources(write("any.txt", "x" + text), None, "news")

    assert source.head == "x" + text


@given(
    moment=st.datetimes(datetime(2002, 1, 1), datetime(2036, 1, 1)).map(lambda m: m.replace(microsecond=0)),
    offset=st.integers(-48, 56).map(lambda quarters: timezone(timedelta(minutes=15 * quarters))),
)
def test_all_spellings_of_an_instant_agree(news, moment, offset):
    local = moment.replace(tzinfo=UTC).astimezone(offset)
    formats = [
        "%a, %d %b %Y %H:%M:%S %z",
        "%B %d, %Y %I:%M:%S %p %z",
        "%Y/%m/%d %H:%M:%S%z",
        "%Y%m%dT%H%M%S%z",
    ]
    spellings = [local.isoformat(), local.timestamp(), *map(local.strftime, formats)]

    reading = news("any.json", json.dumps([{"title": "A", "date": value} for value in spellings]))

    assert reading.column("published") == [local] * len(spellings)


scraps = joined(
    *"\n\n\n\t\t,,;\"\" \\#%<>[]{}:.&\0é", "title", "date", "2025-01-02", "3/4/25", "10:30", '{"title":',
    "null", "<a>", "</a>", "<rss>", "<item>", "<title>", "<http://e.org/a> ", "@prefix : <http://e.org/> .",
    ":a ", "label", "\\ud800", max_size=25,
)  # fmt: skip
documents = st.recursive(
    st.none() | st.integers() | st.floats() | scraps,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["title", "date", "time", "day", "data", "columns", "source", "x"]),
            inner,
            max_size=4,
        )
    ),
    max_leaves=8,
).map(json.dumps)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.csv", ""),
        ("a.csv", "title,date\n"),
        ("a.txt", ""),
        ("a.jsonl", ""),
        ("a.xml", ""),
        ("a.rss", "<rss>"),
    ],
)
@given(text=scraps | documents)
def test_any_news_text_is_read_or_refused(news, name, start, text):
    with contextlib.suppress(UserError):
        assert all(row["title"] or row["text"] for row in news(name, start + text).rows)


@pytest.mark.parametrize(
    ("name", "start"), [("a.nt", ""), ("a.ttl", ""), ("a.tsv", ""), ("a.csv", "h,r,t\n")]
)
@given(text=scraps)
def test_any_kg_text_is_read_or_refused(kg, name, start, text):
    with contextlib.suppress(UserError):
        assert all(all(row.values()) for row in kg(name, start + text).rows)


@given(joined(*"aZ1é中😀&+/?#\"'(),.:<>\\^|", "%z", "_x", max_size=6).map(lambda text: f"N{text}"))
def test_an_id_has_one_valid_spelling_that_gives_back_its_name(name):
    spellings = [
        name.replace("\\", "%5C"),
        quote(name, safe=""),
        "".join(f"\\U{ord(c):08X}" for c in quote(name)),
    ]
    written = ["http://dbpedia.org/resource/" + spelling for spelling in spellings]

    ids = canonical_ids(pa.array(written))

    assert ids.to_pylist() == [NamedNode(canonical_id(written[1])).value] * 3
    assert canonical_ids(ids) == ids
    assert names_of(ids)[0].as_py() == name.replace("_", " ")
