"""The peer of the pipeline's speed: spaCy's small English model, doing NER alone."""

import time
from concurrent.futures import ProcessPoolExecutor

import joblib


def spacy_lines_per_second(lines: list[str]) -> float:
    """With one process a core, all at once. Loading the model is not counted."""
    cores = joblib.cpu_count()
    with ProcessPoolExecutor(cores) as pool:
        return sum(pool.map(_rate, [lines[core::cores] for core in range(cores)]))


def _rate(lines: list[str]) -> float:
    import spacy
    from threadpoolctl import threadpool_limits

    pipeline = spacy.load("en_core_web_sm", enable=["ner"])
    with threadpool_limits(1):
        started = time.monotonic()
        n_tagged = sum(1 for _ in pipeline.pipe(lines, batch_size=256))
        return n_tagged / (time.monotonic() - started)
