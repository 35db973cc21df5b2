"""A tagged entry, to a `Work`."""

import re
from dataclasses import dataclass, replace
from typing import Any

from cvformat.extract.contributors import NameList, read_names
from cvformat.extract.headings import Meaning
from cvformat.extract.mending import mended
from cvformat.extract.recognisers import recognise
from cvformat.extract.remarks import awards_in, recognised_fields, status_of
from cvformat.extract.tagger import Field, Tagged
from cvformat.extract.tokens import MARKS
from cvformat.extract.venues import SHORT_DATE, Venue, full_year, is_preprint_server, read_tag, read_venue
from cvformat.extract.vocabulary import vocabulary
from cvformat.extract.work_types import type_of
from cvformat.model import Contributor, Location, Name, Origin, PartialDate, Span, Style, Text, Work, WorkType
from cvformat.normalize.dates import parse_date
from cvformat.normalize.matching import same_person
from cvformat.normalize.pages import normalize_pages

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_PAIRS = {"(": ")", "[": "]", "“": "”", "‘": "’", "«": "»", "（": "）", "《": "》", "「": "」"}
_EDGES = f" ,;:\n\t|·•–—-，。：；{MARKS}"
_NUMBER = re.compile(
    r"(?:\b[A-Z]{2,4}[ /-]?(?:[A-Za-z]{1,2}[/-])?)?\d(?:[\d,./-]| (?=\d{3}\b))*(?<![,./-])(?: ?[A-Z]\d?\b)?"
)
_KEPT_STYLES = Style.ITALIC | Style.SUBSCRIPT | Style.SUPERSCRIPT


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
    text = tagged.text
    tagged = replace(tagged, fields=mended(tagged))
    spans: dict[str, list[Field]] = {}
    for field in tagged.fields:
        spans.setdefault(field.name, []).append(field)
    first = {
        name: " ".join(text.plain[found[0].start : found[0].end].split()).strip(_EDGES + ".")
        for name, found in spans.items()
    }
    remarks = _remarks(tagged, context)
    found = tagged.tokens.found + [item for detail in context.details for item in recognise(detail)]
    fields = recognised_fields(found, _linked_parts(tagged, context))
    preprint_doi = fields.pop("preprint_doi", "")
    venue = _venue(tagged, spans, context)
    if not venue.name or is_preprint_server(venue.name.plain):
        fields.setdefault("doi", preprint_doi)
        if fields.get("arxiv") and "arxiv" in venue.name.plain.lower():
            venue = replace(venue, name=Text("arXiv"))
    fields |= _people(tagged, spans, context)
    fields["issued"] = _date(tagged, spans, venue, context)
    if remarks:
        fields |= {"status": status_of(remarks), "awards": awards_in(remarks)}
    if not fields.get("status") and not ("volume" in first and "pages" in first):
        fields["status"] = context.heading.status
    work = Work(
        type=WorkType.DOCUMENT,
        title=_title(tagged, spans),
        venue=venue.name,
        venue_short=venue.short,
        series=first.get("series", ""),
        publisher=_balanced(first.get("publisher", "")),
        place=first.get("place", ""),
        volume=first.get("volume", ""),
        issue=normalize_pages(first["issue"]) if "issue" in first else "",
        pages=normalize_pages(first["pages"]) if "pages" in first else "",
        genre=_balanced(first.get("genre", "")),
        section=context.section,
        origins=(Origin(at=context.at, text=text.plain, fields=tuple(field[:3] for field in tagged.fields)),),
        **fields,
    )
    return _as_type(work, type_of(work, context.heading, remarks))


