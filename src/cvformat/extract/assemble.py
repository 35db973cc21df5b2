"""A tagged entry, to a `Work`."""

import re
from dataclasses import dataclass, replace

from cvformat.extract.authorship import people_of, reviewer_of
from cvformat.extract.headings import Meaning
from cvformat.extract.numbering import numbering
from cvformat.extract.recognisers import recognise
from cvformat.extract.remarks import awards_in, recognised_fields, status_of
from cvformat.extract.tagger import Field, Tagged
from cvformat.extract.trimming import EDGES, title_text, venue_text
from cvformat.extract.type_fields import fields_of_type
from cvformat.extract.venues import (
    SHORT_DATE,
    Venue,
    is_preprint_server,
    read_tag,
    read_venue,
    server_name,
    year_in,
)
from cvformat.extract.work_types import type_of
from cvformat.model import Location, Name, Origin, PartialDate, Text, Work, WorkType
from cvformat.normalize.dates import MONTHS, full_year, parse_date
from cvformat.normalize.identifiers import find_arxiv
from cvformat.normalize.names import is_cjk

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_EPUB = re.compile(r"(?i)\b(?:epub|published online|online first)\W{1,3}(?:\w+\W{1,2}){0,2}?((?:19|20)\d\d)")
_WORDS = re.compile(r"[^\W\d]{3}|R ?& ?R")
_CITATION = ("author", "editor", "title", "venue", "publisher")
_PLAIN = frozenset("series publisher place genre".split())
_NO_VENUE = frozenset("link pdf url doi here tba tbd pp n/a".split())
_YEAR_IN_GENRE = re.compile(r"(?<![\w.-])((?:19|20)\d\d)(?:\)?$|:\d| [a-z])")  # "Working Paper 14/2006", "2025:15"
_ONCE_ACCEPTED = re.compile(r"(?i)\baccepted(?: in| on)?:? (?:\w+\W{1,2}){0,2}(?:19|20)\d\d")
_WHOLE_DATE = re.compile(
    r"(?<![\w./-])(?:((?:19|20)\d\d)[./-][01]\d[./-][0-3]\d|[0-3]?\d[./][0-3]?\d[./]((?:19|20)\d\d))(?![\w/-]|\.\d)"
)
_ACCESSED = re.compile(r"(?i)acce[ps]|review|submi|retriev|updated|present")
_ACRONYM = re.compile(r"[A-Z]\S*[A-Z]|^[A-Z]\w+$")
_DOTTED = re.compile(r"\.\d\d\. ?(?:\d\d\.)?\d{6}")  # The end of "2021.03.04.433912".
_LONGEST_REMARK = 250
_NO_REMARK = re.compile(r"(?:https?://|www\.|\b10\.\d{4,9}/)\S+|\bAbstract: .*")
_OTHER_YEAR = re.compile(
    r"\bJ?IF\b|\d\d/|(?i:impact|present|reprint|cit(?:ed|ation)|acce[ps]|review|submi|retriev|version|updated|since)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    """What is known of an entry from outside its own text."""

    at: Location = Location()
    section: str = ""
    heading: Meaning = Meaning()
    margin: str = ""  # The year or status beside or above it.
    details: tuple[Text, ...] = ()  # Further lines: link rows, awards, an abstract.
    owner: Name | None = None
    in_cv: bool = False


def assemble(tagged: Tagged, context: Context) -> Work:
    plain = tagged.text.plain
    spans: dict[str, list[Field]] = {}
    for field in tagged.fields:
        spans.setdefault(field.name, []).append(field)
    first = {name: _plain_value(plain, spans[name]) for name in spans.keys() & _PLAIN}
    title, label = title_text(tagged, spans["title"]) if "title" in spans else (Text(), "")
    remarks = f"{label}\n{_remarks(tagged, context)}".strip()
    details = "\n".join(_short_details(context))
    found = tagged.tokens.found + [item for detail in context.details for item in recognise(detail)]
    fields = recognised_fields(found, _linked_parts(tagged, context))
    preprint_doi = fields.pop("preprint_doi", "")
    venue = _venue(tagged, spans, context)
    if not venue.name or is_preprint_server(venue.name.plain):
        fields.setdefault("doi", preprint_doi)
        venue = replace(venue, name=server_name(venue.name))
    issued = _date(tagged, spans, venue, context)
    numbers = numbering(plain, spans, issued.year if issued else None, in_cv=context.in_cv)
    numbers["issue"] = numbers["issue"] or venue.issue
    located = numbers["volume"] and numbers["pages"]
    remarks = _ONCE_ACCEPTED.sub("", remarks) if located else remarks
    status = status_of(remarks) or venue.status or ("" if located else status_of(details))
    if not numbers["volume"] and (arxiv := find_arxiv(numbers["pages"])):
        fields.setdefault("arxiv", arxiv)
        numbers["pages"] = ""
    if numbers["pages"] and not numbers["volume"] and is_preprint_server(venue.name.plain) and _DOTTED.search(plain):
        numbers["pages"] = ""  # A piece of the server's number.
    fields |= numbers
    if located and status != "in press":  # Only an accepted work has its pages.
        status = ""
    if status == "submitted" and preprint_doi:
        fields.setdefault("doi", preprint_doi)
    work = Work(
        type=WorkType.ARTICLE_JOURNAL,  # Until the fields show another.
        title=title,
        issued=issued,
        venue=venue.name,
        venue_short=venue.short,
        series=first.get("series", venue.series),
        edition=venue.edition,
        publisher="" if _only_months(first.get("publisher", "")) else first.get("publisher", ""),
        place=_place(venue, first.get("place", ""), plain),
        genre=first.get("genre", ""),
        status=status or ("" if located else context.heading.status),
        awards=awards_in(
            "\n".join((remarks, *(detail.plain for detail in context.details if len(detail) < _LONGEST_REMARK)))
        ),
        section=context.section,
        origins=(Origin(at=context.at, text=plain, fields=tuple([field[:3] for field in tagged.fields])),),
        **people_of(tagged, context.owner),
        **fields,
    )
    type_ = type_of(work, context.heading, f"{remarks}\n{details}".strip())
    changes = fields_of_type(work, type_, details)
    if type_ is WorkType.REVIEW_BOOK:
        changes |= reviewer_of(work, context.owner)
    return replace(work, type=type_, **changes) if changes or type_ is not work.type else work


def _only_months(value: str) -> bool:
    return all(word in MONTHS for word in re.findall(r"\w+", value.lower()))


def _place(venue: Venue, place: str, plain: str) -> str:
    """The tagged place, with a town just before it that was taken for part of the venue."""
    whole = f"{venue.place}, {place}"
    return whole if venue.place and place and whole in plain else place or venue.place


def _plain_value(plain: str, found: list[Field]) -> str:
    """The first of these fields that is no phrase, such as "sponsored by the Moss Trust"."""
    values = [_tidied(plain[field.start : field.end]) for field in found]
    return next((value for value in values if not re.match(r"[a-z]+ [a-z]", value)), values[0])


def _tidied(value: str) -> str:
    value = " ".join(value.split()).strip(EDGES + ".《》")
    return value + ")" if value.count("(") == value.count(")") + 1 else value


def _remarks(tagged: Tagged, context: Context) -> str:
    """The text outside the fields of the citation proper."""
    plain, parts, position = tagged.text.plain, [context.margin], 0
    for name, start, end, _ in tagged.fields:
        if name in _CITATION:
            parts.append(plain[position:start])
            position = end
    parts = [_NO_REMARK.sub("", part) for part in (*parts, plain[position:])]
    return "\n".join(
        [part for part in parts if 1 < len(part) < _LONGEST_REMARK and (_WORDS.search(part) or is_cjk(max(part)))]
    )


def _short_details(context: Context) -> list[str]:
    """The lines below an entry that may say what it is. Long ones tell of other things, and "Press:" heads a list."""
    return [detail.plain for detail in context.details if len(detail) < 120 and not detail.plain.endswith(":")]


def _linked_parts(tagged: Tagged, context: Context) -> list[Text]:
    """The entry without its names, which link to home pages."""
    text, parts, position = tagged.text, [], 0
    for name, start, end, _ in tagged.fields if text.spans else ():
        if name in ("author", "editor"):
            parts.append(text[position:start])
            position = end
    return [*parts, text[position:] if position else text, *context.details]


def _venue(tagged: Tagged, spans: dict[str, list[Field]], context: Context) -> Venue:
    venue = Venue()
    if "venue" in spans:
        name = venue_text(tagged, spans["venue"])
        name = Text() if name.plain.lower() in _NO_VENUE or name.plain.startswith("Available ") else name
        before_place = any(place.start - 2 == spans["venue"][0].end for place in spans.get("place", ()))
        venue = read_venue(name, before_place=before_place)
        venue = venue if context.in_cv or not venue.short else replace(venue, name=name)
    for field in spans.get("tag", ()):
        label = tagged.text.plain[field.start : field.end]
        tag = read_tag(label) or Venue(short=re.sub(r"[ *]+(?:19|20)\d\d$", "", label), year=year_in(label))
        beside = venue.name and tag.short != venue.name.plain and _ACRONYM.search(tag.short)
        short = venue.short or (tag.short if beside else "")
        venue = replace(venue, name=venue.name or Text(tag.short), short=short, year=venue.year or tag.year)
    return venue


def _date(tagged: Tagged, spans: dict[str, list[Field]], venue: Venue, context: Context) -> PartialDate | None:
    plain = tagged.text.plain
    stated = [plain[field.start : field.end] for field in spans.get("date", ())]
    if context.in_cv:  # A number that only looks like a year long past gives way.
        stated.sort(key=lambda value: value.isdigit() and value < "1900")
    if len(stated) > 1 and "volume" in spans and "publisher" in spans:
        publisher, first, volume = spans["publisher"][0], spans["date"][0], spans["volume"][0]
        if publisher.start < first.start < spans.get("venue", [first])[0].start < volume.start:
            del stated[0]  # That of a reviewed book.
    for value in (*stated, context.margin):
        if year := _YEAR.search(value):
            if value is context.margin and venue.year and value == year[0]:  # Its own tag knows better than a heading.
                break
            date = parse_date(value) if value != year[0] else None
            return date if date and date.year == int(year[0]) else PartialDate(year=int(year[0]))
    for value in (*stated, context.margin):
        if short := SHORT_DATE.fullmatch(value):
            return PartialDate(year=full_year(int(short[2])), month=int(short[1]))
    if venue.year:
        return PartialDate(year=venue.year)
    for field in spans.get("genre", ()):
        if year := _YEAR_IN_GENRE.search(plain[field.start : field.end]):
            return PartialDate(year=int(year[1]))
    for text in (plain, *_short_details(context)):
        if (
            year := _EPUB.search(text)
            or (text is not plain and len(text) < 20 and re.search(r"\b((?:19|20)\d\d)\b", text))
            or None
        ):
            return PartialDate(year=int(year[1]))
    title_end = max((field.end for field in spans.get("title", ())), default=0)
    if (whole := _WHOLE_DATE.search(plain, title_end)) and not _ACCESSED.search(plain, title_end, whole.start()):
        return PartialDate(year=int(whole[1] or whole[2]))
    return _year_in_notes(plain, spans.get("note", []))


def _year_in_notes(plain: str, notes: list[Field]) -> PartialDate | None:
    """The year that closes a remark such as "forthcoming 2026"."""
    for note in notes:
        value = plain[note.start : note.end].rstrip(".)]")
        if len(value) < 70 and "\n" not in value and not _OTHER_YEAR.search(value) and (year := year_in(value[-5:])):
            return PartialDate(year=year)
    return None
