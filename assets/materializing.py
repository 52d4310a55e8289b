"""The body of every asset: stage its tables chunk by chunk, and tell Dagster what came of it."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

import dagster as dg

from assets import metadata
from assets.build import Build
from assets.failures import as_dagster_failure
from assets.planning import LAST_TABLE, Planner
from assets.project import Project
from assets.staging import stage
from assets.writing import land_kg, land_news, publish
from dbt_like_sql.contracts import load_contracts
from heer_ops.errors import UserError
from heer_ops.storage.chunks import ARCHIVE
from heer_ops.storage.history import History
from heer_ops.storage.warehouse import Audit

_LANDINGS = {"articles": land_news, "kg_triples": land_kg}


def materialize(
    context: dg.AssetExecutionContext, keys: Mapping[str, dg.AssetKey], chunk_names: Sequence[str]
) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
    """`keys` names the tables, each after its inputs."""
    project: Project = context.resources.project
    audits: dict[str, dict[str, Audit]] = {table: {} for table in keys}
    with as_dagster_failure():
        try:
            builds = list(_stage_all(project, list(keys), chunk_names, audits))
        except UserError:
            _finish_days_before_the_failure(project, chunk_names, audits)
            for table, key in keys.items():
                if any(audit.problems(blocking=True) for audit in audits[table].values()):
                    yield from metadata.check_results(load_contracts()[table], key, audits[table])
            raise

    for table, key in keys.items():
        shown = {
            build.chunk.name: metadata.table_metadata(build.path(table), audits[table][build.chunk.name])
            for build in builds
        }
        if chunk_names[0] != ARCHIVE:
            for day, entries in shown.items():
                entries["dagster/partition_row_count"] = entries["dagster/row_count"]
                context.add_asset_metadata(entries, asset_key=key, partition_key=day)
        yield dg.MaterializeResult(
            asset_key=key,
            metadata=shown[builds[-1].chunk.name] if chunk_names[0] == ARCHIVE else None,
            # Otherwise each day's run of the KG's assets would mark the whole archive as out of date.
            data_version=dg.DataVersion(builds[-1].chunk.tables[table])
            if chunk_names[0] == ARCHIVE
            else None,
            check_results=list(metadata.check_results(load_contracts()[table], key, audits[table])),
        )


def _finish_days_before_the_failure(
    project: Project, chunk_names: Sequence[str], audits: Mapping[str, Mapping[str, Audit]]
) -> None:
    """Dagster skips the later assets for a whole range, though the first of its days may be good."""
    last = list(audits.values())[-1]
    good = list(takewhile(lambda name: name in last and not last[name].problems(blocking=True), chunk_names))
    if not good or good == [ARCHIVE]:
        return
    tables = [table for table, contract in load_contracts().items() if contract.stage != "kg"]
    # Another failure is noted with its chunk, and shows in `heer status`.
    with contextlib.suppress(UserError):
        list(_stage_chunks(Planner(project), tables, good, {table: {} for table in tables}))


def _stage_all(
    project: Project, tables: Sequence[str], chunk_names: Sequence[str], audits: dict[str, dict[str, Audit]]
) -> Iterator[Build]:
    """Fills `audits` as it goes, so that a failed check's audit is there too."""
    if tables[0] in _LANDINGS:
        _LANDINGS[tables[0]](project)
    planner = Planner(project)
    if load_contracts()[tables[0]].stage == "kg":
        chunk_names = planner.chunks_with_a_new_kg()
    return _stage_chunks(planner, tables, chunk_names, audits)


def _stage_chunks(
    planner: Planner, tables: Sequence[str], chunk_names: Sequence[str], audits: dict[str, dict[str, Audit]]
) -> Iterator[Build]:
    project = planner.project
    is_learning = load_contracts()[tables[-1]].stage == "learning"
    earlier = planner.chunks_before(chunk_names[0]) if is_learning else []
    for name in chunk_names:
        chunk = planner.chunk(name, earlier[-1] if earlier else None)
        build = Build(planner, chunk, History(project.warehouse, earlier))
        try:
            for table in tables:
                audit = audits[table][name] = stage(build, load_contracts()[table])
                if failure := audit.failure(name, table):
                    raise UserError(failure)
        except Exception as error:
            project.warehouse.note_failure(chunk, str(error))
            raise
        if tables[-1] == LAST_TABLE:
            project.warehouse.forget_failure(chunk)
            earlier = [*earlier, chunk]
            publish(project, earlier)
        yield build
