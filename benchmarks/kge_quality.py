"""Every KG model with its defaults, trained and scored through `heer kge`."""

import json
import subprocess

from corpora import argument_parser
from measuring import HEER, measure

from heer_ops.kge.registry import MODELS

GENERIC = [name for name, entry in MODELS.items() if entry.family in ("additive", "multiplicative", "neural")]
SETS = {
    "WN18RR": GENERIC,
    "FB15k-237": GENERIC,
    "FB15k": ["complex"],
    "wordnet-mammal": ["order", "poincare", "transe"],
    "YAGO11k": ["hyte", "t-transe", "transe"],
    "Wikidata12k": ["hyte", "t-transe", "transe"],
}
# These have a goal. The others get 3 minutes.
MINUTES = dict.fromkeys(("transe", "distmult", "complex", "rescal", "hyte"), 9) | {"conve": 19}
MEASURES = ("mrr", "hits@10", "raw_tail_hits@10", "raw_head_hits@10")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--models", nargs="+", choices=MODELS, help="default: those of the set")
    arguments = parser.parse_args()
    print(f"| Set | Model | {' | '.join(MEASURES)} | Training |\n| --- | --- |" + " --: |" * 5)
    for name in arguments.sets:
        data, work = arguments.data / "benchmarks" / "kge" / name, arguments.work / "kge" / name
        if name == "wordnet-mammal":
            work.mkdir(parents=True, exist_ok=True)
            for split, source in (("train", "train_90percent"), ("valid", "valid"), ("test", "test")):
                (data / f"{source}.tsv.gz").copy(work / f"{split}.tsv.gz")
            data = work
        for model in arguments.models or SETS[name]:
            options = "--data", data, "--out", work / model, "--minutes", MINUTES.get(model, 3)
            usage = measure("kge", "train", "--model", model, *options)
            command = [HEER, "kge", "evaluate", work / model, "--data", data, "--format", "json"]
            found = json.loads(subprocess.check_output(command))
            figures = " | ".join(f"{found[key]:.3f}" for key in MEASURES)
            print(f"| {name} | `{model}` | {figures} | {usage} |", flush=True)
            if dating := {key: round(value, 1) for key, value in found.items() if key.startswith("period")}:
                print(f"  {dating}")


if __name__ == "__main__":
    main()
