"""Excel workbooks, read through calamine."""

import io
import re
from datetime import date

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from cvformat.formats.archive import unzip
from cvformat.formats.columns import is_heading
from cvformat.formats.columns.works import ReadReferences
from cvformat.formats.sheets.cells import as_meant
from cvformat.formats.sheets.reader import Lines, has_header, read_sheets
from cvformat.model import CvformatError, Record, Report
from cvformat.source import Source

MAX_CELLS = 20_000_000  # Between A1 and the last cell that is filled. Calamine holds them all in memory.

_UNCOMPUTED = re.compile(rb'(?<!t="str")><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')
_FILLED_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>])(?:[^<>]*?\sr\s*=\s*[\"']([A-Za-z]*)(\d{0,12}))?[^<>]*+(?<!/)>")
_ROW = re.compile(rb"<(?:\w+:)?row[\s>/]")
_PLACE = re.compile(rb"\sr\s*=\s*[\"']([A-Za-z]*)(\d{1,12})")


def read(source: Source, report: Report, references: ReadReferences) -> Record:
    return read_sheets(_sheets(source, report), source, report, references)


def holds_works(source: Source) -> bool:
    return any(map(has_header, _sheets(source, Report()).values()))


def _sheets(source: Source, report: Report) -> dict[str, Lines]:
    for part in unzip(source, r"(?i)(?!xl/media/).*").values():
        if _area(part) > MAX_CELLS:
            raise CvformatError("limit", f"a sheet spans over {MAX_CELLS:,} cells", source.at(), "delete stray ones")
        if b"</f>" in part and _UNCOMPUTED.search(part):
            hint = "open it in a spreadsheet program and save it"
            report.warn("bad-value", "some formulas have no stored result, so they count as empty", source.at(), hint)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        return {name: _lines(book.get_sheet_by_name(name, load_merged_cells=True)) for name in book.sheet_names}
    except BaseException as error:
        if not isinstance(error, CalamineError | OSError | ValueError) and type(error).__name__ != "PanicException":
            raise
        message = f"the workbook is damaged: {str(error)[:100]}"
        raise CvformatError("damaged", message, source.at(), "open it in Excel and save a copy") from None


def _lines(sheet: CalamineSheet) -> Lines:
    """A year or a type in a cell that is merged downwards counts for each of its rows."""
    values = enumerate(sheet.to_python(skip_empty_area=False))
    rows = {index: [*map(_text, row)] for index, row in values if row.count("") < len(row)}
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        text = "".join(rows.get(first, ())[column : column + 1])
        if text.isdecimal() or is_heading(text):
            for index in filter(rows.__contains__, range(first, min(last + 1, first + 1000))):
                rows[index][column] = text
    return [(index + 1, row) for index, row in rows.items() if any(row)]


def _area(sheet: bytes) -> int:
    """At most how many cells a sheet spans. A cell that does not state its place follows the one before it."""
    places, height, width = _FILLED_CELL.findall(sheet), 0, 0
    if not all(row for _, row in places):
        rows = _ROW.split(sheet)
        places, height, width = _PLACE.findall(sheet), len(rows), max(row.count(b"<") for row in rows)
    columns = (sum((letter & 31) * 26**n for n, letter in enumerate(c[::-1][:9])) for c in {c for c, _ in places})
    return (height + max(map(int, {row for _, row in places}), default=0)) * (width + int(max(columns, default=0)))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value and as_meant(value)
    return f"{value:.15g}" if isinstance(value, float) else str(value)[: 10 if isinstance(value, date) else 30].lower()
