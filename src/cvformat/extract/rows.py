"""A section's lines as rows: wrapped lines joined, margin years set aside, and each row's content tagged."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from cvformat.documents.document import Break, Line
from cvformat.extract.heading_lines import look_of
from cvformat.extract.layout import UNKNOWN
from cvformat.extract.margins import YEAR, period_of, with_counters_as_markers, without_margins
from cvformat.extract.tagger import LONGEST_ENTRY, Tagged, tag
from cvformat.extract.wrapping import joined, may_end, paragraphs
from cvformat.model import Style, Text

SOURCE = frozenset({"venue", "publisher", "genre"})  # The fields that say where a work appeared.
_MOST_LINES = 20  # Of a reference that shares its paragraph with others. It keeps the work linear.


class Part(StrEnum):
    """What a row is to the entries."""

    START = "start"
    MORE = "more"  # Of the citation.
    DETAIL = "detail"  # Links, awards, an abstract, where else it appeared.
    OUTSIDE = "outside"  # A subheading, a legend, a remark on the list.


CITED = (Part.START, Part.MORE)


@dataclass(frozen=True, kw_only=True)
class Row:
    """A line together with those that it wraps into."""

    lines: tuple[Line, ...]
    text: Text
    tagged: Tagged
    is_prose: bool  # Running text, such as an abstract, which is not worth tagging.
    margin: str = ""  # A year or status from a cell of its own.
    margin_leads: bool = False
    year: str = ""  # The year that it stands under.
    under_year: bool = False  # It is the first row below a year.

    @property
    def line(self) -> Line:
        return self.lines[0]

    @cached_property
    def has(self) -> set[str]:
        """The fields that it holds."""
        found = {item.kind for item in self.tagged.tokens.found} & {"doi", "arxiv"}
        return self.tagged.names() | found | ({"date"} if self.margin else set())

    @property
    def is_citation(self) -> bool:
        """Whether it is a whole reference by itself."""
        signs = ({*SOURCE, "doi", "arxiv"}, {"author"}, {"date"}, {"volume", "pages"})
        return "title" in self.has and sum(bool(self.has & sign) for sign in signs) >= 2


def make_rows(lines: Sequence[Line]) -> list[Row]:
    groups = [part for group in paragraphs(with_counters_as_markers(lines)) for part in _abstract_apart(group)]
    whole = _rows(groups)
    rows = [row for pair in zip(groups, whole, strict=True) for row in _one_citation_each(*pair)]
    return _aligned(_under_years(rows))


def _abstract_apart(lines: list[Line]) -> list[list[Line]]:
    """A paragraph's lines, cut where plain running text begins right below a bold title."""
    titled = any(span.start == 0 and span.end > 25 and span.style & Style.BOLD for span in lines[0].text.spans)
    for index in range(1, min(4, len(lines) - 2)) if titled else ():
        line, above = lines[index], lines[index - 1]
        opens = not line.text.spans and line.text.plain[0].isupper() and above.text.spans
        if opens and _is_prose(" ".join(each.text.plain for each in lines[index : index + 8])):
            return [lines[:index], [replace(line, start=Break.LINE), *lines[index + 1 :]]]
    return [lines]


def _rows(groups: list[list[Line]]) -> list[Row]:
    bare = [without_margins(lines) for lines in groups]
    texts = [joined(lines) for lines, _ in bare]
    prose = [_is_prose(text.plain) for text in texts]
    tagged = tag((Text() if skip else text[:LONGEST_ENTRY] for text, skip in zip(texts, prose, strict=True)), UNKNOWN)
    return [
        Row(lines=tuple(lines), text=text, tagged=each, is_prose=is_prose, margin=margin, margin_leads=leads)
        for (lines, (margin, leads)), text, is_prose, each in zip(bare, texts, prose, tagged, strict=True)
    ]


def _row(lines: list[Line]) -> Row:
    return _rows([lines])[0]


