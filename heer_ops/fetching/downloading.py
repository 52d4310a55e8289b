"""Downloads one zip or bz2 file. It takes its name only when it is whole and unpacks without a fault."""

import bz2
import http.client
import zipfile
import zlib
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from heer_ops.errors import UserError

_BLOCK_BYTES = 2**20
_SECONDS_OF_SILENCE = 60


def download(url: str, target: Path, progress: Callable[[int, int], object]) -> None:
    """Goes on from where an earlier call stopped. `progress` gets the bytes so far, and the total or 0."""
    part = target.with_name(f".{target.name}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        _receive(url, part, progress)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise UserError(f"Cannot download {url} ({error}); run the command again to go on.") from None
    # The checksums inside also catch a file that changed on the server between two calls.
    if not _unpacks(part, target.suffix):
        part.unlink()
        raise UserError(f"What came from {url} is damaged or no archive; run the command again.")
    part.rename(target)


def _receive(url: str, part: Path, progress: Callable[[int, int], object]) -> None:
    start = part.stat().st_size if part.exists() else 0
    request = Request(url, headers={"User-Agent": "heer"} | ({"Range": f"bytes={start}-"} if start else {}))
    try:
        response = urlopen(request, timeout=_SECONDS_OF_SILENCE)
    except HTTPError as error:
        if error.code == HTTPStatus.RANGE_NOT_SATISFIABLE and start:  # Nothing is left to send.
            return
        raise
    is_resumed = response.status == HTTPStatus.PARTIAL_CONTENT
    with response, part.open("ab" if is_resumed else "wb") as file:
        length = response.headers["Content-Length"]
        total = file.tell() + int(length) if length else 0
        while block := response.read1(_BLOCK_BYTES):
            file.write(block)
            progress(file.tell(), total)
        if file.tell() < total:
            raise ConnectionError(f"the connection closed after {file.tell():,} of {total:,} bytes")


def _unpacks(path: Path, suffix: str) -> bool:
    try:
        if suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                return archive.testzip() is None
        with bz2.open(path) as file:
            return sum(map(len, iter(lambda: file.read(_BLOCK_BYTES), b""))) > 0
    except OSError, EOFError, zipfile.BadZipFile, zlib.error:
        return False
