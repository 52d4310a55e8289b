"""Judges a table's measures with a Great Expectations suite, and shows a failure as its Data Docs."""

import html
import logging
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import great_expectations as gx
import pandas as pd
from great_expectations.core import ExpectationSuiteValidationResult
from great_expectations.core.batch_definition import BatchDefinition
from great_expectations.data_context.types.base import ProgressBarsConfig

from assets.checks.rules import Rule
from heer_ops.storage.files import write_text

Measures = Mapping[str, float | None]


def broken_rules(table: str, rules: Sequence[Rule], measures: Measures) -> list[Rule]:
    """A rule whose measure is null, such as the least value of no rows, cannot be broken."""
    # Results come back in no fixed order.
    results = _validate(table, rules, measures, {}).results
    failed = {result["expectation_config"].kwargs["column"] for result in results if not result.success}
    return [rule for rule in rules if rule.measure in failed]


def write_data_docs(
    table: str, rules: Sequence[Rule], measures: Measures, samples: Mapping[str, Sequence[str]], folder: Path
) -> Path:
    """`samples` has the offending rows of some measures, as text. Return the page."""
    from great_expectations.render.renderer import ValidationResultsPageRenderer
    from great_expectations.render.view import DefaultJinjaPageView

    document = ValidationResultsPageRenderer().render(_validate(table, rules, measures, samples))
    page = folder / f"{table}.html"
    write_text(page, DefaultJinjaPageView().render(document))
    return page


def _validate(
    table: str, rules: Sequence[Rule], measures: Measures, samples: Mapping[str, Sequence[str]]
) -> ExpectationSuiteValidationResult:
    judged = [rule for rule in rules if measures[rule.measure] is not None]
    # Data Docs put a value into the page as it is.
    offenders = {
        f"{measure}, a sample": pd.Series(map(html.escape, rows)) for measure, rows in samples.items()
    }
    expectations = [
        *(
            gx.expectations.ExpectColumnMaxToBeBetween(
                column=rule.measure, min_value=rule.low, max_value=rule.high
            )
            for rule in judged
        ),
        *(gx.expectations.ExpectColumnValuesToBeNull(column=column) for column in offenders),
    ]
    columns = {rule.measure: pd.Series([measures[rule.measure]]) for rule in judged} | offenders
    batch = _measures_source().get_batch({"dataframe": pd.DataFrame(columns)})
    return batch.validate(gx.ExpectationSuite(name=table, expectations=expectations))


@cache
def _measures_source() -> BatchDefinition:
    logging.getLogger("great_expectations").setLevel(logging.ERROR)
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("heer").add_dataframe_asset("measures")
    return asset.add_batch_definition_whole_dataframe("table")
