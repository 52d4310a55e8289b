"""Facts for Neo4j: CSV files for `neo4j-admin database import`, and Cypher for a running database."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from heer_ops.export.facts import Export, in_statements
from heer_ops.export.text import short_name, to_json, without_false_escapes
from heer_ops.storage.statements import Row

# With these two, an update touches nothing that the user has put into the database.
_LABEL, _ORIGIN = "HeerEntity", "heer"
_PROPERTY_TYPES = dict.fromkeys(("origin", "kind", "status", "evidence", "reason", "author"), "string") | {
    "score": "double",
    "first_seen": "date",
    "last_seen": "date",
    "lead_days": "long",
    "n_sentences": "long",
}
_OWN_RELATIONSHIP = f'[r {{origin: "{_ORIGIN}"}}]'


def write_nodes(export: Export, path: Path) -> None:
    rows = ([each["id"], each["name"], each["type"], each["state"], _LABEL] for each in export.entities())
    _write_csv(path, ["id:ID", "name", "type", "state", ":LABEL"], rows)


def write_relationships(export: Export, path: Path) -> None:
    header = [
        ":START_ID",
        ":END_ID",
        ":TYPE",
        *(f"{name}:{type_}" for name, type_ in _PROPERTY_TYPES.items()),
    ]
    rows = (
        [fact["head_id"], fact["tail_id"], _type(fact), *_properties(fact).values()] for fact in export.facts
    )
    _write_csv(path, header, rows)


def write_cypher(export: Export, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{without_false_escapes(statement)};\n" for statement in _statements(export))


def _statements(export: Export) -> Iterator[str]:
    yield f"CREATE CONSTRAINT heer_entity_id IF NOT EXISTS FOR (e:{_LABEL}) REQUIRE e.id IS UNIQUE"
    if export.is_whole:
        yield f"MATCH (:{_LABEL})-{_OWN_RELATIONSHIP}->(:{_LABEL}) DELETE r"
        yield f"MATCH (e:{_LABEL}) WHERE NOT EXISTS {{ (e)--() }} DELETE e"
    else:
        clear = f"MATCH (:{_LABEL} {{id: row[0]}})-{_OWN_RELATIONSHIP}-(:{_LABEL} {{id: row[1]}}) DELETE r"
        yield from _for_each(export.outdated_pairs(), clear)
        yield from _for_each(
            export.orphan_ids, f"MATCH (e:{_LABEL} {{id: row}}) WHERE NOT EXISTS {{ (e)--() }} DELETE e"
        )
    yield from _for_each(export.entities(), f"MERGE (e:{_LABEL} {{id: row.id}}) SET e += row")
    by_type = defaultdict(list)
    for fact in export.facts:
        by_type[_type(fact)].append(
            {"head": fact["head_id"], "tail": fact["tail_id"], "fields": _properties(fact)}
        )
    ends = f"MATCH (head:{_LABEL} {{id: row.head}}) MATCH (tail:{_LABEL} {{id: row.tail}})"
    for type_, rows in by_type.items():
        yield from _for_each(rows, f"{ends} CREATE (head)-[r:`{type_}`]->(tail) SET r = row.fields")


def _for_each(rows: Sequence[object], action: str) -> Iterator[str]:
    for some in in_statements(rows):
        yield "\n".join(["UNWIND [", ",\n".join(f"  {_literal(row)}" for row in some), f"] AS row {action}"])


def _literal(value: object) -> str:
    """JSON's strings, numbers and lists are Cypher's too."""
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{key}: {_literal(each)}" for key, each in value.items() if each is not None)
            + "}"
        )
    return f'date("{value}")' if isinstance(value, date) else to_json(value)


def _type(fact: Row) -> str:
    return re.sub(r"\W", "_", short_name(fact["relation"] or "related_to")).upper()


def _properties(fact: Row) -> Row:
    # A property cannot hold a list of maps.
    values = fact | {"origin": _ORIGIN, "evidence": to_json(fact["evidence"])}
    return {name: values[name] for name in _PROPERTY_TYPES}


def _write_csv(path: Path, header: list[str], rows: Iterable[list[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
