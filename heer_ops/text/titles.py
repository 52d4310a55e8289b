"""Takes off what wires and aggregators add to a headline, so that the copies of a story are equal.

The patterns are in RE2's syntax and run in Arrow.
"""

import pyarrow as pa
import pyarrow.compute as pc

from heer_ops.text.arrays import change_where, map_matching, remove
from heer_ops.text.markup import NOT_PLAIN, plain_lines


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# Capitals alone prove nothing: "US-China talks", "IMF: growth slows" and "BHP-Rio merger" must stay whole.
_SLUG = _any_of(
    r"""UPDATED? WRAPUP CORRECTED (?:OFFICIAL\s)?CORRECTION OFFICIAL REFILE RPT REPEAT REG BRIEF URGENT
    EXCLUSIVE BREAKING (?:(?:SHAREHOLDER|INVESTOR|EQUITY|MEDIA)\s)?(?:ALERT|ADVISORY) AIRSHOW ANALYSIS
    BREAKINGVIEWS BUZZ CHRONOLOGY COLUMN COMMENT COMMODITIES DEALTALK DIARY EXPLAINER FACTBOX FEATURE FOREX
    GRAINS GRAPHIC HIGHLIGHTS INSIGHT INTERVIEW LIVESTOCK T?R?LPC MEDIA METALS MOVES NEWSMAKER OPINION POLL
    PRECIOUS PREVIEW PROFILE REVIEW SOFTS TABLE TEXT TIMELINE TREASURIES VEGOILS VERBATIM VIDEO WATCH
    REUTERS\sSUMMIT SPECIAL\sREPORT ON\sTHE\sMOVE WIDER\sIMAGE"""
)
_CASELESS_SLUG = r"(?i:(?:update|wrapup) \d{1,2} ?- ?|(?:brief|rpt|refile|corrected)-)"
_LABEL = _any_of("Exclusive Breaking Update Corrected Analysis Factbox Insight Explainer Breakingviews")
_NUMBER = r"(?: ?\d{1,2})?(?: ?\(OFFICIAL\))?"
_PREFIX = rf"^(?:{_SLUG}{_NUMBER} ?(?:--?|[–—:]) ?|{_CASELESS_SLUG}|{_LABEL}(?::| [-–—]) )+"
# "US STOCKS-Wall St rises". In a headline that is all capitals, these words may be part of the story.
_DESK = _any_of(
    """STOCKS MARKETS FX DEBT MONEY ECONOMY PRESS DIGEST DIARY SNAPSHOT WEEKAHEAD ROUNDUP WRAP FOCUS PULSE
    STXNEWS"""
)
_CAPITALS = r"[A-Z][A-Z.&/]*"
_LONG_SLUG = rf"^(?:{_CAPITALS} ){{0,2}}{_DESK}(?: {_CAPITALS}){{0,2}}{_NUMBER} ?--? ?"

_PAPER = _any_of(
    """Times Post Journal Herald Tribune Gazette Chronicle Ledger Telegraph Guardian Observer Independent
    Globe Courier Dispatch Examiner Inquirer Enquirer Sentinel Bulletin Daily News Magazine Insider Wire
    Newswire Zeitung"""
)
_OUTLET = _any_of(
    r"""Reuters Bloomberg AP AFP UPI PTI WSJ FT NYT BBC CNN CNBC MSNBC NPR ESPN Nikkei Xinhua Interfax RIA
    TASS Kyodo Yonhap Forbes Fortune Politico Axios TechCrunch MarketWatch Newsweek HuffPost Handelsblatt
    Spiegel Variety Engadget Mashable CNET ZDNet Wired Al\sJazeera Associated\sPress The\sHill TheHill
    The\sVerge The\sEconomist Yahoo!?\sFinance (?:Evening|Business)\sStandard Daily\s[A-Z]\w+ Mail\sOnline
    USA\s(?i:Today) (?:BBC|NBC|CBS|ABC|CNN|Fox|Sky)(?:\s[A-Z]\w+){1,2} [A-Za-z]+\.(?:co\.uk|net|org)"""
)
_ATTRIBUTION = _any_of(r"[Ss]ources? reports? (?:news)?paper media as\sit\shappened business\slive video")
_SEPARATOR = r" (?:--?|[–—|]) ?"
_WORD = r"(?:[A-Z][A-Za-z.-]* )"
_SUFFIX = rf"(?:{_SEPARATOR}(?:{_WORD}{{0,3}}{_PAPER}|{_OUTLET}|{_ATTRIBUTION}))+$"
# In a headline that is all in one case, any words could pass for a paper's name, so fewer are taken.
_CASELESS_SUFFIX = rf"(?i)(?:{_SEPARATOR}(?:(?:the )?{_WORD}?{_PAPER}|{_OUTLET}|{_ATTRIBUTION}))+$"
_ONE_CASE = r"^[^a-z]*$|^[^A-Z]*$"
_HAS_SEPARATOR = r" [-–—|]"
_NOT_IN_A_NAME = r"^the |\.com$|[^\pL\pN]"


def clean_titles(titles: pa.Array, outlets: pa.Array | None = None) -> pa.Array:
    """`outlets` names each row's publisher, where the feed does. A title that is only a prefix stays."""
    plain = map_matching(titles, NOT_PLAIN, lambda title: " ".join(plain_lines(title)))
    titles = remove(plain, _PREFIX)
    has_slug = pc.and_not(pc.match_substring_regex(titles, _LONG_SLUG), pc.ascii_is_upper(titles))
    titles = change_where(titles, has_slug, lambda some: remove(remove(some, _LONG_SLUG), _PREFIX))
    has_tail = pc.match_substring_regex(titles, _HAS_SEPARATOR)
    if outlets is not None:
        titles = change_where(titles, has_tail, lambda some: _without_own(some, outlets.filter(has_tail)))
    titles = change_where(titles, has_tail, _without_known_outlet)
    return pc.if_else(pc.equal(titles, ""), plain, titles)


def _without_own(titles: pa.Array, outlets: pa.Array) -> pa.Array:
    parts = pc.extract_regex(titles, r"^(?P<story>.+) [-–—|] (?P<tail>.+)$")
    tails, names = (
        pc.replace_substring_regex(pc.utf8_lower(names), _NOT_IN_A_NAME, "")
        for names in (pc.struct_field(parts, "tail"), outlets)
    )
    return pc.if_else(pc.equal(tails, names).fill_null(False), pc.struct_field(parts, "story"), titles)


def _without_known_outlet(titles: pa.Array) -> pa.Array:
    titles = remove(titles, _SUFFIX)
    is_one_case = pc.match_substring_regex(titles, _ONE_CASE)
    return change_where(titles, is_one_case, lambda some: remove(some, _CASELESS_SUFFIX))
