"""Volume, issue and pages as tagged, to their values."""

import re

from cvformat.extract.tagger import Field
from cvformat.extract.trimming import EDGES
from cvformat.normalize.pages import normalize_pages

_LENGTH = re.compile(r"(?:[ivx]+[ +,]+)?\d+ ?(?:pp?|pages|citations?)")
_BEFORE_NO_PAGE = re.compile(r"(?i)\b(?:num(?:ber of|\.)? pages|chap(?:ter)?)\W*$")
_AFTER_LENGTH = re.compile(r"\s(?:pp|pages)\b(?!\W{0,3}\w{0,2}\d)")
_ISBN = re.compile(r"97[89](?:-?\d){10}")
_AROUND_PAGES = re.compile(r"^(?i:(?:pii|number|artn)[ =:]*)+| ?\(\d+ ?(?:pp?|pages)\.?\)$")
_VOLUME_AND_PAPER = re.compile(r"(\d{4,5}) (\w\w)")  # SPIE's numbering.
_PAIR = re.compile(r"(\d+)([/-])(\d+)")
_ARTICLE_NUMBER = re.compile(r"(?i)\b(?:article|art\.|paper)(?: (?:number|no\.?|id))?[:# ]*$")
_IN_ADDRESS = re.compile(r"\b(?:urn|hdl|hal)[:-]\S*$")
_ISSUE_AFTER = re.compile(r"\.(\d\d?)(?![\w/–-]|\.\d)| ?\(([A-Z]{3,8}\d?)\)")
_ISSUE_AND_PAGES = re.compile(r"(([A-Z])\d) (?P<pages>\2\d+(?:-\w+)?)")  # "D1 D621-D625"
_DAYS = re.compile(r"(?i)[0-3]?\d ?[-–] ?[0-3]?\d (?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\b")
_PAGE_WORD = re.compile(r"(?i)\b(?:pp?|pages?|art\w*)\W*$")
_VOLUME_LETTER = re.compile(r"[A-E]\b")


def numbering(plain: str, spans: dict[str, list[Field]], year: int | None, *, in_cv: bool) -> dict[str, str]:
    """The three fields, each empty where the entry lacks it. A single reference keeps a length such as "259 p"."""
    volume, issue, pages = (_value(plain, spans.get(name, [])) for name in ("volume", "issue", "pages"))
    if in_cv and pages:
        start, end = spans["pages"][0].start, spans["pages"][0].end
        other = _BEFORE_NO_PAGE.search(plain[:start][-20:]) or _AFTER_LENGTH.match(plain, end)
        pages = (
            ""
            if _LENGTH.fullmatch(pages) or (other and pages.isdigit()) or _ISBN.fullmatch(pages)
            else _AROUND_PAGES.sub("", pages)
        )
        dated = pages == str(year) or _DAYS.match(plain, start)
        if dated and not volume and not _PAGE_WORD.search(plain[:start][-8:]):
            pages = ""
    if re.fullmatch(r"\d{2,3}\s\d{3}", pages) and plain[: spans["pages"][0].start].rstrip().endswith(" p."):
        pages = "".join(pages.split())  # BibLaTeX sets an article number in groups.
    if re.fullmatch(rf"{year}-(?:0\d|1[0-2])", pages):  # Google Scholar's year and month.
        pages = ""
    if volume.isdigit() and (letter := _VOLUME_LETTER.match(plain, spans["volume"][0].end)):
        volume += letter[0]
    if issue and not pages and _ARTICLE_NUMBER.search(plain[: spans["issue"][0].start][-20:]):
        issue, pages = "", issue
    if ("SPIE" in plain or not volume) and (
        both := _VOLUME_AND_PAPER.fullmatch(" ".join(filter(None, (volume, issue, pages))))
    ):
        volume, issue, pages = both[1], "", both[2]
    if (pair := _PAIR.fullmatch(volume)) and not issue and int(pair[3]) != int(pair[1]) + 1:  # No double volume.
        if pair[2] == "/" or int(pair[3]) < int(pair[1]):
            volume, issue = pair[1], pair[3]
        elif not pages and not re.search(r"(?i)\b(?:vol|bd)\w*\W*$", plain[: spans["volume"][0].start][-12:]):
            volume, pages = "", volume
    if "volume" in spans and volume.isdigit() and not issue:
        both = _ISSUE_AND_PAGES.fullmatch(pages)
        issue, pages = (both[1], both["pages"]) if both else (_issue_after(plain, spans), pages)
    return {"volume": volume, "issue": issue, "pages": pages}


def _issue_after(plain: str, spans: dict[str, list[Field]]) -> str:
    """An issue that touches its volume, but is in no field of the citation: "9.4", "5(OOPSLA)"."""
    found = _ISSUE_AFTER.match(plain, spans["volume"][0].end)
    taken = (field for name in ("pages", "date", "volume") for field in spans.get(name, ()))
    if not found or any(field.start < found.end() and field.end > found.start() for field in taken):
        return ""
    return found[1] or found[2]


def _value(plain: str, found: list[Field]) -> str:
    if not found or _IN_ADDRESS.search(plain, max(found[0].start - 60, 0), found[0].start):
        return ""
    value = normalize_pages(plain[found[0].start : found[0].end]).strip(EDGES + ".")
    return value + ")" if value.count("(") > value.count(")") else value
