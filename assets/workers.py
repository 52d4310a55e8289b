"""Runs `heer_ops` kernels on Spark's workers. On a cluster, code and models reach them by the warehouse."""

import contextlib
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import psutil
import pyarrow as pa
from pyspark import cloudpickle
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema

import heer_ops
from assets.project import Project
from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.tagger import fetch_model
from heer_ops.networks.files import NER, ModelRole, fetch_transformer
from heer_ops.storage.files import file_stamp, fingerprint
from heer_ops.storage.warehouse import Warehouse

Kernel = Callable[[pa.RecordBatch], pa.Table]
# The thread that warms the workers up asks for the same copies.
_copying = threading.Lock()


def map_batches(project: Project, frame: DataFrame, kernel: Kernel, schema: pa.Schema) -> DataFrame:
    """Run a kernel on one Arrow batch at a time. It may use `heer_ops`, and nothing else of heer."""
    code = str(_reachable(project, Path(heer_ops.__file__).parent).parent)
    packed = cloudpickle.dumps(kernel)

    # Defined here so that it travels by value: workers then import the kernel alone, not Dagster.
    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        if code not in sys.path:
            sys.path.insert(0, code)
        unpacked = cloudpickle.loads(packed)
        for batch in batches:
            yield from unpacked(batch).select(schema.names).cast(schema).to_batches()
        pa.default_memory_pool().release_unused()

    return frame.mapInArrow(run, from_arrow_schema(schema))


def restart_workers() -> None:
    """End the idle Python workers, to get their memory back. Spark starts others when it needs them."""
    members = [member for member in psutil.Process().children(recursive=True) if _is_python_worker(member)]
    for worker in members:
        with contextlib.suppress(psutil.NoSuchProcess):
            worker.kill()
    psutil.wait_procs(members, timeout=5)


def _is_python_worker(process: psutil.Process) -> bool:
    """Workers are forks of a daemon, with its command line."""
    try:
        return all(each and "pyspark.daemon" in each.cmdline() for each in (process, process.parent()))
    except psutil.Error:
        return False


def model_for_workers(project: Project, role: ModelRole, model: str | None) -> str:
    """Downloaded here, so that workers neither race to it nor need the network."""
    return str(_reachable(project, fetch_transformer(role, project.model_path(model))))


def tagger_for_workers(project: Project) -> TaggerOptions:
    options = project.tagger_options
    if options.backend == "transformers":
        return options.model_copy(update={"model": model_for_workers(project, NER, options.model)})
    fetch_model(options)
    return options


def _reachable(project: Project, folder: Path) -> Path:
    return _shared_copy(project.warehouse, folder) if project.settings.spark.master else folder


@cache
def _shared_copy(warehouse: Warehouse, folder: Path) -> Path:
    files = sorted(path for path in folder.rglob("*") if "__pycache__" not in path.parts and path.is_file())
    shared = warehouse.cache / "shared" / fingerprint([(path, file_stamp(path)) for path in files])
    with _copying:
        if not shared.exists():
            with warehouse.draft() as draft:
                shutil.copytree(folder, draft / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
                shared.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(shared)
    return shared / folder.name
