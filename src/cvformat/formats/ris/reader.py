"""RIS to works."""

import re
from typing import Any

from cvformat.formats import csl_values
from cvformat.formats.extras import in_order
from cvformat.formats.ris import tags as known
from cvformat.formats.ris.names import ROLE, read_name
from cvformat.formats.tagged import Tagged, Tags, tagged_records
from cvformat.markup import html
from cvformat.model import Contributor, Link, PartialDate, Record, Report, Text, Work, WorkType
from cvformat.normalize.dates import make_date, parse_date, parse_iso
from cvformat.normalize.identifiers import find_doi
from cvformat.normalize.pages import normalize_pages
from cvformat.source import Source

_TAG = re.compile(
    r"(?:([A-Z][A-Z0-9])[^\S\n]{1,3}|([A-Za-z][A-Za-z0-9])[^\S\n]{2}|[^\S\n]++([A-Z][A-Z0-9])  )[-–](?:\s(.*))?"
    r"|\s*+(ER)"
)
_SLASHED_DATE = re.compile(r"(\d{4})/(\d{0,2})/(\d{0,2})(?:/(.*))?")
_SPACES = re.compile(r"[ \t]{2,}|\t")
_TAG_WITHIN = re.compile(r"(?<=\S)[ \t]{2,}([A-Z][A-Z0-9])  - ")  # Embase leaves out the line end before some tags.
_NEXT_URL = re.compile(r"(?<![\s;])[\s;]++(?=https?://)")
_NUMBER_LABEL = re.compile(r"(?<=[\dXx]) ?\([^()\d]{1,30}\)[;, ]*+")  # "1234-5679 (electronic)"
# A conference paper as cvformat 0.1.0 wrote it, with the proceedings in T2 and the meeting in C3.
_MEETING_IN_C3 = re.compile(r"TY ID (?:A[U24] )*+(?:TI )?(?:(?:T2|J2|T3|PY|DA) )++C3(?!.* C1)")
_PARAGRAPH_TAGS = ("AB", "N1", "N2")  # Their lines are not one wrapped line.
_AUTHORS = ("AU", "A1")
_OTHERS = ("et al.", "et al", "others")
_LABELLED = {label.lower(): field for field, label in known.LABELS.items()}
_WORK_TYPES = {kind.value: kind for kind in WorkType}
_GENERIC_GENRES = ("Article", "Journal Article", "Conference paper", "Book chapter", "Book")


def read(source: Source, report: Report) -> Record:
    return Record(works=tuple(_work(record, report) for record in tagged_records(source, _TAG, "TY", report)))


def _work(record: Tagged, report: Report) -> Work:
    pairs = []
    for tag, lines in record.pairs:
        if tag == "UR":
            pairs += [(tag, url) for line in lines for url in _NEXT_URL.split(line)]
        elif tag in ("KW", *_AUTHORS):  # EndNote puts further values on lines without a tag.
            pairs += [("AU" if tag in _AUTHORS else tag, line) for line in lines]
        elif tag in _PARAGRAPH_TAGS:
            pairs.append((tag, "\n".join(lines).strip()))
        else:
            parts = [tag, *_TAG_WITHIN.split(" ".join(lines).strip())]
            pairs += zip(parts[::2], parts[1::2], strict=True)
    tags = Tags([(tag, _SPACES.sub(" ", value)) for tag, value in pairs])
    values: dict[str, Any] = {"type": _type(tags, record, report)}
    kind = values["type"]
    for field, names in known.STRINGS.items():
        elsewhere = field == "genre" and (tags.peek(*names) in _GENERIC_GENRES or bool(find_doi(tags.peek(*names))))
        values[field] = "" if elsewhere else tags.take(*names)
    if kind is WorkType.PAPER_CONFERENCE and _MEETING_IN_C3.match(" ".join(tag for tag, _ in pairs)):
        values["event"] = tags.take("C3")
    _read_titles(tags, kind, values)
    _read_people(tags, kind, values)
    length = tags.take("SP") if _states_length(tags, kind) else ""
    _read_numbers(tags, kind, values)
    values["issued"] = _issued(tags, record, report)
    values["accessed"] = _date(tags.peek("Y2")) and _date(tags.take("Y2"))
    values["abstract"] = html.decode(tags.take("AB", "N2"))
    values["keywords"] = tuple(tags.take_all("KW"))
    notes = _read_notes(tags, values)
    variables = {name: tags.take(tag) for tag, name in known.CSL_TEXTS.items()}
    variables |= {"number-of-pages": length, "annote": "\n".join(notes)}
    extras = [csl_values.variable(name, value) for name, value in variables.items() if value]
    return Work(**values, extras=in_order(extras + tags.extras(known.FORMAT)), origins=(record.origin,))


def _type(tags: Tags, record: Tagged, report: Report) -> WorkType:
    name = tags.peek("TY").upper()
    if name not in known.READ_AS:
        problem = f"{name[:60]!r} is not a type of RIS" if name else "the record has no line 'TY  -'"
        report.warn("unknown-type", problem, record.at, hint="it is read as 'document'")
    kind = known.READ_AS.get(name, WorkType.DOCUMENT)
    if name == known.TYPE_NAMES[kind]:
        tags.take("TY")
    return kind


def _read_titles(tags: Tags, kind: WorkType, values: dict[str, Any]) -> None:
    if kind is WorkType.BOOK:
        title, venue, series = tags.take("TI", "T1", "BT"), "", tags.take("T3", "T2")
    else:
        # Beside the journal's name in JF, EBSCO has a subtitle in T2.
        venue = (tags.take("JF", "T2") if kind in known.PERIODICAL else "") or tags.take("T2", "JF", "BT")
        title, venue, series = tags.take("TI", "T1", "CT"), venue or tags.take("JO"), tags.take("T3")
    if kind is WorkType.PAPER_CONFERENCE and not tags.peek("AN").startswith("WOS:"):  # It has affiliations there.
        values["event_place"] = tags.take("C1")
        if proceedings := tags.take("C3"):
            venue, values["event"] = proceedings, venue
    short = tags.take("J2", "JA", "JI", "JO")
    values.update(title=html.decode(title), venue=html.decode(venue or short), venue_short=short, series=series)


