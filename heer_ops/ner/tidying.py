"""Turn the spans of any model into whole, clean names. Every rule is an array operation over words."""

from dataclasses import dataclass

import numpy as np

from heer_ops.ner import word_lists
from heer_ops.ner.characters import TEXT_BREAK, following, previous
from heer_ops.ner.spans import LOC, ORG, OTHER, OUTSIDE, PER, Spans
from heer_ops.ner.words import POSSESSIVES, Words

_HYPHENS = ["-", "‐", "‑"]
_SEPARATORS = [TEXT_BREAK, *':|()[]{}<>"“”—…•']


@dataclass
class WordLabels:
    """For each word: the type of the name it is in, and whether the word before is in the same name."""

    types: np.ndarray
    continues: np.ndarray


def tidy_spans(spans: Spans, words: Words) -> Spans:
    """The result holds only PER, ORG and LOC spans, each of whole words within one text."""
    labels = _label_words(_recover_places(spans, words), words)
    _cut_at_separators(labels, words)
    _join_compounds(labels, words)
    _settle_possessives(labels, words)
    return _trim_names(labels, words)


def _recover_places(spans: Spans, words: Words) -> Spans:
    """CoNLL, and so most models, file `London-based` under MISC. Keep those as places, and drop the rest."""
    takes_suffix = following(
        words.is_any_of(_HYPHENS) & following(words.is_any_of(word_lists.PLACE_SUFFIXES))
    )
    places = words.starts[takes_suffix & ~words.is_any_of(word_lists.NOT_PLACES)]
    holds_place = np.searchsorted(places, spans.ends) > np.searchsorted(places, spans.starts)
    types = np.where((spans.types == OTHER) & holds_place, LOC, spans.types)
    wanted = types != OTHER
    return Spans(spans.starts[wanted], spans.ends[wanted], types[wanted])


def _label_words(spans: Spans, words: Words) -> WordLabels:
    """A span takes in every word it touches, so spans that share a word become one name."""
    first_span = np.searchsorted(spans.ends, words.starts, side="right")
    last_span = np.searchsorted(spans.starts, words.ends) - 1
    in_name = first_span <= last_span
    types = np.full(len(in_name), OUTSIDE)
    types[in_name] = spans.types[last_span[in_name]]
    return WordLabels(types, continues=in_name & previous(in_name) & (first_span == previous(last_span)))


def _cut_at_separators(labels: WordLabels, words: Words) -> None:
    """Take out of `labels` the words that no name runs across."""
    is_hyphen = words.is_any_of(_HYPHENS)
    is_out = (
        words.is_any_of(_SEPARATORS + word_lists.NEVER_INSIDE)
        | (is_hyphen & (words.touches_previous != following(words.touches_previous)))  # `Zorvex -report`
        | (previous(is_hyphen) & words.is_any_of(word_lists.DESCRIBING_SUFFIXES))
        | (following(is_hyphen) & ~labels.continues & words.is_any_of(word_lists.WIRE_LABELS))
    )
    labels.types[is_out] = OUTSIDE
    labels.continues &= ~is_out & ~previous(is_out)


def _join_compounds(labels: WordLabels, words: Words) -> None:
    """Mend in `labels` the names that a model broke at a hyphen or a dot.

    Every mask is indexed by that hyphen or dot. Places stay apart, as `Iran-Iraq` is far commoner than a
    `Guinea-Bissau` that the model does not know.
    """
    left, right = previous(labels.types), following(labels.types)
    is_tight = words.touches_previous & following(words.touches_previous)
    is_between_words = is_tight & previous(words.has_letter) & following(words.has_letter)
    is_hyphen = is_between_words & words.is_any_of(_HYPHENS)
    is_hyphen &= ~previous(words.is_any_of(word_lists.LOOSE_PREFIXES + word_lists.WIRE_LABELS + POSSESSIVES))
    is_hyphen &= ~following(words.is_any_of(word_lists.DESCRIBING_SUFFIXES))
    is_dot = is_between_words & words.is_any_of(["."])
    after_initial = previous(words.ends - words.starts == 1)

    joins = (
        (is_hyphen & np.isin(left, [PER, ORG]) & np.isin(right, [PER, ORG]))  # Alcatel-Lucent
        | (is_hyphen & (right != OUTSIDE) & previous(words.is_any_of(word_lists.NAME_PREFIXES)))  # al-Jazeera
        | ((is_hyphen | is_dot) & (right != OUTSIDE) & after_initial)  # T-Mobile, S.Korea
        | (is_dot & (left == ORG) & following(words.is_any_of(word_lists.DOMAIN_ENDINGS)))  # Zorvex.com
    )
    # Half a surname: `Kilroy-Silk`. Participles, as in `Blair-bashing`, describe the name instead.
    joins |= is_hyphen & (left == PER) & (right == OUTSIDE) & ~following(words.matches("(ed|ing)$"))

    links = np.flatnonzero(joins)
    joined_types = np.where(left == OUTSIDE, right, left)[links]
    for offset in (-1, 0, 1):
        labels.types[links + offset] = joined_types
    labels.continues[links] = labels.continues[links + 1] = True


def _settle_possessives(labels: WordLabels, words: Words) -> None:
    """Keep in `labels` a final `'s` only where it is part of the name: `McDonald's`, but not `Boeing's`."""
    is_possessive = words.is_any_of(POSSESSIVES)
    # A model is right when it takes the `'s` into an organisation, but it often leaves it out.
    is_brand = words.is_any_of(word_lists.POSSESSIVE_NAMES) & np.isin(labels.types, [ORG, LOC])
    labels.types[is_brand & following(is_possessive)] = ORG
    is_kept = is_possessive & (previous(labels.types) == ORG) & (labels.continues | previous(is_brand))
    is_inner = labels.continues & following(labels.continues)  # `St John's Wood`
    is_out = is_possessive & ~is_kept & ~is_inner
    labels.types[is_kept], labels.types[is_out] = ORG, OUTSIDE
    labels.continues = (labels.continues | is_kept) & ~is_out & ~previous(is_out)


def _trim_names(labels: WordLabels, words: Words) -> Spans:
    """Shrink each name to words that can begin and end one, and drop it if no real name is left."""
    in_name = labels.types != OUTSIDE
    first = np.flatnonzero(in_name & ~labels.continues)
    last = np.flatnonzero(in_name & ~following(labels.continues))
    types = labels.types[first]

    is_solid = words.has_letter | words.has_digit
    can_begin = is_solid & ~words.is_any_of(word_lists.NEVER_FIRST + POSSESSIVES)
    can_end = is_solid & ~words.is_any_of(word_lists.NEVER_LAST)
    can_end &= ~((labels.types == ORG) & words.is_any_of(word_lists.NEVER_LAST_IN_ORGANISATION))
    index = np.arange(len(in_name))
    first = np.minimum.accumulate(np.where(can_begin, index, index[-1])[::-1])[::-1][first]
    last = np.maximum.accumulate(np.where(can_end, index, 0))[last]

    name_words_before = np.append(
        0, np.cumsum(words.has_letter & ~words.is_any_of(word_lists.NOT_NAMES + POSSESSIVES))
    )
    starts, ends = words.starts[first], words.ends[last]
    is_name = (name_words_before[last + 1] > name_words_before[first]) & (ends - starts > 1)
    return Spans(starts[is_name], ends[is_name], types[is_name])
