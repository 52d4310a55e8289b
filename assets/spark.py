"""The Spark session, embedded or on a cluster: started on first use, then shared by the whole process."""

import contextlib
import os
import re
import socket
import threading
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from pyspark.sql import SparkSession

from assets.java import prepare_environment
from assets.project import Project
from heer_ops.errors import UserError

_QUICK_START = " -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m"
_QUERY_SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.autoBroadcastJoinThreshold": "32m",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "100000",
    "spark.sql.parquet.compression.codec": "zstd",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
}
# A worker that the system kills costs its task, not the run.
_TASK_ATTEMPTS = 2
_DEFAULT_PORTS = {"spark": 7077, "sc": 15002}

_starting = threading.Lock()
_sessions: list[SparkSession] = []


def start_spark(project: Project, is_light: bool = False) -> SparkSession:
    """The first call's arguments stand. `is_light` trades Java's top speed for a quicker start."""
    with _starting:
        if not _sessions:
            _sessions.append(_new_session(project, is_light))
        return _sessions[0]


def _new_session(project: Project, is_light: bool) -> SparkSession:
    own = project.settings.spark
    settings = _QUERY_SETTINGS | {"spark.sql.shuffle.partitions": str(4 * project.spark_cores)}
    builder = SparkSession.Builder().appName("heer")
    if own.master:
        _require_an_answer(own.master)
    if own.master and own.master.startswith("sc://"):
        builder = builder.remote(own.master)
    else:
        prepare_environment(project.spark_folder)
        settings |= _driver_settings(project, is_light) | ({} if own.master else _loopback_settings(project))
        builder = builder.master(own.master or f"local[{project.cores},{_TASK_ATTEMPTS}]")
    return builder.config(map={**settings, **own.settings}).getOrCreate()


def _driver_settings(project: Project, is_light: bool) -> dict[str, str]:
    heap_megabytes = max(1024, min(psutil.virtual_memory().total // 2**20 // 4, 1280 * project.cores))
    return {
        "spark.driver.memory": f"{heap_megabytes}m",
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC" + (_QUICK_START if is_light else ""),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        # Every day runs the same queries, so their compiled code is worth keeping.
        "spark.sql.codegen.cache.maxEntries": "2000",
        "spark.sql.artifact.isolation.enabled": "false",
        "spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
    }


def _loopback_settings(project: Project) -> dict[str, str]:
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    # Named for the process, so that a later run can clear what a killed one left. Spark would cut it at a
    # comma, so such a project spills to the system's folder.
    scratch = project.spark_folder / f"local-{os.getpid()}"
    return {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
    } | ({} if "," in str(scratch) else {"spark.local.dir": str(scratch)})


def _require_an_answer(master: str) -> None:
    """Spark itself tries again for minutes, and in silence."""
    scheme, _, rest = master.partition("://")
    addresses = [urlsplit(f"//{host}") for host in rest.partition("/")[0].split(",")]
    for address in addresses:
        with contextlib.suppress(OSError, ValueError):
            socket.create_connection((address.hostname, address.port or _DEFAULT_PORTS[scheme]), 10).close()
            return
    hosts = ", ".join(address.netloc for address in addresses)
    raise UserError(f"No Spark answers at {hosts}; start it, or change `master` under [spark] in heer.toml.")


def spark_path(path: Path) -> str:
    """Spark reads a path as a glob."""
    return re.sub(r"([\\\[\]{}*?])", r"\\\1", str(path))
