"""What the outline of a CV is made of."""

from dataclasses import dataclass, field
from enum import StrEnum

from cvformat.documents.document import Line
from cvformat.model import Location, Text, WorkType


class Kind(StrEnum):
    """What an entry tells of, where that is no work."""

    EDUCATION = "education"
    EMPLOYMENT = "employment"
    GRANT = "grant"
    PRIZE = "prize"
    OTHER = "other"


_WORK_TYPES = "article-journal paper-conference article manuscript book chapter thesis report patent review-book"
_WORK_TYPES += " article-magazine article-newspaper entry-encyclopedia software dataset speech"
CATEGORIES: tuple[WorkType | Kind, ...] = (*map(WorkType, _WORK_TYPES.split()), *Kind)  # What the networks tell apart.
STATUSES = ("", "in press", "submitted", "in preparation")


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One item of a CV's list, or a reference that stands alone."""

    text: Text  # With "\n" at the author's line breaks, "\r" where a line was wrapped, and a tab between cells.
    at: Location = Location()
    alone: bool = False  # It is no part of a CV.
    headings: tuple[str, ...] = ()  # Those that it stands under, outermost first.
    year_above: str = ""  # The last year that stands above it in its section, as a heading or in the margin.
    marker: str = ""
    details: tuple[tuple[int, int], ...] = ()  # The stretches that are no citation: link rows, awards, an abstract.
    lines: tuple[Line, ...] = ()
    numbers: tuple[int, ...] = ()  # The index of each of its lines in the document.
    cells: tuple[int, ...] = ()  # The index of each of its cells in the outline.
    sure: float = 1.0  # The probability that it begins and ends in the right places.
    # What its place in the document says: a probability for each of CATEGORIES, and for each of STATUSES.
    categories: tuple[float, ...] = field(default=(), repr=False)
    statuses: tuple[float, ...] = field(default=(), repr=False)

    @property
    def section(self) -> str:
        return self.headings[-1] if self.headings else ""
