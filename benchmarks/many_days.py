"""90 days of Reuters headlines through `heer run`: the time and disk that each takes.

The archive is September 2015, and the KG the union. Times come from the project's Dagster runs.
"""

from datetime import date

import dagster as dg
import numpy as np
from corpora import argument_parser, built
from detection_protocols import reuters
from matplotlib.figure import Figure

from pipeline.projects import dagster_home


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--plot", default="many_days.png")
    arguments = parser.parse_args()
    project = reuters(arguments.data, arguments.work.resolve() / "reuters-90-days", date(2015, 12, 30))
    built(project)

    with dg.DagsterInstance.from_config(str(dagster_home(project))) as instance:
        runs = instance.get_run_records(dg.RunsFilter(job_name="daily_update"), ascending=True)
    seconds_of = {
        run.dagster_run.tags["dagster/partition"]: run.end_time - run.start_time
        for run in runs
        if run.end_time
    }
    warehouse, days = project.warehouse, project.warehouse.head().chunks[1:]
    folders = [
        [warehouse.path(day, table) for table in day.tables if day.name in day.tables[table]] for day in days
    ]
    measures = {
        "Headlines": [warehouse.audit(day, "articles").n_rows for day in days],
        "Seconds": [seconds_of[day.name] for day in days],
        "MB": [
            sum(file.stat().st_size for folder in own for file in folder.iterdir()) / 1e6 for own in folders
        ],
    }
    figure = Figure((8, 5), layout="constrained")
    for axes, (name, values) in zip(figure.subplots(3, sharex=True), measures.items(), strict=True):
        axes.bar(range(1, len(days) + 1), values)
        axes.set(ylabel=name)
        print(
            name,
            "by 30 days, median:",
            [round(float(np.median(part)), 1) for part in np.array_split(values, 3)],
        )
    axes.set(xlabel="Day")
    figure.savefig(arguments.plot)


if __name__ == "__main__":
    main()
