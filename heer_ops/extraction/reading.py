"""Reads bags, entity types and relation aliases from JSON Lines. docs/extractors.md has the formats."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from heer_ops.errors import UserError
from heer_ops.extraction.bags import Bag, Entity, Passage, Span
from heer_ops.extraction.documents import passages_by_pair
from heer_ops.readers.sources import open_sources

_NO_RELATION = (None, "", "NA", "no_relation")
_WITHIN_A_WORD = re.compile("[A-Za-z]{2}")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @field_validator("*", mode="before")
    @classmethod
    def _is_valid_text(cls, value: object) -> object:
        """JSON can spell half of an emoji, as where a text was cut short."""
        return _HALF_A_CHARACTER.sub("\ufffd", value) if isinstance(value, str) else value


class _Entity(_Row):
    name: str | None = None
    id: str | None = None
    type: str | None = None

    def entity(self, written: str) -> Entity:
        name = self.name or written
        return Entity(self.id or name, name, (self.type,) if self.type else ())


class _Mention(_Entity):
    pos: Span


class _Sentence(_Row):
    text: str
    h: _Mention
    t: _Mention
    relation: str | None = None
    sent_id: str | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_spans(self.text, [self.h.pos, self.t.pos])
        return self


class _Mentioned(_Entity):
    mentions: list[Span] = Field(min_length=1)


class _Fact(_Row):
    h: int = Field(ge=0)
    t: int = Field(ge=0)
    relation: str


class _Document(_Row):
    text: str
    sentences: list[Span] | None = None
    entities: list[_Mentioned]
    relations: list[_Fact] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_spans(self.text, [span for entity in self.entities for span in entity.mentions])
        if any(not 0 <= start <= end <= len(self.text) for start, end in self.sentences or ()):
            raise ValueError("one of `sentences` lies outside the text")
        if any(max(fact.h, fact.t) >= len(self.entities) for fact in self.relations):
            raise ValueError("a relation's `h` or `t` is past the last entity")
        return self


_Strings = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class _Types(_Row):
    id: str
    types: _Strings


class _Aliases(_Row):
    relation: str
    aliases: _Strings


def read_bags(path: Path) -> list[Bag]:
    """Rows of one pair make one bag, unless they have a `sent_id`: then each sentence has its own labels."""
    bags: list[Bag] = []
    rows_by_bag: dict[object, list[_Sentence]] = {}
    for number, row in enumerate(_rows(path, _sentence_or_document)):
        if isinstance(row, _Document):
            bags += _bags_of_document(row, f"document {number}")
        else:
            key = (row.text, row.h.pos, row.t.pos) if row.sent_id else tuple(end.id for end in _ends(row))
            rows_by_bag.setdefault(key, []).append(row)
    bags += map(_bag_of_sentences, rows_by_bag.values())
    if not bags:
        raise UserError(f"{path}: holds no pair of entities; docs/extractors.md shows the format.")
    passages = [passage for bag in bags for passage in bag.passages]
    if 2 * sum(map(_cuts_a_word, passages)) > len(passages):
        raise UserError(f"{path}: most offsets cut a word in two; count characters, not tokens or bytes.")
    return bags


def read_types(path: Path) -> dict[str, list[str]]:
    return _gathered((row.id, row.types) for row in _rows(path, _Types.model_validate))


def read_aliases(path: Path) -> dict[str, list[str]]:
    return _gathered((row.relation, row.aliases) for row in _rows(path, _Aliases.model_validate))


def _gathered(rows: Iterable[tuple[str, list[str]]]) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for key, values in rows:
        lists.setdefault(key, []).extend(values)
    return lists


def _cuts_a_word(passage: Passage) -> bool:
    places = (*passage.head, *passage.tail)
    return any(place > 0 and _WITHIN_A_WORD.match(passage.text, place - 1) for place in places)


def _sentence_or_document(fields: Any) -> _Sentence | _Document:
    is_document = isinstance(fields, dict) and "entities" in fields
    return _Document.model_validate(fields) if is_document else _Sentence.model_validate(fields)


def _ends(row: _Sentence) -> list[Entity]:
    return [end.entity(row.text[slice(*end.pos)]) for end in (row.h, row.t)]


def _bag_of_sentences(rows: list[_Sentence]) -> Bag:
    head, tail = _ends(rows[0])
    # A sentence of a pair with two relations is listed twice.
    passages = tuple(dict.fromkeys(Passage(row.text, row.h.pos, row.t.pos) for row in rows))
    relations = frozenset(str(row.relation) for row in rows if row.relation not in _NO_RELATION)
    group = rows[0].text if rows[0].sent_id else repr(sorted([head.id, tail.id]))
    return Bag(head, tail, passages, relations, group)


def _bags_of_document(document: _Document, group: str) -> Iterator[Bag]:
    """A fact whose entities never come near has a bag with no passage, and counts as missed."""
    entities = [each.entity(document.text[slice(*each.mentions[0])]) for each in document.entities]
    passages = passages_by_pair(document.text, document.sentences, [e.mentions for e in document.entities])
    relations: dict[tuple[int, int], set[str]] = {}
    for fact in document.relations:
        if fact.relation not in _NO_RELATION:
            relations.setdefault((fact.h, fact.t), set()).add(fact.relation)
    for pair in sorted(passages.keys() | relations.keys()):
        head, tail = (entities[place] for place in pair)
        yield Bag(head, tail, passages.get(pair, ()), frozenset(relations.get(pair, ())), group)


def _check_spans(text: str, spans: list[Span]) -> None:
    for start, end in spans:
        if not (0 <= start < end <= len(text) and text[start:end].strip()):
            raise ValueError(f"[{start}, {end}] marks no name in a text of {len(text)} characters")


def _rows[T](path: Path, parse: Callable[[Any], T]) -> Iterator[T]:
    for source in open_sources(path, None, "news"):
        for block in source.lines():
            for number, line in enumerate(block.texts.to_pylist(), block.first_number):
                try:
                    if line.strip():
                        yield parse(json.loads(line))
                except json.JSONDecodeError as error:
                    raise UserError(
                        f"{source.name}, line {number}: not JSON ({error.msg}); give one object a line."
                    ) from None
                except ValidationError as error:
                    fault = error.errors()[0]
                    field = ".".join(map(str, fault["loc"]))
                    cause = (
                        f"`{field}`: {fault['msg']}" if field else fault["msg"].removeprefix("Value error, ")
                    )
                    raise UserError(
                        f"{source.name}, line {number}: {cause}; docs/extractors.md shows the format."
                    ) from None
