"""The experiments of `heer evaluate` on the BBC corpus and on Reuters headlines, with the union of the KGs.

Reuters has September 2015 as its archive and 30 days of October. Tables and plots go to each project's
`evaluation` folder.
"""

from datetime import date
from pathlib import Path

import pyarrow.parquet as pq
from corpora import UNION, argument_parser, built, headlines, project_in

from assets.evaluating import run_experiments
from assets.project import Project
from heer_ops.evaluation.experiments import EXPERIMENTS
from pipeline.cli.evaluating import print_report


def bbc(data: Path, folder: Path) -> Project:
    return project_in(folder, [data / "news" / "bbc-fulltext.zip"], [data / path for path in UNION])


def reuters(data: Path, folder: Path, end: date = date(2015, 10, 31)) -> Project:
    news = folder / "news" / "reuters.parquet"
    if not news.exists():
        news.parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(headlines(data, "reuters", "2015-09-01", str(end)), news)
    return project_in(folder, [news], [data / path for path in UNION], first_day=date(2015, 10, 1))


# Each corpus's project, and its experiments by default.
CORPORA = {
    "bbc": (bbc, [name for name, experiment in EXPERIMENTS.items() if not experiment.needs_days]),
    "reuters": (reuters, ["protocol-a", "protocol-b", "weekly"]),
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--corpus", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--experiments", nargs="+", choices=EXPERIMENTS, help="default: those of the corpus")
    parser.add_argument("--seeds", type=int, help="default: 5, and 1 for weekly")
    parser.add_argument("--no-detector", action="store_true", help="leave out the project's detector")
    arguments = parser.parse_args()
    for corpus in arguments.corpus:
        make_project, usual = CORPORA[corpus]
        project = built(make_project(arguments.data, arguments.work.resolve() / corpus))
        names = arguments.experiments or usual
        for report in run_experiments(
            project, names, arguments.seeds, with_detector=not arguments.no_detector
        ):
            print(f"\n{corpus}: ", end="")
            print_report(report)


if __name__ == "__main__":
    main()
