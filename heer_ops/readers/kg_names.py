"""The names that KG ids spell."""

import pyarrow as pa
import pyarrow.compute as pc


def names_of(ids: pa.Array) -> pa.Array:
    return pc.replace_substring(pc.replace_substring_regex(ids, r"^\w+://.*?/resource/", ""), "_", " ")


def with_names(rows: pa.Table) -> pa.Table:
    tail_names = pc.if_else(pc.equal(rows["kind"], "label"), rows["tail"], names_of(rows["tail"]))
    return rows.append_column("head_name", names_of(rows["head"])).append_column("tail_name", tail_names)
