"""The cells of our own tables.

Cells are plain text. What a cell does not hold, such as italics, is in the column `exact`, in the shapes of the native
format. A value there counts for as long as its cell has not been edited.
"""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from cvformat.formats import codec
from cvformat.formats.columns.works import Row
from cvformat.formats.extras import in_order
from cvformat.formats.json_text import parse_json
from cvformat.model import CvformatError, Report, Work, rows
from cvformat.source import Source

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_x000D_")

_RANGE = re.compile(r"(?<=\d)-(?=\d)")
_CELLS_OF = {"authors_cut_at": ("authors",), "issued": ("issued", "year")}


def as_meant(cell: str) -> str:
    """The text of a cell, without the apostrophe that keeps it from being a formula."""
    if cell[0] == "'" and FORMULA.match(cell, 1):
        cell = cell[1:]
    elif cell.startswith('="') and cell.endswith('"'):  # How some exports keep Excel from changing a value.
        cell = cell[2:-1]
    if not cell.isprintable() or "_x" in cell:
        cell = UNPRINTABLE.sub(" ", cell).replace("\xa0", " ").replace("\ufeff", "").replace("\r\n", "\n")
    return cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell.strip())


def cells_of(work: Work) -> dict[str, str]:
    cells = {name: "" if value is None else str(value) for name, value in rows.row(work, work.key).items()}
    # Excel would take "3-12" for a day in March.
    return cells | {name: _RANGE.sub("–", cells[name]) for name in ("pages", "volume", "issue")}


def restored(work: Work, row: Row, report: Report, *, of_several: bool) -> Work:
    """The work with the exact values of its row, if that is one of ours.

    The person and the file are kept, as extra fields, only in a table of several people's works.
    """
    if "exact" not in row.header:
        return work
    texts = dict(zip(row.header, row.cells, strict=False))
    dropped = ("exact",) if of_several else ("exact", "person", "file")
    work = replace(work, extras=tuple(extra for extra in work.extras if extra.name not in dropped))
    if not texts.get("exact"):
        return work
    try:
        data = parse_json(Source(texts["exact"]))
        values = {name: codec.load_field(name, data[name]) for name in data}
        written = cells_of(replace(work, **values))
    except (CvformatError, ValueError, KeyError, TypeError):
        report.warn("bad-value", "the cell 'exact' is damaged, so the row's italics are lost", row.at, "empty it")
        return work
    more = values.pop("extras", ())
    kept: dict[str, Any] = {}
    for name, value in values.items():
        columns = _CELLS_OF.get(name, (name,))
        if all(as_meant(written[column] + " ").split() == texts.get(column, "").split() for column in columns):
            kept[name] = value
        elif name in ("authors", "editors", "translators"):  # Those whom the edit left keep their iDs.
            known = {str(person.name): person for person in value}
            kept[name] = tuple(replace(known.get(str(one.name), one), marks=one.marks) for one in getattr(work, name))
    own = (extra for extra in work.extras if extra not in more and extra.name not in kept)
    return replace(work, **kept, extras=in_order((*own, *more)))
