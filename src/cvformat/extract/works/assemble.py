"""A `Reading` to a `Work`. It is the one assembly, whoever made the reading."""

import re
from typing import Any

from cvformat.extract.fields.reading import Field, Reading
from cvformat.extract.lexicon import key
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.extract.notations import find_notations
from cvformat.extract.vocabulary import vocabulary
from cvformat.extract.works.people import people_of
from cvformat.extract.works.remarks import awards_in, noted_fields
from cvformat.extract.works.values import plain_value, rich_value
from cvformat.model import Contributor, Name, Origin, PartialDate, Text, Work, WorkType
from cvformat.normalize.dates import YEAR, full_year, parse_date
from cvformat.normalize.pages import normalize_pages

_PLAIN = ("venue_short", "publisher", "number", "series", "place", "genre")
_CITATION = ("author", "editor", "title", "venue", "publisher")
_SERVERS = {key(name): name for name in ("arXiv", "bioRxiv", "medRxiv", "Research Square")} | {"arχiv": "arXiv"}
_IN_NUMBER = re.compile(r"(?<=\d\d)(?<!\d{4}) (?=\d{3}\b)")  # BibLaTeX sets long numbers in groups: "24 129".
_PATENT_ADDRESS = re.compile(r"/patents?/([A-Z]{2}\d\w+)")
_ACRONYM_AFTER = re.compile(r"(?<=.{12}) \(([A-Z]\w*?[A-Z])(?: ?['’]?(?:\d\d){1,2})\)$")  # "(OSDI’22)"
_EDITION = re.compile(r"(?i)\b(\d\d?(?:st|nd|rd|th)|second|third|fourth|\d\d?(?=\. Aufl))\.? (?:edition|edn?\b|Aufl)")


def assemble(reading: Reading, owner: Name | None = None, before: tuple[Contributor, ...] = ()) -> Work:
    """`before` has the authors of the entry above, for which a dash may stand."""
    entry, spans = reading.entry, {field.name: field for field in reading.fields}
    text, found = entry.text, find_notations(entry.text.plain)
    type_ = reading.category if isinstance(reading.category, WorkType) else WorkType.DOCUMENT
    values: dict[str, Any] = {name: plain_value(text, spans[name]) for name in _PLAIN if name in spans}
    values |= {
        name: normalize_pages(_IN_NUMBER.sub("", plain_value(text, spans[name]).replace("~", "-").replace("～", "-")))
        for name in ("volume", "issue", "pages")
        if name in spans
    }
    values |= {name: rich_value(text, spans[name]) for name in ("title", "venue") if name in spans}
    if not entry.alone and (short := _ACRONYM_AFTER.search(values.get("venue", Text()).plain)):
        values |= {"venue": values["venue"][: short.start()], "venue_short": short[1]}
    venue = values.get("venue", Text()).plain
    on_server = len(venue) < 40 and "preprint" in vocabulary("words").found(venue)
    if on_server:
        server = re.sub("(?:e|pre)prints?", "", key(venue))
        values["venue"] = Text(_SERVERS[server]) if server in _SERVERS else values["venue"] if server else Text()
    is_preprint = on_server or not venue or reading.status in ("submitted", "in preparation")
    remarks = _outside(text, [field for field in reading.fields if field.name in _CITATION]).plain
    values |= noted_fields(
        found, _outside(text, [spans[name] for name in ("author", "editor") if name in spans]), is_preprint
    )
    if type_ in (WorkType.BOOK, WorkType.CHAPTER) and (edition := _EDITION.search(remarks)):
        values["edition"] = edition[1]
    if type_ is WorkType.PATENT and (patent := _PATENT_ADDRESS.search(values.get("url", ""))):
        values.setdefault("number", patent[1])
    if type_ is WorkType.SPEECH:
        values |= {"event": venue, "event_place": values.pop("place", ""), "venue": Text()}
    places = tuple((name, start, end) for name, start, end, _ in reading.fields if _is_shown(name, spans))
    return Work(
        type=type_,
        issued=_issued(reading, spans),
        status=reading.status,
        awards=awards_in(remarks),
        section=entry.section,
        origins=(Origin(at=entry.at, text=text.plain.replace(SOFT_BREAK, " "), fields=_apart(places)),),
        **people_of(reading, found, owner, before),
        **values,
    )


def _outside(text: Text, fields: list[Field]) -> Text:
    """The text without these fields, each of which leaves a line break."""
    fields = sorted(fields, key=lambda field: field.start)
    starts, ends = [0, *(field.end for field in fields)], [*(field.start for field in fields), len(text)]
    if not text.spans:
        return Text("\n".join(text.plain[start:end] for start, end in zip(starts, ends, strict=True)))
    return Text.join((text[start : max(start, end)] for start, end in zip(starts, ends, strict=True)), "\n")


def _issued(reading: Reading, spans: dict[str, Field]) -> PartialDate | None:
    plain, year, date = reading.entry.text.plain, spans.get("year"), spans.get("date")
    if reading.dated_above and (above := YEAR.search(reading.entry.year_above)):
        return PartialDate(year=int(above[0]))
    if not year or not (digits := re.search(r"\d{4}|\d\d", plain[year.start : year.end])):
        return None
    number = int(digits[0]) if len(digits[0]) == 4 else full_year(int(digits[0]))
    if date and date.start <= year.start < date.end and date.end - date.start > 4:
        whole = parse_date(" ".join(plain[date.start : date.end].split()))
        if whole and whole.year == number:
            return whole
    return PartialDate(year=number)


def _is_shown(name: str, spans: dict[str, Field]) -> bool:
    """An origin shows the date that holds the year, or else the year as the date."""
    year, date = spans.get("year"), spans.get("date")
    holds = bool(date and (not year or date.start <= year.start < date.end))
    return holds if name == "date" else not holds if name == "year" else True


def _apart(places: tuple[tuple[str, int, int], ...]) -> tuple[tuple[str, int, int], ...]:
    """The places without those that lie within another, as a year may in a venue."""
    kept: list[tuple[str, int, int]] = []
    for name, start, end in sorted(places, key=lambda place: (place[1], -place[2])):
        if not kept or kept[-1][2] <= start:
            kept.append(({"year": "date", "venue_short": "tag"}.get(name, name), start, end))
    return tuple(kept)
