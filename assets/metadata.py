"""What the Dagster UI shows about a table."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import dagster as dg
import pyarrow.dataset as ds

from assets.checks.feed_rules import FEED_RULES, WARNINGS
from dbt_like_sql.contracts import Contract
from heer_ops.storage.warehouse import Audit

# Dagster takes about 50 ms to record a check, so a table's five kinds of rule are one.
_CONTRACT = "contract"
_CHECK_DESCRIPTIONS = {
    _CONTRACT: "Keys are unique, nulls and values as declared, ids in their tables, and the row count fits.",
    "readable_rows": "Few input rows were set aside.",
    "volume": "There is news, between a tenth of the last week's median and ten times that.",
    "agreement": "The student agrees with its teacher at F1 0.75 or more, and about as well as at first.",
    "link_rate": "At least 5% of mentions are in the KG, within 20 points of the last week's median.",
    "epsilon": "Epsilon rests on enough known pairs, and is within a factor of 2 of the last week's median.",
}
# The UI plots numbers across days.
_PLOTTED_MEASURES = ("agreement", "link rate", "epsilon", "highest score")
_PREVIEW_ROWS = 8
_PREVIEW_CHARACTERS = 120


def describe(contract: Contract) -> str:
    return contract.description + (f"\n\n```sql\n{contract.sql}```" if contract.sql else "")


def column_schema(contract: Contract) -> dg.TableSchema:
    return dg.TableSchema(
        [
            dg.TableColumn(name, column.type, column.description, dg.TableColumnConstraints(column.nullable))
            for name, column in contract.columns.items()
        ]
    )


def check_specs(contract: Contract, key: dg.AssetKey) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(
            name, asset=key, description=_CHECK_DESCRIPTIONS[name], blocking=name not in WARNINGS
        )
        for name in _check_names(contract)
    ]


def check_results(
    contract: Contract, key: dg.AssetKey, audits: Mapping[str, Audit]
) -> Iterator[dg.AssetCheckResult]:
    """One result per check for all the chunks of a run, naming those with a problem."""
    pages = {
        f"Data Docs of {chunk}": dg.MetadataValue.url(audit.data_docs.as_uri())
        for chunk, audit in audits.items()
        if audit.data_docs
    }
    for name in _check_names(contract):
        problems = [
            f"{chunk}: {check.name}: {problem}"
            for chunk, audit in audits.items()
            for check in audit.checks
            if name == (check.name if check.name in _CHECK_DESCRIPTIONS else _CONTRACT)
            for problem in check.problems
        ]
        yield dg.AssetCheckResult(
            asset_key=key,
            check_name=name,
            passed=not problems,
            severity=dg.AssetCheckSeverity.WARN if name in WARNINGS else dg.AssetCheckSeverity.ERROR,
            description="\n".join(problems) or None,
            metadata={"chunks": ", ".join(audits), **(pages if problems else {})},
        )


def _check_names(contract: Contract) -> list[str]:
    feed_checks, _ = FEED_RULES.get(contract.name, ([], None))
    return [_CONTRACT, *(name for name in feed_checks if name in _CHECK_DESCRIPTIONS)]


def table_metadata(path: Path, audit: Audit) -> dict[str, Any]:
    measures = {
        name: audit.measures[name] for name in _PLOTTED_MEASURES if audit.measures.get(name) is not None
    }
    return {
        "dagster/row_count": audit.n_rows,
        "path": dg.MetadataValue.path(path),
        "preview": _preview(path),
        **measures,
    }


def _preview(path: Path) -> dg.TableMetadataValue:
    # A table, not Markdown, so that news text stays text. Strings, since a browser rounds 64-bit ids.
    rows = ds.dataset(path).head(
        _PREVIEW_ROWS, batch_size=_PREVIEW_ROWS, batch_readahead=0, fragment_readahead=0
    )
    return dg.MetadataValue.table(
        [dg.TableRecord({name: _shown(value) for name, value in row.items()}) for row in rows.to_pylist()],
        dg.TableSchema([dg.TableColumn(name) for name in rows.column_names]),
    )


def _shown(value: object) -> str:
    text = f"{len(value):,} bytes" if isinstance(value, bytes) else "" if value is None else str(value)
    return text if len(text) <= _PREVIEW_CHARACTERS else text[:_PREVIEW_CHARACTERS] + "…"
