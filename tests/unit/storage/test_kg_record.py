import os
import shutil
from datetime import date

import pytest

from heer_ops.errors import UserError
from heer_ops.storage.kg_log import KgLog
from heer_ops.storage.kg_record import KgRecord


@pytest.fixture
def land(tmp_path):
    def with_triples(count, root=tmp_path / "record"):
        (tmp_path / "kg.tsv").write_text("".join(f"Zorvex\towns\tFirm{n}\n" for n in range(count)))
        KgRecord(root).land(["kg.tsv"], tmp_path)
        return KgRecord(root)

    return with_triples


def test_a_dump_that_lands_during_a_rebuild_leaves_the_past_alone(land):
    record = land(3)
    for chunk in ("2025-03-20", "archive", "2025-03-01"):
        record.note_published(chunk)
    land(5)
    log, chunks = KgLog.load(record.root), ["archive", "2025-03-19", "2025-03-20"]
    assert [log.version_for(chunk, date(2025, 3, 1)).n_triples for chunk in chunks] == [3, 3, 5]


def test_files_that_were_read_may_be_deleted_but_not_some_of_them(land, tmp_path):
    record = land(3)
    (tmp_path / "more.tsv").write_text("Quillsoft\towns\tZorvex\n")
    record.land(["kg.tsv", "more.tsv"], tmp_path)
    before = KgLog.load(record.root)

    (tmp_path / "kg.tsv").unlink()
    with pytest.raises(UserError, match=r"kg\.tsv"):
        record.land(["kg.tsv", "more.tsv"], tmp_path)
    (tmp_path / "more.tsv").unlink()
    record.land(["kg.tsv", "more.tsv"], tmp_path)
    with pytest.raises(UserError, match="typo"):
        record.land(["typo.tsv"], tmp_path)
    assert KgLog.load(record.root) == before


def test_landing_on_links_never_writes_through_them(land, tmp_path):
    """As a dry run does, while a real run has stored a version and not yet logged it."""
    (real,) = land(3).root.glob("*/triples.parquet")
    real.write_bytes(b"being written")
    shutil.copytree(tmp_path / "record", tmp_path / "links", copy_function=os.symlink)
    (tmp_path / "links" / "log.json").unlink()
    land(3, tmp_path / "links")
    assert real.read_bytes() == b"being written"
