"""A section's lines as rows: wrapped lines joined, margin years set aside, and each row's content tagged."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cvformat.documents.document import Break, Line
from cvformat.extract.layout import UNKNOWN
from cvformat.extract.remarks import status_of
from cvformat.extract.heading_lines import look_of
from cvformat.extract.tagger import LONGEST_ENTRY, Tagged, tag
from cvformat.extract.venues import SHORT_DATE
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Text
from cvformat.normalize.dates import parse_date
from cvformat.normalize.names import PARTICLES, is_cjk

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEAR_HEADING = re.compile(
    r"(?i)\W{0,3}(?:(?:year|publications|papers|published)(?: in| from| of)?:? |(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.? )?((?:19|20)\d\d) ?年?\W{0,3}(?:\(\d+\)|publications|papers)?"
)
_PERIOD_HEADING = re.compile(
    r"(?i)\W{0,3}(?:(?:before|prior to|pre|until|up to|since|earlier than)[ -]\d{4}|\d{4} ?(?:[-–—/&]|and|or|to) ?(?:\d{2,4}|\w{3,8})?|older|earlier)\W{0,3}"
)
_TYPED_NUMBER = re.compile(r"(?:\(\d{1,3}\)|0\.) (?=\S)")  # A number that the reader did not take for a marker.
_TALLY = re.compile(r"\d{1,3}(?:\.\d{1,3})?\*?")  # A cell with a serial number, an impact factor or citations.
_UNFINISHED = re.compile(r"(?:[,&(–-]|\b(?:and|of|the|in|for|on|with|to|from|by|an?|at|pp\.|[Vv]ol\.|no\.))$")
_FINISHED = re.compile(r"[.)\]\d”\"]$")


@dataclass(frozen=True, kw_only=True)
class Row:
    """A line together with those that it wraps into."""

    lines: tuple[Line, ...]
    text: Text
    tagged: Tagged
    is_prose: bool  # Running text, such as an abstract, which is not worth tagging.
    margin: str = ""  # A year or status from a cell of its own.
    margin_leads: bool = False  # It stands to the left, where it also holds for the rows below.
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

    @cached_property
    def period(self) -> str | None:
        """For a row that only names a year, that year; for one that names a span of years, ""."""
        plain = self.text.plain
        if match := _YEAR_HEADING.fullmatch(plain):
            return match[1]
        return "" if len(plain) < 24 and _PERIOD_HEADING.fullmatch(plain) else None

    @property
    def is_citation(self) -> bool:
        """Whether it is a whole reference by itself."""
        source = self.has & {"venue", "publisher", "genre", "doi", "arxiv"}
        return (
            "title" in self.has
            and bool(source) + len(self.has & {"author", "date"}) + bool(self.has & {"volume", "pages"}) >= 2
        )


def joined(lines: Sequence[Line]) -> Text:
    """The lines as one text, with a newline where the break may end a field and a space where it is mere wrapping."""
    parts: list[Text | str] = [lines[0].text]
    longest = max(len(line.text) for line in lines)
    for before, line in zip(lines, lines[1:], strict=False):
        stops_short = (
            len(before.text) + len(line.text.plain.split()[0]) < 0.6 * longest and before.at.line != line.at.line
        )
        wrapped = _runs_on(before, line) or (line.start is Break.WRAP and not stops_short)
        parts += [
            "\n"
            if not wrapped
            else ""
            if is_cjk(before.text.plain[-1].replace("，", "、") + line.text.plain[0])
            else " ",
            line.text,
        ]
    return Text.join(parts)


def _runs_on(before: Line, line: Line) -> bool:
    """Whether the wording shows that a line goes on with the one before."""
    if line.marker or line.heading or before.heading or line.start is Break.ITEM:
        return False
    first = line.text.plain.split()[0]
    if _UNFINISHED.search(before.text.plain[-8:]):
        return line.start <= Break.LINE or not (_YEAR.search(before.text.plain) and before.text.plain[-1] == ",")
    cue = vocabulary("words").meaning(first)
    lower = first.islower() and first.isalpha() and first not in PARTICLES and cue in ("", "function", "and")
    return (
        lower
        and before.text.plain[-1].isalpha()
        and len(before.text) > 45
        and not line.text.spans[:1] > ()
        and len(line.text.plain.split()) > 2
    )


def _quotation_runs_on(group: list[Line], line: Line) -> bool:
    """Whether a quotation that the last lines opened closes in this one."""
    opened = re.search('“[^“”"]*$', " ".join(each.text.plain for each in group[-3:]))
    return bool(opened and not line.marker and not line.heading and re.match('[^“”"]*\\S[”"]', line.text.plain))


def make_rows(lines: Sequence[Line]) -> list[Row]:
    return _aligned(_under_years([row for group in _paragraphs(lines) for row in _one_citation_each(group)]))


def _aligned(rows: list[Row]) -> list[Row]:
    """The rows, with those that begin in the margin indented as far as their text is: like the others."""
    others = Counter(row.line.indent for row in rows if not row.margin_leads and row.line.start > Break.LINE)
    if not others or not any(row.margin_leads for row in rows):
        return rows
    indent = others.most_common(1)[0][0]
    return [
        replace(row, lines=(replace(row.line, indent=indent), *row.lines[1:]))
        if row.margin_leads and row.line.indent < indent
        else row
        for row in rows
    ]


def _under_years(rows: list[Row]) -> list[Row]:
    """The rows without those that head a year, each with the year that it stands under."""
    first = next((row for row in rows if row.period is not None or "title" in row.has), None)
    years_lead = first is not None and first.period is not None
    kept: list[Row] = []
    year, headed = "", False
    for before, row in zip([None, *rows], rows, strict=False):
        in_item = bool(kept and row.line.depth and row.line.boxes and row.line.boxes == kept[-1].line.boxes)
        if in_item and row.line.heading and row.has == {"date"} and not kept[-1].margin:
            kept[-1] = replace(kept[-1], margin=row.text.plain)
            continue
        if row.period is not None:
            apart = row.line.start >= Break.BLOCK and not row.line.marker and look_of(row.line).stands_out
            if years_lead or row.line.heading or apart or (before and "date" in before.has):
                year, headed = row.period, True
                continue
        if row.margin_leads:
            year = row.margin if re.fullmatch(r"\W*\d{4}\W*", row.margin) else ""
        kept.append(replace(row, year=year, under_year=headed) if year or headed else row)
        headed = False
    return kept


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in lines:
        if group and line.start is not Break.WRAP and (_runs_on(group[-1], line) or _quotation_runs_on(group, line)):
            line = replace(line, start=Break.WRAP)
        elif group and (line.start is not Break.WRAP or line.marker or _YEAR_HEADING.fullmatch(group[0].text.plain)):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _one_citation_each(lines: list[Line]) -> list[Row]:
    """A paragraph's lines as one row, or as several where one reference ends with a line and another begins."""
    years = [len(_YEAR.findall(line.text.plain)) for line in lines]
    if sum(map(bool, years)) < 2 or (lines[0].marker and sum(years) < 4):
        return [_row(lines)]
    ends = [
        index
        for index in range(1, len(lines))
        if lines[index].indent < lines[0].indent + 1 and _may_end(lines[index - 1], lines[index])
    ]
    rows, start = [], 0
    for place, end in enumerate(ends):
        row = _row(lines[start:end])
        if any(years[start:end]) and row.is_citation:
            later = (_row(lines[end:stop]) for stop in [*ends[place + 1 : place + 4], len(lines)][:3])
            if any(other.is_citation and "date" in other.has and _opening(other) == _opening(row) for other in later):
                rows.append(row)
                start = end
                lines[end] = replace(
                    lines[end],
                    start=Break.LINE if len(rows) > 1 or lines[0].marker else min(lines[0].start, Break.BLOCK),
                )
    return [*rows, _row(lines[start:])]


