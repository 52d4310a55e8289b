"""Reads a KG file of any format into edges, labels, redirects, types and disambiguations."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.errors import UserError
from heer_ops.readers import files, rdf
from heer_ops.readers.batch import Batch
from heer_ops.readers.kg_names import canonical_id, canonical_ids, unescape
from heer_ops.readers.kg_predicates import kind_of
from heer_ops.readers.kg_tables import read_table
from heer_ops.readers.sources import Lines, Source, open_sources
from heer_ops.text.arrays import as_array, change_where, map_matching
from heer_ops.text.markup import visible_text

STATEMENTS = pa.schema(dict.fromkeys(("head", "relation", "tail", "kind"), pa.string()))

_N_TRIPLES_LINE = re.compile(r"^<\S+> <\S+> .*\.\s*$", re.M)
_OTHER_SYNTAX = re.compile(r'\s*(?:<\?xml|<rdf:|<!doctype|<html|[\[{]\s*[{"][^\t\n]*[:{])', re.I)
_LITERAL = r'(?s)^"(?P<text>(?:[^"\\]|\\.)*)"(?:@(?P<language>[A-Za-z]+))?'
# Wikidata puts names that are the same in all languages under "mul".
_ENGLISH = pa.array(["", "en", "eng", "mul"])
_NOT_AN_ENTITY = r"^(?:[a-z]+://[^/]*/resource/(?:File|Category|Template):|https?://www\.[^/]*/?$|mailto:)"


def read_kg(path: Path, name: str | None = None) -> Iterator[Batch]:
    """Stream the rows of `STATEMENTS`. A label's `tail` is its text; other literals are left out."""
    for source in open_sources(path, name, "kg"):
        for terms, set_aside in _read_terms(source):
            yield Batch(_to_statements(terms), set_aside)


def _read_terms(source: Source) -> Iterator[Batch]:
    if source.suffix in files.PARQUET | files.SPREADSHEETS:
        return read_table(source)
    if _OTHER_SYNTAX.match(source.head):
        raise UserError(
            f"{source.name}: XML, HTML and JSON are not read as a KG; convert it to N-Triples or Turtle."
        )
    if source.suffix in files.N_TRIPLES:
        is_turtle = "@prefix" in source.head[:1000]
    elif source.suffix in files.TURTLE or source.head.lstrip().startswith("@prefix"):
        is_turtle = rdf.has_turtle_syntax(source.head) or not _N_TRIPLES_LINE.search(source.head)
    elif _N_TRIPLES_LINE.search(source.head) or not source.head.strip():
        is_turtle = False
    else:
        return read_table(source)
    if is_turtle:
        return rdf.read_turtle(source)
    return (rdf.read_lines(source.name, block) for block in _read_ahead(source.lines()))


def _read_ahead(blocks: Iterator[Lines]) -> Iterator[Lines]:
    """Unpack the next block while this one is parsed: bz2 takes longer than all the rest."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, blocks, None)
        while block := coming.result():
            coming = pool.submit(next, blocks, None)
            yield block


def _to_statements(terms: pa.Table) -> pa.Table:
    heads, tails = as_array(terms["head"]), as_array(terms["tail"])
    encoded = as_array(terms["relation"]).dictionary_encode()
    predicates = list(map(_canonical_predicate, encoded.dictionary.to_pylist()))
    relations = pa.array(predicates, pa.string()).take(encoded.indices)
    kinds = pa.array(map(kind_of, predicates), pa.string()).take(encoded.indices)
    is_label, is_literal = pc.equal(kinds, "label"), pc.starts_with(tails, '"')
    # With an entity for its tail, "label" is a record label.
    kinds = pc.if_else(is_literal, pc.if_else(is_label, kinds, None), pc.if_else(is_label, "edge", kinds))
    rows = pa.table([heads, relations, tails, kinds], schema=STATEMENTS).drop_null()

    heads, relations, tails, kinds = map(as_array, rows.columns)
    is_label = pc.equal(kinds, "label")
    heads = canonical_ids(heads)
    tails = change_where(change_where(tails, pc.invert(is_label), canonical_ids), is_label, _english_texts)
    is_unwanted = pc.or_(pc.match_substring_regex(heads, _NOT_AN_ENTITY), _is_page_link(relations, tails))
    return pa.table([heads, relations, tails, kinds], schema=STATEMENTS).filter(pc.invert(is_unwanted))


@lru_cache(maxsize=100_000)
def _canonical_predicate(name: str) -> str:
    return canonical_id(name) if ":" in name else name


def _english_texts(literals: pa.Array) -> pa.Array:
    """Null for an empty text, or one in another language."""
    texts, languages = pc.extract_regex(literals, _LITERAL).flatten()
    texts = map_matching(texts, r"[^ -\[\]-~À-ɏ]|  |^ | $", _tidy_label)
    return pc.if_else(
        pc.and_(pc.is_in(pc.ascii_lower(languages), _ENGLISH), pc.not_equal(texts, "")), texts, None
    )


def _tidy_label(text: str) -> str:
    return " ".join(visible_text(unescape(text)).split())


def _is_page_link(relations: pa.Array, tails: pa.Array) -> pa.Array:
    """Null where the tail is. Any infobox field may hold the address of a web page."""
    leaves_dbpedia = pc.and_(
        pc.starts_with(relations, "http://dbpedia.org/property/"),
        pc.and_not(pc.starts_with(tails, "http"), pc.starts_with(tails, "http://dbpedia.org/")),
    )
    return pc.or_(leaves_dbpedia, pc.match_substring_regex(tails, _NOT_AN_ENTITY))
