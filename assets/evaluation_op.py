"""The experiments as a Dagster op, whose output's metadata holds each table and plot."""

import base64

import dagster as dg
from pydantic import Field

from assets.failures import as_dagster_failure


class EvaluationConfig(dg.Config):
    experiments: list[str] = Field(
        default=["protocol-a", "protocol-b"], description="Named as under `heer evaluate`."
    )
    seeds: int | None = Field(default=None, description="How many. Default: 5, and 1 for `weekly`.")
    detector: bool = Field(default=True, description="Whether to train and score the project's detector too.")


@dg.op(required_resource_keys={"project"})
def experiments(context: dg.OpExecutionContext, config: EvaluationConfig) -> None:
    """Writes a CSV table and a plot for each experiment to the project's `evaluation` folder."""
    from assets.evaluating import run_experiments

    with as_dagster_failure():
        reports = list(
            run_experiments(
                context.resources.project, config.experiments, config.seeds, with_detector=config.detector
            )
        )
    metadata: dict[str, dg.MetadataValue] = {}
    for report in reports:
        image = base64.b64encode(report.plot.read_bytes()).decode()
        metadata |= {
            f"{report.name}/table": dg.MetadataValue.md(_markdown(report.result.readable_rows())),
            f"{report.name}/plot": dg.MetadataValue.md(
                f"![{report.result.caption}](data:image/png;base64,{image})"
            ),
            f"{report.name}/csv": dg.MetadataValue.path(report.table),
        }
    context.add_output_metadata(metadata)


def _markdown(rows: list[dict[str, str]]) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
