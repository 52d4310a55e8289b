"""Builds one table of one chunk: write it aside, check it, and keep it only if it passes."""

import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame

from assets.build import Build, Rows
from assets.builders import BUILDERS
from assets.checks.audit import audit_draft
from assets.checks.feed_rules import FEED_RULES
from assets.checks.rules import contract_rules
from assets.progress import LOG, duration
from assets.variables import sql_variables
from dbt_like_sql.contracts import Contract
from dbt_like_sql.runner import run_model, spark_schema
from heer_ops.errors import UserError
from heer_ops.storage.warehouse import Audit

_SECONDS_WORTH_A_LINE = 5


def stage(build: Build, contract: Contract) -> Audit:
    """A table that was built before from the same inputs and settings is left as it is."""
    warehouse, chunk = build.project.warehouse, build.chunk
    if warehouse.has(chunk, contract.name):
        return warehouse.audit(chunk, contract.name)
    if missing := [table for table in contract.inputs if not warehouse.has(chunk, table)]:
        raise UserError(
            f"{chunk.name}: {contract.name} needs {' and '.join(missing)} to be up to date;"
            " materialize them first, or use `heer run`."
        )

    started = time.monotonic()
    with warehouse.draft() as draft:
        _write(_rows(build, contract), contract, draft)
        rules = list(contract_rules(contract))
        if contract.name in FEED_RULES:
            rules += FEED_RULES[contract.name][1](build)
        audit = audit_draft(
            contract.name, draft, rules, build.path, warehouse.root / "data_docs" / chunk.name
        )
        if not audit.problems(blocking=True):
            warehouse.keep(draft, chunk, contract.name, audit)
    pa.default_memory_pool().release_unused()
    seconds = time.monotonic() - started
    log = LOG.info if seconds > _SECONDS_WORTH_A_LINE else LOG.debug
    log(f"{chunk.name}: {contract.name}, {audit.n_rows:,} rows in {duration(seconds)}")
    for problem in audit.problems(blocking=False):
        LOG.warning(f"{chunk.name}: warning: {problem}")
    return audit


def _rows(build: Build, contract: Contract) -> Rows:
    has_news = build.planner.news.count(build.chunk.name, build.planner.first_day) > 0
    if contract.stage != "kg" and not has_news:
        return contract.arrow_schema.empty_table()
    if contract.sql:
        inputs = {table: build.frame(table) for table in contract.inputs}
        return run_model(build.spark, contract, inputs, sql_variables(build.project.settings))
    return BUILDERS[contract.name](build)


def _write(rows: Rows, contract: Contract, folder: Path) -> None:
    if isinstance(rows, DataFrame):
        rows.to(spark_schema(contract)).write.parquet(str(folder))
        return
    folder.mkdir()
    file = folder / "part-0.parquet"
    if isinstance(rows, pa.Table):
        pq.write_table(
            rows.select(list(contract.columns)).cast(contract.arrow_schema), file, compression="zstd"
        )
    else:
        rows(file)
