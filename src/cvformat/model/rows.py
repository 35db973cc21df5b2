"""Works as the rows of a table: for a data frame, a spreadsheet or a notebook."""

from collections.abc import Sequence
from dataclasses import fields

from cvformat.model.dates import PartialDate
from cvformat.model.names import Contributor
from cvformat.model.work import Link, Mark, Work

Row = dict[str, str | int | None]

_FIRST = ("key", "type", "authors", "title", "year", "venue")
COLUMNS = (*_FIRST, *(f.name for f in fields(Work) if f.name not in (*_FIRST, "authors_cut_at", "extras", "origins")))
_NUMBERS = ("year", "author_count", "citations")
_MOST_SHOWN = 50


def row(work: Work, key: str) -> Row:
    """Counts and the year are numbers or None. All else is a string, with "; " between the items of a list."""
    cells = {name: getattr(work, name) if name in _NUMBERS else _cell(getattr(work, name)) for name in COLUMNS}
    return cells | {"key": key, "authors": _authors(work)}


def html_table(works: Sequence[Work], keys: Sequence[str], owner: str, diagnostics: int) -> str:
    from html import escape

    rows = [row(work, key) for work, key in zip(works[:_MOST_SHOWN], keys, strict=False)]
    head = "".join(f"<th>{name}</th>" for name in _FIRST)
    body = ("".join(f"<td>{escape(str(cells[name] or ''))}</td>" for name in _FIRST) for cells in rows)
    caption = f"{owner}, " if owner else ""
    caption += f"works: {len(works)}, shown: {len(rows)}, diagnostics: {diagnostics}"
    lines = "".join(f"<tr>{line}</tr>\n" for line in (head, *body))
    return f"<table><caption>{escape(caption)}</caption>\n{lines}</table>"


def _authors(work: Work) -> str:
    names = [_cell(person) for person in work.authors]
    if work.authors_cut_at is not None:
        names.insert(work.authors_cut_at, "…" if work.authors_cut_at < len(names) else "et al.")
    return "; ".join(names)


def _cell(value: object) -> str:
    if not value:
        return ""
    match value:
        case tuple():
            return "; ".join(map(_cell, value))
        case Contributor(name=name, marks=marks):
            return ", ".join(filter(None, (name.surname, name.given, name.suffix))) + "".join(marks)
        case PartialDate():
            from cvformat.normalize.dates import format_date

            return format_date(value)
        case Link(name=label, url=text) | Mark(symbol=label, meaning=text):
            return f"{label}: {text}"
    return str(value)
