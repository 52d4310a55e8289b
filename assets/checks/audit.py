"""Audits a draft table. It reads the files, since Spark would compute the rows again, perhaps differently."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from assets.checks.feed_rules import WARNINGS
from assets.checks.rules import Rule
from heer_ops.storage import duck
from heer_ops.storage.warehouse import Audit, CheckResult

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 10, 500


def audit_draft(
    table: str, draft: Path, rules: Sequence[Rule], locate: Callable[[str], Path], docs: Path
) -> Audit:
    """`locate` gives the folder of another table of the chunk. If a rule breaks, Data Docs go to `docs`."""
    # Importing Great Expectations takes seconds, which loading the definitions should not pay.
    from assets.checks.expectations import broken_rules, write_data_docs

    with duck.connect() as connection:
        duck.add_view(connection, "draft", [draft])
        for other in {other for rule in rules for other in rule.reads}:
            duck.add_view(connection, other, [locate(other)])
        measures = _measure(connection, rules)
        broken = broken_rules(table, rules, measures)
        blocking = [rule for rule in broken if rule.check not in WARNINGS]
        samples = {rule.measure: _offenders(connection, rule) for rule in blocking if rule.offenders}
    checks = [
        CheckResult(
            name=check,
            is_blocking=check not in WARNINGS,
            problems=[_describe(rule, measures[rule.measure]) for rule in broken if rule.check == check],
        )
        for check in dict.fromkeys(rule.check for rule in rules)
    ]
    page = write_data_docs(table, rules, measures, samples, docs) if blocking else None
    return Audit(measures=measures, checks=checks, data_docs=page)


def _measure(connection: duckdb.DuckDBPyConnection, rules: Sequence[Rule]) -> dict[str, float | None]:
    queries = {"rows": "count(*)"} | {rule.measure: rule.sql for rule in rules}
    columns = ", ".join(f"({sql})::double" for sql in queries.values())
    values = connection.execute(f"select {columns} from draft").fetchall()[0]
    # Great Expectations would take NaN for a missing value.
    return {name: math.inf if value != value else value for name, value in zip(queries, values, strict=True)}


def _offenders(connection: duckdb.DuckDBPyConnection, rule: Rule) -> list[str]:
    rows = f"select * exclude (file_order) from ({rule.offenders}) limit {_SAMPLE_ROWS}"
    query = f"select left(to_json(offender)::varchar, {_SAMPLE_CHARACTERS}) from ({rows}) as offender"
    return [text for (text,) in connection.execute(query).fetchall()]


def _describe(rule: Rule, value: float | None) -> str:
    is_low = rule.low is not None and value is not None and value < rule.low
    bound = f"at least {_number(rule.low)}" if is_low else f"at most {_number(rule.high)}"
    return f"{rule.measure}: {_number(value)}, expected {bound}" + (f"; {rule.remedy}" if rule.remedy else "")


def _number(value: float | None) -> str:
    return f"{value:,.0f}" if abs(value or 0) >= 100 else f"{value:.3g}"
