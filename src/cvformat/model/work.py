"""A publication, flat, on CSL's types."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from cvformat.model.dates import PartialDate, PlainDate
from cvformat.model.diagnostics import Origin
from cvformat.model.names import Contributor, Names
from cvformat.model.plain import NO_ITEMS, NO_STRING, NO_TEXT, NO_VALUE, REQUIRED, Checked, Takes
from cvformat.model.text import Text

if TYPE_CHECKING:

    class SortableDate:
        """As `Takes`, with typeshed's `| Any` for a None that need not be tested for. So it can be a sort key."""

        def __get__(self, instance: object, owner: object) -> PartialDate | Any: ...
        def __set__(self, instance: object, value: PartialDate | PlainDate | None) -> None: ...
else:
    SortableDate = PartialDate | None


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

    @classmethod
    def _from_plain(cls, value: object) -> "WorkType":
        if value in list(cls):
            return cls(str(value))
        from difflib import get_close_matches

        meant = get_close_matches(str(value).lower(), cls, 1) or [cls.ARTICLE_JOURNAL]
        raise ValueError(f"{value!r} is not a CSL type, such as {str(meant[0])!r}")


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Link(Checked):
    """A named address: "pdf", "code", "slides"..."""

    name: str
    url: str

    @classmethod
    def _from_pair(cls, name: str, url: str) -> "Link":
        return cls(name=name, url=url)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Mark(Checked):
    """One line of a legend: what a mark on an author means."""

    symbol: str
    meaning: str

    @classmethod
    def _from_pair(cls, symbol: str, meaning: str) -> "Mark":
        return cls(symbol=symbol, meaning=meaning)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Extra(Checked):
    """A field that the model does not know, kept as its format spelled it."""

    format: str
    name: str
    raw: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Work(Checked):
    """One publication. An empty field is one that the source does not state.

    Plain values are converted: strings for the type, texts and names, lists for tuples, `2021`, `"2021-05"` or a
    `datetime.date` for a date, a dict for `links`. A wrong one raises `TypeError` or `ValueError`.
    """

    type: Takes[WorkType, str] = REQUIRED
    key: str = ""  # The source's citation key. Writers make one where there is none.
    title: Takes[Text, str] = NO_TEXT
    authors: Takes[tuple[Contributor, ...], Names] = NO_ITEMS
    authors_cut_at: int | None = None  # Authors are left out before this index: 2 for "A, B et al." and "A, B ... Z".
    author_count: int | None = None  # How many there are in all, where a cut list says so.
    editors: Takes[tuple[Contributor, ...], Names] = NO_ITEMS
    translators: Takes[tuple[Contributor, ...], Names] = NO_ITEMS
    issued: SortableDate = NO_VALUE
    accessed: Takes[PartialDate | None, PlainDate] = NO_VALUE
    venue: Takes[Text, str] = NO_TEXT  # The journal, proceedings or book that holds the work.
    venue_short: str = ""
    series: str = ""
    event: str = ""
    event_place: str = ""
    publisher: str = ""  # Also a thesis's university and a report's institution.
    place: str = ""
    volume: Takes[str, int] = NO_STRING  # Not a number: "12A" and "1-4" both occur.
    issue: Takes[str, int] = NO_STRING
    pages: Takes[str, int] = NO_STRING  # A range with "-", or an article number.
    number: Takes[str, int] = NO_STRING  # Of a patent or report.
    edition: Takes[str, int] = NO_STRING
    genre: str = ""  # "PhD thesis", "Working paper", "Poster".
    doi: str = ""
    arxiv: str = ""
    pmid: Takes[str, int] = NO_STRING
    pmcid: str = ""
    isbn: str = ""
    issn: str = ""
    url: str = ""
    language: str = ""
    abstract: Takes[Text, str] = NO_TEXT
    keywords: Takes[tuple[str, ...], Iterable[str]] = NO_ITEMS
    note: Takes[Text, str] = NO_TEXT
    status: str = ""  # Empty once published. From a CV: "in press", "submitted" or "in preparation".
    awards: Takes[tuple[str, ...], Iterable[str]] = NO_ITEMS
    acceptance_rate: str = ""
    citations: int | None = None
    links: Takes[tuple[Link, ...], Iterable[Link] | Mapping[str, str]] = NO_ITEMS
    legend: Takes[tuple[Mark, ...], Iterable[Mark] | Mapping[str, str]] = NO_ITEMS
    section: str = ""  # The heading that it stands under in a CV.
    extras: Takes[tuple[Extra, ...], Iterable[Extra]] = NO_ITEMS
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)
    review: tuple[str, ...] = field(default=(), compare=False)  # Why a person should look at it.

    @property
    def year(self) -> int | None:
        return self.issued.year if self.issued else None
