"""Excel workbooks, written through openpyxl."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from cvformat.formats.sheets.cells import FORMULA, UNPRINTABLE
from cvformat.formats.sheets.writer import MAX_CELL, to_rows
from cvformat.model import Record, Report

_SAVED_AT = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")
_DOUBTFUL = PatternFill("solid", fgColor="FFF2CC")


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
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:  # Without the time, so that the bytes are the same.
        for name, data in parts.items():
            data = _SAVED_AT.sub(b"", data) if name.startswith("docProps") else data
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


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
