"""The default detector, with the real entailment model, on news whose names are given."""

import pytest

from assets.staging import stage
from assets.writing import publish
from dbt_like_sql.contracts import load_contracts

FIRMS = [
    f"{start}{end}"
    for start in ("Bren", "Tarv", "Olm", "Kesk", "Drav")
    for end in ("ion", "ara", "itra", "enta")
]
STATED = {
    "[Quillsoft|ORG] is bought by [Zorvex|ORG]": ("Zorvex", "acquired", "Quillsoft"),
    "[Veltex|ORG] chief executive [Mara Quill|PER] unveils a plan": ("Mara Quill", "leads", "Veltex"),
    "[Spain|LOC]'s [Jormalis|ORG] posts a loss": ("Jormalis", "based_in", "Spain"),
}
ENDED = {
    "Former [Olmadex|ORG] chairman [Hugo Ashvane|PER] writes a novel": ("Hugo Ashvane", "leads", "Olmadex")
}
NOT_STATED = [
    "[Halvex|ORG] denies it will buy [Prexara|ORG]",
    "[Marnex|ORG] may buy [Teskara|ORG]",
    "[Ulvex|ORG], [Corvara|ORG] and [Siemens|ORG] fall",
    # This one has a cue, so it is for the entailment model to turn down.
    "[Fendex|ORG] CEO criticises [Karl Rookvane|PER]",
]


def detect(build_graph, n_known_pairs):
    bought = list(zip(FIRMS, FIRMS[1:] + FIRMS[:1], strict=True))
    news = [f"[{buyer}|ORG] buys [{seller}|ORG]" for buyer, seller in bought[:n_known_pairs]]
    news += [f"[{one}|ORG] and [{other}|ORG] rise" for one, other in zip(FIRMS, FIRMS[5:], strict=False)]
    triples = [*bought, ("Siemens", "Spain")]
    built = build_graph(
        {str(place): [line] for place, line in enumerate([*news, *STATED, *ENDED, *NOT_STATED])},
        {"kg.tsv": "\n".join(f"{head}\trelated\t{tail}" for head, tail in triples)},
    )
    learning = [contract for contract in load_contracts().values() if contract.stage == "learning"]
    audits = [stage(built, contract) for contract in learning]
    assert [problem for audit in audits for problem in audit.problems(blocking=True)] == []
    publish(built.project, [built.chunk])
    with built.project.published() as published:
        warnings = [problem for audit in audits for problem in audit.problems(blocking=False)]
        return list(published.relations()), warnings


def typed(rows):
    return {(row["head"], row["relation"], row["tail"]) for row in rows if row["relation"]}


def test_statements_are_promoted_with_type_and_direction_but_no_denial_rumour_or_list(build_graph):
    rows, warnings = detect(build_graph, n_known_pairs=20)

    promoted = typed(row for row in rows if row["status"] == "promoted")
    # This KG relates no company to a place in the news, which leaves the third statement near the threshold.
    assert set(list(STATED.values())[:2]) <= promoted <= set(STATED.values())
    assert set(STATED.values()) <= typed(rows[:5]) == typed(rows) <= set((STATED | ENDED).values())
    assert {"Halvex", "Marnex", "Ulvex"} <= {row[end] for row in rows for end in ("head", "tail")}
    assert warnings == []


@pytest.mark.parametrize("n_known_pairs", [0, 1, 3])
def test_with_few_known_pairs_relations_are_named_but_none_is_promoted(build_graph, n_known_pairs):
    rows, warnings = detect(build_graph, n_known_pairs)

    assert set(STATED.values()) <= typed(rows[:4]) <= set((STATED | ENDED).values())
    assert {row["status"] for row in rows} == {"candidate"}
    assert len(warnings) == 1 and "nothing is promoted" in warnings[0]
