"""Turn tagged sentences into sequences of node ids: odd for an entity, even for a word."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.graph.words import hash_words, split_words, utf8_bytes

_ENTITY_SPANS = pa.list_(pa.struct({"start": pa.int32(), "end": pa.int32(), "entity_id": pa.int64()}))


def encode_sentences(texts: pa.Array, entities: pa.ListArray) -> tuple[pa.ListArray, pa.Table]:
    """Return each sentence's node ids in order, and the batch's vocabulary (word_id, word, n_uses).

    `entities` lists, per sentence, its sorted and disjoint {start, end, entity_id} in character offsets; null
    means none. An entity is one node. The rest of the text gives lower-cased words, without possessive
    endings, stop words, single letters and bare numbers.
    """
    if len(texts) != len(entities):
        raise ValueError(f"Got {len(texts)} sentences but {len(entities)} entity lists; pass one for each.")
    entities = entities.cast(_ENTITY_SPANS)
    spans = entities.flatten()
    n_entities = pc.list_value_length(entities).fill_null(0).to_numpy()
    entity_sentences = np.repeat(np.arange(len(texts)), n_entities)

    # A sentence with k entities has k + 1 gaps of plain text. Gaps are numbered across the batch.
    gaps_before_entities = entity_sentences + np.arange(len(spans))
    words, word_gaps = _find_words(_cut_gaps(texts, spans, entity_sentences))
    vocabulary_ids = hash_words(words.dictionary)
    word_indices = words.indices.to_numpy()

    entity_places = np.searchsorted(word_gaps, gaps_before_entities, side="right")
    node_ids = np.insert(vocabulary_ids[word_indices], entity_places, spans.field("entity_id").to_numpy())
    entity_offsets = np.r_[0, np.cumsum(n_entities)]
    word_offsets = np.searchsorted(word_gaps, entity_offsets + np.arange(len(texts) + 1))

    vocabulary = {
        "word_id": vocabulary_ids,
        "word": words.dictionary.cast(pa.string()),
        "n_uses": np.bincount(word_indices),
    }
    offsets = pa.array(word_offsets + entity_offsets, pa.int32())
    return pa.ListArray.from_arrays(offsets, node_ids), pa.table(vocabulary)


def _cut_gaps(texts: pa.Array, spans: pa.StructArray, entity_sentences: np.ndarray) -> pa.Array:
    """Return the text before, between and after each sentence's entities."""
    data, sentence_offsets = utf8_bytes(texts)
    # Continuation bytes look like 10xxxxxx; every other byte starts a character.
    character_bytes = np.flatnonzero(np.append((data & 0xC0) != 0x80, True))
    sentence_starts = np.searchsorted(character_bytes, sentence_offsets)
    first, last = sentence_starts[entity_sentences], sentence_starts[entity_sentences + 1]
    starts, ends = first + spans.field("start").to_numpy(), first + spans.field("end").to_numpy()
    if np.any((starts < first) | (ends < starts) | (ends > last)) or np.any(starts[1:] < ends[:-1]):
        raise ValueError("Entity spans must lie inside their sentence, in order and without overlap.")

    cuts = character_bytes[np.sort(np.concatenate([sentence_starts, starts, ends]))]
    pieces = pa.LargeStringArray.from_buffers(cuts.size - 1, pa.py_buffer(cuts), pa.py_buffer(data))
    is_gap = np.ones(len(pieces), bool)
    is_gap[entity_sentences + 2 * np.arange(len(spans)) + 1] = False
    return pieces.filter(is_gap)


def _find_words(gaps: pa.Array) -> tuple[pa.DictionaryArray, np.ndarray]:
    """Return all words in order, and the index of each one's gap."""
    # Regular expressions are slow, so they see each distinct run of non-space characters only once.
    runs_by_gap = pc.ascii_split_whitespace(gaps)
    runs = runs_by_gap.flatten().dictionary_encode()
    words, word_runs = split_words(runs.dictionary)
    encoded = words.dictionary_encode()

    run_offsets = np.searchsorted(word_runs, np.arange(len(runs.dictionary) + 1))
    words_by_run = pa.LargeListArray.from_arrays(run_offsets, encoded.indices).take(runs.indices)
    word_gaps = pc.list_parent_indices(runs_by_gap).take(pc.list_parent_indices(words_by_run))
    return pa.DictionaryArray.from_arrays(words_by_run.flatten(), encoded.dictionary), word_gaps.to_numpy()
