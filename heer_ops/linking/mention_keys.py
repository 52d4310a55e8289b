"""The keys of each mention, and the fuller name that its article gives it."""

from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.linking import short_forms
from heer_ops.linking.normalising import key_of, name_words, without_suffix
from heer_ops.linking.places import place_names

_NAME = ["name_key", "core_key", "type"]
_ROLES = ["surname", "abbreviation", "part"]


def mention_keys(mentions: pa.Table, user_names: Mapping[str, str | None]) -> pa.Table:
    """Take whole articles' mentions: `article_key`, `name`, `type` and `is_possessive`. Other columns stay.

    `user_names` maps a key to the name that it stands for, or to None to drop its mentions. The result has:
        name_key, core_key: the name's key, with and without its suffix or possessive.
        is_surname: a person named by one word.
        other_name_key, other_core_key, other_type: another name for the same entity in the article, or null.
        role: what this name is to that one: its `surname`, `abbreviation`, `expansion` or other `part`.
    """
    mentions = _with_keys(mentions, user_names)
    names = mentions.group_by(["article_key", *_NAME], use_threads=False).aggregate([("words", "min")])
    others = _other_names(names.rename_columns({"words_min": "words"}))
    return mentions.drop_columns("words").join(others, ["article_key", *_NAME], use_threads=False)


def _with_keys(mentions: pa.Table, user_names: Mapping[str, str | None]) -> pa.Table:
    # Regular expressions are slow, so they see each distinct spelling once.
    endings = pc.if_else(mentions["is_possessive"], "'s", "")
    spellings = (
        pc.binary_join_element_wise(mentions["name"], endings, "").combine_chunks().dictionary_encode()
    )
    words = _rename(name_words(spellings.dictionary), user_names)
    core = without_suffix(words)
    columns = {"words": words, "name_key": key_of(words), "core_key": key_of(core)}
    for name, column in columns.items():
        mentions = mentions.append_column(name, column.take(spellings.indices))

    # A short suffix may be a word of a place's name, as in Leamington Spa and Denver, CO.
    is_company = pc.and_(_has_suffix(words).take(spellings.indices), pc.not_equal(mentions["type"], "LOC"))
    types = pc.if_else(is_company, "ORG", mentions["type"])
    # Chinese, Japanese and Korean write a full name as one word.
    is_one_word = pc.invert(pc.match_substring_regex(core, r"[ \p{Han}\p{Hangul}]")).take(spellings.indices)
    mentions = mentions.drop_columns("type").append_column("type", types)
    mentions = mentions.append_column("is_surname", pc.and_(is_one_word, pc.equal(types, "PER")))
    return mentions.filter(pc.field("core_key") != "")


def _has_suffix(words: pa.Array) -> pa.Array:
    return pc.not_equal(without_suffix(words), pc.replace_substring_regex(words, "'s$", ""))


def _rename(words: pa.Array, user_names: Mapping[str, str | None]) -> pa.Array:
    listed = pa.array(list(user_names), pa.string())
    bare = pc.replace_substring_regex(words, "'s$", "")
    places = pc.coalesce(*(pc.index_in(key_of(form), listed) for form in (words, bare)))
    meant = name_words(pa.array(list(user_names.values()), pa.string()))
    return pc.if_else(pc.is_null(places), words, meant.take(places))


def _other_names(names: pa.Table) -> pa.Table:
    """A short form that fits two different names of an article stands for neither."""
    full_names = names.filter(pc.match_substring(names["words"], " "))
    forms = pa.concat_tables(_short_forms(full_names))
    # `France` beside `Air France` is still the country.
    countries = place_names().filter(~pc.field("is_code"))["alias"]
    is_short = ~pc.field("core_key").isin(countries) | (pc.field("type") == "PER")
    fits = names.filter(is_short).join(forms, ["article_key", "core_key"], ["article_key", "form"], "inner")
    # `Quill Inc` is not Mara Quill, who founded it.
    is_namesake = pc.and_(_has_suffix(fits["words"]), pc.equal(fits["other_type"], "PER"))
    fits = fits.filter(pc.invert(is_namesake)).drop_columns("words")
    fits = fits.filter(_is_plausible() & (pc.field("core_key") != pc.field("other_core_key")))
    # A person's other names are parts, but only a tagged person is surely meant by a surname.
    is_doubtful = pc.and_(pc.equal(fits["role"], "surname"), pc.not_equal(fits["type"], "PER"))
    fits = fits.drop_columns("role").append_column("role", pc.if_else(is_doubtful, "part", fits["role"]))

    short = _unrivalled(fits)
    abbreviated = short.filter(pc.field("role") == "abbreviation")
    swapped = {column: f"other_{column}" for column in _NAME} | {
        f"other_{column}": column for column in _NAME
    }
    expanded = abbreviated.rename_columns(swapped).drop_columns("role")
    expanded = expanded.append_column("role", pa.repeat("expansion", len(expanded))).select(
        short.column_names
    )
    return _first_of_each(pa.concat_tables([short, _unrivalled(expanded)]))


def _short_forms(names: pa.Table) -> Iterator[pa.Table]:
    for is_person in (True, False):
        chosen = names.filter((pc.field("type") == "PER") == is_person)
        spellings = chosen["words"].combine_chunks().dictionary_encode()
        core = without_suffix(spellings.dictionary)
        if is_person:
            forms = [
                (form, "surname")
                for form in (*short_forms.endings(core), short_forms.without_middle_names(core))
            ]
            forms += [(form, "part") for form in short_forms.beginnings(core)]
        else:
            forms = [(form, "abbreviation") for form in short_forms.abbreviations(spellings.dictionary)]
            forms += [(form, "part") for form in (*short_forms.beginnings(core), *short_forms.endings(core))]
        full = chosen.drop_columns("words").rename_columns({column: f"other_{column}" for column in _NAME})
        for form, role in forms:
            rows = full.append_column("form", form.take(spellings.indices))
            yield rows.append_column("role", pa.repeat(role, len(rows))).filter(pc.field("form").is_valid())


def _is_plausible() -> pc.Expression:
    """Taggers often mistype a bare surname. But `Leeds` the place is not `Leeds United`."""
    short, full, role = pc.field("type"), pc.field("other_type"), pc.field("role")
    return (role != "part") | (short == full) | ((short == "PER") & (full == "ORG"))


def _unrivalled(fits: pa.Table) -> pa.Table:
    key = ["article_key", *_NAME]
    # `Quill` the person, beside Mara Quill and Quill Labs, is Mara.
    rank = pc.index_in(fits["role"], pa.array([*_ROLES, "expansion"]))
    fits = fits.append_column("rank", rank)
    best = fits.group_by(key).aggregate([("rank", "min")])
    fits = fits.join(best, [*key, "rank"], [*key, "rank_min"], "left semi").drop_columns("rank")
    counts = fits.group_by(key).aggregate([("other_core_key", "count_distinct")])
    return fits.join(
        counts.filter(pc.field("other_core_key_count_distinct") == 1), key, join_type="left semi"
    )


def _first_of_each(fits: pa.Table) -> pa.Table:
    key = ["article_key", *_NAME]
    fits = fits.sort_by([(column, "ascending") for column in (*key, "role", "other_name_key", "other_type")])
    numbered = fits.select(key).append_column("row", pa.array(np.arange(len(fits))))
    return fits.take(numbered.group_by(key).aggregate([("row", "min")])["row_min"])
