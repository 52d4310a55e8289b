"""Score the default tagger on the Worldwide news corpus, in each casing.

python benchmarks/ner_quality.py DATA
"""

import argparse
from pathlib import Path

from heer_ops.evaluation.ner import Score, Segment, evaluate_tagger, read_conll
from heer_ops.ner.options import TaggerOptions
from heer_ops.ner.tagger import load_tagger
from pipeline.output import print_table

# The span rules were tuned on odd-numbered articles, so this must be even.
REPORT_EVERY = 8


def split_worldwide(data: Path) -> tuple[list[Segment], list[Segment]]:
    """The segments of the articles to report on, and those of the others."""
    segments = read_conll(data / "benchmarks/ner/worldwide.conll.gz")
    reported = [segment for segment in segments if segment.document % REPORT_EVERY == 0]
    return reported, [segment for segment in segments if segment.document % REPORT_EVERY]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    segments, _ = split_worldwide(parser.parse_args().data)
    print(f"{len({segment.document for segment in segments})} articles, {len(segments):,} segments")
    scores = evaluate_tagger(load_tagger(TaggerOptions(), threads=1), segments)
    print_table([score._asdict() for score in scores], Score._fields)


if __name__ == "__main__":
    main()
