"""Draws an experiment's table: a dot for each method, or a curve along its other key."""

from fractions import Fraction

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from heer_ops.evaluation.experiments import Experiment

_LABELS = {
    "auc": "AUC",
    "auc_hidden": "AUC on pairs with a hidden end",
    "accuracy": "Accuracy",
    "f1": "F1",
    "ap": "Average precision",
    "p_at_100": "Precision at 100",
    "week": "week from",
    "training_length": "samples, as a multiple of the default",
}
_DOUBLING = ("dimensions", "training_length")
_CHANCE_AUC = 0.5


def draw(table: pd.DataFrame, experiment: Experiment, title: str) -> Figure:
    """A bare Figure needs no display."""
    along = experiment.keys[-1]
    has_curves = along != "method"
    size = (3.4 * len(experiment.plotted) + 1, 3.2 if has_curves else 1.4 + 0.22 * len(table))
    figure = Figure(figsize=size, dpi=90, layout="constrained")
    figure.suptitle(title)
    panels = figure.subplots(1, len(experiment.plotted), sharey=True, squeeze=False)[0]
    for axes, measure in zip(panels, experiment.plotted, strict=True):
        if has_curves:
            _draw_curves(axes, table, along, measure)
        else:
            axes.errorbar(table[measure], table["method"], xerr=table[f"{measure}_sd"].fillna(0), fmt="o")
            axes.set_ylim(len(table) - 0.5, -0.5)
        if measure.startswith("auc"):
            (axes.axhline if has_curves else axes.axvline)(_CHANCE_AUC, color="grey", linestyle=":")
        axes.set_title(_LABELS[measure], fontsize="medium")
        axes.grid(alpha=0.3)
    if has_curves and "method" in table:
        figure.legend(
            *panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
        )
    return figure


def _draw_curves(axes: Axes, table: pd.DataFrame, along: str, measure: str) -> None:
    for method, rows in table.groupby("method", sort=False) if "method" in table else [(None, table)]:
        mean, deviation = rows[measure], rows[f"{measure}_sd"].fillna(0)
        axes.plot(rows[along], mean, marker="o", label=method)
        axes.fill_between(rows[along], mean - deviation, mean + deviation, alpha=0.15)
    axes.set_xlabel(_LABELS.get(along, along))
    ticks = table[along].unique()
    if along in _DOUBLING:
        axes.set_xscale("log")
        axes.minorticks_off()
        axes.set_xticks(ticks, [str(Fraction(tick)) for tick in ticks.tolist()])
    elif along == "week":
        axes.tick_params("x", labelrotation=30)
    else:
        axes.set_xticks(ticks)
