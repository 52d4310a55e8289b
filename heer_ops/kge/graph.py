"""A graph as arrays of numbers, with the ids that they stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

# The columns of an array of facts. Times are whole numbers, such as years.
HEAD, RELATION, TAIL, START, END = range(5)
UNKNOWN_START, UNKNOWN_END = -(2**31), 2**31
# In place of an entity or relation that the graph lacks.
UNSEEN = -1
FACTS = pa.schema(
    dict.fromkeys(("head", "relation", "tail"), pa.string()) | dict.fromkeys(("start", "end"), pa.int64())
)


@dataclass(frozen=True)
class Graph:
    entities: list[str]
    relations: list[str]
    facts: np.ndarray
    # Facts from text, with the words between the two names for a relation.
    phrases: list[str]
    mentions: np.ndarray
    # By id, where the id does not spell it.
    names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, facts: pa.Table, mentions: pa.Table | None = None) -> Graph:
        """Both have the columns of `FACTS`; the times may be left out."""
        mentions = FACTS.empty_table() if mentions is None else mentions
        entities = _distinct(*(rows[end] for rows in (facts, mentions) for end in ("head", "tail")))
        relations, phrases = _distinct(facts["relation"]), _distinct(mentions["relation"])
        numbered = _numbered(facts, entities, relations), _numbered(mentions, entities, phrases)
        return cls(entities, relations, numbered[0], phrases, numbered[1])

    def numbered(self, facts: pa.Table) -> np.ndarray:
        return _numbered(facts, self.entities, self.relations)

    def roles(self) -> csr_array:
        """(entities, relations both ways): true where the entity is an answer."""
        questions = both_ways(self.facts)
        cells = questions[:, TAIL], questions[:, RELATION]
        return csr_array(
            (np.ones(len(questions), bool), cells), (len(self.entities), 2 * len(self.relations))
        )


def both_ways(facts: np.ndarray) -> np.ndarray:
    """Each fact as a question for its tail, under relation 2r; then for its head, under 2r + 1."""
    questions = np.concatenate([facts, facts[:, [TAIL, RELATION, HEAD, START, END]]])
    questions[:, RELATION] = 2 * questions[:, RELATION] + np.repeat([0, 1], len(facts))
    return questions


def _distinct(*columns: pa.ChunkedArray) -> list[str]:
    chunks = [chunk for column in columns for chunk in column.chunks]
    return pc.unique(pa.chunked_array(chunks, pa.string())).sort().to_pylist()


def _numbered(facts: pa.Table, entities: Sequence[str], relations: Sequence[str]) -> np.ndarray:
    columns = [
        pc.index_in(facts[name], pa.array(ids, pa.string())).fill_null(UNSEEN)
        for name, ids in (("head", entities), ("relation", relations), ("tail", entities))
    ]
    for name, unknown in (("start", UNKNOWN_START), ("end", UNKNOWN_END)):
        is_given = name in facts.column_names
        columns.append(facts[name].fill_null(unknown) if is_given else np.full(len(facts), unknown))
    return np.column_stack(columns).astype(np.int64)
