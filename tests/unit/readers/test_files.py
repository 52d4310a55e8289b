import pytest

from heer_ops.errors import UserError
from heer_ops.readers.files import find_files

DATA = ["news/a.CSV", "news/b.jsonl.gz", "news/sub/c.txt"]
OTHERS = [
    ".hidden.csv",
    ".git/x.txt",
    "__MACOSX/x.txt",
    "README.txt",
    "LICENSE.txt",
    "~$a.xlsx",
    "x.dat",
    "x.nt",
]


@pytest.fixture
def find(tmp_path):
    base = tmp_path / "project [1]"
    for name in DATA + [f"news/{name}" for name in OTHERS]:
        (base / name).parent.mkdir(parents=True, exist_ok=True)
        (base / name).touch()
    (base / "empty").mkdir()
    return lambda *patterns: [
        path.relative_to(base).as_posix() for path in find_files(patterns, base, "news")
    ]


@pytest.mark.parametrize("patterns", [["news"], ["news/*"], ["**/*"], ["news/a.CSV", "news"]])
def test_folders_and_globs_give_each_data_file_once(find, patterns):
    assert find(*patterns) == DATA


def test_a_name_or_an_ending_that_is_spelt_out_is_not_skipped(find):
    assert find("news/README.txt", "news/*.dat") == ["news/README.txt", "news/x.dat"]


def test_no_match_in_an_existing_folder_is_no_mistake(find):
    assert find("empty", "news/*.rss") == []


@pytest.mark.parametrize("pattern", ["nwes", "nwes/*.csv"])
def test_a_missing_path_is_named(find, pattern):
    with pytest.raises(UserError, match="nwes: no such file or folder"):
        find(pattern)
