"""Tables to works. Columns are found by their names, wherever the header stands."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cvformat.formats.columns import bare, is_heading, meanings
from cvformat.formats.columns.works import ReadReferences, Row, is_empty, read_rows
from cvformat.formats.sheets import cells
from cvformat.model import CvformatError, Record, Report
from cvformat.source import Source

Lines = list[tuple[int, list[str]]]  # The rows that are not empty, with their numbers.

_MOST_ABOVE = 30  # Rows above the header.
_NAMING = {"title", "reference", "doi"}
_TELLING = {"authors", "venue", "year", "issued", "doi", "reference"}
_WHOLE_REFERENCE = re.compile(r"(?s)(?=.*\b(?:19|20)\d\d)(?=.{0,80},)(?:.{8,}?[.?”\"] ){2}.{8}")
_DAY_AND_MONTH = re.compile(r"^(\d\d?)[/-](\d\d?)[/-](\d{4})$")
_TITLES = {"title", "article title", "paper title", "ti", "titel", "reference"}  # A sheet may have several headers.
_TOTALS = ("total", "totals", "sum", "count", "summe", "gesamt")


def read(source: Source, report: Report, references: ReadReferences) -> Record:
    csv.field_size_limit(max(csv.field_size_limit(), len(source.text)))
    try:
        lines = _lines(source.text, _delimiter(source.text), strict=True)
    except csv.Error as error:
        lines = _lines(source.text, _delimiter(source.text))
        if "end of data" in str(error):
            message = "a quotation mark is never closed, so the rows after it are one cell"
            report.warn("damaged-entry", message, source.at(lines[-1][0]), "close it, or export the table again")
    return read_sheets({"": lines}, source, report, references)


def is_table(source: Source) -> bool:
    """Whether the text opens with a header that no table but one of works has."""
    lines = _lines(source.text[:20_000], _delimiter(source.text))[:_MOST_ABOVE]
    index = _header_index(lines[:6])
    if index is None or not _is_header(lines[index][1]):
        return False
    below = [len(row) > 1 for _, row in lines[index + 1 :]]
    return sum(below[:-1]) >= 0.7 * len(below[:-1])  # The last may be cut short.


def _delimiter(text: str) -> str:
    def fit(delimiter: str) -> tuple[int, int]:
        rows = [row for _, row in _lines(text[:20_000], delimiter)[:_MOST_ABOVE]] or [[]]
        return max(map(_score, rows)), len(rows[0]) * (len({len(row) for row in rows[:5]}) == 1)

    return max("\t,;|", key=fit)


def _lines(text: str, delimiter: str, *, strict: bool = False) -> Lines:
    quote = None if re.match(r"\s*(?:[A-Z][A-Z\d]\t){3}", text) else '"'  # Web of Science does not quote.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict)
    lines, number = [], 1
    for row in reader:
        if any(row := [cell and cells.as_meant(cell) for cell in row]):
            lines.append((number, row))
        number = reader.line_num + 1
    return lines


def _fields(row: Sequence[str]) -> set[str]:
    return {field for field, _ in meanings(tuple(row[:1000])) if field}


def _score(row: Sequence[str]) -> int:
    """How many fields a row names, if the title, a reference or a DOI is among them."""
    fields = _fields(row)
    is_vague = {"name", "paper", "article"} & set(map(bare, row)) and "title" not in map(bare, row)
    return len(fields) if fields & _NAMING and not (is_vague and not fields & _TELLING - {"year", "issued"}) else 0


def _is_header(row: Sequence[str]) -> bool:
    return _score(row) > 1 and bool(_fields(row) & _TELLING)


def has_header(lines: Lines) -> bool:
    return any(_is_header(row) for _, row in lines[:_MOST_ABOVE])


def _header_index(lines: Lines) -> int | None:
    scores = [_score(row) for _, row in lines[:_MOST_ABOVE]]
    first = next((index for index, (_, row) in enumerate(lines[:_MOST_ABOVE]) if _is_header(row)), None)
    return first if first is not None else scores.index(max(scores)) if any(scores) else None


def read_sheets(sheets: Mapping[str, Lines], source: Source, report: Report, references: ReadReferences) -> Record:
    rows: list[Row] = []
    passed = {}
    for name, lines in sheets.items():
        if (headed := _headed(lines)) is not None:
            rows += _rows(headed, name, source, report)
        elif lines:
            widest = max((row for _, row in lines[:_MOST_ABOVE]), key=lambda row: sum(map(bool, row)))
            passed[name] = ", ".join(repr(cell[:40]) for cell in widest[:40] if cell)
    hint = "name a column 'Title', or 'Reference' if it holds whole references"
    if passed and not rows:
        message = f"no column holds titles or references: the columns are {'; '.join(passed.values())}"
        raise CvformatError("no-title-column", message, source.at(), hint)
    for name, columns in passed.items():
        report.note("skipped-sheet", f"the sheet {name!r} has no titles, only {columns}", source.at(), hint)
    pairs = zip(read_rows(rows, "table", report, references), rows, strict=True)
    people = {tuple(row.cells[row.header.index("person") :][:1]) for row in rows if "person" in row.header}
    return Record(works=tuple(cells.restored(work, row, report, of_several=len(people) > 1) for work, row in pairs))


def _headed(lines: Lines) -> Lines | None:
    """The lines from the header on. A column of whole references is known without its name."""
    index = _header_index(lines)
    header = lines[index][1] if index is not None else []
    if "title" in map(bare, header) or "reference" in _fields(header):
        return lines[index:]
    sample = [row for _, row in lines[(0 if index is None else index + 1) :][:_MOST_ABOVE]]
    for column in range(min(max(map(len, sample), default=0), 100)):
        whole = [column < len(row) and bool(_WHOLE_REFERENCE.match(row[column][:600])) for row in sample]
        if sum(whole) * 2 >= len(whole) and (index is None or "authors" not in _fields(header)):
            start = whole.index(True) if index is None else index + 1
            above = lines[start - 1][1] if start else []
            return [(0, [*(above + [""] * column)[:column], "reference", *above[column + 1 :]]), *lines[start:]]
    return None if index is None else lines[index:]


def _rows(lines: Lines, heading: str, source: Source, report: Report) -> Iterator[Row]:
    header: tuple[str, ...] = ()
    naming: list[int] = []
    order = _date_order(cell for _, row in lines for cell in row if 7 < len(cell) < 11)
    for number, row in lines:
        filled = [cell for cell in row if cell and not is_empty(cell)]
        if not header or (not _TITLES.isdisjoint(map(str.lower, filled)) and _is_header(row)):
            header = tuple(cell or f"column {index}" for index, cell in enumerate(row, 1))
            naming = [index for index, (field, _) in enumerate(meanings(header)) if field in _NAMING]
            continue
        is_named = any(index < len(row) and not is_empty(row[index]) for index in naming)
        is_total = (
            filled and filled[0].lower().rstrip(":") in _TOTALS and not any(map(str.isalpha, "".join(filled[1:])))
        )
        if len(filled) == 1 and (is_heading(filled[0]) or filled[0].isdecimal()):
            heading = heading if filled[0].isdecimal() else filled[0]
        elif filled and not filled[0].startswith('#"') and (is_named or len(filled) > 1) and not is_total:
            if any(row[len(header) :]):
                message, hint = (
                    "the row has more cells than the header",
                    "put quotation marks around a cell with commas",
                )
                report.warn("stray-fields", message, source.at(number), hint)
            names = header + tuple(f"column {index + 1}" for index in range(len(header), len(row)))
            row = [_DAY_AND_MONTH.sub(order, cell) for cell in row] if order else row
            yield Row(names, row, source.at(number), heading)
        elif filled:
            report.note("skipped-line", f"this row names no work: {' '.join(filled)[:80]!r}", source.at(number))


def _date_order(texts: Iterable[str]) -> str:
    """How to turn the table's dates such as 3/5/2021 into ISO's, where some of them show which number is the day."""
    dates = [(int(match[1]), int(match[2])) for text in texts if text and (match := _DAY_AND_MONTH.fullmatch(text))]
    day_first, month_first = (any(date[index] > 12 for date in dates) for index in (0, 1))
    return "" if day_first == month_first else r"\3-\2-\1" if day_first else r"\3-\1-\2"
