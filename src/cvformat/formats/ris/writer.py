"""Works to RIS."""

import re
from collections.abc import Iterator

from cvformat.formats import csl_values
from cvformat.formats.keys import citation_keys
from cvformat.formats.losses import Losses
from cvformat.formats.ris import tags as known
from cvformat.formats.ris.reader import records, to_work
from cvformat.markup import html
from cvformat.model import Name, PartialDate, Record, Report, Work, WorkType
from cvformat.normalize.dates import format_date
from cvformat.normalize.names import is_cjk
from cvformat.source import Source

Lines = Iterator[tuple[str, str]]

_EXTRA_TAG = re.compile(r"(?!TY|ER)[A-Z][A-Z0-9]")
_LIKE_A_TAG = re.compile(r"\n\s*+(?=\w\w\s{1,3}[-–]|ER\s*+(?:\n|$))")
_RANGE = re.compile(r"([^-,]+)-([^-,]+)")
_CSL_TAGS = {variable: tag for tag, variable in known.CSL_TEXTS.items()}


def write(record: Record, report: Report) -> str:
    losses = Losses("RIS")
    blocks = []
    for work, key in zip(record.works, citation_keys(record.works, report), strict=True):
        lines = (f"{tag}  - {_one_value(tag, value)}\n" for tag, value in _lines(work, key) if value.strip())
        blocks.append("".join(lines) + "ER  - \n")
        losses.compare(work, to_work(next(records(Source(blocks[-1]), Report())), Report()))
    losses.tell(record, report)
    return "\n".join(blocks).replace("\n", "\r\n")  # The specification asks for these line ends.


def _one_value(tag: str, value: str) -> str:
    """The value on one line or, for prose, on lines of which none can be taken for a tag."""
    lines = filter(None, map(str.strip, value.splitlines()))
    return _LIKE_A_TAG.sub(" ", "\n".join(lines)) if tag in ("AB", "N1", "N2") else " ".join(lines)


def _lines(work: Work, key: str) -> Lines:
    own = next((extra.raw for extra in work.extras if (extra.format, extra.name) == (known.FORMAT, "TY")), "")
    fits = own and known.READ_AS.get(own.upper(), WorkType.DOCUMENT) is work.type
    name = own if fits else known.TYPE_NAMES.get(work.type, "GEN")
    kind = known.READ_AS.get(name.upper(), WorkType.DOCUMENT)
    yield "TY", name
    yield "ID", key
    yield from _people(work, kind)
    yield "TI", html.encode(work.title)
    yield "T2", html.encode(work.venue) if kind is not WorkType.BOOK else ""
    yield from (("J2", work.venue_short), ("T3", work.series))
    if work.issued:
        yield "PY", work.issued.literal if work.issued.year is None else f"{work.issued.year:04}"
        if work.issued.year is not None and work.issued != PartialDate(year=work.issued.year):
            yield "DA", _date(work.issued)
    for field, (tag, *_) in known.STRINGS.items():
        if field != "key" and (field != "event" or kind is WorkType.PAPER_CONFERENCE):
            yield tag, getattr(work, field)
    pages = _RANGE.fullmatch(work.pages)
    yield from zip(("SP", "EP"), pages.groups() if pages else (work.pages,), strict=False)
    yield from (("SN", number) for number in ((work.number,) if kind in known.NUMBERED else (work.isbn, work.issn)))
    yield "DO", work.doi
    if work.accessed and work.accessed.year is not None:
        yield "Y2", _date(work.accessed)
    yield "AB", html.encode(work.abstract)
    yield from (("KW", keyword) for keyword in work.keywords)
    yield from _notes(work, kind)
    yield from _extras(work)


def _people(work: Work, kind: WorkType) -> Lines:
    authors = [_name(person.name) for person in work.authors]
    if work.authors_cut_at is not None:
        authors.insert(work.authors_cut_at, "et al.")
    yield from (("AU", name) for name in authors)
    yield from (("A3" if kind is WorkType.BOOK else "A2", _name(person.name)) for person in work.editors)
    yield from (("A4", _name(person.name)) for person in work.translators)


def _name(name: Name) -> str:
    if name.literal:
        return name.literal.replace(",", ",,") + ","  # EndNote's way to keep a name whole.
    if not name.given and not name.suffix:
        return name.surname + ", ," * (" " in name.surname or is_cjk(name.surname))
    return ", ".join((name.surname, name.given, name.suffix)).removesuffix(", ")


def _date(date: PartialDate) -> str:
    parts = "/".join(f"{part:02}" if part else "" for part in (date.month, date.day))
    return f"{date.year:04}/{parts}/" + (format_date(date) if date.season or date.circa or date.end else "")


def _notes(work: Work, kind: WorkType) -> Lines:
    yield "N1", html.encode(work.note)
    tagged = {"type": work.type is kind, "number": kind in known.NUMBERED, "event": kind is WorkType.PAPER_CONFERENCE}
    tagged["isbn"] = tagged["issn"] = kind not in known.NUMBERED
    for field, label in known.NOTES.items():
        if getattr(work, field) and not tagged.get(field):
            yield "N1", f"{label}: {' '.join(getattr(work, field).split())}"
    yield from (("N1", f"{known.AWARD_NOTE}: {award}") for award in work.awards)
    for index, link in enumerate(work.links):
        tag = next((tag for tag, name in known.LINKS.items() if name == link.name and index == 0), None)
        yield (tag, link.url) if tag else ("N1", f"{known.LINK_NOTE}: {link.name} {link.url.replace(' ', '%20')}")


def _extras(work: Work) -> Lines:
    for extra in work.extras:
        if extra.format == known.FORMAT and _EXTRA_TAG.fullmatch(extra.name):
            yield extra.name, extra.raw
        elif extra.name in _CSL_TAGS and type(value := csl_values.value_of(extra)) in (str, int):
            yield _CSL_TAGS[extra.name], str(value)
