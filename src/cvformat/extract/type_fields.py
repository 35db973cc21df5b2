"""The fields that only a work's type makes sense of: a patent's number, a thesis's university, a talk's event."""

import re
from typing import Any

from cvformat.model import Text, Work, WorkType

_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBER = re.compile(
    r"(?:\b[A-Z]{2,4}[ /-]?(?:[A-Za-z]{1,2}[/-])?)?\d(?:[\d,./:-]| (?=\d{3}\b))*(?<![,./:-])(?:[ -]?[A-Z]\d?\b)?"
)
_DATE = re.compile(r"(?:19|20)\d\d([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:19|20)\d\d|(?:19|20)\d\d-(?:19|20)\d\d")
_NO_SOURCE: dict[str, Any] = {"venue": Text(), "venue_short": "", "volume": "", "issue": "", "pages": ""}


def fields_of_type(work: Work, type_: WorkType, details: str = "") -> dict[str, Any]:
    """What to change in the work, now that it is known to be of this type."""
    venue = work.venue.plain
    if type_ is WorkType.PATENT:
        return _NO_SOURCE | {"status": ""} | _patent_number(work, details)
    if type_ is WorkType.REPORT or (type_ is WorkType.ARTICLE and work.genre):
        return _report_number(work)
    if type_ is WorkType.THESIS and venue:
        return {"publisher": work.publisher or venue, "venue": Text()}
    if type_ is WorkType.BOOK:
        changes = {"series" if work.publisher else "publisher": venue, "venue": Text()} if venue else {}
        if work.volume and (series := venue or work.series) and work.publisher:
            changes |= {"series": f"{series} {work.volume}", "volume": ""}
        return changes
    if type_ is WorkType.SPEECH:
        return {"event": venue, "event_place": work.place, "venue": Text(), "place": ""}
    return {}


def _patent_number(work: Work, details: str) -> dict[str, Any]:
    origin = work.origins[0]
    outside = list(origin.text)
    for name, start, end in origin.fields:
        if name in ("title", "author"):
            outside[start:end] = "|" * (end - start)
    text = re.sub(r"\S+://\S+", "", "".join(outside) + "|" + details)
    for number in _NUMBER.findall(text):
        if sum(map(str.isdigit, number)) > 5 and not _DATE.fullmatch(number):
            return {"number": number, "genre": _kind_before(work.genre, number)}
    return {}


def _report_number(work: Work) -> dict[str, Any]:
    stated = work.genre or (work.venue.plain if not work.volume else "")
    numbers = _NUMBER.findall(stated)
    if number := next(
        (number for number in numbers if not _YEAR.fullmatch(number)),
        numbers[0] if work.genre and numbers and work.issued and str(work.year) != numbers[0] else "",
    ):
        return {"number": number, "genre": _kind_before(stated, number)} | ({} if work.genre else {"venue": Text()})
    if numbered := re.search(r"(?:\bNo\.?|\bNr\.?|#) ?(\d[\w/-]*)", work.origins[0].text.replace(work.title.plain, "")):
        return {"number": numbered[1], "issue": ""} if not work.volume else {}
    locators = [value for value in (work.volume, work.issue, work.pages) if value]
    if len(locators) == 1 and (
        not work.pages or (stated and not work.publisher and not re.search(r"\bpp?\b", work.origins[0].text))
    ):
        return {"number": locators[0], "volume": "", "issue": "", "pages": ""}
    return {}


def _kind_before(genre: str, number: str) -> str:
    """The words "Working Paper" of "Working Paper No. 12"."""
    kind = re.split(rf"{re.escape(number)}|\d", genre)[0].rstrip(" ,.:#")
    return re.sub(r"(?i),? \b(?:no|nr|number)$", "", kind)
