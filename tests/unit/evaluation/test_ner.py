import gzip
import re

import pyarrow as pa
import pytest

from heer_ops.errors import UserError
from heer_ops.evaluation.ner import evaluate_tagger, read_conll

WORDS = ["Mara", "Quill", "left", "Zorvex", "for", "Gießen", "Airport", "in", "May"]
SCHEMES = {
    "IOB1": "I-PER I-PER O I-ORG O I-LOC I-LOC O I-DATE",
    "IOB2": "B-Person I-Person O B-Organization O B-Facility I-Facility O B-Date",
    "BIOES": "B-PER E-PER O S-ORG O B-GPE E-GPE O S-MISC",
}


class CapitalsAreOrganisations:
    def tag(self, texts):
        return pa.array(
            [
                {"start": found.start(), "end": found.end(), "type": "ORG"}
                for found in re.finditer(r"[A-Z]\w*", text)
            ]
            for text in texts.to_pylist()
        )


@pytest.mark.parametrize("scheme", SCHEMES)
def test_scores_equal_those_worked_out_on_paper(tmp_path, scheme):
    rows = "".join(f"{word}\t{label}\n" for word, label in zip(WORDS, SCHEMES[scheme].split(), strict=True))
    path = tmp_path / "gold.conll.gz"
    path.write_bytes(gzip.compress(f"-DOCSTART- O\n\n{rows}".encode()))

    scores = evaluate_tagger(CapitalsAreOrganisations(), read_conll(path))

    by_row = {(score.casing, score.type): score[2:] for score in scores}
    assert by_row["as written", "all"] == pytest.approx((1 / 6, 1 / 3, 2 / 9, 3, 6))
    assert by_row["as written", "ORG"] == pytest.approx((1 / 6, 1, 2 / 7, 1, 6))
    assert by_row["lower case", "all"] == (0, 0, 0, 3, 0)
    assert by_row["capitals", "all"] == pytest.approx((1 / 9, 1 / 3, 2 / 12, 3, 9))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Zorvex B-ORG\nbuys a firm\n", "line 2"),
        (b"May B-DATE\n", "marks no person"),
        (gzip.compress(b"Zorvex B-ORG\n")[:-6], "Cannot read"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "gold").write_bytes(content)

    with pytest.raises(UserError, match=cause):
        read_conll(tmp_path / "gold")
