"""What a work is, as matching needs to know it. Sources disagree on types, so the venue and identifiers have a say."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from cvformat.model import Work, WorkType
from cvformat.normalize.identifiers import find_arxiv, find_doi, is_preprint_doi
from cvformat.normalize.matching import fold
from cvformat.ops.select import status_of
from cvformat.ops.titles import Title, read_title
from cvformat.ops.venues import Venue, read_venue


class Kind(StrEnum):
    JOURNAL = "a journal article"
    CONFERENCE = "a conference paper"
    CHAPTER = "a chapter"
    PREPRINT = "a preprint"
    BOOK = "a book"
    THESIS = "a thesis"
    REPORT = "a report"
    PATENT = "a patent"
    TALK = "a talk"
    SOFTWARE = "software"
    DATASET = "a data set"
    UNKNOWN = "a work of another type"


_KINDS = {
    WorkType.ARTICLE: Kind.PREPRINT,
    WorkType.ARTICLE_JOURNAL: Kind.JOURNAL,
    WorkType.ARTICLE_MAGAZINE: Kind.JOURNAL,
    WorkType.ARTICLE_NEWSPAPER: Kind.JOURNAL,
    WorkType.BOOK: Kind.BOOK,
    WorkType.CHAPTER: Kind.CHAPTER,
    WorkType.DATASET: Kind.DATASET,
    WorkType.ENTRY_DICTIONARY: Kind.CHAPTER,
    WorkType.ENTRY_ENCYCLOPEDIA: Kind.CHAPTER,
    WorkType.PAPER_CONFERENCE: Kind.CONFERENCE,
    WorkType.PATENT: Kind.PATENT,
    WorkType.REPORT: Kind.REPORT,
    WorkType.REVIEW: Kind.JOURNAL,
    WorkType.REVIEW_BOOK: Kind.JOURNAL,
    WorkType.SOFTWARE: Kind.SOFTWARE,
    WorkType.SPEECH: Kind.TALK,
    WorkType.THESIS: Kind.THESIS,
}
# What the free text of BibTeX's @misc and @unpublished may say that they are.
_KIND_WORDS = {
    Kind.PATENT: re.compile(r"(?i)\bpatents?\b"),
    Kind.TALK: re.compile(r"(?i)\b(?:talk|poster|keynote|seminar|presentation|presented|slides|lecture(?! notes))\b"),
}
_PREPRINT_SERVER = re.compile(
    r"(?i)r[xχ]iv\b|\bcorr$|\bcorr\W+abs\b|\bpreprints?\b|\bssrn\b|\bresearch square\b|\be-?prints?\b|\bauthorea\b"
)
_WORKING_PAPER = re.compile(r"(?i)\b(?:working|discussion)[ -]papers?\b|\bdocument de travail\b|\barbeitspapier\b")
_VERSION = re.compile(r"[./-]?v\d{1,3}$")
_ERRATUM = re.compile(r"(?i)(?:published )?(?:erratum|corrigendum|correction|retraction)(?: to\b.*|\W*)")
_NUMBER = re.compile(r"\d+(?:[,./]\d+| \d{3}\b){0,4}")
_DATE = re.compile(r"\d{1,4}[./]\d\d?(?:[./]\d{1,4})?|\d\d?[./]\d{4}")


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile:
    work: Work
    kind: Kind
    early: bool  # A preprint, working paper or manuscript: a published version replaces it.
    erratum: bool  # By its genre or note. One that says so in its title has another title.
    title: Title
    venue: Venue
    doi: str  # Never a preprint server's.
    preprint_doi: str  # Without its version, and never arXiv's.
    arxiv: str
    patent: str
    page: str  # The first page or article number; the whole range if it starts at 1, as many do.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Profile) and self.work == other.work

    def __hash__(self) -> int:
        """Of a few fields, as hashing a whole work is slow."""
        work = self.work
        return hash(
            (
                self.title.letters,
                self.venue.words,
                self.page,
                self.doi,
                work.key,
                work.volume,
                work.year,
                self.first_author,
            )
        )

    @cached_property
    def first_author(self) -> str:
        return fold(self.work.authors[0].name.family) if self.work.authors else ""

    @property
    def is_preprint(self) -> bool:
        """Whether it is public ahead of its publication, on a preprint server or as a working paper."""
        return self.early and self.kind in (Kind.PREPRINT, Kind.REPORT)

    @cached_property
    def identifiers(self) -> set[tuple[str, str]]:
        """Those that name one version of one work. A preprint's are shared by all that grew from it."""
        named = {"DOI": self.doi, "PubMed id": self.work.pmid, "PMC id": self.work.pmcid, "patent number": self.patent}
        return {(name, value) for name, value in named.items() if value}

    @cached_property
    def preprint_identifiers(self) -> set[tuple[str, str]]:
        return {(name, value) for name, value in (("arXiv id", self.arxiv), ("DOI", self.preprint_doi)) if value}


