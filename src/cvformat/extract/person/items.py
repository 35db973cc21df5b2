"""The items of a list of grants, prizes or service, which have no one set of parts that would mark their bounds."""

from collections.abc import Sequence

from cvformat.documents.document import Break
from cvformat.extract.person.grouping import is_description
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.rows import Row


def split_items(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows of each item. A date on a line of its own above several items is given to each."""
    items: list[list[Row]] = []
    date: Row | None = None
    leads_with_dates = bool(rows) and _is_date(rows[0])
    for row in rows:
        if not row.pieces:
            continue
        if leads_with_dates and _is_date(row):
            date = row
            items.append([row])
        elif items and items[-1] == [date]:
            items[-1].append(row)
        elif not items or _starts_item(row, [other for other in items[-1][:8] if other is not date]):
            items.append([date, row] if date else [row])
        else:
            items[-1].append(row)
    return items


def _is_date(row: Row) -> bool:
    return all(piece.kind is Is.DATE for piece in row.pieces)


def _starts_item(row: Row, item: Sequence[Row]) -> bool:
    line, first = row.line, item[0].line
    if first.marker and line.depth >= first.depth:
        return bool(line.marker) and line.depth == first.depth
    if line.heading or line.depth < first.depth:
        return True
    dated = any(other.has(Is.DATE) for other in item)
    if _is_date(row):
        return dated and line.start >= Break.BLOCK
    if row.has(Is.DATE) and dated and not is_description(row):
        return (row.pieces[0].kind is Is.DATE) == (item[0].pieces[0].kind is Is.DATE) or line.start >= Break.BLOCK
    if line.indent > first.indent + 1 or (line.marker and dated) or first.heading:
        return False
    if item[0].has(Is.DATE) and "\t" in first.text.plain and not row.has(Is.DATE):
        return line.start is Break.ITEM and not is_description(row)
    return line.start is Break.ITEM or (
        line.start is Break.BLOCK and (line.gap > 0.3 or not first.gap) and not is_description(row)
    )
