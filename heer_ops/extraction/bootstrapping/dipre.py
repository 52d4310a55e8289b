"""DIPRE (Brin, 1998): known pairs give patterns, and patterns give more pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from heer_ops.extraction.bags import Bag, owners_of
from heer_ops.extraction.bootstrapping.contexts import Context, contexts_of, draw_seeds
from heer_ops.extraction.method import Method, Prediction, State, Training, best_passage

_ROUNDS = 6
_MIN_PAIRS = 2
_MAX_WHOLE_MIDDLE, _NEAR, _MIN_LETTERS = 4, 5, 4


class Dipre(Method):
    """A pattern is exact words, and is kept if it fits two known pairs of one relation and none of another.

    Brin's patterns hold the whole text between the names, which recurs in web tables but seldom in prose.
    Here a few words next to the second name make a pattern too, or one long word near it. His patterns have
    no confidence, so the score is by how early a pattern was found, and then by how many pairs it fitted.
    """

    def rounds(self, training: Training) -> Iterator[State]:
        bags = training.bags
        known = draw_seeds(self.labels(bags), self.options.seed_pairs, training.random)
        bags_by_pattern = defaultdict(set)
        for owner, context in zip(owners_of(bags), contexts_of(bags), strict=True):
            for pattern in patterns_of(context):
                bags_by_pattern[pattern].add(owner)

        kept: dict[str, tuple[int, float]] = {}
        for number in range(1, (self.options.epochs or _ROUNDS) + 1):
            for pattern, rows in bags_by_pattern.items():
                if len(rows) >= _MIN_PAIRS and pattern not in kept:
                    fits = Counter(known[list(rows)].nonzero()[1].tolist())
                    if len(fits) == 1 and (n_pairs := fits.total()) >= _MIN_PAIRS:
                        kept[pattern] = next(iter(fits)), 1 / (number + 1 / n_pairs)
            state = {"patterns": dict(kept)}
            yield state
            known |= (self.predict(state, bags).scores > 0) & ~known.any(axis=1, keepdims=True)

    def predict(self, state: State, bags: Sequence[Bag]) -> Prediction:
        contexts = contexts_of(bags)
        chances = np.zeros((len(contexts), len(self.relations)))
        for row, context in enumerate(contexts):
            for column, score in filter(None, map(state["patterns"].get, patterns_of(context))):
                chances[row, column] = max(chances[row, column], score)
        return best_passage(chances, bags)


def patterns_of(context: Context) -> Iterator[str]:
    first, second = ("HEAD", "TAIL") if context.is_head_first else ("TAIL", "HEAD")
    if len(context.middle) <= _MAX_WHOLE_MIDDLE:
        yield " ".join([first, *context.middle, second])
    for size in (2, 3):
        if len(context.middle) >= size:
            yield " ".join([first, "...", *context.middle[-size:], second])
    # Brin's test of specificity: a pattern of few characters fits anything.
    yield from (
        f"{first} ... {word} * {second}" for word in context.middle[-_NEAR:] if len(word) >= _MIN_LETTERS
    )
    yield from (f"{first} ... {second} {word}" for word in context.right[:1] if len(word) >= _MIN_LETTERS)
