"""Protocol C: `heer relations`, with default settings, against the relations that people labelled in DWIE.

The constants of the score were fitted on the first 49 articles. A pair belongs to the half that holds its
first sentence of evidence.
"""

import argparse
import json
import runpy
import subprocess
from typing import Any

import numpy as np
from corpora import UNION, argument_parser, built, dwie_documents, dwie_news, project_in
from measuring import HEER

from assets.project import Project

N_BINS = 10


class Judge:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._tool = runpy.run_path(str(arguments.data.parent / "tools/judge_relations.py"))
        self.documents = dwie_documents(arguments.data)

    def are_right(self, rows: list[dict[str, Any]], documents: list[dict[str, Any]]) -> np.ndarray:
        truth, key = self._tool["related_pairs"](documents), self._tool["name_key"]
        return np.array([frozenset((key(row["head"]), key(row["tail"]))) in truth for row in rows])

    def figures(self, rows: list[dict[str, Any]], documents: list[dict[str, Any]]) -> dict[str, float]:
        emerging = sorted((row for row in rows if row["kind"] == "emerging"), key=lambda row: -row["score"])
        is_right = self.are_right(emerging, documents)
        error = calibration_error(np.array([row["score"] for row in emerging]), is_right)
        extra = {"precision_at_50": float(is_right[:50].mean()), "calibration_error": round(error, 3)}
        return self._tool["score"](documents, rows) | extra


def calibration_error(scores: np.ndarray, is_right: np.ndarray) -> float:
    """The expected calibration error, over bins of equal width."""
    bins = np.minimum(scores * N_BINS, N_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, scores - is_right)).sum() / len(scores))


def dwie_project(arguments: argparse.Namespace) -> Project:
    return built(
        project_in(arguments.work / "dwie", [dwie_news(arguments)], [arguments.data / kg for kg in UNION])
    )


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    judge, project = Judge(arguments), dwie_project(arguments)
    printed = subprocess.check_output([HEER, "-C", project.root, "relations", "--format", "jsonl"], text=True)
    rows = [json.loads(line) for line in printed.splitlines()]
    print("all 98:", json.dumps(judge.figures(rows, judge.documents)))
    for part, documents in (("first 49", judge.documents[:49]), ("last 49", judge.documents[49:])):
        ids = {document["id"] for document in documents}
        own = [row for row in rows if row["evidence"][0]["article_id"] in ids]
        print(f"{part}:", json.dumps(judge.figures(own, documents)))


if __name__ == "__main__":
    main()
