import numpy as np
import pyarrow as pa
import pytest

from heer_ops.detection import claims as module
from heer_ops.detection.claims import check_claims, checking_budget, suggest_claims
from heer_ops.detection.schema import load_schema
from heer_ops.detection.scoring import checked_promotions, checked_scores
from heer_ops.errors import UserError

SCHEMA = load_schema()


def hypotheses(sightings, schema=SCHEMA):
    return suggest_claims(sightings, schema)["hypothesis"].to_pylist()


@pytest.mark.parametrize(
    ("sentence", "hypothesis"),
    [
        ("[Zorvex|ORG] names [Mara Quill|PER] as its CEO", "Mara Quill is a leader of Zorvex."),
        ("The head of the [Zorvex|ORG], [Mara Quill|PER], agreed", "Mara Quill is a leader of Zorvex."),
        ("[SPAIN|LOC]’S [ZORVEX|ORG] POSTS LOSS", "ZORVEX is based in SPAIN."),
        ("[Zorvex|ORG], [Spain|LOC]'s largest bank, grows", "Zorvex is based in Spain."),
        ("[Zorvex|ORG] to buy [Quillsoft|ORG] in May", "Zorvex buys Quillsoft."),
        ("[Zorvex|ORG] is bought by [Quillsoft|ORG]", "Quillsoft buys Zorvex."),
        ("[Spain|LOC]'s [Zorvex|ORG] may cut jobs - sources", "Zorvex is based in Spain."),
        ("[Mara Quill|PER], [Zorvex|ORG] chairman, agreed", "Mara Quill is a leader of Zorvex."),
        ("[{tail} AG|ORG] buys [{head}|ORG]", "{tail} AG buys {head}."),
    ],
)
def test_types_and_words_suggest_the_hypothesis(sightings_of, sentence, hypothesis):
    assert hypothesis in hypotheses(sightings_of(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "[Zorvex|ORG] denies it will buy [Quillsoft|ORG]",
        "[Zorvex|ORG] May Buy [Quillsoft|ORG]",
        "[Zorvex|ORG] won't buy [Quillsoft|ORG]",
        "Will [Zorvex|ORG] buy [Quillsoft|ORG]?",
        "[Zorvex|ORG] to buy [Quillsoft|ORG] - sources",
        "[Zorvex|ORG] buys [Quillsoft|ORG]'s chip plant",
        "[Zorvex|ORG] buys a chip plant - [Daily Ledger|ORG]",
        "[ZORVEX|ORG] BUYS [QUILLSOFT|ORG]'S CHIP PLANT",
        "[Zorvex|ORG] cancels acquisition of [Quillsoft|ORG]",
        "The firm denied talk in the press last week that [Mara Quill|PER] had joined [Zorvex|ORG]",
        "Will [Mara Quill|PER] join [Zorvex|ORG]?",
        "[Zorvex|ORG], [Quillsoft|ORG] and Siemens fall",
        "[Spain|LOC], [Zorvex|ORG] to explore a refinery",
        "[Zorvex|ORG] to buy [Quillsoft|ORG] Drugs' US business",
        "[Mara Quill|PER] buys [Spain|LOC] a drink",
    ],
)
def test_doubts_lists_and_bystanders_suggest_nothing(sightings_of, sentence):
    assert hypotheses(sightings_of(sentence)) == []


def test_a_pair_gets_four_claims_from_its_plainest_sentences(sightings_of):
    far = "[Zorvex|ORG] said that, as owner of a stake, it bought and merged with [Quillsoft|ORG]"
    claims = suggest_claims(sightings_of(far, "[Zorvex|ORG] buys [Quillsoft|ORG]", pairs=[1, 1]), SCHEMA)
    assert claims["sentence_id"].to_pylist() == [1, 1, 0, 0]


def test_the_budget_grows_between_a_floor_and_a_cap():
    assert [checking_budget(n) for n in (0, 1_000, 3_000, 10**7)] == [200, 500, 1_500, 2_000]


def test_the_best_pairs_are_checked_and_a_bounded_number_wait(sightings_of, monkeypatch):
    monkeypatch.setattr(module, "MAX_WAITING", 2)
    claims = suggest_claims(sightings_of(*["[Spain|LOC]'s [Zorvex|ORG] grows"] * 6), SCHEMA)
    pu_scores = [0.1, 0.9, 0.3, 0.7, 0.5, 0.2]
    for column, values in {
        "pu_score": pu_scores,
        "kind": ["emerging"] * 6,
        "has_doubtful_link": [False] * 6,
    }.items():
        claims = claims.append_column(column, pa.array(values))

    checked = check_claims(claims, 2, lambda due: np.full(len(due), 4.0))

    found = dict(zip(checked["pu_score"].to_pylist(), checked["entailment"].to_pylist(), strict=True))
    assert found == {0.9: 4, 0.7: 4, 0.5: None, 0.3: None}


SUED = """
head = ["ORG"]
tail = ["ORG", "PER"]
hypothesis = "{head} sues {tail} {sic}."
cues = "Sues, (takes) to court"
"""


def test_a_users_schema_replaces_the_bundled_one(sightings_of, tmp_path):
    (tmp_path / "own.toml").write_text(f"[sued]\n{SUED}", "utf-8-sig")
    sightings = sightings_of("[Zorvex|ORG] sues [Mara Quill|PER]", "[Zorvex|ORG] buys [Quillsoft|ORG]")
    assert hypotheses(sightings, load_schema(tmp_path / "own.toml")) == ["Zorvex sues Mara Quill {sic}."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no relation"),
        ("[sued", "Cannot read"),
        (f"[sued]\n{SUED.replace('{tail}', 'it')}", "sued.hypothesis.*needs both"),
        (f"[sued]\n{SUED.replace('PER', 'Person')}", "sued.tail"),
        (f"[sued]\n{SUED}\ncue = 'x'", "sued.cue:"),
    ],
)
def test_a_faulty_schema_is_refused_with_the_place(tmp_path, text, cause):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(UserError, match=cause):
        load_schema(tmp_path / "own.toml")


@pytest.mark.parametrize(
    ("ended", "lasting", "relation"),
    [
        ("Former [Zorvex|ORG] chairman [Mara Quill|PER]", "[Zorvex|ORG] chairman [Mara Quill|PER]", "leads"),
        ("Acme hires [Mara Quill|PER] from [Zorvex|ORG]", "[Mara Quill|PER] from [Zorvex|ORG]", "works_for"),
    ],
)
def test_a_relation_that_has_ended_is_named_but_not_promoted(sightings_of, ended, lasting, relation):
    claims = suggest_claims(sightings_of(ended, lasting), SCHEMA)
    sure = {
        "kind": "emerging",
        "n_sentences": 1,
        "pu_score": 0.9,
        "has_doubtful_link": False,
        "entailment": 6.0,
    }
    for column, value in sure.items():
        claims = claims.append_column(column, pa.repeat(value, len(claims)))

    scores = checked_scores(claims[:0], claims, list(SCHEMA))

    assert scores["relation"].to_pylist() == [relation, relation]
    assert checked_promotions(scores, 0.5)["entity_id_a"].to_pylist() == [1]
