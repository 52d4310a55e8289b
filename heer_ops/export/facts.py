"""What an export holds: the facts that stand, or those that changed since some time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from heer_ops.detection.schema import Schema
from heer_ops.storage.publications import FACT_FIELDS, fact_key, unlogged
from heer_ops.storage.statements import Row
from heer_ops.storage.views import Published, ends_of, public_fields

FACT_STATUSES = ("promoted", "accepted", "confirmed")
DETAILS = ("head_type", "tail_type", "head_state", "tail_state", "reason", "author", "reviewed_at")
# A graph store takes a statement as one transaction, so a long one needs much memory.
_ROWS_PER_STATEMENT = 500


@dataclass(frozen=True)
class Export:
    # These replace whatever an earlier export said of their pairs.
    facts: Sequence[Row]
    # Otherwise it holds changes alone, and can be applied to any export from their start on.
    is_whole: bool = True
    removed: Sequence[Row] = ()
    # The ends of removed facts that no fact has any more.
    orphan_ids: Sequence[str] = ()

    def entities(self) -> list[Row]:
        return list({entity["id"]: entity for fact in self.facts for entity in ends_of(fact)}.values())

    def outdated_pairs(self) -> list[tuple[str, str]]:
        return sorted({pair_of(fact) for fact in (*self.facts, *self.removed)})


def pair_of(fact: Row) -> tuple[str, str]:
    return min(fact["head_id"], fact["tail_id"]), max(fact["head_id"], fact["tail_id"])


def read_facts(published: Published, schema: Schema, statuses: Sequence[str] = FACT_STATUSES) -> list[Row]:
    published.choose(statuses=list(statuses))
    facts = []
    for row in published.describe():
        declared = schema.get(row["relation"])
        properties = {name: getattr(declared, name, None) for name in ("property", "inverse_property")}
        facts.append(public_fields(row) | {field: row[field] for field in DETAILS} | properties)
    return facts


def changes_since(start: datetime, facts: Sequence[Row], log: Sequence[Row]) -> Export:
    recent = [entry for entry in log if entry["published_at"] >= start]
    touched = {fact_key(entry): entry for entry in (*recent, *unlogged(facts, log))}
    changed = [fact for fact in facts if touched.pop(fact_key(fact), None)]
    # A pair that has another relation now is told again, since removing the old one clears the pair.
    removed = [{field: entry[field] for field in FACT_FIELDS} for entry in touched.values()]
    cleared = set(map(pair_of, (*changed, *removed)))
    orphans = {end for fact in removed for end in pair_of(fact)} - {
        end for fact in facts for end in pair_of(fact)
    }
    return Export([fact for fact in facts if pair_of(fact) in cleared], False, removed, sorted(orphans))


def in_statements[Item](items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + _ROWS_PER_STATEMENT] for start in range(0, len(items), _ROWS_PER_STATEMENT))
