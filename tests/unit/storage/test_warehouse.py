import os
import time

import pytest

from heer_ops.errors import UserError
from heer_ops.storage.chunks import Chunk
from heer_ops.storage.warehouse import FORMAT_VERSION, READERS_GRACE_SECONDS, Head, Warehouse


def chunk(warehouse, version):
    made = Chunk(
        name="archive",
        kg_version="",
        fingerprints={"graph": version},
        predecessor=None,
        settings={},
        tables={"articles": f"tables/articles/archive-{version}"},
    )
    warehouse.path(made, "articles").mkdir(parents=True)
    return made


def test_a_newer_format_is_refused_whatever_its_fields(tmp_path):
    (tmp_path / "HEAD").write_text(f'{{"format_version": {FORMAT_VERSION + 1}, "chunks": 7}}')
    with pytest.raises(UserError, match="upgrade heer"):
        Warehouse(tmp_path).head()


def test_tables_neither_published_nor_planned_go_once_readers_have_had_their_time(tmp_path):
    warehouse = Warehouse(tmp_path)
    old, published, planned = (chunk(warehouse, version) for version in ("old", "published", "planned"))
    warehouse.move_head(Head(chunks=[published]))

    warehouse.clear_unused([planned])
    assert warehouse.has(old, "articles")

    os.utime(tmp_path / "HEAD", (0, time.time() - READERS_GRACE_SECONDS - 1))
    warehouse.clear_unused([planned])
    assert [warehouse.has(each, "articles") for each in (old, published, planned)] == [False, True, True]
