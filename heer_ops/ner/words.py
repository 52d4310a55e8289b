"""Cut texts into words, the units that a name is made of."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.ner.characters import Characters, following, previous

APOSTROPHES = "'’ʼ`´"
POSSESSIVES = [apostrophe + "s" for apostrophe in APOSTROPHES]


class Words(NamedTuple):
    """Every word, punctuation mark and text break, in order."""

    starts: np.ndarray
    ends: np.ndarray
    has_letter: np.ndarray
    has_digit: np.ndarray
    touches_previous: np.ndarray  # No space comes before it.
    lower_case: pa.DictionaryArray  # Encoded, so that a look-up reads each distinct word once.

    def is_any_of(self, word_list: list[str]) -> np.ndarray:
        return self._per_word(pc.is_in(self.lower_case.dictionary, pa.array(word_list)))

    def matches(self, pattern: str) -> np.ndarray:
        return self._per_word(pc.match_substring_regex(self.lower_case.dictionary, pattern))

    def _per_word(self, per_distinct_word: pa.Array) -> np.ndarray:
        return per_distinct_word.to_numpy(zero_copy_only=False)[self.lower_case.indices.to_numpy()]


def split_words(characters: Characters) -> Words:
    """`O'Brien`, `AT&T` and `U.S.` are one word each; `Boeing's` is two and `Alcatel-Lucent` three."""
    is_apostrophe = characters.is_any_of(APOSTROPHES)
    is_plain = (characters.is_letter | characters.is_digit) & ~is_apostrophe
    is_inside = previous(is_plain) & following(is_plain)
    is_lone = characters.is_letter & ~previous(is_plain) & ~following(is_plain)

    starts_possessive = is_apostrophe & following(is_lone & characters.is_any_of("sS"))
    is_initial_dot = characters.is_any_of(".") & previous(is_lone & ~previous(is_apostrophe))
    is_inner_dot = is_initial_dot & following(is_lone)
    is_last_dot = is_initial_dot & previous(previous(is_inner_dot)) & ~is_inner_dot
    is_glue = is_inside & (is_apostrophe | characters.is_any_of("&")) | is_inner_dot

    in_word = is_plain | is_glue | starts_possessive
    continues = (in_word & previous(in_word) & ~starts_possessive) | is_last_dot
    is_visible = ~characters.is_space
    starts = np.flatnonzero(is_visible & ~continues)
    ends = np.flatnonzero(is_visible & ~following(continues)) + 1
    return Words(
        starts,
        ends,
        has_letter=np.logical_or.reduceat(characters.is_letter & is_plain, starts),
        has_digit=np.logical_or.reduceat(characters.is_digit, starts),
        touches_previous=starts == previous(ends),
        lower_case=pc.utf8_lower(characters.substrings(starts, ends)).dictionary_encode(),
    )
