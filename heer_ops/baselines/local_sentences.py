"""LS: the lexical and syntactic features of Mintz et al. (2009), pooled over a pair's sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import pyarrow as pa
from scipy.sparse import csr_array
from sklearn.feature_extraction import DictVectorizer

from heer_ops.baselines.corpus import Corpus
from heer_ops.detection.pairs import PAIR
from heer_ops.text.parsing import Parse, tokens_within

# Parsing is the cost, and a pair of countries can share thousands of sentences.
MAX_SENTENCES_PER_PAIR = 20
_WINDOW_SIZES = (0, 1, 2)


def local_sentences(corpus: Corpus, pairs: pa.Table) -> csr_array:
    if corpus.parser is None:
        raise ValueError("LS needs parses; give the corpus a parser.")
    shared = corpus.sentences_of(pairs)
    rows = [shared[:, [place]].indices[:MAX_SENTENCES_PER_PAIR].tolist() for place in range(len(pairs))]
    needed = sorted({row for of_pair in rows for row in of_pair})
    sentences = corpus.sentences.take(needed)
    parses = dict(zip(needed, corpus.parser(sentences["text"].to_pylist()), strict=True))
    mentions = dict(zip(needed, sentences["entities"].to_pylist(), strict=True))
    types = dict(zip(corpus.entity_ids.tolist(), corpus.entities["type"].to_pylist(), strict=True))

    counts = []
    for pair, of_pair in zip(pairs.select(PAIR).to_pylist(), rows, strict=True):
        features: Counter[str] = Counter()
        for row in of_pair:
            ends = _nearest_mentions(mentions[row], *pair.values())
            first, second = (tokens_within(parses[row], end["start"], end["end"]) for end in ends)
            kinds = "-".join(types[mention["entity_id"]] for mention in ends)
            features.update(sentence_features(parses[row], first, second, kinds))
        counts.append(features)
    return csr_array(DictVectorizer().fit_transform(counts))


def sentence_features(parse: Parse, first: range, second: range, types: str) -> Iterator[str]:
    """Mintz's conjunctions, and their parts too: in a small corpus a whole conjunction seldom recurs."""
    words = [f"{token.text.lower()}/{token.tag}" for token in parse]
    between = slice(first.stop, second.start)
    for size in _WINDOW_SIZES:
        left, right = words[max(first.start - size, 0) : first.start], words[second.stop :][:size]
        yield f"lexical {types} {' '.join([*left, '<1>', *words[between], '<2>', *right])}"
    yield f"types {types}"
    yield f"tags {' '.join(token.tag for token in parse[between])}"
    yield from (f"between {word}" for word in words[between])

    rising, falling = (_to_root(parse, mention) for mention in (first, second))
    if rising[-1] != falling[-1]:  # The parser saw two sentences.
        return
    while len(rising) > 1 and len(falling) > 1 and rising[-2] == falling[-2]:
        rising, falling = rising[:-1], falling[:-1]
    arcs = [f"↑{parse[place].relation}" for place in rising[:-1]]
    arcs += [f"↓{parse[place].relation}" for place in reversed(falling[:-1])]
    path = [*rising, *reversed(falling[:-1])]
    steps = [f"{arc} {words[place]}" for arc, place in zip(arcs, path[1:-1], strict=False)]
    syntactic = f"syntactic {types} {' '.join([*steps, *arcs[-1:]])}"
    yield syntactic
    yield f"arcs {' '.join(arcs)}"
    yield from (f"step {step}" for step in steps)
    # Mintz's window nodes hang from an entity, off the path.
    for place, token in enumerate(parse):
        if token.head in (path[0], path[-1]) and place not in (*path, *first, *second):
            yield f"{syntactic} <{1 if token.head == path[0] else 2}> {token.relation} {words[place]}"


def _nearest_mentions(mentions: Sequence[dict], one_id: int, other_id: int) -> list[dict]:
    """A mention of each entity, in the order of the sentence."""
    ends = ([mention for mention in mentions if mention["entity_id"] == id_] for id_ in (one_id, other_id))
    nearest = min(product(*ends), key=lambda both: abs(both[0]["start"] - both[1]["start"]))
    return sorted(nearest, key=lambda mention: mention["start"])


def _to_root(parse: Parse, mention: range) -> list[int]:
    """From the mention's head word, which is its highest, up to the root."""
    chains = [[place] for place in reversed(mention)]
    for chain in chains:
        while (head := parse[chain[-1]].head) not in chain:
            chain.append(head)
    return min(chains, key=len)
