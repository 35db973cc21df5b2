"""What a reader makes of one entry. The network, a user's correction and a language model all give one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cvformat.extract.structure.entry import Entry, Kind
from cvformat.model import WorkType

# Each is one stretch of words. A year may lie within the date, the venue or the number; the others do not overlap.
# A grant has a title, a publisher (its funder), a number and a date; a prize or a post has no number.
FIELDS = (
    "title author editor venue venue_short volume issue pages publisher number series place genre date year".split()
)
# A name runs from a "first" part to the next. The words of its second half are all "then".
NAME_PARTS = ("between", "first family", "family", "then given", "first given", "given", "then family")
NAME_PARTS += ("suffix", "first literal", "literal", "particle")  # type: ignore[assignment]


class Field(NamedTuple):
    """A stretch of an entry's text, and the probability that it is right."""

    name: str
    start: int
    end: int
    probability: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """Spans over an entry's text, with the decisions that no span holds."""

    entry: Entry
    fields: tuple[Field, ...] = ()
    # Each author and editor as its parts, named "given", "family", "particle", "suffix" and "literal".
    names: tuple[tuple[Field, ...], ...] = ()
    category: WorkType | Kind = WorkType.ARTICLE_JOURNAL
    status: str = ""
    dated_above: bool = False  # Its year is the entry's `year_above`.
    coauthors_only: bool = False  # Its names follow "with", and so leave out the owner.
    # The probability of each decision, by field or as "names", "type", "status" and "work". An absence counts too.
    probabilities: Mapping[str, float] = field(default_factory=dict)
    review: tuple[str, ...] | None = None  # Set by a second reader, in place of what the probabilities give.
