"""Matches a KG's classes and predicates, by the words of their local names, to those of `kg_terms.toml`."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

_TERMS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_TYPE_OF_CLASS = {word: found for found, words in _TERMS["classes"].items() for word in words.split()}
_TYPES_OF_PREDICATE = {word: found for found, words in _TERMS["predicates"].items() for word in words.split()}


def describe_terms(classes: Iterable[str], predicates: Iterable[str]) -> Iterator[dict[str, str | None]]:
    """Rows of `kind`, `term`, `head_type` and `tail_type`, for the terms that tell anything."""
    for term in classes:
        words = _words(term)
        if found := _TYPE_OF_CLASS.get("".join(words[-2:])) or _TYPE_OF_CLASS.get("".join(words[-1:])):
            yield {"kind": "type", "term": term, "head_type": found, "tail_type": None}
    for term in predicates:
        if found := _TYPES_OF_PREDICATE.get("".join(_words(term))):
            head_type, tail_type = (None if end == "ANY" else end for end in found.split("-"))
            yield {"kind": "edge", "term": term, "head_type": head_type, "tail_type": tail_type}


def _words(term: str) -> list[str]:
    local_name = re.split("[/#:]", term)[-1]
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]\d+|[A-Z]+(?![a-z])", local_name)]
