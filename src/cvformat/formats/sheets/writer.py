"""CSV that opens correctly in Excel."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace

from cvformat.formats.keys import citation_keys
from cvformat.formats.losses import Losses
from cvformat.model import Contributor, Link, Mark, PartialDate, Record, Report, Text, Work
from cvformat.normalize.dates import format_date

MAX_CELL = 32_767  # Excel's limit, in characters. It spills a longer text into the following rows.

_FIRST = ("key", "type", "authors", "title", "year", "venue")
COLUMNS = (*_FIRST, *(f.name for f in fields(Work) if f.name not in (*_FIRST, "authors_cut_at", "extras", "origins")))

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_RANGE = re.compile(r"(?<=\d)-(?=\d)")
_RANGES = ("pages", "volume", "issue")


def write(record: Record, report: Report) -> str:
    losses = Losses("CSV")
    rows: list[Sequence[str]] = [COLUMNS]
    for work, key in zip(record.works, citation_keys(record.works, report, tex=False), strict=True):
        cells = {name: _cell(getattr(work, name)) for name in COLUMNS} | {"key": key, "authors": _authors(work)}
        for name in _RANGES:  # Excel would take "3-12" for a day in March.
            cells[name] = _RANGE.sub("–", cells[name])
        for name in (name for name, cell in cells.items() if len(cell) >= MAX_CELL):
            losses.add(name, work)
        for name in ("authors", "editors", "translators"):
            if any(person.orcid or person.affiliation for person in getattr(work, name)):
                losses.add(name, work)
        losses.compare(work, replace(work, extras=()))
        rows.append(list(cells.values()))
    losses.tell(record, report)
    return to_csv(rows)


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    """The rows as CSV in which no cell is a formula. The byte-order mark tells Excel that it is UTF-8."""
    output = io.StringIO()
    csv.writer(output).writerows(
        [("'" + cell if _FORMULA.match(cell) else cell)[:MAX_CELL] for cell in row] for row in rows
    )
    return "\ufeff" + output.getvalue()


def _authors(work: Work) -> str:
    names = [_cell(person) for person in work.authors]
    if work.authors_cut_at is not None:
        names.insert(work.authors_cut_at, "…" if work.authors_cut_at < len(names) else "et al.")
    return "; ".join(names)


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case tuple():
            return "; ".join(map(_cell, value))
        case Contributor(name=name, marks=marks):
            return ", ".join(filter(None, (name.surname, name.given, name.suffix))) + "".join(marks)
        case PartialDate():
            return format_date(value)
        case Link(name=label, url=text) | Mark(symbol=label, meaning=text):
            return f"{label}: {text}"
        case Text(plain=plain):
            return plain
    return str(value)
