"""Works to rows, and rows to CSV that opens correctly in Excel."""

import csv
import io
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace

from cvformat.formats import codec
from cvformat.formats.columns import bare, meaning_of, meanings
from cvformat.formats.columns.works import Row, extra_name, is_empty, read_rows
from cvformat.formats.json_text import keep_decomposed
from cvformat.formats.keys import citation_keys
from cvformat.formats.losses import Losses
from cvformat.formats.sheets.cells import FORMULA, as_meant, cells_of
from cvformat.model import Extra, Location, Record, Report, Work
from cvformat.model.rows import COLUMNS
from cvformat.normalize.matching import most_shared_name

MAX_CELL = 32_767  # Excel's limit, in characters. It spills a longer text into the following rows.

_HEADER = (*COLUMNS, "person", "file", "exact")
_COMPARED = [field.name for field in fields(Work) if field.compare and field.name != "extras"]


def write(records: Sequence[Record], report: Report, owners: Mapping[str, str] | None = None) -> str:
    return to_csv(to_rows(records, "CSV", report, owners or {}))


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    """The rows as CSV in which no cell is a formula. The byte-order mark tells Excel that it is UTF-8."""
    output = io.StringIO()
    csv.writer(output).writerows(
        [cell and ("'" + cell if FORMULA.match(cell) else cell)[:MAX_CELL] for cell in row] for row in rows
    )
    return "\ufeff" + output.getvalue()


def to_rows(records: Sequence[Record], target: str, report: Report, owners: Mapping[str, str]) -> list[Sequence[str]]:
    """The header and a row for each work. `owners` says whose each file is, for works that were merged."""
    works = [work for record in records for work in record.works]
    names = (record.person.name or (len(records) > 1 and most_shared_name(record.works)) or "" for record in records)
    people = [str(name) for name, record in zip(names, records, strict=True) for _ in record.works]
    paths = {origin.at.file: os.path.abspath(origin.at.file) for work in works for origin in work.origins}
    folder = _shared_folder([os.path.dirname(path) for name, path in paths.items() if name])
    more = tuple(dict.fromkeys(extra.name for work in works for extra in work.extras if _has_column(extra)))
    more = tuple(name for name in more if name not in _HEADER)
    losses = Losses(target)
    rows: list[Sequence[str]] = [(*_HEADER, *more)]
    for work, key, person in zip(works, citation_keys(works, report, tex=False), people, strict=True):
        work = work if key == work.key else replace(work, key=key)
        files = list(dict.fromkeys(origin.at.file for origin in work.origins if origin.at.file))
        own = {extra.name: extra for extra in work.extras if _has_column(extra)}
        cells = list(cells_of(work).values())
        exact = _exact(
            work, cells, [extra for extra in work.extras if own.get(extra.name) is not extra or extra.name in _HEADER]
        )
        for name in (name for name, cell in zip(COLUMNS, cells, strict=True) if len(cell) >= MAX_CELL):
            losses.add(name, work)
            exact.pop(name, None)
        while len(text := keep_decomposed(json.dumps(exact, ensure_ascii=False))) >= MAX_CELL:
            losses.add(longest := max(exact, key=lambda name: len(str(exact[name]))), work)
            del exact[longest]
        person = "; ".join(dict.fromkeys(owners[file] for file in files if owners.get(file))) or person
        file = "; ".join(paths[file].removeprefix(folder).lstrip(os.sep) for file in files)
        cells += (own[name].raw if name in own else cell for name, cell in (("person", person), ("file", file)))
        rows.append([*cells, text if exact else "", *(own[name].raw if name in own else "" for name in more)])
    losses.tell(Record(person=records[0].person, works=tuple(works)) if records else Record(), report)
    return rows


def _shared_folder(folders: Sequence[str]) -> str:
    try:
        return os.path.commonpath(folders)
    except ValueError:  # There are none, or they are on several drives.
        return ""


def _has_column(extra: Extra) -> bool:
    """Whether an extra field is one of a table, and would come back from a column of its own as it is."""
    name, text = extra.name, extra.raw
    if extra.format != "table" or is_empty(text) or as_meant(text) != text or len(text) >= MAX_CELL:
        return False
    is_known = meanings((*_HEADER, name))[-1][0] or meaning_of(name, "links") or bare(name) in ("ti", "exact")
    return name == extra_name(name) and not is_known


def _exact(work: Work, cells: Sequence[str], extras: Sequence[Extra]) -> dict[str, object]:
    row = Row(_HEADER, [cell and as_meant(cell) for cell in cells], Location())
    (back,) = read_rows([row], "table", Report())
    differing = {name: value for name in _COMPARED if (value := getattr(work, name)) != getattr(back, name)}
    differing |= {"extras": tuple(extras)} if extras or back.extras else {}
    return {name: None if value is None else codec.dump(value) for name, value in differing.items()}
