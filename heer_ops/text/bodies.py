"""An article's text, a paragraph a line, without the datelines and credits that name outsiders."""

import re

import pyarrow as pa

from heer_ops.text.arrays import map_matching
from heer_ops.text.markup import plain_lines

_AGENCY = (
    r"(?i:(?:Thomson )?Reuters(?: [a-z]+)?|AP|AFP|UPI|PTI|ANI|IANS|AAP|dpa|Xinhua|Kyodo|Yonhap|Bloomberg|IFR"
    r"|CNN(?: Business|Money)?|Dow Jones|MarketWatch|Business Wire|Globe ?Newswire|PR ?Newswire|Marketwired?"
    r"|Accesswire|CNW|PRWeb)"
)
_DASH = r" ?(?:--?|[–—―:]) ?"
_PLACE_OR_DATE = r"(?:(?:[A-ZÀ-Þ\d][\w.'’/-]{0,40}|and|de|am|&),? ){0,12}"
_CITY = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’/ -]{2,60}[A-ZÀ-Þ.](?:, [A-Z][\w. ]{1,25}){0,3}"
_NAME = r"[A-ZÀ-Þ][\w.'’-]{0,30}(?: (?:[A-ZÀ-Þ][\w.'’-]{0,30}|de|van|von|der|al|bin)){1,3}"
_BY = rf"(?:By|BY|by|Written by):? {_NAME}(?:(?:,| and| AND| &) {_NAME}){{0,4}}"
_DATELINE = re.compile(
    rf"(?:{_BY},? )?(?:{_PLACE_OR_DATE}(?:[\w.]{{1,40}}{_DASH})?"
    rf"[(/]{_AGENCY}(?:[ -][^()/]{{1,30}})?[)/]{_DASH}"
    rf"|\({_AGENCY}\) ?"
    r"|By [A-Z][a-z]+(?: [A-Z][a-z]{2,}){1,2}(?:\. | [-–—|] )(?=[A-Z“\"])"
    # With no agency that we know, a capital must follow: "NASA - the space agency - said" is no dateline.
    rf"|{_CITY}(?: \([^()]{{2,30}}\))?(?: - | ?(?:--|[–—]) ?)(?=[A-Z“\"]))"
)
_ROLE = r"(?i:correspondent|reporter|editor|writer|staff|news|press)"
_JOB = rf"[\w ,]{{0,40}}\b{_ROLE}\b[\w ,]{{0,40}}"
_BYLINE = re.compile(rf"{_BY}(?:(?:,| [-–—|])(?: [A-Z][\w.'’]*){{1,5}}|,? {_JOB})?")
_JOB_LINE = re.compile(_JOB)
_CREDITS = re.compile(
    r"\((?:Additional reporting|Reporting|Writing|Editing|Compiled|Edited)\b[^()]{0,40} [Bb]y [^()]{1,400}\)"
)
_FURNITURE = re.compile(
    r"(?:Continue reading|Read more|Read the full story)(?:\.\.\.|…| »)?|Related: .*"
    r"|The post .{1,300} appeared first on .{1,80}"
)
# NewsAPI cuts the text in mid-word, and half a name would pass for a new entity.
_CUT_MARK = re.compile(r"(?:…|\.\.\.) ?\[\+?\d+ chars\]$")
_ENDS_SENTENCE = re.compile(r"[.!?:][\"'”’)]*$")
_OPENING_LINES = 4
_WRAP_WIDTHS = range(50, 101)


def clean_bodies(texts: pa.Array) -> pa.Array:
    return map_matching(texts, r"(?s).", clean_body)


def clean_body(text: str) -> str:
    lines = _unwrap(_without_byline([line for line in plain_lines(text) if not _FURNITURE.fullmatch(line)]))
    for index, line in enumerate(lines[:_OPENING_LINES]):
        if dateline := _DATELINE.match(line):
            lines[index] = line[dateline.end() :]
            break
    text = "\n".join(filter(None, (_CREDITS.sub("", line).strip() for line in lines)))
    if cut := _CUT_MARK.search(text[-40:]):
        text = "".join(text[: -len(cut[0])].rsplit(None, 1)[:-1])
    return text


def _without_byline(lines: list[str]) -> list[str]:
    for index, line in enumerate(lines[:_OPENING_LINES]):
        after = lines[index + 1 :]
        runs_on = bool(after) and after[0][0].islower()
        if len(line) < 200 and not runs_on and not line.endswith(".") and _BYLINE.fullmatch(line):
            has_job_line = len(after) > 1 and _JOB_LINE.fullmatch(after[0]) and not after[1][0].islower()
            return lines[:index] + (after[1:] if has_job_line else after)
    return lines


def _unwrap(lines: list[str]) -> list[str]:
    """Join the lines that were broken in mid-sentence. Headings and the items of a list stay apart."""
    width = max(map(len, lines), default=0)
    is_wrapped = width in _WRAP_WIDTHS and (
        lines[-1].endswith((".", '."', ".”")) or any(line[0].islower() for line in lines)
    )
    paragraphs: list[list[str]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        was_full = is_wrapped and len(before) + 1 + len(line.partition(" ")[0]) > width - 5
        if before and not _ENDS_SENTENCE.search(before[-5:]) and (line[0].islower() or was_full):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]
