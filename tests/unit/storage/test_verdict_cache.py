import pyarrow as pa

from heer_ops.storage.verdict_cache import VerdictCache


def test_a_claim_is_judged_once_and_its_first_answer_stands(tmp_path):
    asked = []

    def judge(unseen):
        asked.append(sorted(unseen["premise"].to_pylist()))
        answers = [10.0 * len(asked) + len(premise) for premise in unseen["premise"].to_pylist()]
        return pa.table({"claim_id": unseen["claim_id"], "entailment": answers})

    def ask(*premises):
        claims = pa.table({"premise": premises, "hypothesis": ["So."] * len(premises)})
        return VerdictCache(tmp_path / "verdicts").entailment(claims, judge).tolist()

    assert ask("a", "bb", "a") == [11, 12, 11]
    assert ask("ccc", "bb") == [23, 12]
    assert ask("a") == [11]
    assert asked == [["a", "bb"], ["ccc"]]
