from datetime import date

import pyarrow.parquet as pq
import pytest

from heer_ops.errors import UserError
from heer_ops.readers.options import NewsOptions
from heer_ops.storage.news_log import NewsLog
from heer_ops.storage.news_record import NewsRecord

FIRST_DAY = date(2025, 3, 1)


class Feed:
    def __init__(self, root):
        self.root = root
        self.record = NewsRecord(root / "record")
        (root / "news").mkdir()

    def land(self, files, today=date(2025, 3, 9), **options):
        for name, lines in files.items():
            (self.root / "news" / name).write_text("\n".join(lines) + "\n")
        self.record.land(["news"], self.root, NewsOptions(**options), today)
        return NewsLog.load(self.record.root)

    def titles(self, chunk, column="title"):
        self.record.write_articles(chunk, FIRST_DAY, [column], self.root / "out.parquet")
        return sorted(pq.read_table(self.root / "out.parquet")[column].to_pylist())

    def contents(self):
        return {path: path.read_bytes() for path in self.record.root.rglob("*") if path.is_file()}


@pytest.fixture
def feed(tmp_path):
    return Feed(tmp_path)


def test_an_overwritten_or_deleted_file_loses_nothing(feed):
    feed.land({"feed.csv": ["date,title", "2025-03-01,Zorvex opens a plant"]})
    feed.land({"feed.csv": ["date,title", "2025-03-02,Quillsoft cuts its prices"]})
    (feed.root / "news" / "feed.csv").unlink()
    feed.land({})
    assert feed.titles("2025-03-01") == ["Zorvex opens a plant"]
    assert feed.titles("2025-03-02") == ["Quillsoft cuts its prices"]


def test_a_growing_file_changes_only_the_days_with_new_rows(feed):
    rows = ["date,title", "2025-03-01,Zorvex opens a plant", "2025-03-02,Quillsoft cuts its prices"]
    before = feed.land({"feed.csv": rows})
    after = feed.land({"feed.csv": [*rows, "2025-03-02,Mara Quill resigns"]})
    assert after.digest("2025-03-01", FIRST_DAY) == before.digest("2025-03-01", FIRST_DAY)
    assert after.digest("2025-03-02", FIRST_DAY) != before.digest("2025-03-02", FIRST_DAY)
    assert (after.files["news/feed.csv"].n_read, after.files["news/feed.csv"].n_duplicates) == (3, 0)


def test_every_row_is_read_a_duplicate_or_set_aside(feed):
    rows = [
        "2025-03-01,Zorvex buys Quillsoft",
        "2025-03-01,UPDATE 2-Zorvex buys Quillsoft",
        "2025-03-01,BRIEF-Zorvex buys Quillsoft - Daily Ledger",
        "2025-13-40,Mara Quill resigns",
    ]
    reading = feed.land({"feed.csv": ["date,title", *rows]}).files["news/feed.csv"]
    assert (reading.n_read, reading.n_duplicates, reading.n_set_aside) == (1, 2, 1)
    assert feed.titles("2025-03-01") == ["Zorvex buys Quillsoft"]


def test_undated_news_is_archive_at_first_and_later_belongs_to_its_day_of_arrival(feed):
    feed.land({"a.csv": ["title", "Zorvex opens a plant"]})
    feed.land({"b.csv": ["title", "Zorvex opens a plant", "Mara Quill resigns"]}, today=date(2025, 3, 5))
    assert feed.titles("archive") == ["Zorvex opens a plant"]
    assert feed.titles("2025-03-05") == ["Mara Quill resigns"]


def test_a_new_time_zone_moves_an_article_without_doubling_it(feed):
    feed.land({"feed.csv": ["date,title", "2025-03-02T01:00:00Z,Zorvex opens a plant"]})
    feed.land({}, timezone="America/Los_Angeles")
    assert feed.titles("2025-03-01") == ["Zorvex opens a plant"]
    assert feed.titles("2025-03-02") == []


