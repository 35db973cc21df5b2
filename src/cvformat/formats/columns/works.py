"""Records of named values to works."""

import datetime
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any, NamedTuple

from cvformat.formats import codec, csl_values
from cvformat.formats.columns import bare, meaning_of, meanings, type_of
from cvformat.formats.extras import in_order
from cvformat.markup import html
from cvformat.model import Extra, Link, Location, Mark, Origin, PartialDate, Report, Text, Work, WorkType
from cvformat.normalize.dates import full_year, parse_date, parse_iso, parse_month
from cvformat.normalize.identifiers import doi_of_address, find_arxiv, find_doi, is_preprint_doi
from cvformat.normalize.name_lists import parse_names, without_degrees
from cvformat.normalize.pages import expand_pages, normalize_pages

ReadReferences = Callable[[Iterable[str]], Sequence[Work]]

_FIELDS = [field.name for field in fields(Work) if field.compare]
_STRINGS = {name for name, field in codec.stored_fields(Work).items() if field.kind is str}
_LISTS = ("authors", "editors", "translators", "keywords", "awards", "links")
_SEPARATORS = dict.fromkeys(("keywords", "awards", "review"), "[;\n]") | dict.fromkeys(("links", "legend"), "; |\n")
_NOTHING = frozenset("na n/a n.a. #n/a nan null none - – — ? [anonymous] n.d.".split())
_NOT_AVAILABLE = re.compile(r"\[No [\w ]+ (?:available|found)\]")  # Scopus's words for an empty cell.
_ZERO_FRACTION = re.compile(r"(?<=\d)[.,]00?$")  # Data frames write 2014 as 2014.0.
_NUMBERS = {
    "year",
    "month",
    "volume",
    "issue",
    "pages",
    "first_page",
    "last_page",
    "article_number",
    "pmid",
    "citations",
}
_SPOILED = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[-. ]+[A-Z][a-zä]{2}|[A-Z][a-zä]{2}[- ]\d\d|\d[.,]\d+E\+\d+")
_COUNT = re.compile(r"\d{1,3}(?:[,. ']?\d{3}){0,2}")
_DAY_OF_EXCEL = re.compile(r"[2-5]\d{4}")  # A date that has lost its format is a count of days.
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_MONTH_OF_EXCEL = re.compile(r"([A-Za-z]{3})-(\d\d)")
_ISSN = re.compile(r"\d{4}-?\d{3}[\dXx](?![\dXx-])")
_VANCOUVER = re.compile(  # "Urban Bot. 2021 May;12(3):45-9."
    r"\. (?P<issued>\d{4}[^;:.]{0,20})(?:;(?P<volume>[^(:.]{0,20})(?:\((?P<issue>[^)]{1,30})\))?)?"
    r"(?::(?P<pages>[^ ]{1,40}(?:, [\w-]+){0,5}))?(?:[.;] |\.$)"
)
_NUMBERS_OF_VENUE = re.compile(  # ", 12(3), 45-67", " 12, no. 3 (May 2021): 45-67", ", vol. 12, pp. 45-67"
    r"(?i)(?P<comma>[,.;])? (?:\(?\d{4}\)?[,;.] ?)?(?:(?P<label>vol(?:ume|\.)? ?)?(?P<volume>\d{1,4})"
    r"(?: ?\((?!\d{4}\))(?P<issue>[\d/–-]{1,9})\)|,? (?:no\.?|issue) ?(?P<no>[\d/–-]{1,9}))?(?: \([^()]{0,20}\d{4}\))?"
    r"(?:[:,] ?(?:pp?\.? ?)?(?!(?:19|20)\d\d\.?$)(?P<pages>[a-z]?\d+(?:[–-]+[a-z]?\d+)?))?"
    r"|\(?pp\. ?(?P<pp>\d+[–-]+\d+)\)?)(?:,? \(?\d{4}\)?)?\.?$"
)
_STATUS_OF_VENUE = re.compile(
    r"(?i)^(submitted|accepted|under review|to appear|forthcoming) (?:to|at|in|by) |[,(] ?([a-z ]+)\)?\.?$"
)
_LATEX = re.compile(r"""\\(?:href|emph|text(?:it|bf|sc)|[`'^"~])\{|\{\\[`'^"~]""")
_VOLUME_AND_ISSUE = re.compile(r"(\d+) ?\(([^()]+)\)")
_BEFORE_VENUE = re.compile(r"^In:? (?!V(?:ivo|itro)|Silico|Practice)")
_PREPRINT = re.compile(r"(?i)rxiv\b|\bpreprints?\b|\bssrn\b|research square|^corr$")
_MEETING = re.compile(r"(?i)conference|workshop|symposium|congress|meeting|proceedings(?! of the (?:nat|royal|ieee$))")
_ACRONYM_AND_YEAR = re.compile(r"[A-Z]\w*[A-Z]\)?,? ?(?:20\d\d|['’]\d\d)\b")


