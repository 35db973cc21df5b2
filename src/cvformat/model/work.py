"""A publication, flat, on CSL's types."""

from dataclasses import dataclass, field
from enum import StrEnum

from cvformat.model.dates import PartialDate
from cvformat.model.diagnostics import Origin
from cvformat.model.names import Contributor
from cvformat.model.text import Text


class WorkType(StrEnum):
    """The item types of CSL 1.0.2. A preprint is an `ARTICLE`, a talk or poster a `SPEECH`."""

    ARTICLE = "article"
    ARTICLE_JOURNAL = "article-journal"
    ARTICLE_MAGAZINE = "article-magazine"
    ARTICLE_NEWSPAPER = "article-newspaper"
    BILL = "bill"
    BOOK = "book"
    BROADCAST = "broadcast"
    CHAPTER = "chapter"
    CLASSIC = "classic"
    COLLECTION = "collection"
    DATASET = "dataset"
    DOCUMENT = "document"
    ENTRY = "entry"
    ENTRY_DICTIONARY = "entry-dictionary"
    ENTRY_ENCYCLOPEDIA = "entry-encyclopedia"
    EVENT = "event"
    FIGURE = "figure"
    GRAPHIC = "graphic"
    HEARING = "hearing"
    INTERVIEW = "interview"
    LEGAL_CASE = "legal_case"
    LEGISLATION = "legislation"
    MANUSCRIPT = "manuscript"
    MAP = "map"
    MOTION_PICTURE = "motion_picture"
    MUSICAL_SCORE = "musical_score"
    PAMPHLET = "pamphlet"
    PAPER_CONFERENCE = "paper-conference"
    PATENT = "patent"
    PERFORMANCE = "performance"
    PERIODICAL = "periodical"
    PERSONAL_COMMUNICATION = "personal_communication"
    POST = "post"
    POST_WEBLOG = "post-weblog"
    REGULATION = "regulation"
    REPORT = "report"
    REVIEW = "review"
    REVIEW_BOOK = "review-book"
    SOFTWARE = "software"
    SONG = "song"
    SPEECH = "speech"
    STANDARD = "standard"
    THESIS = "thesis"
    TREATY = "treaty"
    WEBPAGE = "webpage"


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """A named address: "pdf", "code", "slides"..."""

    name: str
    url: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Mark:
    """One line of a legend: what a mark on an author means."""

    symbol: str
    meaning: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Extra:
    """A field that the model does not know, kept as its format spelled it."""

    format: str
    name: str
    raw: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """One publication. An empty field is one that the source does not state."""

    type: WorkType
    key: str = ""  # The source's citation key. Writers make one where there is none.
    title: Text = Text()
    authors: tuple[Contributor, ...] = ()
    authors_cut_at: int | None = None  # Authors are left out before this index: 2 for "A, B et al." and "A, B ... Z".
    author_count: int | None = None  # How many there are in all, where a cut list says so.
    editors: tuple[Contributor, ...] = ()
    translators: tuple[Contributor, ...] = ()
    issued: PartialDate | None = None
    accessed: PartialDate | None = None
    venue: Text = Text()  # The journal, proceedings or book that holds the work.
    venue_short: str = ""
    series: str = ""
    event: str = ""
    event_place: str = ""
    publisher: str = ""  # Also a thesis's university and a report's institution.
    place: str = ""
    volume: str = ""  # Not a number: "12A" and "1-4" both occur.
    issue: str = ""
    pages: str = ""  # A range with "-", or an article number.
    number: str = ""  # Of a patent or report.
    edition: str = ""
    genre: str = ""  # "PhD thesis", "Working paper", "Poster".
    doi: str = ""
    arxiv: str = ""
    pmid: str = ""
    pmcid: str = ""
    isbn: str = ""
    issn: str = ""
    url: str = ""
    language: str = ""
    abstract: Text = Text()
    keywords: tuple[str, ...] = ()
    note: Text = Text()
    status: str = ""  # Empty once published. From a CV: "in press", "submitted" or "in preparation".
    awards: tuple[str, ...] = ()
    acceptance_rate: str = ""
    citations: int | None = None
    links: tuple[Link, ...] = ()
    legend: tuple[Mark, ...] = ()
    section: str = ""  # The heading that it stands under in a CV.
    extras: tuple[Extra, ...] = ()
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)
    review: tuple[str, ...] = field(default=(), compare=False)  # Why a person should look at it.

    @property
    def year(self) -> int | None:
        return self.issued.year if self.issued else None
