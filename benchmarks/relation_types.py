"""How often an extractor gives held-out KG facts their predicate and direction, from the news alone."""

import time
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
from corpora import argument_parser, staged_graphs
from detection_protocols import CORPORA

from assets.builders.extracting import CERTAIN, train_on
from assets.settings import ExtractionSettings
from heer_ops.detection.pairs import first_of_each_pair, within, without
from heer_ops.extraction import aligned
from heer_ops.extraction.training import TooFewBags

_FOLDS = 5


def facts_of(row: dict) -> set[tuple[str, bool]]:
    """Each predicate, and whether it reads from `entity_id_a`."""
    return {(name, True) for name in row["from_a"]} | {(name, False) for name in row["from_b"]}


def right_by_majority(training: list[dict], test: list[dict]) -> list[bool]:
    """Of each two types, in the sentence's order, the commonest predicate and direction."""
    counts: dict[tuple, Counter] = defaultdict(Counter)
    for row in training:
        facts = sorted((name, is_a_head == row["is_a_first"]) for name, is_a_head in facts_of(row))
        counts[row["first_type"], row["second_type"]].update(facts)
    overall = sum(counts.values(), Counter())
    return [
        any(
            (name, is_forwards == row["is_a_first"]) in facts_of(row)
            for (name, is_forwards), _ in counts.get(
                (row["first_type"], row["second_type"]), overall
            ).most_common(1)
        )
        for row in test
    ]


def cross_validate(rows: pa.Table, settings: ExtractionSettings, n_pairs: int, n_folds: int) -> str:
    """A row of the table. All pairs are dealt into folds, and `n_pairs` with a fact are learnt from."""
    pairs = first_of_each_pair(rows, [("rank", "ascending")])
    folds = np.random.default_rng(0).permutation(len(pairs)) % _FOLDS
    majority, right, sure, sure_of_unrelated, seconds = [], [], [], [], 0.0
    for fold in range(n_folds):
        test = pairs.filter(folds == fold)
        training = aligned.sample_rows(without(rows, test), fold, n_pairs)
        started = time.monotonic()
        extractor = train_on(training, settings, fold)
        seconds += (time.monotonic() - started) / n_folds
        named = aligned.likeliest_relations(extractor, within(rows, test)).to_pylist()
        for row, guess in zip(test.to_pylist(), named, strict=True):
            if not facts_of(row):
                sure_of_unrelated.append(guess["confidence"] >= max(CERTAIN, extractor.threshold))
            else:
                sure.append(guess["confidence"] >= extractor.threshold)
                right.append((guess["relation"], guess["is_a_head"]) in facts_of(row))
        learnt = first_of_each_pair(training, [("rank", "ascending")]).to_pylist()
        majority += right_by_majority(learnt, list(filter(facts_of, test.to_pylist())))
    error = np.std(np.subtract(right, majority, dtype=float)) / np.sqrt(len(right))
    cells = [
        f"{len(aligned.related_pairs(training)):,}",
        f"{np.mean(majority):.3f}",
        f"{np.mean(right):.3f}",
        f"{np.mean(right) - np.mean(majority):+.3f} ± {error:.3f}",
        f"{sum(sure)} of {len(sure):,}",
        f"{np.compress(sure, right).sum()}",
        f"{sum(sure_of_unrelated)} of {len(sure_of_unrelated):,}",
        f"{seconds:.1f} s",
    ]
    return f"| `{settings.model}` | {' | '.join(cells)} |"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--corpus", choices=CORPORA, default="reuters")
    parser.add_argument("--models", nargs="+", default=[ExtractionSettings().model])
    parser.add_argument("--parser", default=ExtractionSettings().parser)
    parser.add_argument("--pairs", nargs="+", type=int, default=[aligned.MAX_RELATED_PAIRS])
    parser.add_argument("--folds", type=int, default=_FOLDS, help=f"how many of the {_FOLDS} to test")
    arguments = parser.parse_args()
    make_project, _ = CORPORA[arguments.corpus]
    builds = staged_graphs(make_project(arguments.data, arguments.work.resolve() / arguments.corpus))
    rows = builds[0].read("bags", chunks=[build.chunk for build in builds])
    print(
        "| Model | Related pairs | Majority | Accuracy | Gain | Named | Rightly | Named, no fact | Training |"
    )
    print("| --- |" + " --: |" * 8)
    for model in arguments.models:
        for n_pairs in arguments.pairs:
            settings = ExtractionSettings(model=model, parser=arguments.parser)
            try:
                print(cross_validate(rows, settings, n_pairs, arguments.folds), flush=True)
            except TooFewBags:
                print(f"| `{model}` | {n_pairs} | too few facts of any predicate |")


if __name__ == "__main__":
    main()
