"""The state of each chunk, for `heer status` and the report."""

from collections.abc import Iterator

from assets.planning import Planner
from heer_ops.storage.chunks import Chunk
from heer_ops.storage.statements import Row

_COUNTED = {"articles": "articles", "pairs": "candidate_pairs", "promoted": "kg_updates"}


def chunk_rows(planner: Planner) -> Iterator[Row]:
    published = {chunk.name: chunk for chunk in planner.head.chunks}
    for expected in planner.expected():
        yield _chunk_row(planner, expected, published.get(expected.name))


def _chunk_row(planner: Planner, expected: Chunk, published: Chunk | None) -> Row:
    warehouse = planner.project.warehouse
    is_current = planner.is_published(expected)
    failure = None if is_current else warehouse.failure(expected)
    state = "built" if is_current else "failed" if failure else "stale" if published else "missing"
    row: Row = {"chunk": expected.name, "state": state, **dict.fromkeys([*_COUNTED, "link_rate", "epsilon"])}
    notes = [failure.splitlines()[0]] if failure else []
    if published:
        audits = {
            table: warehouse.audit(published, table)
            for table in (*_COUNTED.values(), "student", "linked_mentions", "pu_model")
        }
        row |= {column: audits[table].n_rows for column, table in _COUNTED.items()}
        row["link_rate"] = audits["linked_mentions"].measures["link rate"]
        row["epsilon"] = audits["pu_model"].measures["epsilon"]
        notes += [problem for audit in audits.values() for problem in audit.problems(blocking=False)]
    row["articles"] = planner.news.count(expected.name, planner.first_day)
    return row | {"notes": notes}