class Row(NamedTuple):
    """The values of one work. `heading` is what it stands under, and `beside` another record of the same work."""

    header: tuple[str, ...]
    cells: Sequence[str]
    at: Location
    heading: str = ""
    beside: Work | None = None

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, str]], at: Location, heading: str = "", beside: Work | None = None) -> "Row":
        return cls(tuple(name for name, _ in pairs), [value for _, value in pairs], at, heading, beside)


def read_rows(
    rows: Iterable[Row], dialect: str, report: Report, references: ReadReferences | None = None
) -> list[Work]:
    """One work for each row. Its own values go before those of a whole reference in it."""
    readers = (_RowReader(row, dialect, report) for row in rows)
    items = [reader if references and reader.needs_reference() else reader.work() for reader in readers]
    if references and (waiting := [item for item in items if isinstance(item, _RowReader)]):
        cited = references([without_degrees(reader.take("reference")) or "?" for reader in waiting])
        for reader, work in zip(waiting, cited, strict=True):
            reader.other = work
    return [item.work() if isinstance(item, _RowReader) else item for item in items]


def is_empty(cell: str) -> bool:
    return not cell or cell.lower() in _NOTHING or (cell[0] == "[" and bool(_NOT_AVAILABLE.fullmatch(cell)))


@lru_cache(maxsize=1024)
def extra_name(column: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", column.lower())) or column


class _RowReader:
    """Each step takes the values that it understands; the rest become extra fields."""

    def __init__(self, row: Row, dialect: str, report: Report) -> None:
        self.row, self.dialect, self.report, self.other = row, dialect, report, row.beside
        self.values: dict[str, str] = {}
        self.columns: dict[str, tuple[int, str]] = {}  # The rank and the name of the column that gave each value.
        self.unknown: list[tuple[str, str]] = []
        for name, (field, rank), cell in zip(row.header, meanings(row.header, dialect), row.cells, strict=False):
            if not cell or is_empty(cell):
                continue
            best = self.columns.get(field)
            if best and best[0] == rank and field in _LISTS:
                self.values[field] += f"; {cell}"
            elif not field or (best and best[0] <= rank):
                self.unknown += [] if best and cell == self.values[field] else [(name, cell)]
            else:
                self.unknown += [(best[1], self.values[field])] if best and cell != self.values[field] else []
                self.columns[field] = (rank, name)
                cell = cell if field in _LISTS else " ".join(cell.split())
                self.values[field] = _ZERO_FRACTION.sub("", cell) if field in _NUMBERS and cell.endswith("0") else cell

    def needs_reference(self) -> bool:
        """PubMed's "Citation" is only the journal and its numbers, which need no model."""
        values, text = self.values, self.values.get("reference", "")
        if not text.strip("\ufeff"):
            return False
        if text.isdecimal():
            values.setdefault("citations", values.pop("reference"))
        elif "title" in values and "authors" in values and (match := _VANCOUVER.search(text)):
            for field, value in match.groupdict("").items():
                self.columns.setdefault(field, (0, field))
                values[field] = values.get(field) or value
        else:
            is_wanted = not values.keys() >= {"title", "authors", "volume"} and not self.other
            is_wanted = is_wanted and ("title" not in values or text.count(" ") > 3)  # It may be just a key.
            return is_wanted and not text.startswith("@")
        return False

    def take(self, field: str) -> str:
        return self.values.pop(field, "")

    def work(self) -> Work:
        take, values = self.take, self.values
        found: dict[str, Any] = {"issued": self.issued()}
        self.read_numbers()
        self.read_venue()
        self.read_identifiers()
        found["type"] = stated = self.stated_type()
        values["title"] = ": ".join(filter(None, (take("title"), take("subtitle"))))
        found |= {field: _text(take(field)) for field in ("title", "venue", "abstract", "note") if field in values}
        if "authors" in values:
            found["authors"], found["authors_cut_at"] = parse_names(_text(take("authors")).plain)
        found |= {field: parse_names(take(field))[0] for field in ("editors", "translators") if field in values}
        counts = (field for field in ("citations", "author_count") if _COUNT.fullmatch(values.get(field, "")))
        found |= {field: int(re.sub(r"\D", "", take(field))) for field in counts}
        found |= {field: take(field) for field in _STRINGS.intersection(values)}
        found |= self.lists()
        if "accessed" in values and (accessed := parse_date(values["accessed"])):
            found["accessed"], _ = accessed, take("accessed")
        if self.other:
            found = self.completed(found, self.other)
        if not found["issued"] and (year := _YEAR.search(str(found.get("venue", "")))):
            found["issued"] = parse_date(year[0])
        if not found["doi"]:
            found["doi"] = next((find_doi(link.url) for link in found["links"] if _is_own_doi(link)), "")
        found["type"] = stated or self.likely_type(found)
        extras = [csl_values.variable("annote", take("annote"))] if "annote" in values else []
        left = [*self.unknown, *((self.columns[field][1], value) for field, value in values.items() if value)]
        extras += (Extra(format=self.dialect, name=extra_name(name), raw=value) for name, value in left)
        text = "\t".join(filter(None, self.row.cells))
        return Work(**found, extras=in_order(extras), origins=(Origin(at=self.row.at, text=text),))

    def issued(self) -> PartialDate | None:
        """The year decides where a date disagrees with it, as that is often the day of acceptance."""
        year, text = self.take("year"), self.values.get("issued", "")
        if not (year or text):
            return parse_date(self.take("online_date"))
        if not text and "month" not in self.values and (date := parse_date(year)):
            return date
        if excel := _MONTH_OF_EXCEL.fullmatch(text):
            text = f"{excel[1]} {full_year(int(excel[2]))}"
        elif _DAY_OF_EXCEL.fullmatch(text):
            text = str(datetime.date(1899, 12, 30) + datetime.timedelta(int(text)))
        elif not text and parse_month(self.values.get("month", "")):
            text = f"{year}-{parse_month(self.take('month'))}-{self.take('day')}".rstrip("-")
        stated = parse_date(year) or self.odd_date(year)
        date = parse_iso(text) or parse_date(text) or (parse_date(f"{year} {text}") if stated and text else None)
        date = date or (stated if stated and self.dialect != "table" else self.odd_date(text))
        if date and (not stated or stated.year in (None, date.year)):
            self.take("issued")
            return date if date.month or not stated or not stated.month else stated
        return stated or parse_date(self.take("online_date"))

    def odd_date(self, text: str) -> PartialDate | None:
        year, status = _YEAR.search(text), meaning_of(_YEAR.sub("", text), "statuses")
        if status:
            self.values.setdefault("status", status)
        elif text and not (year and len(text) == 5):  # "2021a"
            problem = "may have the day or the month first" if re.match(r"\d\d?[/-]\d\d?[/-]", text) else "is no date"
            self.report.warn("bad-date", f"{text[:60]!r} {problem}", self.row.at, "write it as 2021 or 2021-05-03")
        return parse_date(year[0]) if year else PartialDate(literal=text) if text and not status else None

    def read_numbers(self) -> None:
        values = self.values
        for field in ("pages", "issue", "volume", "isbn"):
            if field in values and _SPOILED.fullmatch(values[field]) and self.dialect == "table":
                message = f"a spreadsheet seems to have made {values[field]!r} of the {field}"
                self.report.warn("bad-value", message, self.row.at, "format the column as text and type it again")
                self.unknown.append((field, self.take(field)))
        if "issue" not in values and (both := _VOLUME_AND_ISSUE.fullmatch(values.get("volume", ""))):
            values["volume"], values["issue"] = both.groups()
        elif values.get("volume", "").islower() and meaning_of(values["volume"], "statuses"):
            values.setdefault("status", self.take("volume"))
        first, last = self.take("first_page"), self.take("last_page").strip("+")
        pages = self.take("pages") or (f"{first}-{last}" if first and last else first)
        if not pages and not values.get("article_number", "").startswith("2-s2.0"):  # Scopus's EID is no number.
            pages = self.take("article_number")
        values["pages"] = expand_pages(normalize_pages(pages)) if pages else ""
        values |= {field: values[field].replace("–", "-") for field in ("volume", "issue") if field in values}

    def read_venue(self) -> None:
        """Take out of the venue the status and the numbers that people type after its name."""
        if "venue" not in self.values and bare(self.columns.get("event", (0, ""))[1]).startswith("conf"):
            self.values["venue"], self.columns["venue"] = self.take("event"), self.columns["event"]
        values, venue = self.values, _BEFORE_VENUE.sub("", self.values.get("venue", ""))
        status = values.get("status") or self.row.heading
        known = meaning_of(status, "statuses") if status else None
        values["status"] = values.get("status", "") if known is None else known
        venue, status = _without_status(venue)
        values["status"] = status or values["status"]
        if not (values.get("volume") or values["pages"]) and len(venue) < 400:
            text = html.decode(venue)
            match = _NUMBERS_OF_VENUE.search(text.plain)
            part = match.groupdict("") if match else {}
            numbers = {"issue": part.get("issue") or part.get("no"), "pages": part.get("pages") or part.get("pp")}
            is_set_off = match and (part["comma"] or "</" in venue) and len(part["volume"]) < 4
            if match and (any(numbers.values()) or part["label"] or is_set_off):
                values |= {field: normalize_pages(value) for field, value in numbers.items() if value}
                values["volume"], venue = part["volume"], html.encode(text[: match.start()])
        if venue.startswith("<"):  # Italics for the whole name are the page's style.
            text = html.decode(venue)
            venue = html.encode(Text(text.plain.removesuffix("." * venue.endswith(">.")))) if text.spans else venue
        values["venue"] = venue

    def read_identifiers(self) -> None:
        values, url = self.values, self.values.get("url", "")
        text = self.take("doi")
        doi = text and (doi_of_address(text) if "://" in text else find_doi(text))
        values["doi"] = doi or (url and doi_of_address(url))
        if text.startswith("http") and not values["doi"] and not url:
            values["url"] = url = text
        elif text and not doi:
            self.unknown.append(("doi", text))
        arxiv = values.get("arxiv", "")
        if arxiv and re.fullmatch(r"\d{3,4}\.\d{1,4}", arxiv):  # As a number it has lost its zeros.
            arxiv = f"{float(arxiv):010.5f}" if float(arxiv) > 1500 else f"{float(arxiv):09.4f}"
        text = arxiv or f"{values['venue']} {url}"
        values["arxiv"] = (find_arxiv(text) if arxiv or "arxiv" in text.lower() else "") or arxiv
        if _ISSN.match(values.get("isbn", "")) and "issn" not in values:
            values["issn"] = self.take("isbn").split()[0]
        if not values.get("pmcid", "PMC").startswith("PMC"):
            self.unknown.append((self.columns["pmcid"][1], self.take("pmcid")))

    def stated_type(self) -> WorkType | None:
        values = self.values
        text = values.get("type", "")
        is_ours = "exact" in self.row.header and text in ("article", "review")  # To CSL, an article is a preprint.
        kind = WorkType(text) if is_ours else type_of(text or self.row.heading)
        if kind:
            self.take("type")
        if kind is WorkType.ARTICLE_JOURNAL and text != kind and _PREPRINT.search(values["venue"]):
            kind = WorkType.ARTICLE
        if kind is WorkType.BOOK and self.dialect == "endnote" and "series" not in values:
            values["series"] = self.take("venue")
        if kind in (WorkType.REPORT, WorkType.PATENT) and "issue" in values and "number" not in self.row.header:
            values.setdefault("number", self.take("issue"))
        return kind

    def likely_type(self, found: dict[str, Any]) -> WorkType:
        venue, column = str(found.get("venue", "")), bare(self.columns.get("venue", (0, ""))[1])
        if _PREPRINT.search(venue) or (not venue and (found["arxiv"] or is_preprint_doi(found["doi"]))):
            return WorkType.ARTICLE
        if _MEETING.search(venue) or _ACRONYM_AND_YEAR.search(venue) or column.startswith(("conf", "proc")):
            return WorkType.PAPER_CONFERENCE
        if self.other and self.other.type is not WorkType.DOCUMENT:
            return self.other.type
        if venue:
            return WorkType.CHAPTER if column.startswith("book") or found.get("editors") else WorkType.ARTICLE_JOURNAL
        if found["status"]:
            return WorkType.MANUSCRIPT
        return WorkType.BOOK if found.get("isbn") or found.get("publisher") else WorkType.DOCUMENT

    def lists(self) -> dict[str, Any]:
        found: dict[str, Any] = {"links": (), "review": ()}
        for field in self.values.keys() & _SEPARATORS.keys() - ({"review"} if "exact" not in self.row.header else {""}):
            text = self.take(field)
            separator = "[,\n]" if field == "keywords" and ";" not in text else _SEPARATORS[field]
            found[field] = items = tuple(filter(None, map(str.strip, re.split(separator, text))))
            pairs = (item.partition(": ") for item in items)
            if field == "links":
                found[field] = tuple(Link(name=name if url else "link", url=url or name) for name, _, url in pairs)
            elif field == "legend":
                found[field] = tuple(Mark(symbol=symbol, meaning=meaning) for symbol, _, meaning in pairs)
        for column, cell in tuple(self.unknown):
            if (name := meaning_of(column, "links")) and re.fullmatch(r"[^\s./]*+[./]\S+", cell):
                found["links"] += (Link(name=name, url=cell),)
                self.unknown.remove((column, cell))
        return found

    def completed(self, found: dict[str, Any], other: Work) -> dict[str, Any]:
        if not found.get("authors"):
            found["review"] += other.review
        gaps = (field for field in _FIELDS if not found.get(field) and field != "extras")
        own_cut = {"authors_cut_at": found.get("authors_cut_at")} if found.get("authors") else {}
        return found | {field: getattr(other, field) for field in gaps} | own_cut


def _text(cell: str) -> Text:
    if "\\" in cell and _LATEX.search(cell):
        from cvformat.markup import latex

        return latex.decode(cell).strip()
    return html.decode(cell)


@lru_cache(maxsize=4096)
def _without_status(venue: str) -> tuple[str, str]:
    if len(venue) < 30 and (status := meaning_of(venue, "statuses")):
        return "", status
    match = _STATUS_OF_VENUE.search(venue[-300:])
    status = match and meaning_of(match[1] or match[2], "statuses")
    return (venue.replace(match[0], "").strip(), status) if match and status else (venue, "")


def _is_own_doi(link: Link) -> bool:
    return "doi.org/" in link.url and link.name.lower() in ("doi", "pdf", "url", "link", "html", "paper")
