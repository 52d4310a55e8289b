"""90 days of Reuters headlines through `heer run`: the processor time and disk that each takes.

The archive is September 2015, and the KG the union. A day's time is that of all the run's processes.
"""

import json
import logging
import re
from datetime import date

import numpy as np
import psutil
from corpora import argument_parser, built
from detection_protocols import reuters
from matplotlib.figure import Figure

from assets.progress import LOG


class DayClock(logging.StreamHandler):
    """Notes the time used whenever the run says that a chunk is built."""

    def __init__(self) -> None:
        super().__init__()
        self.seconds: dict[str, float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        if found := re.match(r"(\S+): built in", record.getMessage()):
            members = (psutil.Process(), *psutil.Process().children(recursive=True))
            used = sum(sum(member.cpu_times()[:4]) for member in members)
            self.seconds[found[1]] = used - sum(self.seconds.values())


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--plot", default="many_days.png")
    arguments = parser.parse_args()
    project = reuters(arguments.data, arguments.work.resolve() / "reuters-90-days", date(2015, 12, 30))
    LOG.addHandler(clock := DayClock())
    built(project)

    warehouse = project.warehouse
    days = [day for day in warehouse.head().chunks[1:] if day.name in clock.seconds]
    folders = [
        [warehouse.path(day, table) for table in day.tables if day.name in day.tables[table]] for day in days
    ]
    measures = {
        "Headlines": [warehouse.audit(day, "articles").n_rows for day in days],
        "CPU seconds": [round(clock.seconds[day.name], 1) for day in days],
        "MB": [
            sum(file.stat().st_size for folder in own for file in folder.iterdir()) / 1e6 for own in folders
        ],
    }
    print(json.dumps(measures))
    figure = Figure((8, 5), layout="constrained")
    for axes, (name, values) in zip(figure.subplots(3, sharex=True), measures.items(), strict=True):
        axes.bar(range(1, len(days) + 1), values)
        axes.set(ylabel=name)
        medians = [round(float(np.median(part)), 1) for part in np.array_split(values, 3)]
        print(f"{name}, the median of each third: {medians}")
    axes.set(xlabel="Day")
    figure.savefig(arguments.plot)


if __name__ == "__main__":
    main()
