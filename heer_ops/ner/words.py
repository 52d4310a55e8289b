"""Cut texts into words, the units that a name is made of."""

from typing import NamedTuple

import numpy as np

from heer_ops.ner.characters import Characters, following, previous

APOSTROPHES = "'’ʼ`´"


class Words(NamedTuple):
    """Positions of every word, punctuation mark and text break, in order."""

    starts: np.ndarray
    ends: np.ndarray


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
    return Words(
        starts=np.flatnonzero(is_visible & ~continues),
        ends=np.flatnonzero(is_visible & ~following(continues)) + 1,
    )
