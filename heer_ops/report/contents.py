"""The relations and entities that a report holds."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from heer_ops.review.names import Names
from heer_ops.storage.statements import Row
from heer_ops.storage.views import Published, ends_of

PER_GROUP = 1_000
_QUOTES = 3
# Characters kept on each side of the names, so that a text with no full stop cannot swell the page.
_CONTEXT = 300
_SQL = Path(__file__).parent / "sql"
_COPIED = (
    *("relation", "kind", "status", "score", "first_seen", "last_seen", "n_sentences"),
    *("lead_days", "reason", "author"),
)


def gather_relations(published: Published, watch: Sequence[str]) -> Row:
    names = Names(published, watch)
    watched = [entity for name in watch for entity in names.meanings(name)]
    totals = list(
        published.rows(
            _SQL / "choose.sql", watched=[each["entity_id"] for each in watched], per_group=PER_GROUP
        )
    )
    rows = list(published.describe(_QUOTES))
    new = set(published.connection.sql("select entity_id_a, entity_id_b from chosen where is_new").fetchall())
    mentions = _mentions(published, rows)

    entities: dict[str, Row] = {}

    def place_of(entity: Row) -> int:
        fields = {field: entity[field] for field in ("id", "name", "type", "state")}
        return int(entities.setdefault(entity["id"], fields | {"place": len(entities), "kg": []})["place"])

    relations = []
    ids: dict[int, str] = {}
    for row in rows:
        pair = row["entity_id_a"], row["entity_id_b"]
        in_order = pair if row["head_entity_id"] == pair[0] else pair[::-1]
        ids |= dict(zip(in_order, (row["head_id"], row["tail_id"]), strict=True))
        relations.append(
            {field: row[field] for field in _COPIED}
            | dict(zip(("head", "tail"), map(place_of, ends_of(row)), strict=True))
            | {
                "is_new": pair in new,
                "evidence": [_marked(quote, in_order, mentions) for quote in row["evidence"]],
            }
        )
    for neighbour in published.rows(_SQL / "kg_neighbours.sql"):
        if neighbour["of_id"] in ids:
            entities[ids[neighbour["of_id"]]]["kg"].append(place_of(neighbour))
    return {
        "watched": [place_of(entity) for entity in watched],
        "unknown_names": list(filter(None, map(names.complaint, watch))),
        "decided": [
            [each.head_id, each.tail_id, each.time] for each in published.decisions if each.topic == "verdict"
        ],
        "entities": list(entities.values()),
        "relations": relations,
        "totals": {row["status"]: {"all": row["n_relations"], "new": row["n_new"]} for row in totals},
        "day": published.chunks[totals[0]["chunk_place"] if totals else -1].name,
        "per_group": PER_GROUP,
    }


def _mentions(published: Published, rows: Sequence[Row]) -> dict[int, list[Row]]:
    published.add_stored("linked_mentions")
    sentence_ids = [quote["sentence_id"] for row in rows for quote in row["evidence"]]
    by_sentence = defaultdict(list)
    for mention in published.rows(_SQL / "names_in_sentences.sql", sentence_ids=sentence_ids):
        by_sentence[mention["sentence_id"]].append(mention)
    return by_sentence


def _marked(quote: Row, ends: Sequence[int], mentions: dict[int, list[Row]]) -> Row:
    """`pieces` takes turns between plain text and a name. In `ends`, 0 marks a name as the head's."""
    text, pieces, whose, position = quote["sentence"], [], [], 0
    for mention in mentions[quote["sentence_id"]]:
        if mention["entity_id"] in ends and mention["start"] >= position:
            pieces += [text[position : mention["start"]], text[mention["start"] : mention["end"]]]
            whose.append(ends.index(mention["entity_id"]))
            position = mention["end"]
    pieces = [_shortened(piece) for piece in (*pieces, text[position:])]
    return {"pieces": pieces, "ends": whose} | {field: quote[field] for field in ("source", "published")}


def _shortened(text: str) -> str:
    return text if len(text) <= 2 * _CONTEXT else f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}"
