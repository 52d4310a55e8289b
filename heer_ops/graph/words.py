"""What counts as a contextual word, and its id."""

from string import punctuation

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.graph.stop_words import STOP_WORDS

# Letters, accents and digits. A number keeps its separators (1.5bn), a word its inner apostrophes (o'clock).
_WORD = r"(?:\pN+(?:[.,]\pN+)*|[\pL\pM]+)+(?:'[\pL\pM]+)*"
_CLITIC = r"'(?:s|d|m|ll|re|ve)$"


def split_words(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """Return the contextual words of all texts in order, and for each the index of its text."""
    lowered = pc.utf8_lower(pc.utf8_normalize(texts, "NFC"))
    tokens = pc.ascii_split_whitespace(_space_words(lowered))
    words = pc.replace_substring_regex(tokens.flatten(), _CLITIC, "")
    is_kept = _is_contextual(words)
    return words.filter(is_kept), pc.list_parent_indices(tokens).to_numpy()[is_kept]


def _space_words(texts: pa.Array) -> pa.Array:
    """Blank out all but the matches of `_WORD`, since Arrow cannot list a pattern's matches."""
    texts = pc.replace_substring(pc.ascii_trim(texts, punctuation), "-", " ")
    # A pattern with a group is slow, and most texts are done by now.
    is_hard = pc.match_substring_regex(texts, "[^a-z0-9 ]")
    hard = pc.replace_substring_regex(texts.filter(is_hard), "[’ʼ]", "'")
    return pc.replace_with_mask(texts, is_hard, pc.replace_substring_regex(hard, f"({_WORD})|.", r"\1 "))


def _is_contextual(words: pa.Array) -> np.ndarray:
    is_word = pc.and_(pc.greater(pc.utf8_length(words), 1), pc.match_substring_regex(words, r"\pL"))
    is_stop_word = pc.or_(pc.is_in(words, pa.array(STOP_WORDS, words.type)), pc.ends_with(words, "n't"))
    return pc.and_not(is_word, is_stop_word).to_numpy(zero_copy_only=False)


def hash_words(words: pa.Array) -> np.ndarray:
    """Give each non-empty word its even int64 id. Stored tables hold these ids, so they must never change.

    The id is mix(sum of mix(256 * position + byte)) over the UTF-8 bytes, modulo 2^64, low bit cleared.
    """
    if len(words) == 0:
        return np.empty(0, np.int64)
    data, offsets = utf8_bytes(words)
    positions = np.arange(data.size) - np.repeat(offsets[:-1], np.diff(offsets))
    sums = np.add.reduceat(_mix((256 * positions + data).view(np.uint64)), offsets[:-1])
    return _mix(sums).view(np.int64) & ~1


def utf8_bytes(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Return the texts' bytes end to end, and the len(texts) + 1 offsets between them. Null is empty."""
    texts = texts.cast(pa.large_string()).fill_null("")
    _, offset_buffer, data_buffer = texts.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64, count=len(texts) + 1, offset=8 * texts.offset)
    return np.frombuffer(data_buffer, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]


def _mix(values: np.ndarray) -> np.ndarray:
    """SplitMix64: every input bit affects every output bit."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> 27)) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> 31)
