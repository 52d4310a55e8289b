"""An experiment's rows, averaged over seeds, as a table and as files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd

from heer_ops.evaluation.case import Row
from heer_ops.evaluation.experiments import Experiment

_COUNT_PREFIX = "n_"


@dataclass(frozen=True)
class Result:
    experiment: Experiment
    n_seeds: int
    # The keys, then each measure's mean and, as NAME_sd, its sample standard deviation.
    table: pd.DataFrame

    @classmethod
    def of(cls, experiment: Experiment, rows_by_seed: Sequence[Sequence[Row]]) -> Self:
        rows = pd.DataFrame(row for rows in rows_by_seed for row in rows)
        groups = rows.groupby(list(experiment.keys), sort=False)
        means, deviations = groups.mean(), groups.std()
        columns = {}
        for name in means:
            columns[name] = means[name]
            if name != "unscored" and not name.startswith(_COUNT_PREFIX):
                columns[f"{name}_sd"] = deviations[name]
        return cls(experiment, len(rows_by_seed), pd.DataFrame(columns).reset_index())

    @property
    def caption(self) -> str:
        over = "one seed" if self.n_seeds == 1 else f"mean ± sd over {self.n_seeds} seeds"
        return f"{self.experiment.title}, {over}"

    def rows(self) -> list[Row]:
        """With None for a measure that is not defined."""
        return self.table.astype(object).where(self.table.notna(), None).to_dict("records")

    def readable_rows(self) -> list[Row]:
        """Text cells, with each mean and its deviation in one."""
        return [
            {name: self._cell(row, name) for name in row if not name.endswith("_sd")} for row in self.rows()
        ]

    def save(self, stem: Path) -> tuple[Path, Path]:
        """Write the table and the plot, and return their paths."""
        from heer_ops.evaluation.plots import draw

        table, plot = stem.with_suffix(".csv"), stem.with_suffix(".png")
        self.table.to_csv(table, index=False, float_format="%.10g")
        draw(self.table, self.experiment, self.caption).savefig(plot)
        return table, plot

    def _cell(self, row: Row, name: str) -> str:
        value, deviation = row[name], row.get(f"{name}_sd")
        if value is None or isinstance(value, str):
            return value or ""
        if name in self.experiment.keys:
            return f"{value:.3g}"
        if name.startswith(_COUNT_PREFIX):
            return f"{value:,.0f}"
        return f"{value:.3f}" if deviation is None else f"{value:.3f} ± {deviation:.3f}"
