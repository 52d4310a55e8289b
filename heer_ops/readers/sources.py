"""One file, or one member of a zip: unpacked, decoded and cut into lines. It can be read more than once."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression.zstd import ZstdError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, AnyStr, NamedTuple

import charset_normalizer
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import UserError
from heer_ops.readers import limits
from heer_ops.readers.files import Kind, format_suffix, holds_data

BLOCK_SIZE = 1_000_000
_SAMPLE_BYTES = 1_000_000
_HEAD_CHARACTERS = 100_000
# Left to choose among all encodings, the library reads English with one "£" as Japanese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NON_ASCII = bytes(range(128, 256))
_CODECS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh\d(1AY|\x17rE)", "zstd": rb"\x28\xb5\x2f\xfd"}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, ZstdError, zipfile.BadZipFile, NotImplementedError)


class Lines(NamedTuple):
    first_number: int
    texts: pa.Array


@dataclass(frozen=True)
class Source:
    name: str
    suffix: str
    n_packed_bytes: int
    open_packed: Callable[[], IO[bytes]]

    @cached_property
    def head(self) -> str:
        """The start of the text, from which its layout is told."""
        with self._open_text() as text:
            return text.read(_HEAD_CHARACTERS)

    def whole_bytes(self) -> bytes:
        with self._open() as file:
            return self._read_whole(file)

    def whole_text(self) -> str:
        with self._open_text() as text:
            return self._read_whole(text)

    def lines(self) -> Iterator[Lines]:
        """Blocks of whole lines, without their line ends."""
        number, n_read = 1, 0
        with self._open_text() as text:
            while block := text.read(BLOCK_SIZE):
                block += text.readline(limits.MAX_ROW_BYTES + 1)
                texts = pc.split_pattern(pa.array([block], pa.string()), "\n").values
                texts = texts[:-1] if block.endswith("\n") else texts
                if len(texts[-1].as_buffer()) > limits.MAX_ROW_BYTES:
                    raise limits.row_too_long(self.name, number + len(texts) - 1)
                n_read += len(block)
                limits.check_unpacked_size(self.name, n_read, self.n_packed_bytes)
                yield Lines(number, texts)
                number += len(texts)

    def _read_whole(self, file: IO[AnyStr]) -> AnyStr:
        content = file.read(limits.MAX_DOCUMENT_BYTES + 1)
        limits.check_unpacked_size(self.name, len(content), self.n_packed_bytes)
        limits.check_document_size(self.name, len(content))
        return content

    @cached_property
    def _encoding(self) -> str:
        with self._open() as file:
            sample = file.read(_SAMPLE_BYTES)
        # Half a character at the end, of the sample or of a cut-off file, would rule the right encoding out.
        sample = sample.rstrip(_NON_ASCII).ljust(len(sample), b"\0")
        matches = charset_normalizer.from_bytes(
            sample, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
        )
        # Not the library's own ranking, which can prefer a garbled reading of valid UTF-8.
        for encoding in _ENCODINGS:
            if any(encoding in match.could_be_from_charset for match in matches):
                return encoding.replace("utf_8", "utf_8_sig")
        raise UserError(f"{self.name}: not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8.")

    @contextmanager
    def _open_text(self) -> Iterator[IO[str]]:
        with self._open() as file:
            try:
                yield io.TextIOWrapper(file, self._encoding)
            except UnicodeError:
                raise UserError(
                    f"{self.name}: cut off within a character, or the encoding changes; save it as UTF-8."
                ) from None

    @contextmanager
    def _open(self) -> Iterator[IO[bytes]]:
        with _refusing_damage(self.name), self.open_packed() as file:
            magic = file.read(8)
            file.seek(0)
            if codec := next((codec for codec, start in _CODECS.items() if re.match(start, magic)), None):
                # Python's bz2 would stop silently at a damaged second stream.
                yield pa.CompressedInputStream(file, codec)
            else:
                yield lzma.open(file) if magic.startswith(b"\xfd7zXZ") else file  # noqa: SIM115


def open_sources(path: Path, name: str | None, kind: Kind) -> Iterator[Source]:
    """The file itself, or each member of a zip that a folder would have given."""
    name = name or str(path)
    if not path.is_file():
        raise UserError(f"{name}: {'not a plain file' if path.exists() else 'no such file'}; check the path.")
    suffix = format_suffix(path)
    if suffix in (".tar", ".tgz", ".7z", ".rar"):
        raise UserError(f"{name}: only zip archives are read; unpack it and name the folder.")
    if suffix != ".zip":
        yield Source(name, suffix, path.stat().st_size, lambda: path.open("rb"))
        return
    with _refusing_damage(name), zipfile.ZipFile(path) as archive:
        members = [
            m for m in archive.infolist() if not m.is_dir() and holds_data(PurePosixPath(m.filename), kind)
        ]
        limits.check_unpacked_size(name, sum(member.file_size for member in members), path.stat().st_size)
        if not members and archive.namelist():
            raise UserError(
                f"{name}: holds no {kind} file of a known format, only {archive.namelist()[-1]} and the like."
            )
        for member in sorted(members, key=lambda member: member.filename):
            inner_name, suffix = f"{name}/{member.filename}", format_suffix(PurePosixPath(member.filename))
            if member.flag_bits & 1 or suffix == ".zip":
                raise UserError(f"{inner_name}: encrypted, or a zip within a zip; unpack it first.")
            yield Source(inner_name, suffix, member.file_size, partial(archive.open, member))


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise UserError(f"{name}: no permission to read it.") from None
    except _DAMAGE as error:
        raise UserError(f"{name}: truncated or damaged ({error}); fetch it again.") from None
