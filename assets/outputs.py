"""The assets that come after publication: the report, and the exports."""

from collections.abc import Iterator

import dagster as dg

from assets.failures import as_dagster_failure
from assets.planning import LAST_TABLE
from assets.project import Project
from assets.publishing import write_export
from assets.reporting import write_report
from assets.tables import DAILY
from heer_ops.storage.chunks import ARCHIVE

EXPORTS = "exports"
# A run with this tag is followed by another, whose report would replace its own.
MORE_TO_COME = "heer/more_to_come"
_EXPORT_FILES = {
    "nquads": "relations.nq",
    "sparql": "relations.ru",
    "neo4j": "neo4j",
    "csv": "relations.csv",
    "parquet": "relations.parquet",
    "word2vec": "vectors.txt",
}


def output_assets(days: dg.DailyPartitionsDefinition) -> list[dg.AssetsDefinition]:
    return [_report(ARCHIVE, None), _report(DAILY, days), *map(_export, _EXPORT_FILES)]


def _report(scope: str, days: dg.DailyPartitionsDefinition | None) -> dg.AssetsDefinition:
    @dg.asset(
        key=[scope, "report"],
        deps=[[scope, LAST_TABLE]],
        description="`report.html` in the project: what is published now, in one page that works offline.",
        group_name=f"{scope}_learning",
        partitions_def=days,
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={"project"},
        output_required=False,
    )
    def report(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
        project: Project = context.resources.project
        if MORE_TO_COME not in context.run.tags:
            write_report(project, project.report_file)
            yield dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(project.report_file)})

    return report


def _export(format_: str) -> dg.AssetsDefinition:
    @dg.asset(
        key=[EXPORTS, format_],
        deps=[[ARCHIVE, LAST_TABLE], [DAILY, LAST_TABLE]],
        description=f"What `heer export --format {format_}` writes, in `{EXPORTS}/` in the project.",
        group_name=EXPORTS,
        required_resource_keys={"project"},
    )
    def export(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        project: Project = context.resources.project
        path = project.root / EXPORTS / _EXPORT_FILES[format_]
        with as_dagster_failure():
            written = write_export(project, format_, path)
        return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(path), "holds": written})

    return export
