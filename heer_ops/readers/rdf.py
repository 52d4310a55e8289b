"""N-Triples, N-Quads and Turtle as terms: an IRI without its brackets, or a literal with its quotes."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from heer_ops.readers.batch import BadRow, Batch, set_aside
from heer_ops.readers.sources import Lines, Source
from heer_ops.text.arrays import change_where, map_matching

TERMS = pa.schema(dict.fromkeys(("head", "relation", "tail"), pa.string()))

_IRI = r'<[^\x00-\x20<>"]+>'
_LITERAL = rf'"(?:[^"\\]|\\.)*"(?:@[A-Za-z0-9-]+|\^\^{_IRI})?'
# Nearly every line of a dump is like this, and Arrow reads those. Oxigraph judges the rest.
_USUAL_LINE = rf"^{_IRI}[ \t]{_IRI}[ \t](?:{_IRI}|{_LITERAL})(?:[ \t]{_IRI})?[ \t]\.[ \t]*$"
_TURTLE_SYNTAX = re.compile(r"^\s*(?:@prefix|@base|prefix\s|base\s)|^[^#\n].*[;,\[{][ \t]*$", re.I | re.M)
_IRI_WITH_PERCENT = re.compile(r'<(?=[^<>\s"]*%)[^<>\s"]*>')
_CUT_OFF_IRI = re.compile(r'<\w+://[^<>\s"]*$', re.M)
_LONE_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")
# Relative IRIs are resolved against this, and then lose it again: <Tony_Blair> is a bare name.
_BASE = "http://relative.invalid/"
_BATCH_ROWS = 50_000


def has_turtle_syntax(head: str) -> bool:
    """DBpedia's .ttl dumps have none, and are read several times faster as N-Triples."""
    return bool(_TURTLE_SYNTAX.search(head.rpartition("\n")[0] or head))


def read_lines(name: str, block: Lines) -> Batch:
    is_usual = pc.match_substring_regex(block.texts, _USUAL_LINE)
    others = pc.indices_nonzero(pc.invert(is_usual))
    terms = _split_usual(block.texts.filter(is_usual) if len(others) else block.texts)
    quads, bad_rows = [], []
    for index, line in zip(others.to_pylist(), block.texts.take(others).to_pylist(), strict=True):
        try:
            quads += _parse_line(line.lstrip("\ufeff"))
        except SyntaxError as error:
            bad_rows.append(BadRow(block.first_number + index, _reason(error), line))
    return Batch(pa.concat_tables([terms, _to_terms(quads)]) if quads else terms, set_aside(name, bad_rows))


def read_turtle(source: Source) -> Iterator[Batch]:
    """After a mistake, the parser goes on from the next full stop."""
    parser = parse(io.BufferedReader(_Utf8Stream(source)), RdfFormat.TRIG, base_iri=_BASE)
    quads: list[Quad] = []
    bad_rows: dict[int, BadRow] = {}
    while True:
        try:
            quads.extend(itertools.islice(parser, _BATCH_ROWS - len(quads)))
        except SyntaxError as error:
            line = error.lineno or 0
            bad_rows.setdefault(line, BadRow(line, _reason(error), ""))
            if len(bad_rows) < _BATCH_ROWS:
                continue
        if not quads and not bad_rows:
            return
        yield Batch(_to_terms(quads), set_aside(source.name, bad_rows.values()))
        quads, bad_rows = [], {}


def _split_usual(lines: pa.Array) -> pa.Table:
    pieces = pc.split_pattern(lines, ">", max_splits=3)
    heads, relations, tails = (pc.list_element(pieces, index) for index in range(3))
    is_literal = pc.invert(pc.starts_with(_drop_start(tails, 1), "<"))
    tails = _drop_start(tails, 2)
    if is_literal.true_count:
        # A literal may hold ">", and ends at its closing quote whatever follows.
        rests = pc.list_element(pc.split_pattern(lines.filter(is_literal), ">", max_splits=2), 2)
        tails = change_where(tails, is_literal, lambda _: _drop_start(rests, 1))
    return pa.table([_drop_start(heads, 1), _drop_start(relations, 2), tails], schema=TERMS)


def _drop_start(texts: pa.Array, n_bytes: int) -> pa.Array:
    return pc.binary_replace_slice(texts, 0, n_bytes, "")


def _parse_line(line: str) -> list[Quad]:
    line = _escape_lone_percents(line)
    try:
        return list(parse(line, RdfFormat.N_QUADS))
    except SyntaxError:
        return list(parse(line, RdfFormat.TURTLE, base_iri=_BASE))


def _escape_lone_percents(text: str) -> str:
    """Dumps hold IRIs like <.../100%>, which a strict parser refuses."""
    return _IRI_WITH_PERCENT.sub(lambda iri: _LONE_PERCENT.sub("%25", iri[0]), text)


def _to_terms(quads: Iterable[Quad]) -> pa.Table:
    """Blank nodes and quoted triples have no name to find in the news, and are left out."""
    rows = [
        (head.value, quad.predicate.value, tail.value if isinstance(tail, NamedNode) else str(tail))
        for quad in quads
        if isinstance(head := quad.subject, NamedNode)
        and isinstance(tail := quad.object, NamedNode | Literal)
    ]
    columns = (pa.array([row[index] for row in rows], pa.string()) for index in range(3))
    return pa.table([map_matching(column, f"^{_BASE}", _to_bare_name) for column in columns], schema=TERMS)


def _to_bare_name(iri: str) -> str:
    return iri.removeprefix(_BASE).removeprefix("#")


def _reason(error: SyntaxError) -> str:
    return "not a valid statement: " + re.sub(r"^Parser error [^:]*: ", "", error.msg)[:150]


class _Utf8Stream(io.RawIOBase):
    """A source's text, in the only encoding that Oxigraph reads."""

    def __init__(self, source: Source) -> None:
        self._blocks = source.lines()
        self._block = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        while not (n_bytes := self._block.readinto(buffer)) and (block := next(self._blocks, None)):
            text = "\n".join([*block.texts.to_pylist(), ""])
            # The parser would read on to the next ">", and lose the statements in between.
            text = _CUT_OFF_IRI.sub("<cut off> .", text)
            self._block = io.BytesIO(_escape_lone_percents(text).encode())
        return n_bytes
