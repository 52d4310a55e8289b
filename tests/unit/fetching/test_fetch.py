"""`heer fetch`, against a server on loopback."""

import bz2
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from heer_ops.errors import UserError
from heer_ops.fetching.datasets import DATASETS
from pipeline.cli import app


def news_zip():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("bbc/business/001.txt", "Zorvex buys Quillsoft\n\nThe deal closed on Monday.\n")
    return file.getvalue()


NEWS = news_zip()


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        server, asked = self.server, self.headers["Range"]
        server.ranges.append(asked)
        start = int(asked.removeprefix("bytes=").rstrip("-")) if asked and server.resumes else 0
        body = server.files.get(self.path[1:])
        if body is None or start >= len(body):
            return self.send_error(404 if body is None else 416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(body) - start)
        self.end_headers()
        self.wfile.write(body[start : server.cut_at])
        server.cut_at = None
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.files, server.ranges, server.resumes, server.cut_at = (
            {"bbc-fulltext.zip": NEWS},
            [],
            True,
            None,
        )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    mirror = f"http://127.0.0.1:{server.server_port}/"
    return lambda name: heer("fetch", name, "--out", tmp_path, "--mirror", mirror)


def heer(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_news_arrives_with_its_terms_can_be_read_and_is_fetched_once(fetch, server, tmp_path):
    assert "non-commercial" in fetch("bbc").stderr
    fetch("bbc")
    assert server.ranges == [None]
    assert json.loads(heer("read", "news", tmp_path).stdout)["title"] == "Zorvex buys Quillsoft"


def test_dbpedias_four_files_make_a_folder_that_reads_as_a_kg(fetch, server, tmp_path):
    for number, path in enumerate(DATASETS["dbpedia"].paths):
        server.files[path] = bz2.compress(
            f"<http://x.org/A> <http://x.org/p> <http://x.org/B{number}> .\n".encode()
        )
    assert "CC BY-SA" in fetch("dbpedia").stderr
    assert len(heer("read", "kg", tmp_path).stdout.splitlines()) == 4


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_is_no_input_and_goes_on_where_it_stopped(resumes, fetch, server, tmp_path):
    server.cut_at, server.resumes = 100, resumes
    with pytest.raises(UserError, match=r"closed after 100 of .* again to go on"):
        fetch("bbc")
    assert not (tmp_path / "bbc-fulltext.zip").exists()
    fetch("bbc")
    assert server.ranges == [None, "bytes=100-"]
    assert (tmp_path / "bbc-fulltext.zip").read_bytes() == NEWS


def test_a_download_that_was_stopped_while_it_was_checked_is_finished(fetch, tmp_path):
    (tmp_path / ".bbc-fulltext.zip.part").write_bytes(NEWS)
    fetch("bbc")
    assert [path.name for path in tmp_path.iterdir()] == ["bbc-fulltext.zip"]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("bbc", b"<html>Sign in to the Wi-Fi</html>"),
        ("bbc", NEWS.replace(b"Monday", b"Sunday")),
        ("dbpedia", bz2.compress(b"<a> <b> <c> .\n")[:-4]),
    ],
)
def test_a_damaged_file_is_refused_and_not_kept(name, body, fetch, server, tmp_path):
    server.files[DATASETS[name].paths[0]] = body
    with pytest.raises(UserError, match="damaged"):
        fetch(name)
    assert not list(tmp_path.iterdir())


def test_an_address_that_has_gone_is_named(fetch):
    with pytest.raises(UserError, match=r"mappingbased-objects.*404"):
        fetch("dbpedia")
