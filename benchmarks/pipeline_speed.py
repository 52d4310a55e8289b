"""`heer run` on all the headlines and on a tenth of them, from nothing; then days and queries on both.

Four days of 1,000 Reuters headlines are held out of the archives. The day of 200,000 is added to the smaller
project, from rows that it has not seen.
"""

import shutil
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from corpora import AFTER_THE_NEWS, DBPEDIA, argument_parser, headlines, project_in
from measuring import measure
from spacy_peer import spacy_lines_per_second

from assets.project import Project

FEEDS = ["reuters", "reuters-press-releases", "nyt", "guardian-business", "abc-2003"]
PAPERS_LINES = 6_209_256
SMALL_DAY, LARGE_DAY = 1_000, 200_000


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    feeds = [shuffled(headlines(arguments.data, feed)) for feed in FEEDS]
    held_out, feeds[0] = feeds[0][: 4 * SMALL_DAY], feeds[0][4 * SMALL_DAY :]
    rows = shuffled(pa.concat_tables(feed.cast(feeds[0].schema) for feed in feeds))

    peer_rate = spacy_lines_per_second(pc.unique(rows["headline"])[:60_000].to_pylist())
    print(f"spaCy NER on every core: {peer_rate:,.0f} lines a second", flush=True)
    sizes, seconds = [], []
    for name, archive in (("tenth", rows[: len(rows) // 10]), ("all", rows)):
        project = new_project(arguments.work / f"speed-{name}", archive, arguments.data)
        usage = measure("-C", project.root, "run")
        sizes.append(pc.count_distinct(archive["headline"]).as_py())
        seconds.append(usage.seconds)
        ratio = usage.seconds / (sizes[-1] / peer_rate)
        print(f"{name}: {len(archive):,} rows, {sizes[-1]:,} distinct: {usage}; {ratio:.2f} of spaCy's time")
        time_days(project, held_out)
        if name == "tenth":
            add_day(project, 4, rows[-LARGE_DAY:])
            print(f"  a day of {LARGE_DAY:,}: {measure('-C', project.root, 'run')}", flush=True)

    projected = np.polyval(np.polyfit(sizes, seconds, 1), PAPERS_LINES)
    ratio = projected / (PAPERS_LINES / peer_rate)
    print(f"Projected to {PAPERS_LINES:,} distinct lines: {projected:,.0f} s; {ratio:.2f} of spaCy's time")
    for command in (["--help"], ["relations", "--limit", "20"], ["entities"], ["status"]):
        best = min(measure("-C", project.root, *command).seconds for _ in range(3))
        print(f"heer {' '.join(command)}: {best:.2f} s")


def time_days(project: Project, held_out: pa.Table) -> None:
    add_day(project, 0, held_out[:SMALL_DAY])
    alone = measure("-C", project.root, "run").seconds
    for offset in (1, 2, 3):
        add_day(project, offset, held_out.slice(offset * SMALL_DAY, SMALL_DAY))
    within_range = (measure("-C", project.root, "run").seconds - alone) / 2
    print(
        f"  a day of {SMALL_DAY:,}: {alone:.0f} s from cold, {within_range:.0f} s within a range", flush=True
    )


def new_project(folder: Path, archive: pa.Table, data: Path) -> Project:
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "news").mkdir(parents=True)
    pq.write_table(archive, folder / "news" / "archive.parquet")
    return project_in(folder, [folder / "news"], [data / DBPEDIA])


def add_day(project: Project, offset: int, rows: pa.Table) -> None:
    day: date = AFTER_THE_NEWS + timedelta(offset)
    dated = pa.table({"published": pa.repeat(day, len(rows)), "headline": rows["headline"]})
    pq.write_table(dated, project.root / "news" / f"{day}.parquet")


def shuffled(rows: pa.Table) -> pa.Table:
    return rows.take(np.random.default_rng(0).permutation(len(rows)))


if __name__ == "__main__":
    main()