def _is_prose(plain: str) -> bool:
    words = plain[:330].split()
    lower = sum(map(str.islower, words))
    if plain.endswith(("…", "...")) and len(plain) > 100 and lower > 10:
        return True  # The start of an abstract.
    if len(plain) < 330 or (YEAR.search(plain[:250]) and plain[0] in '“"‘'):
        return False
    return lower > (0.8 if YEAR.search(plain[:330]) else 0.7) * len(words)


def _one_citation_each(lines: list[Line], whole: Row) -> list[Row]:
    """A paragraph's lines as one row, or as several where one reference ends with a line and another begins."""
    first, years = lines[0], [len(YEAR.findall(line.text.plain)) for line in lines]
    names = Counter(field.name for field in whole.tagged.fields)
    dated = sum(map(bool, years)) > 1 and not (first.marker and sum(years) < 4)
    if not dated and (first.marker or names["title"] < 2 or names["author"] < 2):
        return [whole]
    ends = [
        index
        for index in range(1, len(lines))
        if lines[index].indent < first.indent + 1 and may_end(*lines[index - 1 : index + 1])
    ]
    rows, start = [], 0
    for place, end in enumerate(ends):
        parts_a_date = not any(years[start:end]) if dated else period_of(lines[end].text.plain)
        if end - start > _MOST_LINES or parts_a_date:
            continue
        if not _is_whole(row := _row(lines[start:end]), dated):
            continue
        stops = [*ends[place + 1 : place + 4], len(lines)][:3]
        later = (_row(lines[end : min(stop, end + _MOST_LINES)]) for stop in stops)
        if any(
            _is_whole(other, dated) and (not dated or "date" in other.has) and _opening(other) == _opening(row)
            for other in later
        ):
            rows.append(row)
            start = end
            lines[end] = replace(
                lines[end], start=Break.LINE if len(rows) > 1 or first.marker else min(first.start, Break.BLOCK)
            )
    return [*rows, _row(lines[start:]) if start else whole]


def _is_whole(row: Row, dated: bool) -> bool:
    return row.is_citation if dated else {"title", "author"} <= row.has


def _opening(row: Row) -> str:
    return next((field.name for field in row.tagged.fields if field.name not in ("tag", "date")), "")


def _under_years(rows: list[Row]) -> list[Row]:
    """The rows without those that head a year, each with the year that it stands under."""
    periods = [period_of(row.text.plain) for row in rows]
    first = next((index for index, row in enumerate(rows) if periods[index] is not None or "title" in row.has), None)
    years_lead = first is not None and periods[first] is not None
    kept: list[Row] = []
    year, headed = "", False
    for index, (row, period) in enumerate(zip(rows, periods, strict=True)):
        if kept and _dates_its_item(row, kept[-1]):
            kept[-1] = replace(kept[-1], margin=row.text.plain)
        elif period is not None and (
            years_lead or _is_set_apart(row.line) or (index and "date" in rows[index - 1].has)
        ):
            year, headed = period, True
        else:
            if row.margin_leads and row.margin:
                year = row.margin if re.fullmatch(r"\W*\d{4}\W*", row.margin) else ""
            kept.append(replace(row, year=year, under_year=headed) if year or headed else row)
            headed = False
    return kept


def _dates_its_item(row: Row, before: Row) -> bool:
    """Whether a date that is marked as a heading stands within a list item, and so heads nothing."""
    in_item = row.line.depth and row.line.boxes and row.line.boxes == before.line.boxes
    return bool(in_item and row.line.heading and row.has == {"date"} and not before.margin)


def _is_set_apart(line: Line) -> bool:
    return bool(line.heading) or (line.start >= Break.BLOCK and not line.marker and look_of(line).stands_out)


def _aligned(rows: list[Row]) -> list[Row]:
    """The rows, with those that begin in the margin indented as far as their text is: like the others."""
    others = Counter(row.line.indent for row in rows if not row.margin_leads and row.line.start > Break.LINE)
    indent = others.most_common(1)[0][0] if others else 0
    return [
        replace(row, lines=(replace(row.line, indent=indent), *row.lines[1:]))
        if row.margin_leads and row.line.indent < indent
        else row
        for row in rows
    ]
