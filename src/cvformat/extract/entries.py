"""A section's rows, grouped into entries by the splitter: a second model, whose items are rows."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from cvformat.documents.document import Break, Line
from cvformat.extract.crf import labelling
from cvformat.extract.heading_lines import look_of
from cvformat.extract.layout import UNKNOWN
from cvformat.extract.row_features import row_features
from cvformat.extract.rows import Row, joined, make_rows
from cvformat.extract.tagger import LONGEST_ENTRY, Tagged, tag
from cvformat.extract.vocabulary import DATA
from cvformat.model import Text

MODEL = DATA / "splitter.crfsuite"
_SOURCE = {"venue", "publisher", "genre"}


class Part(StrEnum):
    """What a row is to the entries."""

    START = "start"
    MORE = "more"  # Of the citation.
    DETAIL = "detail"  # Links, awards, an abstract, where else it appeared.
    OUTSIDE = "outside"  # A subheading, a legend, a remark on the list.


@dataclass(frozen=True, slots=True)
class Entry:
    line: Line  # The first.
    tagged: Tagged  # The citation, before the list's layout is known.
    margin: str  # The year or status beside it, or the year that it stands under.
    details: tuple[Text, ...]
    confidence: float  # That it begins and ends in the right places.


def split_entries(lines: tuple[Line, ...]) -> tuple[list[Entry], list[Row]]:
    """The entries, and the rows that belong to none."""
    rows = make_rows(lines)
    if not rows:
        return [], []
    with labelling(MODEL, row_features(rows)) as (parts, probability):
        opens = [probability(Part.START, index) for index in range(len(rows))]
    groups: list[list[int]] = []
    outside, parts, is_open = [], _completed(rows, _in_line_with_markers(rows, parts)), False
    for index, part in enumerate(parts):
        if part == Part.START or (part == Part.MORE and not is_open):
            groups.append([index])
            is_open = True
        elif part == Part.OUTSIDE or not is_open:
            outside.append(rows[index])
            is_open = is_open and rows[index].line.start <= Break.LINE
        else:
            groups[-1].append(index)
    entries = []
    for first, *others in groups:
        citation = [rows[first], *(rows[index] for index in others if parts[index] == Part.MORE)]
        details = tuple(rows[index].text for index in others if parts[index] == Part.DETAIL)
        margin = " ".join(row.margin for row in citation if row.margin) or rows[first].year
        confidence = min([opens[first], *(1 - opens[index] for index in others)])
        entries.append(Entry(rows[first].line, _tagged(citation), margin, details, confidence))
    return entries, outside


def _in_line_with_markers(rows: list[Row], parts: list[str]) -> list[str]:
    """Where nearly all items of a marked list open an entry, the others are no part of the entry above them."""
    items: dict[tuple[str, int], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        if row.line.marker:
            items[re.sub(r"\d+", "1", row.line.marker), row.line.depth].append(index)
    result = list(parts)
    for (marker, _), indices in items.items():
        if sum(parts[index] == Part.START for index in indices) > (0.5 if "1" in marker else 0.7) * len(indices):
            for index in indices:
                if parts[index] == Part.MORE or ("1" in marker and rows[index].has):
                    result[index] = Part.START
    return result


def _completed(rows: list[Row], parts: list[str]) -> list[str]:
    """A year in the margin opens an entry, and an entry takes the title or the source that it lacks from the next row."""
    result: list[str] = []
    has: set[str] = set()
    for row, part in zip(rows, parts, strict=True):
        unmarked = not (row.line.marker or row.margin or row.under_year or row.line.heading)
        if (
            part == Part.MORE
            and row.margin
            and row.line.start >= (Break.BLOCK if row.margin_leads else Break.ITEM)
            and not row.line.marker
        ):
            part = Part.START
        elif (
            unmarked and part == Part.START and has and not has & {"title", "author", "venue"} and row.has == {"title"}
        ):
            part = Part.MORE
        elif (
            unmarked
            and part == Part.OUTSIDE
            and {"title", "author"} <= has
            and not has & _SOURCE
            and row.has - {"date"} == {"venue"}
            and not look_of(row.line).stands_out
        ):
            part = Part.MORE
        elif part == Part.OUTSIDE and has and row.line.start <= Break.LINE and not row.has - {"note"}:
            part = Part.DETAIL
        has = (
            set(row.has)
            if part == Part.START
            else has | row.has
            if part == Part.MORE
            else has
            if part == Part.DETAIL
            else set()
        )
        result.append(part)
    return result


def _tagged(rows: list[Row]) -> Tagged:
    if len(rows) == 1 and not rows[0].is_prose:
        return rows[0].tagged
    return tag(joined([line for row in rows for line in row.lines])[:LONGEST_ENTRY], UNKNOWN)
