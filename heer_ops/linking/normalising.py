"""Reduce a name to a key that all its spellings share. Minted ids are hashes of these keys."""

from functools import cache

import pyarrow as pa
import pyarrow.compute as pc
from cleanco.termdata import terms_by_type

# Letters that Unicode does not decompose.
_PLAIN_LETTERS = {"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "ς": "σ"}
_LEGAL_FORMS = (
    "Corporation",
    "Limited",
    "Limited Liability Company",
    "Limited Liability Partnership",
    "Limited Partnership",
    "Private Company",
)
_MORE_SUFFIXES = ["group", "holding", "holdings", "com", "se", "and company", "pvt", "pty", "tbk", "berhad"]
_CLUB_SUFFIXES = ["f c", "a f c", "c f", "r f c", "football club"]
# Legal forms somewhere, but far more often the last word of a name.
_NOT_SUFFIXES = {
    "as",
    "vat",
    "dat",
    "pp",
    "ad",
    "ee",
    "teo",
    "ky",
    "kt",
    "ks",
    "kb",
    "kd",
    "sf",
    "cv",
    "rt",
    "sas",
}


def name_words(names: pa.Array) -> pa.Array:
    """Lower-case words, one space apart, without accents, punctuation or a leading "the".

    A possessive `'s` stays, and so do the signs of `C++` and `C#`.
    """
    # Capitals first, since some letters have two lower-case forms. That can expose more accents.
    text = pc.utf8_normalize(pc.utf8_lower(pc.utf8_upper(pc.utf8_normalize(names, "NFKD"))), "NFKD")
    for letter, plain in _PLAIN_LETTERS.items():
        text = pc.replace_substring(text, letter, plain)
    for pattern, replacement in (
        (r"[\x{300}-\x{36f}\p{Cf}]", ""),
        (r" ?['’‘ʼ`](s\b)|['’‘ʼ`]", r"'\1"),
        (r"('s\b)|'", r"\1"),
        ("&", " and "),
        # British and American papers spell one name each their own way.
        (r"isation\b", "ization"),
        (r"\bcentre\b", "center"),
        (r"\bdefence\b", "defense"),
        (r"[^\pL\pN\pM+#']+", " "),
        (r"^ ?(?:the (.))?| $", r"\1"),
        (" of the ", " of "),
        (r"\bsaint ", "st "),
    ):
        text = pc.replace_substring_regex(text, pattern, replacement)
    return text


def without_suffix(words: pa.Array) -> pa.Array:
    """Drop a possessive, and endings such as Inc., AG, Holdings and F.C. At least one word stays."""
    bare = pc.replace_substring_regex(words, "'s$", "")
    core = pc.replace_substring_regex(bare, _suffix_pattern(), "")
    return pc.if_else(pc.greater(pc.utf8_length(core), 1), core, bare)


def key_of(words: pa.Array) -> pa.Array:
    """Without spaces, so that `Wal-Mart` is `Walmart` and `U.S.` is `US`."""
    return pc.replace_substring(words, " ", "")


@cache
def _suffix_pattern() -> str:
    terms = [term for form in _LEGAL_FORMS for term in terms_by_type[form]] + _MORE_SUFFIXES + _CLUB_SUFFIXES
    spaced = set(name_words(pa.array(terms)).to_pylist())
    forms = {form for term in spaced for form in (term, term.replace(" ", ""))}
    kept = sorted(form for form in forms if form.replace(" ", "") not in _NOT_SUFFIXES)
    return f"(?: (?:{'|'.join(kept)}))+$"
