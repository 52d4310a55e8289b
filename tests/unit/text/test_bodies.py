import time

import pytest

from heer_ops.text.bodies import clean_body

STORY = "Zorvex bought Quillsoft.\nMara Quill left."


@pytest.mark.parametrize(
    "copy",
    [
        "LONDON (Reuters) - {}",
        "NEW YORK/SÃO PAULO, March 3 (Reuters) - {}",
        "March 3 (Reuters) - {}",
        "St. Louis, Mo. (AP) — {}",
        "WASHINGTON — {}",
        "LONDON (Daily Ledger) - {}",
        "(CNN){}",
        "SAN JOSE, Calif.--(BUSINESS WIRE)--{}",
        "NEW YORK, Jan. 5, 2015 /PRNewswire-USNewswire/ -- {}",
        "TORONTO, ONTARIO--(Marketwired - Jan. 2, 2014) - {}",
        "By Ann Reed\n\nLONDON (Reuters) - {}",
        "By Ann Reed and Bo van Dam LONDON (Reuters) - {}",
        "By Ann Reed, Daily Ledger\n{}",
        "By Ann Reed\nLedger business reporter in Paris\n{}",
        "By Ann Reed. {}",
        "{} (Reporting by Ann Reed in Paris; Editing by Bo Dam)",
        "{} Sieme… [+3049 chars]",
        "<script>x = a < b</script><!-- <b>No</b> -->{}<br><a href='a'>Continue reading...</a>",
    ],
)
def test_copies_of_a_story_have_one_text(copy):
    assert clean_body(copy.format(STORY)) == STORY


@pytest.mark.parametrize(
    "html",
    [
        "<p>Zorvex bought\n<a href='a?b=1&c=2'>Quillsoft</a>.</p><p>Mara&nbsp;Quill left.</p>",
        "&lt;p&gt;Zorvex bought Quillsoft.&lt;/p&gt;&lt;p&gt;Mara Quill left.&lt;/p&gt;",
    ],
)
def test_html_paragraphs_become_lines(html):
    assert clean_body(html) == STORY


@pytest.mark.parametrize(
    "text",
    [
        "By March, Zorvex had bought Quillsoft.",
        "By Christmas Eve, Zorvex will have told the press.",
        "NASA - the space agency - hired Zorvex.",
        "Zorvex (ZVX) - Europe's largest widget maker - grew.",
        "IBM-Zorvex talks failed.",
        "Zorvex told Thomson Reuters (Reuters) nothing.",
        "Margins are <b for now and >c later, in R&D&notes;.",
        "Winners\nZorvex\nQuillsoft",
    ],
)
def test_the_story_itself_is_left_alone(text):
    assert clean_body(text) == text


@pytest.mark.parametrize(
    "piece", ["A ", "By A", "<p ", "<a x=", '<a x=">', "<!--", "(Reporting by ", "&amp", "a\n", "A, "]
)
def test_repetitive_text_takes_linear_time(piece):
    start = time.process_time()

    clean_body("<br>" + piece * 50_000)

    assert time.process_time() - start < 2
