"""Plain text from what feeds hold: HTML, entities, ticker codes, odd spaces and control characters."""

import html
import re
import unicodedata
from html.parser import HTMLParser

# In RE2's syntax. Text with no match is left as it is by `plain_lines`.
NOT_PLAIN = r"[^ -;=-~¡-¬®-ɏ‐-…€]|&\S*;|  |^ | $"

_BLOCKS = (
    "address article aside blockquote body br center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr html li"
    " main ol p pre section table td th tr ul"
)
_HIDDEN = "figcaption iframe noscript script style svg title"
_INLINE = "a abbr b cite code em figure font i img mark small span strong sub sup time u"
_BLOCK_TAGS, _HIDDEN_TAGS = frozenset(_BLOCKS.split()), frozenset(_HIDDEN.split())
# Only known tags count, so that "x <y" and "<Zorvex>" stay.
_TAG = re.compile(
    rf"<!--|</?(?:{'|'.join(f'{_BLOCKS} {_HIDDEN} {_INLINE}'.split())})(?:\s[^<>=]*=[^<>]*|\s*/?)>", re.I
)
_PARAGRAPH = re.compile(r"<(?:p|div)[\s>]", re.I)
# HTMLParser raises on a malformed marked section, and takes quadratic time over tags that never close.
_NOT_CONTENT = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[|\]\]>|<!\[[^<>]*>?", re.S)
_STRAY_BRACKET = re.compile(r'<(?!(?:[^<>"]|"[^<"]*")*+>)')
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
# Some scrapers take the "&P" of "S&P" for an entity, and close it.
_FALSE_ENTITY = re.compile(r"(&(?<=[A-Z]&)[A-Z]{1,2});")
_TICKER = re.compile(r"<[\w=^-]{0,15}\.[A-Z]{1,5}>")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)


def plain_lines(text: str) -> list[str]:
    """The lines that are not blank, with single spaces."""
    text = _strip_tags(text)
    # Twice, since feeds often escape what was escaped already.
    for _ in range(2):
        text = _strip_tags(_ENTITY.sub(_unescape, text))
    text = visible_text(_FALSE_ENTITY.sub(r"\1", _TICKER.sub("", text)))
    return [" ".join(words) for line in text.splitlines() if (words := line.split())]


def visible_text(text: str) -> str:
    """With accents composed, and without the characters that a reader cannot see."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _COLOUR_CODE.sub("", text)))


def _unescape(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    # Python also decodes the start of an unknown name, as in "&notes;".
    return character if len(character) <= 2 else entity[0]


def _strip_tags(text: str) -> str:
    if not _TAG.search(text):
        return text
    parser = _TextParser()
    # Where tags mark the paragraphs, a line break is only a space.
    text = text.replace("\n", " ") if _PARAGRAPH.search(text) else text
    parser.feed(_STRAY_BRACKET.sub("&lt;", _NOT_CONTENT.sub("", text)))
    parser.close()
    return "".join(parser.pieces)


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden_by: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _BLOCK_TAGS:
            self.pieces.append("\n")
        elif tag in _HIDDEN_TAGS:
            self._hidden_by = self._hidden_by or tag

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCK_TAGS:
            self.pieces.append("\n")
        elif tag == self._hidden_by:
            self._hidden_by = None

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self.pieces.append(data)