def _opening(row: Row) -> str:
    return next((field.name for field in row.tagged.fields if field.name not in ("tag", "date")), "")


def _may_end(before: Line, line: Line) -> bool:
    closed = (
        _FINISHED.search(before.text.plain)
        or any(span.end == len(before.text) for span in before.text.spans[-1:])
        or "/" in before.text.plain.split()[-1]
    )
    return (
        bool(closed)
        and not _UNFINISHED.search(before.text.plain[-8:].lower())
        and not line.text.plain[0].islower()
        and not re.search(r"\b[A-Z]\.$", before.text.plain)
    )


def _row(lines: list[Line]) -> Row:
    """The row of these lines, without the cells that hold only a date or a status."""
    margin, leads, kept = "", False, []
    for line in lines:
        text = line.text
        if not kept and not line.marker and (number := _TYPED_NUMBER.match(text.plain)):
            line = replace(line, marker=number[0].strip(), text=(text := text[number.end() :]))
        if "\t" in text.plain:
            left, right = text.plain.partition("\t")[0], text.plain.rpartition("\t")[2]
            if _is_margin(left) or _is_role(left):
                margin, leads, text = f"{margin} {left}".strip(), True, text[len(left) + 1 :]
            elif _is_margin(right) and _YEAR.search(right) and not margin:
                margin, text = right, text[: -len(right) - 1]
            elif len(text) > 60 and _TALLY.fullmatch(right):
                text = text[: -len(right) - 1]
        kept.append(line if text is line.text else replace(line, text=text.strip() or line.text))
    text = joined(kept)
    is_prose = _is_prose(text.plain)
    tagged = tag(Text() if is_prose else text[:LONGEST_ENTRY], UNKNOWN)
    return Row(lines=tuple(kept), text=text, tagged=tagged, is_prose=is_prose, margin=margin, margin_leads=leads)


def _is_prose(plain: str) -> bool:
    if plain.endswith(("…", "...")) and len(plain) > 100 and sum(map(str.islower, plain.split())) > 10:
        return True  # The start of an abstract.
    if len(plain) < 330 or _YEAR.search(plain[:250]) and plain[0] in '“"‘':
        return False
    words = plain[:330].split()
    return sum(word.islower() for word in words) > (0.8 if _YEAR.search(plain[:330]) else 0.7) * len(words)


def _is_role(cell: str) -> bool:
    """Whether a cell only says what part the owner had: "First author", "2026 Contributor"."""
    return len(cell) < 30 and bool(re.search(r"(?i)(?:author|contributor)$", cell))


def _is_margin(cell: str) -> bool:
    if len(cell) > 26:
        return False
    return bool(
        _YEAR_HEADING.fullmatch(cell)
        or _PERIOD_HEADING.fullmatch(cell)
        or (_YEAR.search(cell) and (parse_date(cell) or not re.search(r"[^\d ,;/]", cell)))
        or SHORT_DATE.fullmatch(cell)
        or status_of(cell)
    )
