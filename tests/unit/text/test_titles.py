import pyarrow as pa
import pytest

from heer_ops.text.titles import clean_titles

STORY = "Zorvex buys Quillsoft"


def clean(title):
    return clean_titles(pa.array([title]))[0].as_py()


@pytest.mark.parametrize(
    "copy",
    [
        "UPDATE 2-{}",
        "BRIEF-{} - Daily Ledger",
        "CORRECTED (OFFICIAL)-RPT-UPDATE 12 - {}",
        "REFILE-US STOCKS SNAPSHOT-{}",
        "Exclusive: {} -sources",
        "{} | The Zorvexville Times - Reuters",
        "<b>{}</b>&nbsp;",
        " {}<6752.T>\u200b\n",
    ],
)
def test_copies_of_a_story_have_one_title(copy):
    assert clean(copy.format(STORY)) == STORY


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_prefixes_and_outlets_go_in_any_case(case):
    assert clean(case(f"UPDATE 2-{STORY} - Daily Ledger")) == case(STORY)


@pytest.mark.parametrize(
    "title",
    [
        "US-China talks resume",
        "IMF: growth slows",
        "SNC-Lavalin wins a contract",
        "ZORVEX SHAREHOLDER ALERT: Quill sues",
        "ZORVEX STOCKS UP-MARKET GOODS",
        "Form 8.3 - Royal Mail Plc",
        "Growth will slow – IMF",
        "Zorvex buys the Daily Ledger",
        "Update on Zorvex",
        "zorvex falls - siemens has better news",
        "Profit <5% at R&D arm, says <Zorvex>",
        "BRIEF-",
    ],
)
def test_the_story_itself_is_left_alone(title):
    assert clean(title) == title


def test_a_rows_own_outlet_goes_whatever_it_is_called():
    titles = clean_titles(pa.array([f"{STORY} - Bugle.com"] * 3), pa.array(["The Bugle", "Other", None]))

    assert titles.to_pylist() == [STORY, f"{STORY} - Bugle.com", f"{STORY} - Bugle.com"]


@pytest.mark.parametrize("written", ["AT&amp;T", "AT&amp;amp;T", "AT&#38;T", "AT&T;"])
def test_an_ampersand_is_restored(written):
    assert clean(f"{written} grows") == "AT&T grows"
