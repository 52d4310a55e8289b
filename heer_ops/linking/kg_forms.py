"""Every key under which a name in the KG may turn up in the news, and the way it was derived."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.linking import short_forms
from heer_ops.linking.normalising import key_of, name_words, without_suffix

Forms = Iterator[tuple[pa.Table, pa.Array, str]]

_QUALIFIER = r" \([^()]*\)$"
# Wikipedia needs a year only where even the trade is shared, so the bare name says little.
_CROWDED_QUALIFIER = r" \([^()]*\bborn \d+\)$"
_REGION = r", .*$"
_CLUB_LETTERS = "fc|afc|ac|as|bsc|cd|cf|fk|fsv|hsc|ifk|nk|osc|rc|rcd|sc|sk|spvgg|ssc|ssv|sv|tsv|vfb|vfl"
# How news rewords a formal name: a pattern, its replacement, the way, and the type that it applies to.
_REWORDINGS = [
    (rf"^(?:1 )?(?:{_CLUB_LETTERS}) (.+?)(?: \d+)?$|^(.+) (?:{_CLUB_LETTERS})$", r"\1\2", "suffix", "ORG"),
    (r"^(?:u s|united states|uk|united kingdom) ([^ ]+ .+)", r"\1", "qualifier", "ORG"),
    (r"^united states (.+)", r"us \1", "suffix", "ORG"),
    (r"^united states department of (.+)", r"us \1", "qualifier", "ORG"),
    (r"^united nations (.+)", r"un \1", "suffix", "ORG"),
    (r"^(.+ .+) of [^ ]+(?: [^ ]+)?$", r"\1", "part", "ORG"),
    (r"^(?:united states )?(university|department|ministry) of (.+)", r"\2 \1", "qualifier", "ORG"),
    (r"^(.+) (?:province|prefecture|governorate|oblast|ocean)$", r"\1", "qualifier", "LOC"),
    (r"^(?:(n)orth|(s)outh)?(?:(e)ast|(w)est)? (.+)", r"\1\2\3\4 \5", "qualifier", "LOC"),
    (r"^pope (.+ .+)", r"\1", "suffix", "PER"),
]
_SHORTEST_PART = 3


def kg_name_forms(names: pa.Table) -> pa.Table:
    """From rows with a `name`, `type` and `role` to rows with an `alias` and `way`. Other columns stay."""
    names = pa.concat_tables([names, _respelt(names)])
    parts = [
        rows.drop_columns(["name", "role"])
        .append_column("alias", alias)
        .append_column("way", pa.repeat(way, len(rows)))
        .filter(pc.field("alias") != "")
        for rows, alias, way in _forms(names)
    ]
    return pa.concat_tables(parts)


def _respelt(names: pa.Table) -> pa.Table:
    """As wires write them: Schroeder for Schröder, and Macys for Macy's."""
    names = names.filter(pc.match_substring_regex(names["name"], "[äöüÄÖÜ]|['’]s"))
    written = names["name"]
    for pattern, plain in (("[äÄ]", "ae"), ("[öÖ]", "oe"), ("[üÜ]", "ue"), ("['’]s", "s")):
        written = pc.replace_substring_regex(written, pattern, plain)
    return _with(names, "name", written)


def _forms(names: pa.Table) -> Forms:
    is_whole = pc.not_equal(names["role"], "meaning")
    is_qualified = pc.match_substring_regex(names["name"], _QUALIFIER)
    is_crowded = pc.match_substring_regex(names["name"], _CROWDED_QUALIFIER)
    plain = names.filter(pc.and_not(is_whole, is_qualified))
    yield from _shortened(plain, "name", "suffix")

    qualified = names.filter(pc.and_(is_whole, is_qualified))
    yield qualified, key_of(name_words(qualified["name"])), "name"
    bare = _with(names, "name", pc.replace_substring_regex(names["name"], _QUALIFIER, ""))
    yield from _shortened(
        bare.filter(pc.and_not(pc.or_(is_qualified, pc.invert(is_whole)), is_crowded)),
        "qualifier",
        "qualifier",
    )
    yield from _shortened(bare.filter(is_crowded), "part", "part")


def _shortened(names: pa.Table, way: str, way_without_suffix: str) -> Forms:
    words = name_words(names["name"])
    yield names, key_of(words), way

    core = without_suffix(words)
    # `Macy's` is never called Macy.
    has_suffix = pc.and_not(pc.not_equal(core, words), pc.ends_with(words, "'s"))
    has_suffix = pc.and_(has_suffix, pc.equal(names["type"].fill_null("ORG"), "ORG"))
    yield _implying("ORG", names.filter(has_suffix)), key_of(core.filter(has_suffix)), way_without_suffix

    # `Paris, Texas`, but not `Zorvex, Inc.`
    has_region = pc.and_not(pc.match_substring_regex(names["name"], _REGION), has_suffix)
    local = names.filter(has_region)
    local_words = name_words(pc.replace_substring_regex(local["name"], _REGION, ""))
    yield _implying("LOC", local), key_of(local_words), "qualifier"

    for pattern, replacement, reworded_way, only_type in _REWORDINGS:
        fits = pc.equal(names["type"].fill_null(only_type), only_type)
        fits = pc.and_(fits, pc.match_substring_regex(words, pattern))
        reworded = pc.replace_substring_regex(words.filter(fits), pattern, replacement)
        rows = _implying(only_type, names.filter(fits))
        yield rows, key_of(reworded), way_without_suffix if reworded_way == "suffix" else reworded_way
        if reworded_way != "suffix" and only_type == "ORG":
            yield from ((rows, initials, "initials") for initials in short_forms.abbreviations(reworded))

    is_main = pc.and_not(pc.equal(names["role"], "main"), has_region)
    yield from _guesses(names.filter(is_main), words.filter(is_main), way)


def _guesses(names: pa.Table, words: pa.Array, way: str) -> Forms:
    def of_type(*types: str | None) -> tuple[pa.Table, pa.Array]:
        is_wanted = pc.is_in(names["type"], pa.array(types, pa.string()))
        return names.filter(is_wanted), words.filter(is_wanted)

    people, their_words = of_type("PER")
    yield people, short_forms.without_middle_names(their_words), "qualifier" if way == "name" else "part"
    yield from ((people, _long_enough(part), "part") for part in short_forms.endings(their_words))

    bodies, their_words = of_type("ORG", "LOC", None)
    yield from ((bodies, initials, "initials") for initials in short_forms.abbreviations(their_words))
    yield from ((bodies, _long_enough(part), "part") for part in short_forms.beginnings(their_words))

    core = without_suffix(their_words)
    yield from ((bodies, _long_enough(part), "part") for part in short_forms.endings(core))
    # `Liberal Democrat leader`.
    is_plural = pc.match_substring_regex(core, " .*[^s']s$")
    yield bodies.filter(is_plural), key_of(pc.utf8_slice_codeunits(core.filter(is_plural), 0, -1)), "part"


def _long_enough(parts: pa.Array) -> pa.Array:
    return pc.if_else(pc.greater_equal(pc.utf8_length(parts), _SHORTEST_PART), parts, None)


def _implying(implied_type: str, names: pa.Table) -> pa.Table:
    return _with(names, "type", names["type"].fill_null(implied_type))


def _with(names: pa.Table, column: str, values: pa.Array) -> pa.Table:
    return names.set_column(names.schema.get_field_index(column), column, values)
