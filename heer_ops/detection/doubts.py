"""Entities that may not be what their names were taken for. A sentence cannot vouch for those."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.detection.pairs import entities_of


def doubtful_entities(entities: pa.Table, pairs_in_kg: pa.Table) -> np.ndarray:
    # A loose link is mostly to a namesake, unless the news also names one of that entity's KG neighbours.
    namesakes = np.setdiff1d(entities.filter(pc.field("is_loose"))["entity_id"], entities_of(pairs_in_kg))
    return np.union1d(namesakes, _overgrown(entities))


def _overgrown(entities: pa.Table) -> np.ndarray:
    """New names that are one stray word and then a commoner name of their type, as `New World Bank`."""
    new = entities.filter((pc.field("state") == "new") & pc.match_substring(pc.field("name"), " "))
    rest = pc.replace_substring_regex(new["name"], r"^\S+ ", "", max_replacements=1)
    others = entities.filter(pc.field("state") != "ambiguous").select(["name", "type", "n_mentions"])
    shortened = new.select(["entity_id", "type", "n_mentions"]).append_column("name", rest)
    matches = shortened.join(others, ["name", "type"], join_type="inner", right_suffix="_of_rest")
    return matches.filter(pc.field("n_mentions_of_rest") > pc.field("n_mentions"))["entity_id"].to_numpy()
