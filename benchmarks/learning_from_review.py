"""What 100 decisions on half of DWIE's articles add to the average precision on the other half.

The decisions are on the best emerging pairs that only the first half names, and follow the labels. They go
through `heer review import` and `heer run`. The prior of the correction was chosen on the first 49 articles.
"""

import csv
import shutil

import numpy as np
from corpora import argument_parser, built
from labelled_relations import Judge, dwie_project
from measuring import measure
from sklearn.metrics import average_precision_score

from assets.project import Project
from heer_ops.storage.statements import Row
from pipeline.projects import open_project

SPLITS, DECISIONS = 5, 100


def emerging(project: Project) -> list[Row]:
    with project.published() as published:
        published.choose(kind="emerging")
        return list(published.describe(n_quotes=100))


def within(rows: list[Row], article_ids: set[str]) -> list[Row]:
    return [row for row in rows if {quote["article_id"] for quote in row["evidence"]} <= article_ids]


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    judge, project = Judge(arguments), dwie_project(arguments)
    before, figures = emerging(project), []
    for seed in range(SPLITS):
        ids = np.random.default_rng(seed).permutation([document["id"] for document in judge.documents])
        reviewed, tested = (set(half) for half in np.split(ids, 2))
        folder = arguments.work / "dwie-reviewed"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(project.root, folder)
        shown = within(before, reviewed)[:DECISIONS]
        with (folder / "sheet.csv").open("w", encoding="utf-8", newline="") as sheet:
            decisions = zip(shown, judge.are_right(shown, judge.documents), strict=True)
            rows = [(row["head_id"], row["tail_id"], is_right) for row, is_right in decisions]
            csv.writer(sheet).writerows([("head_id", "tail_id", "decision"), *rows])
        measure("-C", folder, "review", "import", folder / "sheet.csv")
        after = emerging(built(open_project(folder)))
        figures.append(
            [
                average_precision_score(
                    judge.are_right(rows, judge.documents), [row["score"] for row in rows]
                )
                for rows in (within(before, tested), within(after, tested))
            ]
        )
        print(f"split {seed}: {figures[-1][0]:.3f} before, {figures[-1][1]:.3f} after", flush=True)
    gains = np.diff(figures)
    print(f"mean {np.mean(figures, axis=0).round(3)}; gain {gains.mean():+.3f} ± {gains.std(ddof=1):.3f}")


if __name__ == "__main__":
    main()
