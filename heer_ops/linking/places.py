"""The names and codes of countries and their states, which KGs without redirects lack."""

from collections.abc import Iterator
from functools import cache

import pyarrow as pa
import pycountry

from heer_ops.linking.normalising import key_of, name_words

# What news writes and ISO 3166 does not list. ISO's codes would take `GM` for Gambia and `GE` for Georgia.
_NEWS_NAMES = {
    "AE": ["UAE"],
    "BA": ["Bosnia"],
    "BN": ["Brunei"],
    "CD": ["Democratic Republic of the Congo", "Democratic Republic of Congo", "DR Congo", "DRC"],
    "CI": ["Ivory Coast"],
    "CV": ["Cape Verde"],
    "GB": ["UK", "Britain", "Great Britain"],
    "HK": ["HK"],
    "IE": ["Republic of Ireland", "Irish Republic", "Eire"],
    "KP": ["N. Korea", "DPRK"],
    "KR": ["S. Korea", "Republic of Korea"],
    "MM": ["Burma"],
    "NL": ["Holland"],
    "NZ": ["NZ"],
    "PG": ["PNG"],
    "RU": ["Russia"],
    "SA": ["Saudi"],
    "SZ": ["Swaziland"],
    "TL": ["East Timor"],
    "TR": ["Turkey"],
    "US": ["US", "USA", "America"],
    "VA": ["Vatican City", "Vatican"],
    "ZA": ["S. Africa"],
}
# Where English-language news writes a state by its code.
_COUNTRIES_WITH_STATE_CODES = ("US", "AU", "CA")


@cache
def place_names() -> pa.Table:
    """Each `place`, by its ISO code, with its keys as `alias`. `is_code` marks weak ones, such as NSW."""
    table = pa.Table.from_pylist(
        [dict(zip(("place", "name", "is_code"), row, strict=True)) for row in _rows()]
    )
    table = table.append_column("alias", key_of(name_words(table["name"])))
    return table.group_by(["place", "alias", "is_code"], use_threads=False).aggregate([])


def _rows() -> Iterator[tuple[str, str, bool]]:
    for country in pycountry.countries:
        listed = (getattr(country, field, None) for field in ("name", "common_name", "official_name"))
        for name in (*filter(None, listed), *_NEWS_NAMES.get(country.alpha_2, [])):
            yield country.alpha_2, name, False
            # Some feeds drop apostrophes, as in "iraqs oil". But the Americas are no country.
            if len(name) > 3 and name != "America":
                yield country.alpha_2, f"{name}s", True
    for country_code in _COUNTRIES_WITH_STATE_CODES:
        for state in pycountry.subdivisions.get(country_code=country_code) or []:
            yield state.code, state.name, False
            yield state.code, state.code.partition("-")[2], True
