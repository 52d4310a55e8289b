"""DuckDB over Parquet files, for the work that needs no JVM."""

import glob
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb


@contextmanager
def connect() -> Iterator[duckdb.DuckDBPyConnection]:
    # Each thread needs its share of the memory.
    threads = min(os.process_cpu_count() or 1, 8)
    with (
        tempfile.TemporaryDirectory(prefix="heer-") as spill,
        # DuckDB would take most of the machine's memory, which it shares with Spark. Past this it spills.
        duckdb.connect(
            config={"memory_limit": "2GB", "temp_directory": spill, "threads": threads}
        ) as connection,
    ):
        connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
        yield connection


def literal(value: object) -> str:
    """The value as quoted SQL text. Binding a parameter would import pandas, which takes half a second."""
    return "null" if value is None else "'" + str(value).replace("'", "''") + "'"


def parquet_patterns(paths: Iterable[Path]) -> list[str]:
    """Patterns for `read_parquet`, from files or folders of them, whatever characters their names hold."""
    return [glob.escape(str(path)) + ("" if path.suffix == ".parquet" else "/*.parquet") for path in paths]


def add_view(connection: duckdb.DuckDBPyConnection, name: str, paths: Iterable[Path]) -> None:
    """Make the files a view. Its `file_order` column rises along `paths`."""
    patterns = ", ".join(map(literal, parquet_patterns(paths)))
    connection.execute(
        f"create or replace view {name} as select *, file_index as file_order"
        f" from read_parquet([{patterns}], hive_partitioning = false)"
    )
