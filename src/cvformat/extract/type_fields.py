"""The fields that only a work's type makes sense of: a patent's number, a thesis's university, a talk's event."""

import re
from typing import Any

from cvformat.extract.venues import read_venue
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Text, Work, WorkType

_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBER = re.compile(
    r"(?:\b[A-Z]{2,4}[ /-]?(?:[A-Za-z]{1,2}[/-])?|\b[A-Z](?=\d{5}))?\d(?:[\d,./:-]| (?=\d{3}\b))*(?<![,./:-])"
    r"(?:[ -]?[A-Z]\d?\b|[A-Z]{2}\d\d\b)?"
)
_CODE = re.compile(r"(?<![\w/-])(?:[A-Z]+[/-]){1,3}\d+(?:[/-][A-Z\d]+)*(?![\w/-])")  # "TR/CS/21/150"
_NUMBER_AFTER = re.compile(r"[ .,:]{0,2}(?!(?:19|20)\d\d(?![/:-]\d))(?:[A-Z]+[/-]){0,3}\d[\w/:-]*")
_PATENT_ADDRESS = re.compile(r"/patents?/([A-Z]{2}\d\w+)")
_PART = re.compile(r"[^,;()\[\]\n]+")
_UNIVERSITY = re.compile(r"(?i)\buniv|institute of technology|polyte[ck]|大学")
_DEGREE = re.compile(r"(?i)\b(?:(?:under)?graduate|honou?rs|senior|ph\.?d\.?|doctoral|master\S*|thesis|dissertation) ?")
_DATE = re.compile(r"[12]\d{3}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:19|20)\d\d|(?:19|20)\d\d-(?:19|20)\d\d")
_NO_SERVER = re.compile(r"(?i)pre-?print")
_ROMAN = re.compile("[IVXL]+")
_NO_SOURCE: dict[str, Any] = {"venue": Text(), "venue_short": "", "volume": "", "issue": "", "pages": ""}


def fields_of_type(work: Work, type_: WorkType, details: str = "") -> dict[str, Any]:
    """What to change in the work, now that it is known to be of this type."""
    venue = work.venue.plain
    if type_ is WorkType.ARTICLE and _NO_SERVER.fullmatch(venue):
        return {"venue": Text()} | _report_number(work)
    if type_ in (WorkType.CHAPTER, WorkType.PAPER_CONFERENCE) and work.series and not venue:
        numeral = _ROMAN.fullmatch(work.volume)  # It is part of the book's name.
        name = f"{work.series} {work.volume}" if numeral else work.series
        return {"venue": Text(name), "series": "", "volume": "" if numeral else work.volume}
    if type_ is WorkType.PATENT:
        return _NO_SOURCE | {"status": ""} | _patent_number(work, details)
    if type_ is WorkType.REPORT or (type_ is WorkType.ARTICLE and work.genre):
        return _report_number(work)
    if type_ is WorkType.THESIS:
        return {"publisher": _university(work), "venue": Text()}
    lacks_venue = type_ in (WorkType.ARTICLE_JOURNAL, WorkType.PAPER_CONFERENCE) and not venue
    if lacks_venue and work.publisher and "publisher" not in vocabulary("words").found(work.publisher):
        return {"venue": read_venue(Text(work.publisher)).name, "publisher": ""}
    if type_ is WorkType.BOOK:
        changes = {"series" if work.publisher else "publisher": venue, "venue": Text()} if venue else {}
        if work.volume and (series := venue or work.series) and work.publisher:
            changes |= {"series": f"{series} {work.volume}", "volume": ""}
        return changes
    if type_ is WorkType.SPEECH:
        return {"event": venue, "event_place": work.place, "venue": Text(), "place": ""}
    return {}


def _university(work: Work) -> str:
    """Who gave the degree, without the department before it. It may stand in the genre or in a remark."""
    stated = work.publisher or work.venue.plain
    if part := next((part for part in _PART.finditer(stated) if _UNIVERSITY.search(part[0])), None):
        return stated[part.start() :].strip() if stated[: part.start()].endswith(",") else stated
    origin = work.origins[0]
    others = (origin.text[start:end] for name, start, end in origin.fields if name not in ("title", "author"))
    parts = (_DEGREE.sub("", part).strip(" .") for other in others for part in _PART.findall(other))
    return next((part for part in parts if _UNIVERSITY.search(part) and len(part) < 60), stated)


def _patent_number(work: Work, details: str) -> dict[str, Any]:
    origin = work.origins[0]
    outside = list(origin.text)
    for name, start, end in origin.fields:
        if name in ("title", "author"):
            outside[start:end] = "|" * (end - start)
    text = re.sub(r"\S+://\S+", "", "".join(outside) + "|" + details)
    text = "|".join((text, *_PATENT_ADDRESS.findall(work.url)))
    numbers = [number for number in _NUMBER.findall(text) if not _DATE.fullmatch(number)]
    for number in sorted(numbers, key=lambda number: sum(map(str.isdigit, number)) < 6):
        if sum(map(str.isdigit, number)) > 5 or (len(number) == 5 and number.isdigit()):
            return {"number": number, "genre": _kind_before(work.genre, number)}
    return {}


def _report_number(work: Work) -> dict[str, Any]:
    stated = work.genre or (work.venue.plain if not work.volume else "")
    text = work.origins[0].text
    if stated and not stated[-1].isdigit() and stated in text:  # The number may have been left out of the field.
        after = _NUMBER_AFTER.match(text, text.rindex(stated) + len(stated))
        if after and work.genre and not (work.volume or work.issue or work.pages or _in_date(work, after.end())):
            stated += after[0]
    numbers = [number for part in stated.split("(") for number in _CODE.findall(part) + _NUMBER.findall(part)]
    if number := next(
        (number for number in numbers if not _YEAR.fullmatch(number)),
        numbers[0] if work.genre and numbers and work.issued and str(work.year) != numbers[0] else "",
    ):
        return {"number": number, "genre": _kind_before(stated, number)} | ({} if work.genre else {"venue": Text()})
    if numbered := re.search(r"(?:\bNo\.?|\bNr\.?|#) ?((?:[A-Z]+[—-])?\d[\w/-]*)", text.replace(work.title.plain, "")):
        return {"number": numbered[1], "issue": ""} if not work.volume else {}
    locators = [value for value in (work.volume, work.issue, work.pages) if value]
    if len(locators) == 1 and (
        not work.pages or (stated and not work.publisher and not re.search(r"\bpp?\b", work.origins[0].text))
    ):
        return {"number": locators[0], "volume": "", "issue": "", "pages": ""}
    return {}


def _in_date(work: Work, position: int) -> bool:
    return any(name == "date" and start < position < end for name, start, end in work.origins[0].fields)


def _kind_before(genre: str, number: str) -> str:
    """The words "Working Paper" of "Working Paper No. 12"."""
    kind = re.split(rf"{re.escape(number)}|\d", genre)[0].rstrip(" ,.:#")
    return re.sub(r"(?i),? \b(?:no|nr|number)$", "", kind)