def _as_type(work: Work, type_: WorkType) -> Work:
    """The work with its type, and with the fields that only the type makes sense of."""
    changes: dict[str, Any] = {}
    if type_ is WorkType.PATENT:
        origin = work.origins[0]
        changes = {"venue": Text(), "volume": "", "issue": "", "pages": "", "status": ""}
        outside = list(origin.text)
        for name, start, end in origin.fields:
            if name in ("title", "author") or (name == "date" and _YEAR.search(origin.text[start:end])):
                outside[start:end] = "|" * (end - start)
        numbers = [number for number in _NUMBER.findall("".join(outside)) if sum(map(str.isdigit, number)) > 5]
        if numbers:
            changes |= {"number": numbers[0], "genre": _kind_before(work.genre, numbers[0])}
    elif type_ is WorkType.REPORT:
        stated = work.genre or (work.venue.plain if not work.volume else "")
        if number := max(_NUMBER.findall(stated), key=len, default=""):
            changes = {"number": number, "genre": _kind_before(stated, number)} | (
                {} if work.genre else {"venue": Text()}
            )
        elif bool(work.volume) != bool(work.issue) and not work.pages:
            changes = {"number": work.issue or work.volume, "volume": "", "issue": ""}
    elif type_ is WorkType.THESIS and work.venue and not work.publisher:
        changes = {"publisher": work.venue.plain, "venue": Text()}
    elif type_ is WorkType.BOOK and work.venue:
        changes = {"series" if work.publisher else "publisher": work.venue.plain, "venue": Text()}
    elif type_ is WorkType.SPEECH:
        changes = {"event": work.venue.plain, "event_place": work.place, "venue": Text(), "place": ""}
    return replace(work, type=type_, **changes)


def _kind_before(genre: str, number: str) -> str:
    """ "Working Paper" of "Working Paper No. 12"."""
    kind = re.split(rf"{re.escape(number)}|\d", genre)[0].rstrip(" ,.:#")
    return re.sub(r"(?i),? \b(?:no|nr|number)$", "", kind)


def _remarks(tagged: Tagged, context: Context) -> str:
    """The text outside the fields of the citation proper."""
    parts, position = [context.margin], 0
    for name, start, end, _ in tagged.fields:
        if name in ("author", "editor", "title", "venue", "publisher") and not (
            name == "venue" and end - start < 16 and status_of(tagged.text.plain[start:end])
        ):
            parts.append(tagged.text.plain[position:start])
            position = end
    parts.append(tagged.text.plain[position:])
    parts += [detail.plain for detail in context.details if len(detail) < 150]
    remarks = "\n".join(part for part in parts if len(part) < 250 and re.search(r"[^\W\d]{3}|R&R|[^\0-\u2e7f]", part))
    return remarks


def _linked_parts(tagged: Tagged, context: Context) -> list[Text]:
    """The entry without its names, which link to home pages."""
    text, parts, position = tagged.text, [], 0
    for name, start, end, _ in tagged.fields if text.spans else ():
        if name in ("author", "editor"):
            parts.append(text[position:start])
            position = end
    return [*parts, text[position:] if position else text, *context.details]


def _balanced(value: str) -> str:
    return value + ")" if value.count("(") == value.count(")") + 1 else value


def _value(tagged: Tagged, start: int, end: int) -> Text:
    """A title or venue: one line, with its own brackets and inner styles but not the list's punctuation and look."""
    text = tagged.text
    while end < len(text) and (text.plain[end] in "?!" or _closes(text.plain[start:end], text.plain[end])):
        end += 1
    for span in text.spans:  # Subscripts are no tokens, but belong to the word that they touch.
        if span.style & (Style.SUBSCRIPT | Style.SUPERSCRIPT) and any(
            map(str.isalnum, text.plain[span.start : span.end])
        ):
            start = span.start if span.end == start and span.start else start
            end = span.end if span.start == end and (span.tex or span.style & Style.SUBSCRIPT) else end
    for item in reversed(tagged.tokens.found):
        if start < item.start < end and item.kind != "url" and not text.plain[item.end : end].strip(" .,)]"):
            end = len(text.plain[: item.start].rstrip(" ([,"))
    value = text[start:end].strip(_EDGES)
    if value.plain.endswith(".") and not re.search(r"(?:\b\w\.){2}$|\.\.$", value.plain):
        value = value[:-1].strip(_EDGES)
    value = _unquoted(value)
    plain = value.plain.replace("\n", " ").replace("\t", " ")
    if not value.spans:
        return Text(plain)
    runs = list(value.runs())
    italic = 2 * sum(len(run) for run, span in runs if span.style & Style.ITALIC) > len(plain)
    spans = (
        Span(
            span.start,
            span.end,
            (span.style ^ Style.ITALIC * (italic and bool(re.search(r"\w\w", run) or span.style & Style.ITALIC)))
            & _KEPT_STYLES,
            tex=span.tex,
        )
        for run, span in runs
    )
    return Text(plain, tuple(spans))


def _closes(value: str, char: str) -> bool:
    opening = next((left for left, right in _PAIRS.items() if right == char), "")
    if char == '"':
        return value.count('"') % 2 == 1
    return bool(opening) and value.count(opening) > value.count(char)


