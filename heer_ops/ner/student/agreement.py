"""How far two taggers agree."""

import pyarrow as pa


def agreement(spans_a: pa.ListArray, spans_b: pa.ListArray) -> float:
    """F1 between two taggings of the same lines; a name counts if both its ends and its type match.

    It is 1 when neither finds any name.
    """
    if len(spans_a) != len(spans_b):
        raise ValueError(f"Got spans for {len(spans_a)} and {len(spans_b)} lines; tag the same lines twice.")
    names = pa.concat_tables([_names(spans_a), _names(spans_b)])
    n_distinct = len(names.group_by(names.column_names).aggregate([]))
    return 2 * (len(names) - n_distinct) / len(names) if len(names) else 1.0


def _names(spans: pa.ListArray) -> pa.Table:
    return pa.Table.from_struct_array(spans.flatten()).append_column("line", spans.value_parent_indices())
