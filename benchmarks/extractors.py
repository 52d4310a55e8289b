"""Every relation extractor, trained and scored through `heer extractor`. It needs a parser's model.

GIDS is trained on its dev set, Re-DocRED likewise, and CoNLL04 on its training set.
"""

import json
import subprocess

from corpora import argument_parser
from measuring import HEER, measure

from heer_ops.extraction.registry import METHODS

# Each set's training file, and its runs. A run is a model and its options.
SETS = {
    "gids": ("dev", [*METHODS, "pcnn-att --denoise rl", "pcnn-att --denoise dsgan"]),
    "conll04": ("train", ["mintz", "transformer"]),
    "redocred": ("dev", ["mintz", "cross-sentence", "global"]),
}
_GIVEN_GIDS_TYPES = ("reside", "joint-typing")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--runs", nargs="+", help="default: those of the set")
    arguments = parser.parse_args()
    print("| Set | Run | PR-AUC | F1 | Best F1 | Chance | Training |\n| --- | --- |" + " --: |" * 5)
    for name in arguments.sets:
        data, (split, runs) = arguments.data / "benchmarks" / "re" / name, SETS[name]
        for run in arguments.runs or runs:
            out, options = arguments.work / "extractors" / name / run, run.split()
            if name == "gids" and run in _GIVEN_GIDS_TYPES:
                options += ["--types", data / "entity_types.jsonl.gz"]
                options += ["--aliases", data / "relation_aliases.jsonl.gz"]
            usage = measure(
                "extractor", "train", "--train", data / f"{split}.jsonl.gz", "--out", out, "--model", *options
            )
            command = [
                HEER,
                "extractor",
                "evaluate",
                out,
                "--test",
                data / "test.jsonl.gz",
                "--format",
                "json",
            ]
            found = json.loads(subprocess.check_output([*command, "--plot", out / "curve.png"]))
            figures = " | ".join(f"{found[key]:.3f}" for key in ("pr_auc", "f1", "best_f1", "chance"))
            print(f"| {name} | `{run}` | {figures} | {usage} |", flush=True)


if __name__ == "__main__":
    main()
