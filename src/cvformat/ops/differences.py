"""The fields in which two entries for one work differ, by more than their spelling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cvformat.model import Contributor, Work, WorkType
from cvformat.normalize.matching import fold, same_person
from cvformat.normalize.pages import expand_pages
from cvformat.ops.select import status_of
from cvformat.ops.titles import read_title
from cvformat.ops.venues import read_venue, same_venue

# What an ORCID summary can hold. It lacks the rest whatever the work behind it has.
_SUMMARY_FIELDS = ("type", "title", "issued", "venue", "doi", "arxiv", "pmid", "pmcid", "isbn")
_FIELDS = (
    *_SUMMARY_FIELDS,
    "authors",
    "editors",
    "volume",
    "issue",
    "pages",
    "number",
    "edition",
    "publisher",
    "status",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldDifference:
    """A field of `Work`, and its value on each side as text. An empty value is one that the side does not state."""

    name: str
    a: str
    b: str


def differences(a: Work, b: Work) -> Iterator[FieldDifference]:
    for name in _FIELDS:
        if getattr(a, name) == getattr(b, name):
            continue
        x, y = _value(a, name), _value(b, name)
        if x and y:
            differs = not _agree(a, b, name)
        else:
            lacking = b if x else a
            moved = name == "venue" and x + y == lacking.publisher  # ORCID has one field for both.
            differs = x != y and not moved and (name in _SUMMARY_FIELDS or bool(lacking.authors or lacking.editors))
        if differs:
            yield FieldDifference(name=name, a=x, b=y)


def conflicts(a: Work, b: Work) -> list[str]:
    """The names of the fields that both state, and that differ."""
    return [difference.name for difference in differences(a, b) if difference.a and difference.b]


def _value(work: Work, name: str) -> str:
    match name:
        case "authors":
            names = [str(author.name) for author in work.authors]
            if names and work.authors_cut_at is not None:
                names.insert(work.authors_cut_at, "…")
            return ", ".join(names)
        case "editors":
            return ", ".join(str(editor.name) for editor in work.editors)
        case "venue":
            return work.venue.plain or work.venue_short or work.event
        case _:
            return str(getattr(work, name) or "")


def _agree(a: Work, b: Work, name: str) -> bool:
    x, y = _value(a, name), _value(b, name)
    match name:
        case "type":
            return WorkType.DOCUMENT in (a.type, b.type)  # BibTeX's @misc and ORCID's "other" say nothing.
        case "title":
            ours, theirs = read_title(x), read_title(y)
            return (ours.letters, ours.signs) == (theirs.letters, theirs.signs)
        case "authors":
            cuts = [work.authors_cut_at for work in (a, b) if work.authors_cut_at is not None]
            return _same_people(a.authors[: min(cuts, default=None)], b.authors[: min(cuts, default=None)])
        case "editors":
            return _same_people(a.editors, b.editors)
        case "issued":
            return x.startswith(y) or y.startswith(x)
        case "venue":
            return x == y or bool(same_venue(read_venue(x, a.venue_short), read_venue(y, b.venue_short)))
        case "pages":
            return _words(expand_pages(x)) == _words(expand_pages(y))
        case "status":
            return status_of(a) == status_of(b)
        case "arxiv":
            return x.partition("v")[0] == y.partition("v")[0] if x[0].isdigit() else x == y
        case _:
            return _words(x) == _words(y)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _same_people(a: Sequence[Contributor], b: Sequence[Contributor]) -> bool:
    return len(a) == len(b) and all(x.name == y.name or same_person(x.name, y.name) for x, y in zip(a, b, strict=True))
