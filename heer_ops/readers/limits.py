"""Limits on input. Each is far above real news, and each refusal names its limit."""

from heer_ops.errors import UserError

MAX_ROW_BYTES = 10_000_000
# JSON documents, XML and spreadsheets are parsed whole. The other formats stream, and may be of any size.
MAX_DOCUMENT_BYTES = 250_000_000
MAX_DEPTH = 100
MAX_UNPACKING_RATIO = 250
_ALWAYS_UNPACKED_BYTES = 50_000_000


def row_too_long(name: str, line: int) -> UserError:
    return UserError(
        f"{name}, line {line}: longer than the limit of {MAX_ROW_BYTES // 10**6} MB for one row or article;"
        " look for missing line breaks or a quote that never closes."
    )


def nested_too_deep(name: str) -> UserError:
    return UserError(f"{name}: nested deeper than the limit of {MAX_DEPTH} levels; flatten it.")


def check_document_size(name: str, n_bytes: int) -> None:
    if n_bytes > MAX_DOCUMENT_BYTES:
        raise UserError(
            f"{name}: larger than the limit of {MAX_DOCUMENT_BYTES // 10**6} MB for this format;"
            " split it, or use JSON Lines, CSV or Parquet."
        )


def check_unpacked_size(name: str, n_bytes: int, n_packed_bytes: int) -> None:
    if n_bytes > max(_ALWAYS_UNPACKED_BYTES, MAX_UNPACKING_RATIO * n_packed_bytes):
        raise UserError(
            f"{name}: unpacks to more than the limit of {MAX_UNPACKING_RATIO} times its size;"
            " if you trust it, unpack it first."
        )
