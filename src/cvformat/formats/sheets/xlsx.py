"""Excel workbooks, read and written through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from cvformat.formats.archive import unzip
from cvformat.formats.columns.works import ReadReferences
from cvformat.formats.sheets.cells import FORMULA, UNPRINTABLE, as_meant
from cvformat.formats.sheets.reader import Lines, has_header, read_sheets
from cvformat.formats.sheets.writer import MAX_CELL, to_rows
from cvformat.model import CvformatError, Record, Report
from cvformat.source import Source

MAX_CELLS = 20_000_000

_UNCOMPUTED = re.compile(rb'(?<!t="str")><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')
_DAMAGE = (LookupError, ValueError, TypeError, AttributeError, SyntaxError, OSError, OverflowError)
_SAVED_AT = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")
_DOUBTFUL = PatternFill("solid", fgColor="FFF2CC")


def read(source: Source, report: Report, references: ReadReferences) -> Record:
    return read_sheets(_sheets(source, report), source, report, references)


def holds_works(source: Source) -> bool:
    return any(map(has_header, _sheets(source, Report()).values()))


def _sheets(source: Source, report: Report) -> dict[str, Lines]:
    parts = unzip(source, r"(?i).*\.(?:xml|rels)")
    if any(b"</f>" in part and _UNCOMPUTED.search(part) for part in parts.values()):
        hint = "open it in a spreadsheet program and save it"
        report.warn("bad-value", "some formulas have no stored result, so their cells are empty", source.at(), hint)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and validations that it does not read.
            book = openpyxl.load_workbook(io.BytesIO(_zipped(parts)), read_only=True, data_only=True, keep_links=False)
            return {sheet.title: _lines(sheet, source) for sheet in book.worksheets}
    except _DAMAGE as error:
        message = f"the workbook is damaged: {str(error)[:100]}"
        raise CvformatError("damaged", message, source.at(), "open it in Excel and save a copy") from None


def _lines(sheet: Any, source: Source) -> Lines:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    lines, count = [], 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if (count := count + max(len(values), 10)) > MAX_CELLS:
            raise CvformatError("limit", f"a sheet has over {MAX_CELLS:,} cells", source.at(), "delete unused ones")
        if any(row := ["" if value is None else _text(value) for value in values]):
            lines.append((number, row))
    return lines


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    text = f"{value:.15g}" if isinstance(value, float) else str(value).lower() if type(value) is bool else str(value)
    return text and as_meant(text)


def write(records: Sequence[Record], report: Report, owners: Mapping[str, str] | None = None) -> bytes:
    header, *rows = to_rows(records, "a workbook", report, owners or {})
    counts = [name in ("year", "citations", "author_count") for name in header]
    typed = ([int(cell) if cell and count else cell for cell, count in zip(row, counts, strict=True)] for row in rows)
    return to_xlsx({"Works": [header, *typed]})


def to_xlsx(sheets: Mapping[str, Iterable[Sequence[str | int | date]]]) -> bytes:
    """A workbook in which each first row is a frozen header, and no text a formula.

    A row with something in the column "review" is coloured, and the column "exact" is hidden.
    """
    book = openpyxl.Workbook(write_only=True)
    for name, table in sheets.items():
        header, *rows = table
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
        for index, title in enumerate(header):
            column = sheet.column_dimensions[get_column_letter(index + 1)]
            lengths = (len(str(row[index])) for row in rows[:200] if index < len(row))
            column.width, column.hidden = min(max([len(str(title)) + 2, *lengths]) + 2, 60), title == "exact"
        sheet.append([_cell(sheet, title, font=Font(bold=True)) for title in header])
        review = header.index("review") if "review" in header else None
        for row in rows:
            look = {"fill": _DOUBTFUL} if review is not None and row[review] else {}
            sheet.append([_cell(sheet, value, **look) if look or value != "" else None for value in row])
    book.save(output := io.BytesIO())
    with zipfile.ZipFile(output) as saved:
        parts = {name: saved.read(name) for name in saved.namelist()}
    return _zipped(parts | {"docProps/core.xml": _SAVED_AT.sub(b"", parts["docProps/core.xml"])}, zipfile.ZIP_DEFLATED)


def _cell(sheet: Any, value: object, **look: object) -> Any:
    if isinstance(value, str):
        value = UNPRINTABLE.sub(" ", value)[:MAX_CELL]
        if FORMULA.match(value) or value.startswith("#"):
            look |= {"data_type": "s", "quotePrefix": True}
        if value[:1].isdigit():
            look["number_format"] = "@"  # So that "3-12", typed over it, stays text.
    if not look:
        return value
    cell = WriteOnlyCell(sheet, value or None if isinstance(value, str) else value)  # type: ignore[arg-type]
    for name, setting in look.items():
        setattr(cell, name, setting)
    return cell


def _zipped(parts: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """An archive without the time of day, so that the same input gives the same bytes."""
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return output.getvalue()
