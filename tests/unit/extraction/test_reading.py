import gzip
import json

import pytest

from heer_ops.errors import UserError
from heer_ops.extraction.reading import read_bags, read_types


def row(text="Zorvex buys Quill", relation="acquired", **more):
    head, tail = (
        {"name": name, "pos": [text.index(name), text.index(name) + len(name)]}
        for name in ("Zorvex", "Quill")
    )
    return {"text": text, "h": head, "t": tail, "relation": relation} | more


@pytest.fixture
def bags_of(tmp_path):
    def read(*rows):
        (tmp_path / "rows.jsonl").write_text(
            "\n".join(r if isinstance(r, str) else json.dumps(r) for r in rows)
        )
        return read_bags(tmp_path / "rows.jsonl")

    return read


def test_the_rows_of_a_pair_are_one_bag_with_all_its_labels(bags_of):
    (bag,) = bags_of(row(), row(relation="owns"), row("Quill and Zorvex", "NA"))
    assert [passage.text for passage in bag.passages] == ["Zorvex buys Quill", "Quill and Zorvex"]
    assert bag.relations == {"acquired", "owns"}


def test_rows_with_a_sentence_id_keep_their_own_labels(bags_of):
    bags = bags_of(row(sent_id=0), row("Quill and Zorvex", "NA", sent_id=1))
    assert [bag.relations for bag in bags] == [{"acquired"}, set()]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(bags_of, tmp_path, save):
    rows = [row("Café Zorvex buys Quill"), row()]
    (tmp_path / "other").write_bytes(save("\n".join(json.dumps(each, ensure_ascii=False) for each in rows)))
    assert read_bags(tmp_path / "other") == bags_of(*rows)


def test_offsets_that_count_tokens_are_refused(bags_of):
    with pytest.raises(UserError, match="count characters"):
        bags_of(row(h={"pos": [0, 1]}, t={"pos": [2, 3]}))


def test_half_an_emoji_is_replaced_and_moves_no_offset(bags_of):
    assert bags_of(row("\ud83d Zorvex buys Quill")) == bags_of(row("\ufffd Zorvex buys Quill"))


def test_an_entitys_types_are_gathered_from_all_its_rows(tmp_path):
    (tmp_path / "types").write_text('{"id": 1, "types": "company"}\n{"id": "1", "types": ["bank"]}')
    assert read_types(tmp_path / "types") == {"1": ["company", "bank"]}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{oops", "line 2: not JSON"),
        ("[1]", "line 2: Input should be"),
        (row(t={"pos": [12, 99]}), r"line 2: \[12, 99\] marks no name"),
        (row(h={"name": "Zorvex"}), "line 2: `h.pos`: Field required"),
        (
            {"text": "a", "entities": [], "relations": [{"h": 0, "t": 1, "relation": "x"}]},
            "past the last entity",
        ),
    ],
)
def test_a_bad_row_is_refused_with_its_line(bags_of, bad, cause):
    with pytest.raises(UserError, match=cause):
        bags_of(row(), bad)


def test_a_document_gives_each_pair_its_shortest_passages(bags_of):
    text = "Ann met Bob. Cy left. Ann called Bob. It rained. It froze. Di came."
    names = ["Ann", "Bob", "Cy", "Di"]
    entities = [
        {
            "name": name,
            "mentions": [[at, at + len(name)] for at in range(len(text)) if text.startswith(name, at)],
        }
        for name in names
    ]
    bags = bags_of({"text": text, "entities": entities, "relations": [{"h": 3, "t": 0, "relation": "knows"}]})

    texts = {(bag.head.name, bag.tail.name): [passage.text for passage in bag.passages] for bag in bags}
    assert texts["Bob", "Ann"] == ["Ann met Bob.", "Ann called Bob."]
    assert texts["Cy", "Bob"] == ["Ann met Bob. Cy left.", "Cy left. Ann called Bob."]
    assert texts["Di", "Ann"] == []
    assert ("Ann", "Di") not in texts
    for bag in bags:
        for words, head, tail, _ in bag.passages:
            assert (words[slice(*head)], words[slice(*tail)]) == (bag.head.name, bag.tail.name)
