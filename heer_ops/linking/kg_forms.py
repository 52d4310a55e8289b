"""Every key under which a name in the KG may turn up in the news, and the way it was derived."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.linking import short_forms
from heer_ops.linking.normalising import key_of, name_words, without_suffix

_QUALIFIER = r" \([^()]*\)$"
# `Paris, Texas`, but not `Zorvex, Inc.`, whose comma is gone once its suffix is.
_REGION = r", .*$"
_SHORTEST_PART = 3


def kg_name_forms(names: pa.Table) -> pa.Table:
    """From rows with a `name`, `type` and `role` to rows with an `alias` and `way`. Other columns stay."""
    parts = [
        rows.drop_columns(["name", "role"])
        .append_column("alias", alias)
        .append_column("way", pa.repeat(way, len(rows)))
        .filter(pc.field("alias") != "")
        for rows, alias, way in _forms(names)
    ]
    return pa.concat_tables(parts)


def _forms(names: pa.Table) -> Iterator[tuple[pa.Table, pa.Array, str]]:
    meanings = names.filter(pc.field("role") == "meaning")
    yield (
        meanings,
        key_of(name_words(pc.replace_substring_regex(meanings["name"], _QUALIFIER, ""))),
        "qualifier",
    )

    names = names.filter(pc.field("role") != "meaning")
    words = name_words(names["name"])
    yield names, key_of(words), "name"

    unqualified = pc.replace_substring_regex(names["name"], _QUALIFIER, "")
    is_qualified = pc.not_equal(unqualified, names["name"])
    words = pc.if_else(is_qualified, name_words(pc.if_else(is_qualified, unqualified, "")), words)
    yield names.filter(is_qualified), key_of(words.filter(is_qualified)), "qualifier"

    core = without_suffix(words)
    # `Macy's` is never called Macy, though a headline may write Macys.
    is_possessive = pc.match_substring(words, "'s")
    yield (
        names.filter(is_possessive),
        key_of(pc.replace_substring(words.filter(is_possessive), "'", "")),
        "name",
    )
    has_suffix = pc.and_not(pc.not_equal(core, words), pc.ends_with(words, "'s"))
    has_suffix = pc.and_(has_suffix, pc.equal(names["type"].fill_null("ORG"), "ORG"))
    yield _typed(names.filter(has_suffix), "ORG"), key_of(core.filter(has_suffix)), "suffix"

    has_region = pc.and_not(pc.match_substring_regex(unqualified, _REGION), has_suffix)
    local_names = pc.replace_substring_regex(unqualified.filter(has_region), _REGION, "")
    yield _typed(names.filter(has_region), "LOC"), key_of(name_words(local_names)), "qualifier"

    is_plain = pc.and_not(pc.equal(names["role"], "main"), has_region)
    yield from _guesses(names.filter(is_plain), words.filter(is_plain))


def _guesses(names: pa.Table, words: pa.Array) -> Iterator[tuple[pa.Table, pa.Array, str]]:
    def of_type(*types: str | None) -> tuple[pa.Table, pa.Array]:
        is_wanted = pc.is_in(names["type"], pa.array(types, pa.string()))
        return names.filter(is_wanted), words.filter(is_wanted)

    people, their_words = of_type("PER")
    yield people, short_forms.without_middle_names(their_words), "qualifier"
    yield from ((people, _long_enough(part), "part") for part in short_forms.endings(their_words))

    bodies, their_words = of_type("ORG", "LOC", None)
    yield from ((bodies, initials, "initials") for initials in short_forms.abbreviations(their_words))
    core = without_suffix(their_words)
    for part in (*short_forms.beginnings(core), *short_forms.endings(core)):
        yield bodies, _long_enough(part), "part"


def _long_enough(parts: pa.Array) -> pa.Array:
    return pc.if_else(pc.greater_equal(pc.utf8_length(parts), _SHORTEST_PART), parts, None)


def _typed(names: pa.Table, implied_type: str) -> pa.Table:
    place = names.schema.get_field_index("type")
    return names.set_column(place, "type", names["type"].fill_null(implied_type))
