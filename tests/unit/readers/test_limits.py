import bz2
import io
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from heer_ops.errors import UserError
from heer_ops.readers import limits

HUGE = "x" * (limits.MAX_ROW_BYTES + 5_000_000)


@pytest.mark.parametrize(
    ("name", "template"), [("a.csv", "title\n{}\n"), ("a.txt", "{}"), ("a.jsonl", '{{"title": "{}"}}'),
                           ("a.json", '[{{"title": "{}"}}]')]
)  # fmt: skip
def test_a_huge_headline_is_refused(news, name, template):
    with pytest.raises(UserError, match="limit of 10 MB"):
        news(name, template.format(HUGE))


def test_a_huge_headline_in_parquet_is_refused(news):
    pq.write_table(pa.table({"title": [HUGE]}), file := io.BytesIO())

    with pytest.raises(UserError, match="limit of 10 MB"):
        news("a.parquet", file.getvalue())


@pytest.mark.parametrize("depth", [150, 100_000])
@pytest.mark.parametrize(
    ("name", "opening", "closing"),
    [("a.json", "[", "]"), ("a.jsonl", '{"a":', "}"), ("a.xml", "<a>", "</a>")],
)
def test_deep_nesting_is_refused(news, depth, name, opening, closing):
    with pytest.raises(UserError, match="limit of 100 levels"):
        news(name, opening * depth + "1" + closing * depth)


def test_a_zip_is_refused_by_the_sizes_it_declares(news):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "x")
        archive.filelist[0].file_size = 100 * 10**9

    with pytest.raises(UserError, match="limit of 250 times"):
        news("bomb.zip", file.getvalue())


def test_a_stream_is_refused_once_it_has_unpacked_too_far(kg):
    with pytest.raises(UserError, match="limit of 250 times"):
        kg("bomb.nt.bz2", bz2.compress(b"#" * 999_999 + b"\n") * 1000)


def test_xml_entities_do_not_expand_without_end(news):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))

    with pytest.raises(UserError, match="limit on input amplification"):
        news("bomb.xml", f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><a><title>&e12;</title></a>')


def test_a_document_over_the_limit_is_refused(news, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 10)

    with pytest.raises(UserError, match="split it, or use JSON Lines"):
        news("a.json", '[{"title": "Zorvex grows"}]')


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused(news):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "title", "x"
    book.save(file := io.BytesIO())

    with pytest.raises(UserError, match="Cell limit"):
        news("corner.xlsx", file.getvalue())
