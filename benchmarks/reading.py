"""How fast the readers are on the given files.

python benchmarks/reading.py --news headlines.parquet --kg dbpedia.nt.bz2
"""

import argparse
import resource
import time
from collections.abc import Iterator
from pathlib import Path

from heer_ops.readers.batch import Batch
from heer_ops.readers.files import find_files
from heer_ops.readers.kg import read_kg
from heer_ops.readers.news import read_news
from heer_ops.readers.options import NewsOptions


def measure(name: str, batches: Iterator[Batch]) -> None:
    cpu_start, wall_start = time.process_time(), time.perf_counter()
    n_rows = n_set_aside = 0
    for rows, set_aside in batches:
        n_rows, n_set_aside = n_rows + len(rows), n_set_aside + len(set_aside)
    cpu, wall = time.process_time() - cpu_start, time.perf_counter() - wall_start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{name}: {n_rows:,} rows, {n_set_aside:,} set aside; {cpu:.2f} CPU s ({n_rows / cpu:,.0f} a second),"
        f" {wall:.2f} s elapsed ({n_rows / wall:,.0f} a second); peak so far {peak:,.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--news", "--kg"):
        parser.add_argument(option, nargs="+", default=[], metavar="PATH", help="A file, folder or glob.")
    arguments = parser.parse_args()
    for pattern in arguments.kg:
        paths = find_files([pattern], Path(), "kg")
        measure(pattern, (batch for path in paths for batch in read_kg(path)))
    for pattern in arguments.news:
        paths = find_files([pattern], Path(), "news")
        measure(pattern, (batch for path in paths for batch in read_news(path, NewsOptions())))


if __name__ == "__main__":
    main()
