"""From parsed JSON or XML to a table: finds the articles in a document and flattens each."""

import itertools
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import pyarrow as pa

from heer_ops.readers import limits
from heer_ops.readers.batch import LINE, BadRow, Batch, set_aside
from heer_ops.readers.layout import cell_text, column_key
from heer_ops.readers.news_columns import NewsColumns

Numbered = tuple[int, Any]

_BATCH_ROWS = 10_000
_LISTS = {"articles", "items", "entries", "results", "docs", "posts", "stories", "news", "data", "records"}
# Objects whose fields count as the article's own, as in Elasticsearch, JSON:API and the Guardian's API.
_WRAPPERS = {"source", "fields", "attributes", "data", "article", "meta", "metadata"}

_key = lru_cache(maxsize=10_000)(column_key)


def find_articles(document: Any, columns: NewsColumns) -> list[Any]:
    """A document is an article, a list of them, or an envelope such as an API's response."""
    if isinstance(document, list):
        pages = (find_articles(item, columns) if isinstance(item, dict) else [item] for item in document)
        return [article for page in pages for article in page]
    if not isinstance(document, dict):
        return [document]
    nested = {key: value for key, value in document.items() if isinstance(value, dict | list)}
    if not nested:
        return [document]
    is_article = _is_article(document, columns)
    if not is_article and (rows := _from_columns(document, columns)):
        return rows
    found: list[Any] = []
    # A JSON Feed has a title of its own.
    has_empty_list = "version" in document and document.get("items") == []
    for key, value in nested.items():
        is_list = _key(key) in _LISTS and isinstance(value, list)
        if is_list or not is_article:
            inner = find_articles(value, columns)
            if any(_is_article(item, columns) for item in inner):
                found += inner
            elif not inner and not is_article and (is_list or isinstance(value, dict)):
                has_empty_list = True
    return found if found or has_empty_list else [document]


def check_depth(name: str, document: Any) -> None:
    level = [document]
    for _ in range(limits.MAX_DEPTH + 1):
        level = [value for value in level if isinstance(value, dict | list)]
        if not level:
            return
        level = [inner for value in level for inner in (value.values() if isinstance(value, dict) else value)]
    raise limits.nested_too_deep(name)


def tabulate(name: str, records: Iterable[Numbered | BadRow], columns: NewsColumns) -> Iterator[Batch]:
    is_checked = False
    for some in itertools.batched(records, _BATCH_ROWS, strict=False):
        bad_rows, lines, rows = [], [], []
        for record in some:
            if isinstance(record, BadRow):
                bad_rows.append(record)
            elif isinstance(record[1], dict | str):
                lines.append(record[0])
                rows.append(_flatten(record[1]) if isinstance(record[1], dict) else {"title": record[1]})
            else:
                bad_rows.append(BadRow(record[0], "not an object with a title or text", ascii(record[1])))
        keys = list(dict.fromkeys(key for row in rows for key in row))
        if rows and not is_checked:
            columns.check(name, keys)
            is_checked = True
        table = {key: _strings(row.get(key) for row in rows) for key in keys if columns.is_known(key)}
        yield Batch(pa.table(table | {LINE: pa.array(lines, pa.int64())}), set_aside(name, bad_rows))


def _strings(values: Iterable[object]) -> pa.Array:
    # JSON can hold half of an emoji, which is not valid in UTF-8.
    return pa.array([cell_text(value).encode(errors="ignore") for value in values], pa.string())


def _flatten(record: dict[str, Any]) -> dict[str, Any]:
    """`{"source": {"name": ...}}` gives `sourcename`. Lists of objects are left out."""
    flat: dict[str, Any] = {}
    wrapped: dict[str, Any] = {}
    for name, value in record.items():
        key = _key(name)
        if isinstance(value, dict):
            inner = _flatten(value)
            flat |= {key + inner_key: inner_value for inner_key, inner_value in inner.items()}
            # MongoDB writes a date as {"$date": ...}.
            flat |= {key: value["$date"]} if "$date" in value else {}
            # "_source" wraps an article, while "source" describes its outlet.
            wrapped |= inner if key in _WRAPPERS and name.lower() != "source" else {}
        elif not (isinstance(value, list) and (not value or isinstance(value[0], dict))):
            flat[key] = value
    return wrapped | flat


def _is_article(value: Any, columns: NewsColumns) -> bool:
    if not isinstance(value, dict):
        return False
    return columns.has_text(key for key, inner in _flatten(value).items() if not isinstance(inner, list))


def _from_columns(document: dict[str, Any], columns: NewsColumns) -> list[Any]:
    """The rows of a table that is stored by column, as pandas does by default."""
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        names = list(map(str, document["columns"]))
        return [
            dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in document["data"]
        ]
    if not columns.has_text(map(_key, document)) or not all(
        isinstance(v, dict | list) for v in document.values()
    ):
        return []
    rows: dict[object, dict[str, Any]] = {}
    for name, column in document.items():
        for index, value in column.items() if isinstance(column, dict) else enumerate(column):
            if isinstance(value, dict):
                return []
            rows.setdefault(index, {})[name] = value
    return list(rows.values())