def test_new_settings_keep_an_earlier_story_of_the_same_headline(feed):
    feed.land({"feed.csv": ["date,title", "2025-03-01,Stocks rise"]})
    feed.land({"feed.csv": ["date,title", "2025-03-09,Stocks rise"]})
    feed.land({}, timezone="Europe/Paris")
    assert (feed.titles("2025-03-01"), feed.titles("2025-03-09")) == (["Stocks rise"], ["Stocks rise"])


def test_new_columns_replace_the_rows_of_a_file_that_has_grown(feed):
    rows = ["date,title,Inhalt,Blatt", "2025-03-01,Zorvex opens a plant,It is in Lima.,Ledger"]
    feed.land({"feed.csv": rows})
    feed.land({"feed.csv": [*rows, "2025-03-02,Mara Quill resigns,She left.,Ledger"]})
    with_text = feed.land({}, columns={"text": "Inhalt"})
    assert feed.titles("2025-03-01", "text") == ["It is in Lima."]

    with_source = feed.land({}, columns={"text": "Inhalt", "source": "Blatt"})
    assert feed.titles("2025-03-01", "source") == ["Ledger"]
    assert with_source.digest("2025-03-01", FIRST_DAY) != with_text.digest("2025-03-01", FIRST_DAY)


def test_new_settings_leave_undated_news_where_it_was(feed):
    before = feed.land({"a.csv": ["title", "Zorvex opens a plant"]})
    assert feed.land({}, timezone="Europe/Paris").days == before.days
    assert feed.titles("archive") == ["Zorvex opens a plant"]


def test_a_project_folder_given_as_news_does_not_read_its_own_record(feed):
    (feed.root / "heer.toml").touch()
    (feed.root / "feed.csv").write_text("date,title\n2025-03-01,Zorvex opens a plant\n")
    for _ in range(2):
        feed.record.land(["."], feed.root, NewsOptions(), FIRST_DAY)
    assert list(NewsLog.load(feed.record.root).files) == ["feed.csv"]


def test_a_file_that_cannot_be_read_leaves_the_record_as_it_was(feed):
    feed.land({"a.csv": ["date,title", "2025-03-01,Zorvex opens a plant"]})
    before = feed.contents()
    with pytest.raises(UserError, match=r"c\.csv"):
        feed.land({"b.csv": ["date,title", "2025-03-02,Mara Quill resigns"], "c.csv": ["x,y", "1,2"]})
    assert feed.contents() == before


def test_a_withdrawn_article_stays_out_when_its_file_grows_until_it_is_restored(feed):
    lines = ["id,date,title", "a1,2025-03-01,Zorvex opens a plant", "a2,2025-03-01,Zorvex shuts a plant"]
    whole = feed.land({"feed.csv": lines}).digest("2025-03-01", FIRST_DAY)

    assert feed.record.correct("withdraw article", ["a2"]) == {"2025-03-01": -1}
    log = feed.land({"feed.csv": [*lines, "a3,2025-03-02,Quillsoft hires"]})
    assert feed.titles("2025-03-01") == ["Zorvex opens a plant"]
    assert log.count("2025-03-01", FIRST_DAY) == 1

    feed.record.correct("restore article", ["a2"])
    log = feed.land({"feed.csv": [*lines, "a4,2025-03-02,Quillsoft fires"]})
    assert feed.titles("2025-03-01", "article_id") == ["a1", "a2"]
    assert log.digest("2025-03-01", FIRST_DAY) == whole


def test_a_withdrawn_file_leaves_what_other_files_repeat_and_is_read_again_once_mended(feed):
    shared, own = "2025-03-01,Zorvex opens a plant", "2025-03-01,Zorvex shuts a plant"
    feed.land(
        {"bad.csv": ["date,title", shared, own, "2025-03-01,Nonsense"], "good.csv": ["date,title", shared]}
    )

    feed.record.correct("withdraw file", ["news/bad.csv"])
    feed.land({})
    assert feed.titles("2025-03-01") == ["Zorvex opens a plant"]

    feed.land({"bad.csv": ["date,title", shared, own]})
    assert feed.titles("2025-03-01") == ["Zorvex opens a plant", "Zorvex shuts a plant"]


