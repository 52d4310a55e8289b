"""What became of every input row, for `heer status`."""

from collections.abc import Iterator

from assets.planning import Planner
from heer_ops.storage.set_aside import SET_ASIDE_FILE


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
