"""All that is known of one pair: its sentences, the parts of its score, its model and its history."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy.special import logit

from heer_ops.detection.calibration import score_terms
from heer_ops.detection.pairs import PAIR
from heer_ops.detection.scoring import checked_scores
from heer_ops.errors import UserError
from heer_ops.export.text import short_name
from heer_ops.networks.files import ENTAILMENT
from heer_ops.review.names import Names
from heer_ops.storage.chunks import Chunk
from heer_ops.storage.publications import read_log
from heer_ops.storage.statements import Row
from heer_ops.storage.views import Published, public_fields

_SENTENCES_SHOWN = 10


@dataclass(frozen=True)
class Explanation:
    relation: Row
    # `part`, `log_odds` and `from`. They add up to the score's log odds; the paper's detector has none.
    parts: list[Row]
    claims: list[Row]
    model: Row
    # `when` and `event`: by the news, then by the clock.
    history: list[Row]


def explain_pair(published: Published, one: str, other: str, publications: Path) -> Explanation:
    relation = _find_relation(published, one, other)
    ids = {"a": relation[PAIR[0]], "b": relation[PAIR[1]]}
    scorings = list(published.rows("pair_history", **ids))
    standing = max(scorings, key=lambda scoring: scoring["precedence"])
    chunk = published.chunks[standing["file_order"]]

    def read(table: str) -> pa.Table:
        is_the_pair = (pc.field(PAIR[0]) == standing["stored_a"]) & (
            pc.field(PAIR[1]) == standing["stored_b"]
        )
        return pq.read_table(published.warehouse.path(chunk, table), filters=is_the_pair, partitioning=None)

    ranked, claims = read("ranked_pairs"), read("claims")
    is_a_head = (relation["head_entity_id"] == relation[PAIR[0]]) != standing["is_turned"]
    judged = [
        row | {"ends": [relation["head"], relation["tail"]][:: 1 if row["is_a_head"] == is_a_head else -1]}
        for row in read("plausibilities").to_pylist()
    ]
    is_paper = chunk.settings["detection"]["detector"] == "paper"
    return Explanation(
        public_fields(relation),
        [] if is_paper else _parts(checked_scores(ranked, claims, []), judged, standing["score"]),
        claims.select(["hypothesis", "entailment", "premise"])
        .sort_by([("entailment", "descending")])
        .to_pylist(),
        _model(published, chunk),
        [
            *(_scoring_event(published.chunks[each["file_order"]], each) for each in scorings),
            *_later_events(relation, list(published.rows("pair_decisions", **ids)), publications),
        ],
    )


def _find_relation(published: Published, one: str, other: str) -> Row:
    names = Names(published, [one, other])
    rows = published.rows("met_pairs", pairs=names.possible_pairs(one, other))
    seen = {frozenset(row[end] for end in PAIR) for row in rows}
    ends = names.pair(one, other, seen)
    pair, both = frozenset(end["entity_id"] for end in ends), " and ".join(repr(end["name"]) for end in ends)
    if len(pair) == 1:
        raise UserError(f"{one!r} and {other!r} are one entity, {ends[0]['name']!r}.")
    published.choose_pairs([list(pair)])
    for relation in published.describe(_SENTENCES_SHOWN):
        return relation
    for end in ends:
        if end["state"] == "ambiguous":
            raise UserError(
                f"{end['name']!r} may mean several entities, so it has no relations; give a full name."
            )
    if pair in seen:
        raise UserError(f"The KG relates {both} already, so the pair is not scored.")
    raise UserError(f"No sentence names both {both}; `heer relations --entity` lists each one's relations.")


def _parts(scored: pa.Table, judged: list[Row], score: float) -> list[Row]:
    (pair,) = scored.to_pylist()
    terms = {part: float(values[0]) for part, values in score_terms(scored).items()}
    if judged:
        terms["graph"] = judged[0]["log_odds"]
    terms["reviews"] = float(logit(score)) - sum(terms.values())
    if pair["entailment"] is not None:
        sentence = f"wording {pair['wording']:+.2f}, entailment {pair['entailment']:+.2f}"
    else:
        sentence = "no cue of any relation" if pair["wording"] is None else "a cue, but not checked"
    sources = {
        "sentence": sentence,
        "ranker": "no trusted model" if pair["pu_score"] is None else f"pu_score {pair['pu_score']:.3f}",
        "kind": pair["kind"],
        "links": "an end may be a namesake or a misread name" if pair["has_doubtful_link"] else "no doubt",
        "reviews": "learnt from the decisions on like pairs",
    }
    for row in judged:
        likeliest = f" {short_name(row['relation'])} ".join(row["ends"])
        sources["graph"] = f"plausibility {row['plausibility']:.2g}, likeliest as {likeliest}"
    return [{"part": part, "log_odds": round(terms[part], 3) + 0.0, "from": sources[part]} for part in terms]


def _model(published: Published, chunk: Chunk) -> Row:
    detection = chunk.settings["detection"]
    columns = ["n_pairs", "n_positives", "label_frequency"]
    (fitted,) = pq.read_table(published.warehouse.path(chunk, "pu_model"), columns=columns).to_pylist()
    entailment = detection["entailment_model"] or ENTAILMENT.default
    return {
        "chunk": chunk.name,
        "version": chunk.fingerprint,
        "detector": detection["detector"],
        "training_pairs": fitted["n_pairs"],
        "positives": fitted["n_positives"],
        "epsilon": fitted["label_frequency"],
        "entailment_model": None if detection["detector"] == "paper" else entailment,
        "kg_version": chunk.kg_version,
    }


def _scoring_event(chunk: Chunk, scoring: Row) -> Row:
    count = scoring["n_sentences"]
    notes = [f"scored {scoring['score']:.3f} on {count:,} sentence{'s' * (count > 1)}"]
    if scoring["extracted"]:
        notes.append(f"named {scoring['extracted']} by the extractor at {scoring['confidence']:.2f}")
    notes += [f"stated as {scoring['relation']}"] if scoring["relation"] else []
    notes += ["promoted"] if scoring["is_promotion"] else []
    return {"when": chunk.name, "event": ", ".join(notes)}


def _later_events(relation: Row, decisions: list[Row], publications: Path) -> list[Row]:
    ends = [relation["head_id"], relation["tail_id"]]
    is_the_pair = pc.field("head_id").isin(ends) & pc.field("tail_id").isin(ends)
    verbs = {"accept": "accepted", "reject": "rejected", "undo": "decision taken back"}
    timed = [
        (
            entry["published_at"].replace(tzinfo=None),
            f"{entry['change']} as a fact: {entry['head']} {entry['relation'] or 'and'} {entry['tail']}",
        )
        for entry in read_log(publications, is_the_pair & (pc.field("change") != "changed"))
    ]
    for each in decisions:
        reason = f": {each['reason']}" if each["reason"] else ""
        timed.append((each["time"], f"{verbs[each['decision']]} by {each['author']}{reason}"))
    events = [
        {"when": f"{time:%Y-%m-%d %H:%M} UTC", "event": event}
        for time, event in sorted(timed, key=lambda each: (each[0], each[1].startswith("added")))
    ]
    if relation["confirmed_on"]:
        events.insert(
            0, {"when": str(relation["confirmed_on"]), "event": "confirmed by a new version of the KG"}
        )
    return events