def _unquoted(value: Text) -> Text:
    plain = value.plain
    inner = re.search('["“”]', plain[1:-1])
    if not inner and plain[:1] in '"“”' and plain[:1]:
        value = value[1:]
    if not inner and plain[-1:] in '"“”' and plain[-1:]:
        value = value[:-1]
    return value if len(value) == len(plain) else value.strip(_EDGES + ".")


def _extent(tagged: Tagged, found: list[Field]) -> tuple[int, int]:
    """The first field of a name, with those that follow after nothing but punctuation."""
    start, end = found[0].start, found[0].end
    for field in found[1:]:
        if re.search(r"[^\W_]|\n", tagged.text.plain[end : field.start]):
            break
        end = field.end
    return start, end


def _title(tagged: Tagged, spans: dict[str, list[Field]]) -> Text:
    return _value(tagged, *_extent(tagged, spans["title"])) if "title" in spans else Text()


def _venue(tagged: Tagged, spans: dict[str, list[Field]], context: Context) -> Venue:
    venue = Venue()
    if "venue" in spans:
        name = _value(tagged, *_extent(tagged, spans["venue"]))
        if not (len(name) < 16 and status_of(name.plain)):
            venue = read_venue(name)
            venue = venue if context.in_cv or not venue.short else replace(venue, name=name)
    for field in spans.get("tag", ()):
        label = tagged.text.plain[field.start : field.end]
        tag = read_tag(label) or Venue(short=label)
        venue = Venue(
            venue.name or Text(tag.short), venue.short or (tag.short if venue.name else ""), tag.year or venue.year
        )
    return venue


def _date(tagged: Tagged, spans: dict[str, list[Field]], venue: Venue, context: Context) -> PartialDate | None:
    plain = tagged.text.plain
    stated = [plain[field.start : field.end] for field in spans.get("date", ())]
    for value in stated:
        if year := _YEAR.search(value):
            date = parse_date(value)
            return date if date and date.year == int(year[0]) else PartialDate(year=int(year[0]))
    if year := _YEAR.search(context.margin):
        return parse_date(context.margin) or PartialDate(year=int(year[0]))
    for value in (*stated, context.margin):
        if short := SHORT_DATE.fullmatch(value):
            return PartialDate(year=full_year(short[2]), month=int(short[1]))
    if venue.year:
        return PartialDate(year=venue.year)
    for field in spans.get("genre", ()):
        if year := re.search(r"[ (]((?:19|20)\d\d)\)?$", plain[field.start : field.end]):
            return PartialDate(year=int(year[1]))
    return None


def _names(tagged: Tagged, found: list[Field]) -> NameList:
    text = tagged.text
    start, end = found[0].start, found[0].end
    for field in found[1:]:
        if any(other.start >= end and other.end <= field.start and other.name != "note" for other in tagged.fields):
            break
        end = field.end
    following = next((start for start in tagged.tokens.starts if start >= end), len(text))  # Marks are no tokens.
    tail = re.compile(rf"[.,]?[{MARKS}#]+(?! ?[a-zA-Z])").match(text.plain, end)
    start = len(text.plain[:start].rstrip(MARKS))
    return read_names(text[start : max(following, tail.end() if tail else 0)])


def _people(tagged: Tagged, spans: dict[str, list[Field]], context: Context) -> dict[str, Any]:
    authors = _names(tagged, spans["author"]) if "author" in spans else NameList()
    editors = _names(tagged, spans["editor"]).people if "editor" in spans else ()
    people, cut_at, owner = authors.people, authors.cut_at, context.owner
    count = next((int(item.value) for item in tagged.tokens.found if item.kind == "count"), None)
    if count and cut_at is None:
        cut_at = len(people)
    if count and not re.search(rf"{count} authors", tagged.text.plain):
        count += len(people)
    if owner and not any(same_person(person.name, owner) for person in people):
        if people:
            before = tagged.text.plain[: spans["author"][0].start]
            last = [field.end for field in tagged.fields if field.end <= len(before) and field.name != "note"]
            left_out = "with" in vocabulary("remarks").found(before[max(last, default=0) :][-30:])
        else:
            left_out = "venue" in spans or not any(same_person(editor.name, owner) for editor in editors)
        if left_out:
            people = (Contributor(name=owner), *people)
            cut_at = cut_at and cut_at + 1
    return {"authors": people, "authors_cut_at": cut_at if people else None, "author_count": count, "editors": editors}
