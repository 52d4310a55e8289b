"""Turns a table's contract into rules: each a measure in SQL, and the bounds that it must keep."""

from collections.abc import Iterator
from dataclasses import dataclass

from dbt_like_sql.contracts import Column, Contract
from heer_ops.storage.duck import literal


@dataclass(frozen=True)
class Rule:
    # The asset check that the rule belongs to.
    check: str
    measure: str
    # One value: an aggregate over the draft, which is called `draft`, or a subquery.
    sql: str
    low: float | None = None
    high: float | None = None
    # Other tables that `sql` reads.
    reads: tuple[str, ...] = ()
    remedy: str = ""
    # A query for the rows that break it, where single rows do.
    offenders: str = ""


def contract_rules(contract: Contract) -> Iterator[Rule]:
    yield from _row_count_rules(contract)
    if contract.key:
        key = ", ".join(f'"{name}"' for name in contract.key)
        yield Rule(
            "keys",
            "repeated keys",
            f"count(*) - (select count(*) from (select distinct {key} from draft))",
            high=0,
            offenders=f"from draft qualify count(*) over (partition by {key}) > 1",
        )
    required = [f'"{name}" is null' for name, column in contract.columns.items() if not column.nullable]
    yield _no_row("nulls", "rows with a null in a required column", " or ".join(required))
    for name, column in contract.columns.items():
        yield from _column_rules(name, column)


def _row_count_rules(contract: Contract) -> Iterator[Rule]:
    rows = contract.rows
    if rows.at_least is not None or rows.at_most is not None:
        yield Rule("row_count", "rows", "count(*)", rows.at_least, rows.at_most)
    for other, low in ((rows.same_as, 0), (rows.at_most_those_of, None)):
        if other:
            excess = f"count(*) - (select count(*) from {other})"
            yield Rule("row_count", f"rows beyond those of {other}", excess, low, 0, reads=(other,))


def _column_rules(name: str, column: Column) -> Iterator[Rule]:
    quoted = f'"{name}"'
    if (low := column.at_least) is not None:
        yield Rule(
            "ranges", f"lowest {name}", f"min({quoted})", low, offenders=f"from draft where {quoted} < {low}"
        )
    if (high := column.at_most) is not None:
        offenders = f"from draft where {quoted} > {high}"
        yield Rule("ranges", f"highest {name}", f"max({quoted})", high=high, offenders=offenders)
    if column.one_of:
        is_unknown = f"{quoted} not in ({', '.join(map(literal, column.one_of))})"
        yield _no_row("ranges", f"rows with an unknown {name}", is_unknown)
    if column.type == "array<float>":
        yield _no_row("ranges", f"rows whose {name} is not finite", f"not isfinite(list_sum({quoted}))")
    if column.references:
        table, target = column.references.split(".")
        is_match = f'draft.{quoted} = {table}."{target}"'
        orphans = f"from draft anti join {table} on {is_match} where draft.{quoted} is not null"
        measure = f"rows whose {name} is not in {table}"
        yield Rule(
            "references", measure, f"(select count(*) {orphans})", high=0, reads=(table,), offenders=orphans
        )


def _no_row(check: str, measure: str, condition: str) -> Rule:
    return Rule(
        check, measure, f"count(*) filter ({condition})", high=0, offenders=f"from draft where {condition}"
    )
