"""The experiments, by the names that the command line and the Dagster job use."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from heer_ops.evaluation import incremental, protocol_a, protocol_b, sweeps
from heer_ops.evaluation.case import Case, Row


@dataclass(frozen=True)
class Experiment:
    title: str
    run: Callable[[Case], Iterable[Row]]
    # The columns that name a row. The others are averaged over seeds.
    keys: tuple[str, ...]
    # The measures to draw, a panel each.
    plotted: tuple[str, ...]
    default_seeds: int = 5
    has_detector_row: bool = False
    needs_days: bool = False
    needs_parser: bool = False


_SWEPT = ("auc", "accuracy", "auc_hidden")

EXPERIMENTS = {
    "protocol-a": Experiment(
        "Protocol A (Table II)",
        protocol_a.table_two,
        ("method",),
        ("auc", "f1", "auc_hidden"),
        has_detector_row=True,
        needs_parser=True,
    ),
    "protocol-b": Experiment(
        "Protocol B", protocol_b.on_the_archive, ("method",), ("auc", "ap", "p_at_100"), has_detector_row=True
    ),
    "weekly": Experiment(
        "Protocol B by week",
        protocol_b.by_week,
        ("method", "week"),
        ("auc", "ap"),
        default_seeds=1,
        has_detector_row=True,
        needs_days=True,
    ),
    "incremental": Experiment(
        "Updating the KG (Figure 5)", incremental.figure_five, ("method", "chunk"), ("auc", "auc_hidden")
    ),
    "theta": Experiment("The KG's weight (Figure 6)", sweeps.theta, ("theta",), _SWEPT),
    "dimensions": Experiment("Dimensions (Figure 7)", sweeps.dimensions, ("dimensions",), _SWEPT),
    "iterations": Experiment(
        "Length of training (Figure 8)", sweeps.iterations, ("training_length",), _SWEPT
    ),
}
