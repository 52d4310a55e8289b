"""RSS, Atom and plain XML. An article's line is its place in the file, from 1."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import feedparser

from heer_ops.errors import UserError
from heer_ops.readers import limits
from heer_ops.readers.batch import BadRow
from heer_ops.readers.layout import column_key
from heer_ops.readers.news_columns import NewsColumns
from heer_ops.readers.records import Numbered, find_articles
from heer_ops.readers.sources import Source

_FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)", re.S)
_FEED_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>|<(?:rss|feed)\b[^<>]*/>", re.I)
_ENTRY_END = re.compile(r"</(?:\w+:)?(?:item|entry)\s*>")
_PARAGRAPHS = {"p", "para", "paragraph"}
_LINE_TAGS = {"br", "div", "h1", "h2", "h3", "h4", "li", *_PARAGRAPHS}
_TEXT_TAGS = {"a", "b", "em", "i", "span", "strong", *_LINE_TAGS}


def read_xml(source: Source, columns: NewsColumns) -> Iterator[Numbered | BadRow]:
    root = next((tag[1].lower() for tag in _FIRST_TAG.finditer(source.head) if tag[1]), None)
    if root == "html":
        raise UserError(f"{source.name}: a web page, not a feed; check the address that it was fetched from.")
    if root in ("rss", "feed", "rdf"):
        return _read_feed(source)
    document = _to_record(_parse(source), columns)
    return enumerate(find_articles(document, columns) if document else [], start=1)


def _read_feed(source: Source) -> Iterator[Numbered | BadRow]:
    text = source.whole_text().lstrip()
    try:
        # Given a string, feedparser might take it for an address. The header overrules a stale declaration.
        feed = feedparser.parse(
            io.BytesIO(text.encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
    except (ValueError, OverflowError) as error:
        raise UserError(
            f"{source.name}: not a well-formed feed ({error}); mend it or fetch it again."
        ) from None
    is_cut_off = bool(feed.bozo) and not _FEED_END.search(text)
    entries = feed.entries[: len(_ENTRY_END.findall(text))] if is_cut_off else feed.entries
    for number, entry in enumerate(entries, start=1):
        content = max((part.value for part in entry.get("content", [])), key=len, default="")
        yield (
            number,
            {
                "id": entry.get("id"),
                # The feed's own words: feedparser guesses at dates that it cannot read.
                "published": entry.get("published") or dict(entry).get("updated"),
                "title": entry.get("title"),
                "text": content or entry.get("summary"),
                "url": entry.get("link"),
                "outlet": entry.get("source", {}).get("title") or feed.feed.get("title"),
            },
        )
    if is_cut_off:
        yield BadRow(len(entries) + 1, "the feed is cut off", text[-100:])


def _parse(source: Source) -> ElementTree.Element:
    depth = 0
    try:
        for event, element in ElementTree.iterparse(
            io.StringIO(source.whole_text().lstrip()), ("start", "end")
        ):
            depth += 1 if event == "start" else -1
            if depth > limits.MAX_DEPTH:
                raise limits.nested_too_deep(source.name)
            root = element
    except ElementTree.ParseError as error:
        raise UserError(f"{source.name}: not well-formed XML ({error}); mend it or fetch it again.") from None
    return root


def _to_record(element: ElementTree.Element, columns: NewsColumns) -> Any:
    """The element as JSON would hold it: text, or an object of its attributes and children."""
    tags = [_local_name(child.tag) for child in element]
    is_marked_up = not _TEXT_TAGS.isdisjoint(tags) and not columns.has_text(map(column_key, tags))
    if (element.text or "").strip() or is_marked_up:
        for child in element.iter():
            if _local_name(child.tag) in _LINE_TAGS:
                child.tail = "\n" + (child.tail or "")
        return "".join(element.itertext())
    children: dict[str, list[Any]] = {}
    for tag, child in zip(tags, element, strict=True):
        children.setdefault("text" if tag in _PARAGRAPHS else tag, []).append(_to_record(child, columns))
    record: dict[str, Any] = {_local_name(name): value for name, value in element.attrib.items()}
    for tag, values in children.items():
        # A lone <article> is still a list of articles.
        is_row = isinstance(values[0], dict) and columns.has_text(map(column_key, values[0]))
        if is_row:
            record.setdefault("items", []).extend(values)
        else:
            record[tag] = values if len(values) > 1 else values[0]
    return record or ""


def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2]