@pytest.mark.parametrize("action", ["withdraw article", "restore article", "withdraw file", "restore file"])
def test_a_correction_with_an_unknown_name_changes_nothing(feed, action):
    feed.land({"feed.csv": ["id,date,title", "a1,2025-03-01,Zorvex opens a plant"]})
    before = feed.contents()
    with pytest.raises(UserError, match=r"'a1'|'a9'"):
        feed.record.correct(action, ["a1", "a9"])
    assert feed.contents() == before


def test_a_withdrawn_file_comes_back_with_all_that_it_ever_held(feed):
    for day in (1, 2, 3):
        before = feed.land({"feed.csv": ["id,date,title", f"a{day},2025-03-0{day},Zorvex opens plant {day}"]})
    feed.record.correct("withdraw article", ["a2"])
    feed.record.correct("withdraw file", ["news/feed.csv"])

    assert feed.record.correct("restore file", ["news/feed.csv"]) == {"2025-03-01": 1, "2025-03-03": 1}
    feed.record.correct("restore article", ["a2"])
    assert feed.land({}).days == before.days


@pytest.mark.parametrize("options", [{"timezone": "Europe/Berlin"}, {"columns": {"text": "Inhalt"}}])
def test_new_settings_bring_nothing_withdrawn_back(feed, options):
    header = "id,date,title,Inhalt"
    rows = ["a1,2025-03-01T23:30:00Z,Zorvex shuts a plant,No.", "a2,2025-03-01T09:00:00Z,Zorvex hires,Yes."]
    feed.land({"feed.csv": [header, *rows], "wrong.csv": [header, "b1,2025-03-02,Nonsense,No."]})
    feed.record.correct("withdraw article", ["a1"])
    feed.record.correct("withdraw file", ["news/wrong.csv"])

    feed.land({}, **options)
    feed.land({"feed.csv": [header, *rows, "a3,2025-03-05,Zorvex grows,Yes."]}, **options)

    assert (feed.titles("2025-03-01"), feed.titles("2025-03-02")) == (["Zorvex hires"], [])


@pytest.mark.parametrize("n_written", [12, 30, 31])
def test_a_row_that_was_read_half_written_gives_way_to_the_whole_one(feed, n_written):
    start, last = "title,date\nZorvex hires,2025-03-01\n", "Zorvex buys Quillsoft,2025-03-12\n"
    for content in (start + last[:n_written], start + last):
        (feed.root / "news" / "feed.csv").write_text(content)
        log = feed.land({})
    assert {day: total.n_articles for day, total in log.days.items() if total.n_articles} == {
        "2025-03-01": 1,
        "2025-03-12": 1,
    }


def test_an_id_that_several_days_use_needs_its_day(feed):
    feed.land({f"{day}.csv": ["id,date,title", f"1,2025-03-0{day},Story {day}"] for day in (1, 2)})
    with pytest.raises(UserError, match="2 days have the id '1'; add the day, as in 1@2025-03-02"):
        feed.record.correct("withdraw article", ["1"])
    assert feed.record.correct("withdraw article", ["1@2025-03-02"]) == {"2025-03-02": -1}
    assert feed.record.correct("restore article", ["1"]) == {"2025-03-02": 1}


def test_a_file_that_is_mended_only_in_its_casing_makes_its_day_stale(feed):
    before = feed.land({"feed.csv": ["date,title", "2025-03-01,zorvex hires"]})
    feed.record.correct("withdraw file", ["news/feed.csv"])
    after = feed.land({"feed.csv": ["date,title", "2025-03-01,Zorvex hires", ""]})
    assert after.digest("2025-03-01", FIRST_DAY) != before.digest("2025-03-01", FIRST_DAY)
