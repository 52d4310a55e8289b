"""The short forms under which news mentions a name again. All work on the output of `name_words`."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.linking.normalising import key_of, without_suffix

_MINOR_WORDS = r" (?:of|and|for|the|on|in|de|la|du|des|der|fur|und)( |$)"
_MAX_INITIALS = 6


def abbreviations(words: pa.Array) -> Iterator[pa.Array]:
    """Keys such as `imf`, with and without minor words and suffixes; null where there is none."""
    for name in (words, without_suffix(words)):
        # `UK Independence Party` is UKIP.
        major_words = pc.replace_substring_regex(name, _MINOR_WORDS, r"\1")
        major_words = pc.replace_substring_regex(major_words, "^u([ksn]) ", r"u \1 ")
        # `Marks & Spencer` is M&S, whose key spells the sign out.
        for spelt_out in (pc.replace_substring(name, " and ", " a n d "), major_words):
            initials = pc.replace_substring_regex(spelt_out, r"([^ ])[^ ]* ?", r"\1")
            yield _where(pc.match_substring_regex(initials, f"^[a-z]{{2,{_MAX_INITIALS}}}$"), initials)


def beginnings(words: pa.Array) -> Iterator[pa.Array]:
    """The first word and the first two, as in `Goldman` and `Bristol Myers`."""
    return (_extract(words, pattern) for pattern in (r"^(?P<part>[^ ]+) ", r"^(?P<part>[^ ]+ [^ ]+) "))


def endings(words: pa.Array) -> Iterator[pa.Array]:
    """The last word and the last two, as in `Blair` and `bin Laden`."""
    name = pc.replace_substring_regex(words, " (?:jr|sr|ii|iii|iv)$", "")
    return (_extract(name, pattern) for pattern in (r" (?P<part>[^ ]+)$", r" (?P<part>[^ ]+ [^ ]+)$"))


def without_middle_names(words: pa.Array) -> pa.Array:
    """`George Bush` for `George W. Bush`."""
    shortened = pc.replace_substring_regex(words, r"^([^ ]+) (?:[^ ]+ )+([^ ]+)$", r"\1 \2")
    return _where(pc.not_equal(shortened, words), key_of(shortened))


def _extract(words: pa.Array, pattern: str) -> pa.Array:
    return key_of(pc.struct_field(pc.extract_regex(words, pattern), "part"))


def _where(condition: pa.Array, values: pa.Array) -> pa.Array:
    return pc.if_else(condition, values, None)
