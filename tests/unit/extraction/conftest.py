"""Invented news with planted relations, and word vectors for its words."""

import json
import re

import numpy as np
import pytest

from heer_ops.extraction.bags import Bag, Entity, Passage
from heer_ops.extraction.method import Training
from heer_ops.extraction.options import Options
from heer_ops.networks.budget import Budget

WORDINGS = {
    "acquired": ["{h} has bought {t} for cash", "{t} was taken over by {h} today", "{h} has acquired {t}"],
    "leads": ["{h} is the chief of {t}", "{t} has named as its boss {h}", "{h} now runs {t} alone"],
    None: ["{h} and {t} rose on Monday", "{h} spoke of the weather near {t}", "{t} fell, unlike {h}"],
}


class Planted:
    wordings = WORDINGS

    @staticmethod
    def bag(number, wordings, relation=None):
        head, tail = f"H{number}x", f"T{number}x"
        texts = [wording.format(h=head, t=tail) for wording in wordings]
        spans = [[re.search(name, text).span() for name in (head, tail)] for text in texts]
        passages = tuple(Passage(text, *both) for text, both in zip(texts, spans, strict=True))
        ends = (
            Entity(head, head, ("person" if relation == "leads" else "company",)),
            Entity(tail, tail, ("company",)),
        )
        return Bag(*ends, passages, frozenset(filter(None, [relation])), str(number))

    def bags(self, count, start=0, n_noisy=0):
        """Each has one sentence that states its relation, after `n_noisy` that state nothing."""
        random = np.random.default_rng(start)
        relations = [list(WORDINGS)[number % 3] for number in range(count)]
        return [
            self.bag(
                number, [*random.choice(WORDINGS[None], n_noisy, False), random.choice(WORDINGS[own])], own
            )
            for number, own in enumerate(relations, start)
        ]

    def training(self, bags):
        return Training(bags, self.bags(15, 5_000), Budget(), np.random.default_rng(0), print)

    @staticmethod
    def write(bags, path):
        rows = [
            {"text": text, "relation": relation}
            | {
                key: {"name": end.name, "id": end.id, "pos": span}
                for key, end, span in (("h", bag.head, head), ("t", bag.tail, tail))
            }
            for bag in bags
            for text, head, tail, _ in bag.passages
            for relation in bag.relations or ["NA"]
        ]
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path


@pytest.fixture(scope="session")
def planted():
    return Planted()


@pytest.fixture(scope="session")
def options_for(tmp_path_factory):
    words = sorted({*re.findall(r"\w+", str(list(WORDINGS.values())).lower())})
    vectors = np.random.default_rng(0).normal(size=(len(words), 16))
    path = tmp_path_factory.mktemp("vectors") / "vectors.txt"
    lines = [f"{word} {' '.join(map(str, vector))}" for word, vector in zip(words, vectors, strict=True)]
    path.write_text("\n".join([f"{len(words)} 16", *lines]))
    return lambda model, **more: Options(model=model, vectors=str(path), parser="none", **more)
