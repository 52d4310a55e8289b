"""One spelling for each KG id, and the name that it spells."""

import re
from urllib.parse import quote, unquote

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.text.arrays import as_array, change_where, map_matching
from heer_ops.text.markup import visible_text

_PREFIXES = {
    "dbr": "http://dbpedia.org/resource/",
    "dbo": "http://dbpedia.org/ontology/",
    "dbp": "http://dbpedia.org/property/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "yago": "http://yago-knowledge.org/resource/",
}
# After these comes the title of a wiki page, which may hold a slash: AC/DC. The patterns suit RE2 and Python.
_WIKI = r"[a-z]+://[^/]*/(?:resource|wiki)/"
_NAMESPACE = rf"^(?:{_WIKI}|[a-z]+://.*[/#]|urn:.*:)"
_NAMESPACE_OF = re.compile(_NAMESPACE)
# In RE2's syntax. Ids with no match are canonical already.
_MAY_DIFFER = rf"[^!#$&-;=@-Z_a-z~À-ɏ–’]|/(?:resource|wiki)/.*#|^(?:{'|'.join(_PREFIXES)}):"
_ESCAPE = re.compile(
    r"\\(?:u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)|u([0-9a-fA-F]{4})|U(00(?:0\w|10)\w{4})|(.))"
)
_ESCAPED_CHARACTERS = {"t": "\t", "n": "\n", "r": "\r", "b": "", "f": " ", '"': '"', "'": "'", "\\": "\\"}
_PERCENT_RUN = re.compile(r"(?:%[0-9a-fA-F]{2})+")
_UNSAFE_IN_AN_IRI = re.compile(r'[\x00-\x20"#%<>?\[\\\]^`{|}\x7f-\x9f]')
_WHITESPACE = re.compile(r"\s+")


def canonical_ids(ids: pa.Array) -> pa.Array:
    """`Nestlé`, `Nestl%C3%A9` and `Nestl\\u00E9` become one id. An IRI stays a valid IRI."""
    return map_matching(ids, _MAY_DIFFER, canonical_id)


def canonical_id(written: str) -> str:
    text = unescape(written) if "\\u" in written.lower() else written
    prefix, colon, rest = text.partition(":")
    if colon and prefix in _PREFIXES:
        text = _PREFIXES[prefix] + rest
    namespace = found[0] if (found := _NAMESPACE_OF.match(text)) else ""
    name = visible_text(_PERCENT_RUN.sub(_decode_run, text[len(namespace) :]))
    is_title = not namespace or re.fullmatch(_WIKI, namespace)
    if is_title:
        name = _WHITESPACE.sub("_", name.strip())
    if not namespace:
        return name or written
    if not is_title and "?" in text:
        return text  # The parts of a query are not ours to respell.
    name = _UNSAFE_IN_AN_IRI.sub(lambda character: quote(character[0]), name)
    return namespace + (name if is_title else name.replace("/", "%2F"))


def unescape(text: str) -> str:
    """Undo the backslash escapes of N-Triples. Unknown ones stay."""
    return _ESCAPE.sub(_unescape_one, text)


def names_of(ids: pa.Array | pa.ChunkedArray) -> pa.Array:
    """`Nestlé S.A.` for `http://dbpedia.org/resource/Nestlé_S.A.`, or for the bare `Nestlé_S.A.`."""
    encoded = as_array(ids).dictionary_encode()
    distinct = encoded.dictionary
    names = pc.replace_substring_regex(distinct, _NAMESPACE, "")
    names = change_where(names, pc.not_equal(names, distinct), lambda some: map_matching(some, "%", unquote))
    names = pc.utf8_trim_whitespace(pc.replace_substring(names, "_", " "))
    return pc.if_else(pc.equal(names, ""), distinct, names).take(encoded.indices)


def with_names(rows: pa.Table) -> pa.Table:
    """Add `head_name` and `tail_name`. A label's `tail_name` is its text."""
    is_id = as_array(pc.not_equal(rows["kind"], "label"))
    tail_names = change_where(as_array(rows["tail"]), is_id, names_of)
    return rows.append_column("head_name", names_of(rows["head"])).append_column("tail_name", tail_names)


def _unescape_one(escape: re.Match[str]) -> str:
    high, low, short, long, character = escape.groups()
    if character is not None:
        return _ESCAPED_CHARACTERS.get(character, escape[0])
    try:
        if high:
            return bytes.fromhex(high + low).decode("utf-16-be")
        return bytes.fromhex((short or long).zfill(8)).decode("utf-32-be")
    except ValueError:
        return escape[0]


def _decode_run(run: re.Match[str]) -> str:
    """In `100%Beef` and `5%30`, the sign is text: nothing would be escaped so."""
    try:
        decoded = unquote(run[0], errors="strict")
    except UnicodeDecodeError:
        return run[0]
    return run[0] if decoded.isascii() and decoded.isalnum() else decoded
