"""A trained extractor, and its one file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from heer_ops.extraction.bags import Bag, Entity, bounds_of, chosen
from heer_ops.extraction.method import Method, Prediction, State
from heer_ops.extraction.options import Options
from heer_ops.extraction.registry import create_method, entry_of
from heer_ops.storage.model_files import Arrays, ModelFile

FILE = ModelFile("extractor", version=1)
_MAX_EVIDENCE = 3


@dataclass(frozen=True)
class Extractor:
    options: Options
    relations: list[str]
    state: State
    # From this score on, a relation is said to hold.
    threshold: float

    def predict(self, bags: Sequence[Bag]) -> Prediction:
        """Passages beyond the method's reach have no row of weights. A bag with no other scores 0."""
        method = create_method(self.options, self.relations)
        return predict_all(method, self.state, prepared(bags, self.options))

    def extract(self, bags: Sequence[Bag]) -> Iterator[dict[str, Any]]:
        """A row for each relation that holds. A pair with none gets one row, whose `relation` is None."""
        bags = prepared(bags, self.options)
        scores, weights = self.predict(bags)
        for bag, of_bag, start in zip(bags, scores, bounds_of(bags), strict=False):
            ranked = np.argsort(-of_bag, kind="stable")
            for column in ranked[: max((of_bag >= self.threshold).sum(), 1)]:
                evidence: list[dict[str, Any]] = [
                    {"sentence": passage.text, "weight": float(weights[place, column])}
                    for place, passage in enumerate(bag.passages, start)
                ]
                yield {
                    "head": bag.head.name,
                    "relation": self.relations[column] if of_bag[column] >= self.threshold else None,
                    "tail": bag.tail.name,
                    "score": float(of_bag[column]),
                    "head_id": bag.head.id,
                    "tail_id": bag.tail.id,
                    "evidence": sorted(evidence, key=lambda each: -each["weight"])[:_MAX_EVIDENCE],
                }

    def to_bytes(self) -> bytes:
        arrays = {name: value for name, value in self.state.items() if isinstance(value, np.ndarray)}
        card = {
            "options": self.options.model_dump(),
            "relations": self.relations,
            "threshold": self.threshold,
            "state": {name: value for name, value in self.state.items() if name not in arrays},
        }
        return FILE.pack(card, arrays)

    def save(self, folder: Path) -> None:
        FILE.write(folder, self.to_bytes())

    @classmethod
    def from_bytes(cls, data: bytes) -> Extractor:
        return cls._of(*FILE.unpack(data))

    @classmethod
    def load(cls, folder: Path) -> Extractor:
        return cls._of(*FILE.read(folder))

    @classmethod
    def _of(cls, card: dict[str, Any], arrays: Arrays) -> Extractor:
        options = Options.model_validate(card["options"])
        return cls(options, card["relations"], card["state"] | arrays, card["threshold"])


def prepared(bags: Sequence[Bag], options: Options) -> list[Bag]:
    """With the types that the options know, and only the passages that the method reads."""

    def typed(entity: Entity) -> Entity:
        return entity._replace(types=tuple(dict.fromkeys([*entity.types, *options.types.get(entity.id, ())])))

    reach = entry_of(options.model).reach
    return [replace(bag, head=typed(bag.head), tail=typed(bag.tail)).within(reach) for bag in bags]


def predict_all(method: Method, state: State, bags: Sequence[Bag]) -> Prediction:
    scores = np.zeros((len(bags), len(method.relations)))
    has_text = np.array([bool(bag.passages) for bag in bags], bool)
    if not has_text.any():
        return Prediction(scores, scores[:0])
    prediction = method.predict(state, chosen(bags, has_text))
    scores[has_text] = prediction.scores
    return Prediction(scores, prediction.weights)
