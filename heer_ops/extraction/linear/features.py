"""Turns passages into rows of binary features."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from heer_ops.baselines.local_sentences import sentence_features
from heer_ops.extraction.bags import Bag, Entity, Passage, name_words
from heer_ops.extraction.method import Method
from heer_ops.text.parsing import Parse, tokens_within

_MIN_BAGS = 2
_MAX_FEATURES = 100_000
_NEAR_WORDS = 6
_ENTITY = "entity "


class FeatureMethod(Method):
    # The entities have a tenth as many features as the sentence. With this weight, both count alike.
    entity_weight = 3.0

    def choose_features(self, bags: Sequence[Bag]) -> list[str]:
        counts = Counter(
            feature for of_bag in self._features(bags) for feature in dict.fromkeys(chain(*of_bag))
        )
        commonest = counts.most_common(_MAX_FEATURES)
        return [name for name, n_bags in commonest if n_bags >= min(_MIN_BAGS, len(bags))]

    def passage_rows(self, bags: Sequence[Bag], features: Sequence[str]) -> csr_array:
        """(n_passages, n_features), each of length 1."""
        columns = {name: place for place, name in enumerate(features)}
        rows = [
            sorted({columns[name] for name in names if name in columns})
            for of_bag in self._features(bags)
            for names in of_bag
        ]
        indices = np.fromiter((column for row in rows for column in row), np.int32)
        bounds = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        weights = np.where([name.startswith(_ENTITY) for name in features], self.entity_weight, 1.0)[indices]
        return csr_array(normalize(csr_array((weights, indices, bounds), (len(rows), len(features)))))

    def describe(self, passage: Passage, parse: Parse, types: str) -> Iterator[str]:
        ends = [tokens_within(parse, *span) for span in sorted([passage.head, passage.tail])]
        order = "head first" if passage.head < passage.tail else "tail first"
        return (f"{order} {feature}" for feature in sentence_features(parse, ends[0], ends[1], types))

    def _features(self, bags: Sequence[Bag]) -> list[list[list[str]]]:
        """By bag and passage."""
        unseen = [bag for bag in bags if bag not in self._described]
        sentences = [p.text[start:end] for bag in unseen for p in bag.passages for start, end in p.sentences]
        distinct = list(dict.fromkeys(sentences))
        parses = dict(zip(distinct, self.parser(distinct), strict=True))
        joined: dict[str, Parse] = {}
        for bag in unseen:
            types = "-".join(end.types[0] if end.types else "?" for end in (bag.head, bag.tail))
            of_entities = [
                f"{_ENTITY}types {types}",
                *_of_entity("head", bag.head),
                *_of_entity("tail", bag.tail),
            ]
            self._described[bag] = []
            for passage in bag.passages:
                if passage.text not in joined:
                    joined[passage.text] = _joined(passage, parses)
                parse = joined[passage.text]
                found = [*of_entities, *_neighbours(passage, parse), *self.describe(passage, parse, types)]
                self._described[bag].append(list(map(sys.intern, found)))
        return [self._described[bag] for bag in bags]

    @cached_property
    def _described(self) -> dict[Bag, list[list[str]]]:
        return {}


def _joined(passage: Passage, parses: dict[str, Parse]) -> Parse:
    """The trees of the passage's sentences, end to end."""
    tokens: Parse = []
    for start, end in passage.sentences:
        tokens += [
            token._replace(start=token.start + start, end=token.end + start, head=token.head + len(tokens))
            for token in parses[passage.text[start:end]]
        ]
    return tokens


def _of_entity(role: str, entity: Entity) -> Iterator[str]:
    yield from (f"{_ENTITY}{role} type {type_}" for type_ in entity.types)
    # "University" says what a thing is where no type is given.
    yield from (f"{_ENTITY}{role} name {word}" for word in name_words(entity.name))


def _neighbours(passage: Passage, parse: Parse) -> Iterator[str]:
    for role, span in (("head", passage.head), ("tail", passage.tail)):
        mention = tokens_within(parse, *span)
        before = [token.text.lower() for token in parse[max(mention.start - _NEAR_WORDS, 0) : mention.start]]
        after = [token.text.lower() for token in parse[mention.stop : mention.stop + _NEAR_WORDS]]
        for size in (1, 2, 3):
            yield f"{' '.join(before[-size:])} <{role}>"
            yield f"<{role}> {' '.join(after[:size])}"
        yield from (f"before {role} {word}" for word in before)
        yield from (f"after {role} {word}" for word in after)
