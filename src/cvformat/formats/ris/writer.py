"""Works to RIS."""

import re
from collections.abc import Iterator

from cvformat.formats import csl_values
from cvformat.formats.keys import citation_keys
from cvformat.formats.losses import Losses
from cvformat.formats.ris import tags as known
from cvformat.formats.ris.names import write_name
from cvformat.formats.ris.reader import read
from cvformat.markup import html
from cvformat.model import PartialDate, Record, Report, Work, WorkType
from cvformat.normalize.dates import format_date
from cvformat.source import Source

Lines = Iterator[tuple[str, str]]

_EXTRA_TAG = re.compile(r"(?!TY|ER)[A-Z][A-Z0-9]")
_LIKE_A_TAG = re.compile(r"\n\s*+(?=\w\w\s{1,3}[-–]|ER\s*+(?:\n|$))")
_RANGE = re.compile(r"([^-,]+)-([^-,]+)")
_CSL_TAGS = {variable: tag for tag, variable in known.CSL_TEXTS.items()} | {"annote": "N1"}


def write(record: Record, report: Report) -> str:
    losses = Losses("RIS")
    blocks = []
    for work, key in zip(record.works, citation_keys(record.works, report), strict=True):
        lines = (f"{tag}  - {_one_value(tag, value)}\n" for tag, value in _lines(work, key) if value.strip())
        blocks.append("".join(lines) + "ER  - \n")
        losses.compare(work, read(Source(blocks[-1]), Report())[0])
    losses.tell(record, report)
    return "\n".join(blocks).replace("\n", "\r\n")  # The specification asks for these line ends.


def _one_value(tag: str, value: str) -> str:
    """The value on one line or, for prose, on lines of which none can be taken for a tag."""
    lines = filter(None, map(str.strip, re.sub("[ \t]+", " ", value).splitlines()))
    return _LIKE_A_TAG.sub(" ", "\n".join(lines)) if tag in ("AB", "N1", "N2") else " ".join(lines)


def _lines(work: Work, key: str) -> Lines:
    own = next((extra.raw for extra in work.extras if (extra.format, extra.name) == (known.FORMAT, "TY")), "")
    fits = own and known.READ_AS.get(own.upper(), WorkType.DOCUMENT) is work.type
    name = own if fits and not (own.upper() == "EDBOOK" and work.authors) else known.TYPE_NAMES.get(work.type, "GEN")
    kind = known.READ_AS.get(name.upper(), WorkType.DOCUMENT)
    yield "TY", name
    yield "ID", key
    yield from _people(work, kind)
    yield "TI", html.encode(work.title)
    if kind is WorkType.PAPER_CONFERENCE:  # By the place of C3, the reader tells this from a record of 0.1.0.
        yield from (("C3", html.encode(work.venue)), ("T2", work.event), ("C1", work.event_place))
    elif kind is not WorkType.BOOK:
        yield "T2", html.encode(work.venue)
    yield from (("J2", work.venue_short), ("T3", work.series))
    if work.issued:
        yield "PY", work.issued.literal if work.issued.year is None else f"{work.issued.year:04}"
        if work.issued.year is not None and work.issued != PartialDate(year=work.issued.year):
            yield "DA", _date(work.issued)
    for field, (tag, *_) in known.STRINGS.items():
        if field != "key":
            yield tag, getattr(work, field)
    pages = _RANGE.fullmatch(work.pages)
    if pages or kind not in known.MEASURED:
        yield from zip(("SP", "EP"), pages.groups() if pages else (work.pages,), strict=False)
    yield from (("SN", number) for number in ((work.number,) if kind in known.NUMBERED else (work.isbn, work.issn)))
    yield "DO", work.doi
    if work.accessed and work.accessed.year is not None:
        yield "Y2", _date(work.accessed)
    yield "AB", html.encode(work.abstract)
    yield from (("KW", keyword) for keyword in work.keywords)
    yield from _notes(work, kind)
    yield from _extras(work, kind)


def _people(work: Work, kind: WorkType) -> Lines:
    yield from (("AU", write_name(person.name)) for person in work.authors)
    yield from (("A3" if kind is WorkType.BOOK else "A2", write_name(person.name)) for person in work.editors)
    yield from (("A4", write_name(person.name)) for person in work.translators)


def _date(date: PartialDate) -> str:
    parts = "/".join(f"{part:02}" if part else "" for part in (date.month, date.day))
    return f"{date.year:04}/{parts}/" + (format_date(date) if date.season or date.circa or date.end else "")


def _notes(work: Work, kind: WorkType) -> Lines:
    if work.note.plain.strip():
        yield from (("N1", html.encode(work.note)), ("M2", known.PRINTED_NOTE))
    meeting = kind is WorkType.PAPER_CONFERENCE
    tagged = {"type": work.type is kind, "number": kind in known.NUMBERED, "event_place": meeting}
    tagged |= {"event": meeting and bool(work.venue), "isbn": not tagged["number"], "issn": not tagged["number"]}
    tagged["pages"] = kind not in known.MEASURED or bool(_RANGE.fullmatch(work.pages))
    for field, label in known.LABELS.items():
        if getattr(work, field) and not tagged.get(field):
            yield "M2", f"{label}: {' '.join(getattr(work, field).split())}"
    if work.authors_cut_at is not None:
        yield "M2", f"{known.CUT_LABEL}: {work.authors_cut_at}"
    yield from (("M2", f"{known.AWARD_LABEL}: {award}") for award in work.awards)
    for index, link in enumerate(work.links):
        if index == 0 and link.name == "pdf" and known.WEB_ADDRESS.match(link.url):
            yield "L1", link.url
        else:
            yield "M2", f"{known.LINK_LABEL}: {link.name} {link.url.replace(' ', '%20')}"


def _extras(work: Work, kind: WorkType) -> Lines:
    tags = _CSL_TAGS | (
        {"number-of-pages": "SP"} if kind in known.MEASURED and not _RANGE.fullmatch(work.pages) else {}
    )
    for extra in work.extras:
        if extra.format == known.FORMAT and _EXTRA_TAG.fullmatch(extra.name):
            yield extra.name, extra.raw
        elif extra.name in tags and type(value := csl_values.value_of(extra)) in (str, int):
            yield tags[extra.name], str(value)
