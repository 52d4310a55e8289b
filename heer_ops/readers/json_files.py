"""JSON Lines, and JSON documents. In a document, an article's line is its place in the list, from 1."""

import json
import re
from collections.abc import Iterator
from typing import Any

from heer_ops.errors import UserError
from heer_ops.readers import limits
from heer_ops.readers.batch import BadRow
from heer_ops.readers.files import JSON_LINES
from heer_ops.readers.news_columns import NewsColumns
from heer_ops.readers.records import Numbered, check_depth, find_articles
from heer_ops.readers.sources import Source

# Not strict: scrapers leave raw tabs and line breaks in strings.
_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"\s*")
_SPREAD_OVER_LINES = re.compile(r"\s*(?:\[|\{[ \t]*\n)")
_OBJECT_LINE = re.compile(r'^\{[ \t]*"', re.M)


def read_json(source: Source, columns: NewsColumns) -> Iterator[Numbered | BadRow]:
    """The content decides between the two forms, since each is often saved under the other's extension."""
    has_lines = source.suffix in JSON_LINES or len(_OBJECT_LINE.findall(source.head)) > 1
    if has_lines and not _SPREAD_OVER_LINES.match(source.head):
        return _read_lines(source, columns)
    return enumerate(_read_document(source, columns), start=1)


def _read_lines(source: Source, columns: NewsColumns) -> Iterator[Numbered | BadRow]:
    for block in source.lines():
        for number, line in enumerate(block.texts.to_pylist(), start=block.first_number):
            # Files that were joined each bring their byte-order mark.
            if text := line.strip().lstrip("\ufeff"):
                try:
                    documents = list(_decode(source.name, text.removesuffix(",")))
                except ValueError as error:
                    yield BadRow(number, f"not valid JSON: {getattr(error, 'msg', error)}", text)
                else:
                    yield from ((number, article) for article in find_articles(documents, columns))


def _read_document(source: Source, columns: NewsColumns) -> Iterator[Any]:
    try:
        documents = list(_decode(source.name, source.whole_text()))
    except ValueError as error:
        raise UserError(f"{source.name}: not valid JSON ({error}); mend it or fetch it again.") from None
    for document in documents:
        if isinstance(document, dict) and document.get("status") == "error":
            raise UserError(
                f"{source.name}: holds an API's error, not news ({document.get('message')!a:.200})."
            )
        yield from find_articles(document, columns)


def _decode(name: str, text: str) -> Iterator[Any]:
    """Each of the values that follow one another, as when responses are appended to a file."""
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        try:
            document, position = _DECODER.raw_decode(text, space.end())
        except RecursionError:
            raise limits.nested_too_deep(name) from None
        check_depth(name, document)
        yield document
