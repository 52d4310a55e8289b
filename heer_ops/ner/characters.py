"""A batch of texts as one array of code points, so that span rules need no loop over words."""

import unicodedata
from typing import NamedTuple

import numpy as np
import pyarrow as pa

# Stands before and after each text. It is replaced inside texts, so a name never crosses it.
TEXT_BREAK = "\0"


class Characters(NamedTuple):
    """A *position* is an index into `codes`."""

    codes: np.ndarray
    text_starts: np.ndarray  # The position of each text's first character.
    is_letter: np.ndarray
    is_capital: np.ndarray
    is_digit: np.ndarray
    is_space: np.ndarray

    @classmethod
    def of(cls, texts: list[str]) -> Characters:
        joined = TEXT_BREAK.join(["", *(text.replace(TEXT_BREAK, " ") for text in texts), ""])
        codes = np.frombuffer(joined.encode("utf-32-le"), dtype=np.uint32)
        sizes = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
        present = np.flatnonzero(np.bincount(codes))
        classes = np.zeros(present[-1] + 1, np.uint8)
        classes[present] = [ord(_character_class(chr(code))) for code in present]
        kinds = classes[codes]
        text_starts = np.cumsum(sizes) - sizes + 1
        is_capital = kinds == ord("U")
        is_letter = is_capital | (kinds == ord("L"))
        return cls(codes, text_starts, is_letter, is_capital, kinds == ord("N"), kinds == ord("Z"))

    def is_any_of(self, characters: str) -> np.ndarray:
        return np.logical_or.reduce([self.codes == ord(character) for character in characters])

    def substrings(self, starts: np.ndarray, ends: np.ndarray) -> pa.Array:
        """The text between each pair of positions."""
        sizes = ends - starts
        offsets = np.concatenate([[0], np.cumsum(sizes)])
        codes = self.codes[np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])]
        utf8_sizes = 1 + (codes >= 0x80) + (codes >= 0x800) + (codes >= 0x10000)
        utf8_offsets = np.concatenate([[0], np.cumsum(utf8_sizes)])[offsets]
        utf8 = codes.tobytes().decode("utf-32-le").encode()
        return pa.LargeStringArray.from_buffers(len(sizes), pa.py_buffer(utf8_offsets), pa.py_buffer(utf8))


def _character_class(character: str) -> str:
    if character.isspace():
        return "Z"
    category = unicodedata.category(character)[0]
    # A combining accent or a soft hyphen is part of its word; an emoji's variation selector is not.
    if (category == "M" and not "\ufe00" <= character <= "\ufe0f") or character == "\u00ad":
        return "L"
    return "U" if category == "L" and character.isupper() else category


def previous(flags: np.ndarray) -> np.ndarray:
    """Each item's predecessor. Texts have a break at both ends, so wrapping round is harmless."""
    return np.roll(flags, 1)


def following(flags: np.ndarray) -> np.ndarray:
    return np.roll(flags, -1)
