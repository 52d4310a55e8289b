import bz2
import csv
import gzip
import io
import json
import lzma
import textwrap
import zipfile
from datetime import UTC, date, datetime
from html import escape

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from heer_ops.errors import EmptyFileError, UserError

WHEN = datetime(2025, 3, 9, 23, 30, tzinfo=UTC)
ARTICLES = [
    (WHEN, "Zorvex buys Quillsoft", 'Nestlé said: "No, thanks."\nIt paid £5m.'),
    (WHEN, "AT&T hires Mara Quill", "She starts in May."),
]
ROWS = [(when.isoformat(), title, text) for when, title, text in ARTICLES]
RECORDS = [dict(zip(("published", "title", "text"), row, strict=True)) for row in ROWS]
RFC_822 = "Sun, 09 Mar 2025 23:30:00 GMT"


def table(header=("published", "title", "text"), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *ROWS])
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parquet(rows):
    pq.write_table(rows, file := io.BytesIO())
    return file.getvalue()


def zipped(members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def each(template):
    return "".join(template.format(when, escape(title), escape(text)) for when, title, text in ROWS)


RSS = (
    "<?xml version='1.0'?><rss version='2.0'><channel><title>Ledger</title>"
    + each(
        f"<item><pubDate>{RFC_822}</pubDate>"
        "<title>{1} - Ledger</title><description>{2}</description></item>"
    )
    + "</channel></rss>"
)
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
SAVED = {
    "plain.csv": table(),
    "tabs.tsv": table(delimiter="\t"),
    "semicolons.csv": table(delimiter=";"),
    "pipes.csv": table(delimiter="|"),
    "old-mac.csv": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "other-names.CSV": table(("Publish Date ", "headline_text", "Body")),
    "title-row.csv": "Title,My export\nsep=,\n\n" + table() + ",,\n \n",
    "padded.csv": table(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "bom.csv": table().encode("utf-8-sig"),
    "windows.csv": table().encode("cp1252"),
    "unicode-text.txt": table(delimiter="\t").encode("utf-16"),
    "table.csv.gz": gzip.compress(table().encode()),
    "table.csv.xz": lzma.compress(table().encode()),
    "table.csv.zst": pa.compress(table().encode(), "zstd", asbytes=True),
    "lines.jsonl": JSON_LINES,
    "lines.jsonl.bz2": bz2.compress(JSON_LINES.encode()),
    "lines.json": JSON_LINES,
    "array.json": json.dumps(RECORDS),
    "array.jsonl": json.dumps(RECORDS, indent=2),
    "pages.jsonl": "\n".join(json.dumps({"articles": [record]}) for record in RECORDS),
    "by-id.json": json.dumps(dict(enumerate(RECORDS))),
    "by-column.json": json.dumps({key: {i: r[key] for i, r in enumerate(RECORDS)} for key in RECORDS[0]}),
    "elastic.json": json.dumps({"hits": {"hits": [{"_source": record} for record in RECORDS]}}),
    "json-feed.json": json.dumps({"title": "Ledger", "items": RECORDS}),
    "newsapi.json": json.dumps(
        {
            "status": "ok",
            "articles": [
                {
                    "source": {"id": None, "name": "Zorvexville Bugle"},
                    "publishedAt": when,
                    "title": f"{title} - The Zorvexville Bugle",
                    "description": text,
                    "content": None,
                }
                for when, title, text in ROWS
            ],
        }
    ),
    "nyt.json": json.dumps(
        {"response": {"docs": [{"pub_date": w, "headline": {"main": h}, "abstract": t} for w, h, t in ROWS]}}
    ),
    "feed.rss": RSS,
    "feed-utf16.xml": RSS.encode("utf-16"),
    "feed.atom": "<feed xmlns='http://www.w3.org/2005/Atom'>"
    + each("<entry><updated>{0}</updated><title>{1}</title><content>{2}</content></entry>")
    + "</feed>",
    "plain.xml": "<news>"
    + each("<story date='{0}'><title>{1}</title><body><p>{2}</p></body></story>")
    + "</news>",
    "book.xlsx": workbook(
        notes=[["Title", "My export"], ["Made by", "me"]],
        news=[
            ["Export"],
            [],
            ["Date", "Title", "Content"],
            *((w.replace(tzinfo=None), *r) for w, *r in ARTICLES),
        ],
    ),
    "typed.parquet": parquet(pa.Table.from_pylist([record | {"published": WHEN} for record in RECORDS])),
    "strings.parquet.gz": gzip.compress(parquet(pa.Table.from_pylist(RECORDS))),
    "mixed.zip": zipped(
        {"a.json": json.dumps(RECORDS[0]), "b.jsonl": json.dumps(RECORDS[1]), "c.csv": "title"}
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_articles(news, name):
    reading = news(name, SAVED[name])

    assert reading.column("published", "title", "text") == ARTICLES
    assert not reading.set_aside


def test_a_zip_of_text_files_gives_one_article_each_and_skips_clutter(news):
    members = {f"2015/10/01/{i}.txt": f"{title}\n\n{text}\n" for i, (_, title, text) in enumerate(ROWS)}
    clutter = {"README.TXT": "About us", "__MACOSX/._0.txt": "\0", "logo.png": "x"}

    reading = news("all.zip", zipped(members | clutter))

    assert reading.column("day", "title", "text") == [(date(2015, 10, 1), *row[1:]) for row in ROWS]
    assert reading.rows[0]["source"] == "all.zip/2015/10/01/0.txt"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_a_text_file_of_headlines_gives_one_row_a_line(news, gap, case):
    titles = list(
        map(case, ["Zorvex buys Quillsoft, says Quill", "Will Siemens follow?", "Sales fall in U.S."])
    )

    assert news("headlines.txt", gap.join(titles)).column("title") == titles


def test_a_hard_wrapped_article_is_joined_again(news):
    text = (
        "On Monday the widget maker Zorvex said that it had hired Mara Quill away from Siemens, " * 3 + "too."
    )

    reading = news("wrapped.txt", "Zorvex hires\n\n" + textwrap.fill(text, 60))

    assert reading.column("title", "text") == [("Zorvex hires", text)]


def test_a_text_with_no_full_stop_is_kept_whole(news):
    text = "word " * 3000 + "Zorvex bought Quillsoft"

    assert news("long.txt", text).column("title", "text") == [("", text)]


def test_bad_csv_rows_are_set_aside_with_their_true_lines(news):
    reading = news(
        "bad.csv",
        'date,title\n2025-01-01,"Two\nlines"\n2025-13-40,Bad date\n2025-01-02,\n2025-01-03,"Never closed\n'
        '2025-01-04,Good\n2025-01-05,Too,many\n2025-01-06,"Good, too"\n2025-01-07,"Cut o',
    )

    assert reading.column("line", "title") == [(2, "Two lines"), (7, "Good"), (9, "Good, too")]
    assert [(row["file"], row["line"], row["reason"]) for row in reading.set_aside] == [
        ("bad.csv", 4, "the date cannot be read"),
        ("bad.csv", 5, "no title or text"),
        ("bad.csv", 6, "a quote is not closed, or is not doubled"),
        ("bad.csv", 8, "expected 2 fields, found 3"),
        ("bad.csv", 10, "a quote is not closed, or is not doubled"),
    ]


def test_quotes_are_text_in_a_tsv_that_quotes_nothing(news):
    titles = ['"Mad Money" host quits', '"Open quote', "Plain", 'A 12" single']

    assert news("raw.tsv", "id\ttitle\n" + "".join(f"1\t{t}\n" for t in titles)).column("title") == titles


def test_commas_stay_in_a_table_of_one_column(news):
    assert news("one.csv", 'headline\nUp, then down\n"A, B"\n').column("title") == ["Up, then down", "A, B"]


def test_bad_json_lines_are_set_aside(news):
    reading = news("bad.jsonl", '{"title": "A", "text": NaN}\n\n7\n{"title": "B \\ud83d"}\n{"title": "Cu')

    assert reading.column("line", "title", "text") == [(1, "A", ""), (4, "B", "")]
    assert reading.bad_lines == [3, 5]


def test_related_stories_are_not_taken_for_articles(news):
    article = {"title": "A", "related": [{"title": "B"}], "image": {"title": "C"}}

    assert news("one.json", json.dumps(article)).column("title") == ["A"]


@pytest.mark.parametrize("body", ["<body><h2>One</h2><p>Two <b>2</b>.</p></body>", "<p>One</p><p>Two 2.</p>"])
def test_marked_up_text_in_xml_is_kept(news, body):
    reading = news("one.xml", f"<article><title>A</title>{body}</article>")

    assert reading.column("title", "text") == [("A", "One\nTwo 2.")]


def test_a_cut_off_feed_keeps_its_whole_items(news):
    reading = news("cut.rss", RSS[: RSS.index("starts")])

    assert reading.column("title") == ["Zorvex buys Quillsoft"]
    assert reading.bad_lines == [2]


def test_chosen_columns_come_before_usual_ones(news):
    columns = {"title": "text", "published": "When"}

    reading = news("own.csv", "title,text,When\nMr,Zorvex grows,2025-01-02\n", columns=columns)

    assert reading.column("title", "text", "day") == [("Zorvex grows", "", date(2025, 1, 2))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.csv", ""),
        ("empty.parquet", ""),
        ("blank.txt", " \n\n"),
        ("header.csv", "date,title\n,\n"),
        ("empty.json", "[]"),
        ("quiet-day.json", '{"status": "ok", "totalResults": 0, "articles": []}'),
        ("quiet-feed.json", '{"version": "1", "title": "Ledger", "items": []}'),
        ("quiet-search.json", '{"response": {"docs": [], "meta": {"hits": 0}}}'),
        ("quiet.rss", "<rss><channel><title>Ledger</title></channel></rss>"),
        ("empty.xml", "<articles/>"),
        ("header.xlsx", workbook(news=[["date", "title"]])),
        ("empty.zip", zipped({})),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_a_file_with_no_rows_is_told_from_a_bad_one(news, name, content):
    with pytest.raises(EmptyFileError, match=name):
        news(name, content)


REFUSED = {
    "events.csv": ("41\t20140218\tGOV\thttp://example.org/a\n", "no headline or text column"),
    "no-header.csv": ("2025-01-01,Zorvex grows,news\n", "no header row"),
    "odd-header.csv": ("Zeile,Art\nZorvex grows,article\nSiemens falls,blog\n", "no headline or text column"),
    "cut-character.jsonl": (
        '{"title": "Nestlé"}\n{"title": "Café'.encode()[:-1],
        "cut off within a character",
    ),
    "bad-reference.rss": (RSS.replace("buys", "&#xD800;"), "not a well-formed feed"),
    "prices.jsonl": ('{"price": 1}\n', "no headline or text column"),
    "prices.parquet": (parquet(pa.table({"price": [1]})), "no headline or text column"),
    "prices.xlsx": (workbook(prices=[["price"], [1]]), "no headline or text column"),
    "cut.json": (json.dumps(RECORDS)[:-9], "not valid JSON"),
    "error.json": ('{"status": "error", "message": "Key expired"}', "Key expired"),
    "cut.xml": ("<news><story>", "not well-formed"),
    "page.rss": ("<!DOCTYPE html><html>Not found</html>", "a web page"),
    "cut.csv.gz": (SAVED["table.csv.gz"][:-20], "truncated or damaged"),
    "cut.zip": (SAVED["mixed.zip"][:-30], "truncated or damaged"),
    "cut.parquet": (SAVED["typed.parquet"][:-30], "not readable as Parquet"),
    "cut.xlsx": (SAVED["book.xlsx"][:-30], "not a readable workbook"),
    "paper.pdf": ("%PDF-1.4", "not in a format"),
    "garbled.zip": (
        zipped({"a.csv": table()}, zipfile.ZIP_ZSTANDARD).replace(b"\x28\xb5\x2f\xfd", b"oops"),
        "truncated or damaged",
    ),
    "pictures.zip": (zipped({"a.png": "x"}), "holds no news file"),
    "all.tar.gz": (b"", "only zip archives"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(news, name):
    content, cause = REFUSED[name]

    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        news(name, content)


def test_a_misspelt_column_setting_is_refused(news):
    with pytest.raises(UserError, match="no column 'Whne' among 'title', 'When'"):
        news("typo.csv", "title,When\nA,2025-01-01\n", columns={"published": "Whne"})