def profile(work: Work) -> Profile:
    doi = (find_doi(work.doi) or work.doi or ("doi.org/" in work.url and find_doi(work.url)) or "").lower()
    from_server = is_preprint_doi(doi)
    holder = work.venue.plain or work.event
    arxiv = find_arxiv(work.arxiv) or work.arxiv or find_arxiv(f"{doi} {holder} {work.volume} {work.url} .")
    venue = read_venue(holder, work.venue_short)
    # Papers have arXiv ids too, so the id speaks only for a work that names no other home.
    says_little = _KINDS.get(work.type) not in (Kind.JOURNAL, Kind.CONFERENCE) and not (doi or work.publisher)
    hosted = from_server or (bool(arxiv) and says_little)
    kind = _kind(work, venue, hosted=hosted)
    series = holder if kind is Kind.JOURNAL else f"{holder} {work.genre} {work.series} {work.number} {work.note}"
    working_paper = kind in (Kind.REPORT, Kind.JOURNAL, Kind.UNKNOWN) and bool(_WORKING_PAPER.search(series))
    if working_paper:
        kind = Kind.REPORT
    if kind is Kind.PREPRINT:
        venue = read_venue("")
    first_page = re.split(r"[-–,]", work.pages, maxsplit=1)[0].strip().lower()
    return Profile(
        work=work,
        kind=kind,
        early=kind is Kind.PREPRINT
        or working_paper
        or (work.type is WorkType.MANUSCRIPT and kind is Kind.UNKNOWN)
        or (bool(work.status) and status_of(work) in ("submitted", "in preparation")),
        erratum=any(_ERRATUM.fullmatch(text) for text in (work.genre, work.note.plain)),
        title=read_title(work.title.plain),
        venue=venue,
        doi="" if from_server else doi,
        preprint_doi=_VERSION.sub("", doi) if from_server and "arxiv" not in doi else "",
        arxiv=_VERSION.sub("", arxiv.lower()),
        patent=_patent_number(f"{work.number};{work.note};{holder}") if kind is Kind.PATENT else "",
        page=work.pages if first_page == "1" else first_page,
    )


def _patent_number(text: str) -> str:
    """Its digits, which are all that "US 10,123,456 B2" and "US Patent 10123456" have in common."""
    numbers = (re.sub(r"\D", "", number) for number in _NUMBER.findall(text) if not _DATE.fullmatch(number))
    return next((digits for digits in numbers if len(digits) >= 6), "")


def _kind(work: Work, venue: Venue, *, hosted: bool) -> Kind:
    kind = _KINDS.get(work.type, Kind.UNKNOWN)
    holder = work.venue.plain or work.venue_short
    if kind is Kind.UNKNOWN or (kind is Kind.PREPRINT and not hosted):
        said = " ".join((work.genre, work.note.plain, holder, work.event, work.publisher))
        for other, pattern in _KIND_WORDS.items():
            if pattern.search(said):
                return other
    if kind in (Kind.JOURNAL, Kind.CONFERENCE, Kind.REPORT, Kind.UNKNOWN):
        if _PREPRINT_SERVER.search(holder or f"{work.genre} {work.publisher}") or (hosted and not venue.words):
            return Kind.PREPRINT
        if kind is not Kind.REPORT and (venue.is_meeting or venue.is_periodical):
            return Kind.CONFERENCE if venue.is_meeting else Kind.JOURNAL
    return kind
