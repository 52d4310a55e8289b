"""What the words around two names suggest, before any model reads them. Works on whole Arrow columns."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.schema import RelationType, Schema
from heer_ops.entity_types import ENTITY_TYPES

# They stand for the names. No other word has capitals after `plain_words`.
FIRST, SECOND = "FIRST", "SECOND"
# A cue that fills the way from one name to the other, but for a word on each side, is surer than one nearby.
NEARBY_CUE, JOINING_CUE = 1, 2
# How far outside the names a cue may stand: "the head of X, Y"; "X names Y as its CEO".
_WORDS_BEFORE, _WORDS_AFTER = 2, 3
_CHARACTERS_OUTSIDE = 40


def _any_of(words: str) -> str:
    return rf"(?i)\b({'|'.join(words.split())})(\b|$)"


# Before the names, these put all that follows in doubt.
_DENIAL = _any_of(r"den(y|ies|ied|ying|ial) rumou?r\w* untrue false\w* dismiss\w* if whether")
# Entailment models take "may buy" and "offers to buy" for "buys".
_DOUBT = rf"{_DENIAL}|\?|n['’]t\b|" + _any_of(r"""
may.\pL+ might could would cannot not no never reportedly allegedly said.to sources? reports?\W*$ talks
consider\w* mull\w* weigh\w* ey(es?|ed|ing|eing) explor\w* seek\w* sought want\w* aim(s|ed|ing)?
hop(es?|ed|ing) plan(s|ned|ning)? look(s|ed|ing)? nears? close.to bid(s|ding)? offer(s|ed|ing)? propos\w*
possible potential (un)?likely interested tipped urge[sd] refus\w* reject\w* drop(s|ped) scrap\w* abandon\w*
cancel\w* fail\w* block\w* terminat\w* end(s|ed)? call(s|ed)?.off withdraw\w*
""")
_ENDED = _any_of(r"""
former(ly)? ex then late resign\w* quit\w* retir\w* step(s|ped|ping)?.down leav(es?|ing) left
depart\w* outgoing oust\w* sack(s|ed) fire[sd] die[sd] dead sell(s|ing)? sold exit\w* divorc\w*
""")
# "Zorvex hires Mara Quill from Quillsoft".
_HIRING, _FROM = r"(?i)\b(hire[sd]|poach\w*|recruit\w*|sign(s|ed))\b", r"(?i)^ from (the )?$"
_QUESTION = r"\?\W*$"
# In "buys Quillsoft's chip unit" and "of Rostock-based X", the second name only describes a third thing.
# The tagger may have left that name's last word out.
_DESCRIBES_ANOTHER = r"^(-[a-z]|(?i:-based)|( \p{Lu}\pL+)?(?i:['’]s\b|['’] \pL))"
# But in "Zorvex, Spain's largest bank", that thing is the first name.
_APPOSITION = r"(?i)^ ?,( the| an?)? $"
# A name that ends a headline after a dash or colon is who said so.
_BEFORE_A_SOURCE, _AFTER_A_SOURCE = r"[-–—:] ?$", r"^\W*$"
# A headline that starts "Spain, Zorvex to sign" has a comma for "and".
_COMMA, _BEFORE_A_VERB = r"^, $", r"^ \p{Ll}"
_NEW_CLAUSE = r"(?i)\b(said|says|told|tells|that|while|but|when|after|because)\b"


def plain_words(texts: pa.Array) -> pa.Array:
    """Lower-case words with a space on each side. A possessive is the word `'s`; articles and plurals go."""
    texts = pc.utf8_lower(texts)
    for pattern, replacement in (
        (r"['’]s\b|^ ?['’] ", " ¦ "),
        (r"[^\pL\pN¦]+", " "),
        (r"\b(the|an?)\b", ""),
        (r"(\pL\pL)s\b", r"\1"),
        (r"^ *| +| *$", " "),
    ):
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return pc.replace_substring(texts, "¦", "'s")


def phrases_of(sightings: pa.Table) -> pa.Array:
    """The plain words from a little before the first name to a little after the second."""
    before, gap, after = (sightings[part].combine_chunks() for part in ("before", "gap", "after"))
    before = plain_words(pc.utf8_slice_codeunits(before, -_CHARACTERS_OUTSIDE))
    after = plain_words(pc.utf8_slice_codeunits(after, 0, _CHARACTERS_OUTSIDE))
    before = pc.replace_substring_regex(before, rf"^.*?( (\S+ ){{0,{_WORDS_BEFORE}}})$", r"\1")
    after = pc.replace_substring_regex(after, rf"^( (\S+ ){{0,{_WORDS_AFTER}}}).*$", r"\1")
    return pc.binary_join_element_wise(before, FIRST, plain_words(gap), SECOND, after, "")


def tells_of_an_end(sightings: pa.Table) -> np.ndarray:
    """Whether a word near the names says that their relation is over, or soon will be."""
    before = pc.utf8_slice_codeunits(sightings["before"], -_CHARACTERS_OUTSIDE)
    after = pc.utf8_slice_codeunits(sightings["after"], 0, _CHARACTERS_OUTSIDE)
    has_moved = _matches(before, _HIRING) & _matches(sightings["gap"], _FROM)
    return has_moved | np.any([_matches(part, _ENDED) for part in (before, sightings["gap"], after)], axis=0)


def crosses_a_clause(sightings: pa.Table) -> np.ndarray:
    return _matches(sightings["gap"], _NEW_CLAUSE)


def find_cues(sightings: pa.Table, schema: Schema) -> pa.Table:
    """One row for each relation and direction that a sighting's types and words suggest, unless in doubt.

    `row` is the sighting's place, `relation` the place in the schema, and `strength` the kind of cue.
    """
    phrases = phrases_of(sightings)
    is_usable = _is_plain_statement(sightings)
    has_types = {
        (end, name): pc.equal(sightings[f"{end}_type"], name).to_numpy()
        for end in ("first", "second")
        for name in ENTITY_TYPES
    }
    found = []
    for place, relation, is_head_first in _readings(schema):
        head, tail = ("first", "second") if is_head_first else ("second", "first")
        head_fits = np.any([has_types[head, name] for name in relation.head], axis=0)
        tail_fits = np.any([has_types[tail, name] for name in relation.tail], axis=0)
        rows = np.flatnonzero(is_usable & head_fits & tail_fits)
        strength = _cue_strength(phrases.take(rows), relation, is_head_first)
        rows, strength = rows[strength > 0], strength[strength > 0]
        if relation.event and len(rows):
            in_doubt = [_matches(sightings[part].take(rows), _DOUBT) for part in ("before", "after")]
            rows, strength = (values[~np.any(in_doubt, axis=0)] for values in (rows, strength))
        columns = {"relation": np.full(len(rows), place), "is_head_first": np.full(len(rows), is_head_first)}
        found.append(pa.table({"row": rows, "strength": strength, **columns}))
    return pa.concat_tables(found)


def _is_plain_statement(sightings: pa.Table) -> np.ndarray:
    before, gap, after = (sightings[part] for part in ("before", "gap", "after"))
    is_whole = pc.equal(pc.utf8_length(gap), sightings["distance"]).to_numpy()
    is_direct = ~_matches(after, _DESCRIBES_ANOTHER) | _matches(gap, _APPOSITION)
    is_source = _matches(gap, _BEFORE_A_SOURCE) & _matches(after, _AFTER_A_SOURCE)
    is_in_doubt = _matches(before, _DENIAL) | _matches(gap, _DOUBT) | _matches(after, _QUESTION)
    opens_with_a_place = _matches(before, "^$") & pc.equal(sightings["first_type"], "LOC").to_numpy()
    is_two_subjects = opens_with_a_place & _matches(gap, _COMMA) & _matches(after, _BEFORE_A_VERB)
    return is_whole & is_direct & ~is_source & ~is_in_doubt & ~is_two_subjects


def _readings(schema: Schema) -> Iterator[tuple[int, RelationType, bool]]:
    for place, relation in enumerate(schema.values()):
        yield place, relation, True
        if not relation.symmetric or relation.head != relation.tail:
            yield place, relation, False


def _cue_strength(phrases: pa.Array, relation: RelationType, is_head_first: bool) -> np.ndarray:
    head, tail = (FIRST, SECOND) if is_head_first else (SECOND, FIRST)
    cues = [cue.replace("{head}", head).replace("{tail}", tail) for cue in _plain_cues(relation.cues)]
    joining = [cue for cue in cues if FIRST in cue and SECOND in cue]
    nearby = [cue for cue in cues if cue not in joining]
    if nearby:
        joining.append(rf"{FIRST}( \S+)?({'|'.join(nearby)})(\S+ )?{SECOND}")
    strength = np.zeros(len(phrases), np.int8)
    for kind, listed in ((NEARBY_CUE, nearby), (JOINING_CUE, joining)):
        if listed:
            strength[_matches(phrases, "|".join(listed))] = kind
    return strength


@cache
def _plain_cues(cues: str) -> list[str]:
    """Each in plain words, and so with no character that has a meaning in a pattern, but for its ends."""
    parts = re.split(r"(\{head\}|\{tail\}|[,\n])", cues)
    parts[::2] = plain_words(pa.array(parts[::2])).to_pylist()
    return [cue for cue in re.split(r"[,\n]", "".join(parts)) if cue.strip()]


def _matches(texts: pa.Array | pa.ChunkedArray, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)
