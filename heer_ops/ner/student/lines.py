"""Texts as the student reads them: words, how each is cased, and the batches they go in."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.ner.characters import TEXT_BREAK, Characters
from heer_ops.ner.words import Words, split_words

UNCASED, LOWER, CAPITALISED, CAPITALS, MIXED = range(5)  # A word: `42`, `buys`, `Zorvex`, `IMF`, `eBay`.
LOWER_LINE, CAPITALS_LINE, STRICT_TITLE_LINE, TITLE_LINE, SENTENCE_LINE = range(5)
N_SHAPES = 5 * 5 * 2
# Enough lines that work per distinct word is shared widely, and few enough to keep memory small.
_LINES_AT_A_TIME = 32_000


class Lines(NamedTuple):
    """Arrays by word count text breaks as words, as `Words` does."""

    characters: Characters
    words: Words
    word_ids: np.ndarray  # Indexes the distinct lower-case words.
    word_cases: np.ndarray
    line_cases: np.ndarray  # By word too.
    firsts: np.ndarray  # Each line's first word.
    lengths: np.ndarray  # Each line's number of words.

    @classmethod
    def of(cls, texts: pa.Array) -> Lines:
        characters = Characters.of([text or "" for text in texts.to_pylist()])
        words = split_words(characters)
        n_letters = np.add.reduceat(characters.is_letter, words.starts, dtype=np.int32)
        n_capitals = np.add.reduceat(characters.is_capital, words.starts, dtype=np.int32)
        starts_capital = characters.is_capital[words.starts]
        word_cases = np.select(
            [n_letters == 0, n_capitals == 0, starts_capital & (n_capitals == 1), n_capitals == n_letters],
            [UNCASED, LOWER, CAPITALISED, CAPITALS],
            MIXED,
        )
        is_break = words.is_any_of([TEXT_BREAK])
        line = np.cumsum(is_break) - 1
        # Title Case leaves short words alone.
        is_long = n_letters > 3
        n_long, n_capitalised, n_shouted = (
            np.bincount(line, is_long & kind) for kind in (True, starts_capital, word_cases == CAPITALS)
        )
        line_cases = np.select(
            [
                np.bincount(line, n_capitals) == 0,
                n_shouted > 0.7 * n_long,
                n_capitalised == n_long,
                n_capitalised > 0.7 * n_long,
            ],
            [LOWER_LINE, CAPITALS_LINE, STRICT_TITLE_LINE, TITLE_LINE],
            SENTENCE_LINE,
        )
        breaks = np.flatnonzero(is_break)
        word_ids = words.lower_case.indices.to_numpy().astype(np.int64)
        return cls(
            characters, words, word_ids, word_cases, line_cases[line], breaks[:-1] + 1, np.diff(breaks) - 1
        )

    def shapes(self) -> np.ndarray:
        """One id per word for its casing, its line's casing, and whether a space comes before it."""
        return (self.word_cases * 5 + self.line_cases) * 2 + self.words.touches_previous

    def recased(self) -> list[Lines]:
        """The same lines as if in lower case, in capitals and in Title Case."""
        cases, is_cased = self.word_cases, self.word_cases != UNCASED
        is_one_letter = self.words.ends - self.words.starts == 1
        is_raised = (cases == LOWER) & ~self.words.touches_previous
        variants = {
            LOWER_LINE: np.where(is_cased, LOWER, cases),
            CAPITALS_LINE: np.where(is_cased, np.where(is_one_letter, CAPITALISED, CAPITALS), cases),
            STRICT_TITLE_LINE: np.where(is_raised, CAPITALISED, cases),
        }
        return [
            self._replace(word_cases=word_cases, line_cases=np.full_like(cases, line_case))
            for line_case, word_cases in variants.items()
        ]

    def batches(self, order: np.ndarray, max_words: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Lines of equal length, so that none needs padding, and their words as (lines, length) indexes."""
        lengths = self.lengths[order]
        for length in np.unique(lengths[lengths > 0]):
            members = order[lengths == length]
            n_batches = min(len(members), -(-len(members) * length // max_words))
            for batch in np.array_split(members, n_batches):
                yield batch, self.firsts[batch, None] + np.arange(length)


def read_in_parts(texts: pa.Array) -> Iterator[Lines]:
    """At least one part, even for no texts."""
    for first in range(0, max(1, len(texts)), _LINES_AT_A_TIME):
        yield Lines.of(texts[first : first + _LINES_AT_A_TIME])


def rows_in(lexicon: pa.Array, words: pa.Array) -> np.ndarray:
    """Each word's place in `lexicon`, or the place after the last if it is not there."""
    return pc.index_in(words, lexicon).fill_null(len(lexicon)).to_numpy().astype(np.int64)
