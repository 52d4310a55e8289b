"""`heer status`: the state of each chunk, and what became of every input row."""

from collections.abc import Iterator

from assets.planning import Planner
from heer_ops.storage.chunks import Chunk
from heer_ops.storage.set_aside import SET_ASIDE_FILE
from heer_ops.storage.views import Row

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


def input_lines(planner: Planner) -> Iterator[str]:
    project, files = planner.project, planner.news.files.values()
    yield (
        f"News: {len(files):,} file{'' if len(files) == 1 else 's'};"
        f" {sum(file.n_read for file in files):,} rows read,"
        f" {sum(file.n_duplicates for file in files):,} duplicates,"
        f" {sum(file.n_set_aside for file in files):,} set aside"
    )
    for landing in sorted({file.landing for file in files if file.n_set_aside}):
        yield f"  see {project.news_folder / f'{landing:06}' / SET_ASIDE_FILE}"
    today = str(project.today())
    if n_waiting := sum(total.n_articles for day, total in planner.news.days.items() if day > today):
        yield f"  {n_waiting:,} are dated in the future, and wait for their day"
    for version in planner.kg.versions[-1:]:
        yield f"KG: {version.n_triples:,} statements read, {version.n_set_aside:,} set aside"
        if version.n_set_aside:
            yield f"  see {project.kg_folder / version.id / SET_ASIDE_FILE}"
