"""Judges a table's measures with a Great Expectations suite."""

import logging
from collections.abc import Mapping, Sequence
from functools import cache

import great_expectations as gx
import pandas as pd
from great_expectations.core.batch_definition import BatchDefinition
from great_expectations.data_context.types.base import ProgressBarsConfig

from assets.checks.rules import Rule


def broken_rules(table: str, rules: Sequence[Rule], measures: Mapping[str, float | None]) -> list[Rule]:
    """A rule whose measure is null, such as the least value of no rows, cannot be broken."""
    judged = {rule.measure: rule for rule in rules if measures[rule.measure] is not None}
    expectations = [
        gx.expectations.ExpectColumnMaxToBeBetween(column=measure, min_value=rule.low, max_value=rule.high)
        for measure, rule in judged.items()
    ]
    batch = _measures_source().get_batch(
        {"dataframe": pd.DataFrame([{name: measures[name] for name in judged}])}
    )
    results = batch.validate(gx.ExpectationSuite(name=table, expectations=expectations)).results
    # Results come back in no fixed order.
    passed = {result["expectation_config"].kwargs["column"] for result in results if result.success}
    return [rule for measure, rule in judged.items() if measure not in passed]


@cache
def _measures_source() -> BatchDefinition:
    logging.getLogger("great_expectations").setLevel(logging.ERROR)
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("heer").add_dataframe_asset("measures")
    return asset.add_batch_definition_whole_dataframe("table")