def _read_people(tags: Tags, kind: WorkType, values: dict[str, Any]) -> None:
    authors = tags.take_all("AU")
    values["authors_cut_at"] = next((index for index, name in enumerate(authors) if name in _OTHERS), None)
    authors = [name for name in authors if name not in _OTHERS]
    # PsycInfo lists the authors of the cited works in A2.
    cited = kind in known.PERIODICAL and ("psyc" in tags.peek("DB").lower() or tags.peek("A2").count(", ") > 2)
    editors = tags.take_all("ED") or (tags.take_all("A3") if kind is WorkType.BOOK else [])
    editors = editors or ([] if cited else tags.take_all("A2"))
    if authors and not editors and (tags.peek("TY").upper() == "EDBOOK" or ROLE.search(authors[-1])):
        authors, editors = [], authors
    for field, names in (("authors", authors), ("editors", editors), ("translators", tags.take_all("A4"))):
        values[field] = tuple(
            Contributor(name=read_name(name)) for name in names if name.strip(", ") and name not in _OTHERS
        )


def _states_length(tags: Tags, kind: WorkType) -> bool:
    return kind in known.MEASURED and not tags.peek("EP") and bool(known.LENGTH.fullmatch(tags.peek("SP")))


def _read_numbers(tags: Tags, kind: WorkType, values: dict[str, Any]) -> None:
    first, last = tags.take("SP"), tags.take("EP")
    values["pages"] = normalize_pages(f"{first}-{last}" if first and last else first or last) or tags.peek("C7")
    doi = tags.take("DO", "DI") or find_doi(tags.peek("L3", "M3"))  # EBSCO and some publishers have it there.
    values["doi"] = (find_doi(doi) or doi) if " " in doi or not doi.startswith("10.") else doi
    if kind in known.NUMBERED:
        values["number"] = tags.take("SN")
    others = []
    for number in (part for line in tags.take_all("SN") for part in _NUMBER_LABEL.split(line) if part):
        field = "issn" if known.ISSN.match(number) else "isbn"
        if field in values:
            others.append(number)
        else:
            values[field] = number
    tags.left["SN"] = others
    if tags.peek("DB") == "Scopus" and tags.peek("C2").isdigit():
        values["pmid"] = tags.peek("C2")


def _issued(tags: Tags, record: Tagged, report: Report) -> PartialDate | None:
    year_text, text = tags.peek("PY", "Y1"), tags.peek("DA")
    year = _date(year_text)
    date = _date(text) or (_date(f"{text} {year.year}") if year and text else None)  # Web of Science: "SEP 22".
    if date and (year is None or year.year == date.year):
        tags.take("DA")
    else:
        date = None
    if year or (year_text and not date):
        tags.take("PY", "Y1")
    if not (date or year) and year_text:
        report.warn("bad-date", f"cannot read the date {year_text[:60]!r}", record.at, hint="write it as 2021/05/03")
        return PartialDate(literal=year_text)
    return year if year and year.month and not (date and date.month) else date or year


def _date(text: str) -> PartialDate | None:
    """Read "2021/05/03/", whose last part is free text, or a date in another form."""
    match = _SLASHED_DATE.fullmatch(text)
    if not match:
        return parse_date(text)
    year, month, day, other = match.groups("")
    date = make_date(int(year), int(month or 0) or None, int(day or 0) or None)
    fuller = parse_iso(other) or (parse_date(f"{year} {other}") if other and not month else None)
    return fuller if fuller and fuller.year == int(year) else date or make_date(int(year))


def _read_notes(tags: Tags, values: dict[str, Any]) -> list[str]:
    """Read the labelled lines of M2 and N1, and the printed note. The result is the owner's own notes."""
    urls = tags.take_all("L1")
    values["links"] = tuple(Link(name="pdf", url=url) for url in urls if known.WEB_ADDRESS.match(url))
    tags.left["L1"] = [url for url in urls if not known.WEB_ADDRESS.match(url)]
    lines, notes = tags.take_all("M2"), tags.take_all("N1")
    if known.PRINTED_NOTE in lines and notes:
        lines.remove(known.PRINTED_NOTE)
        values["note"] = html.decode(notes.pop(0))
    tags.left["M2"] = [line for line in lines if not _read_labelled(line, values)]
    return [note for note in notes if not _read_labelled(note, values)]


def _read_labelled(line: str, values: dict[str, Any]) -> bool:
    label, _, value = line.partition(": ")
    field = _LABELLED.get(label.lower()) if value and "\n" not in value else None
    if field == "type" and value in _WORK_TYPES:
        values[field] = _WORK_TYPES[value]
    elif field and not values.get(field):
        values[field] = value
        if field == "event" and values["type"] is WorkType.PAPER_CONFERENCE and values["venue"] == html.decode(value):
            values["venue"] = Text()  # T2 was the meeting.
    elif label == known.AWARD_LABEL and value:
        values["awards"] = (*values.get("awards", ()), value)
    elif label == known.LINK_LABEL and " " in value:
        name, _, url = value.rpartition(" ")
        values["links"] += (Link(name=name, url=url),)
    elif label == known.CUT_LABEL and re.fullmatch("[0-9]{1,6}", value):
        values["authors_cut_at"] = min(int(value), len(values["authors"]))
    else:
        return False
    return True
