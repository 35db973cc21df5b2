"""Cells whose parts are known, gathered into entries under their headings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from cvformat.documents.document import Break
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.extract.structure.cells import Cell, Part, Prominence, prominence
from cvformat.extract.structure.entry import Entry
from cvformat.extract.structure.headings import is_heading_word, read_heading
from cvformat.model import Text
from cvformat.normalize.dates import YEAR

_LONGEST_YEAR_LABEL = 40  # "Publications in 2021 (12 papers)"


@dataclass(slots=True)
class Group:
    """The indices of an entry's cells, and what stands above them."""

    cells: list[int]
    headings: tuple[str, ...]
    year_above: str
    section: int  # The index of the heading's cell, or -1.


@dataclass(slots=True)
class _Above:
    """The headings and the year that hold for the cells to come."""

    headings: list[tuple[Prominence, str]] = field(default_factory=list)
    section: int = -1
    year: str = ""
    year_look: Prominence | None = None
    empty: bool = False  # No entry has followed the last heading or year.

    def set_year(self, cell: Cell) -> None:
        self.year, self.year_look, self.empty = cell.text.plain, prominence(cell), True

    def close(self, look: Prominence) -> None:
        """A heading ends those that stand out no more than it does, but for one right above it."""
        while self.headings and (self.headings[-1][0] < look or (self.headings[-1][0] == look and not self.empty)):
            self.headings.pop()

    def head(self, cell: Cell, index: int) -> None:
        look, text = prominence(cell), cell.text.plain.strip(" :")
        if any(text == own for _, own in self.headings[-2:]):  # A table's header, repeated on the next page.
            return
        self.close(look)
        if YEAR.search(text):
            self.set_year(cell)
        elif self.year_look is None or not (self.year_look > look or self.empty):
            self.year, self.year_look = "", None
        self.headings.append((look, text))
        self.section, self.empty = index, True


def groups_of(cells: Sequence[Cell], parts: Sequence[Part]) -> list[Group]:
    """The entries. Text outside them, such as a page's footer, does not close one; a heading on its own line does."""
    groups: list[Group] = []
    above, is_open = _Above(), False
    for index, (cell, part) in enumerate(zip(cells, parts, strict=True)):
        dated = len(cell.text) <= _LONGEST_YEAR_LABEL and bool(YEAR.search(cell.text.plain))
        beside = is_open and not cell.last and cell.line.gap < 0.5 and cell.line.start < Break.ITEM
        if part is Part.HEADING and beside and parts[index + 1] > Part.FIRST:
            _extend_margin_heading(above, groups[-1], cell)
        elif part <= Part.HEADING and dated and (part is Part.HEADING or cell.column == 0) and _names_no_list(cell):
            last = read_heading(above.headings[-1][1]) if above.headings else None
            if last and last.status:  # The years that follow "In press" are its peers.
                above.close(prominence(cell))
                above.section = index
            above.set_year(cell)
        elif part is Part.HEADING:
            above.head(cell, index)
            is_open = False
        elif part is Part.FIRST or (part is Part.MORE and not is_open):
            in_margin = dated and not cell.last and len(cell.text) < 8
            headings = tuple(text for _, text in above.headings)
            groups.append(Group([index], headings, "" if in_margin else above.year, above.section))
            if in_margin:
                above.year, above.year_look = cell.text.plain, None
            is_open, above.empty = True, False
        elif part is not Part.OUTSIDE and is_open:
            groups[-1].cells.append(index)
    return groups


def _names_no_list(cell: Cell) -> bool:
    meaning = read_heading(cell.text.plain)
    return meaning is None or (meaning.kind in ("publications", "unknown") and not (meaning.types or meaning.status))


def _extend_margin_heading(above: _Above, group: Group, cell: Cell) -> None:
    """Adds the second line of a heading that is set beside its first entry."""
    if above.headings and (group.cells[0] - above.section < 3 or is_heading_word(cell.text.plain)):
        look, text = above.headings[-1]
        above.headings[-1] = look, f"{text} {cell.text.plain}"
        group.headings = tuple(text for _, text in above.headings)


def entry_of(group: Group, cells: Sequence[Cell], parts: Sequence[Part] | Mapping[int, Part]) -> Entry:
    """The group's cells as one text."""
    pieces: list[Text | str] = []
    details: list[tuple[int, int]] = []
    length = 0
    for before, index in pairwise([-1, *group.cells]):
        cell = cells[index]
        if before < 0:
            gap = ""
        elif cells[before].number == cell.number:
            gap = "\t"
        else:
            gap = SOFT_BREAK if cell.line.start is Break.WRAP or index - before > 1 else "\n"
        pieces += (gap, cell.text)
        start, length = length + len(gap), length + len(gap) + len(cell.text)
        if parts[index] is Part.DETAIL:
            continues = gap == SOFT_BREAK and parts[before] is Part.DETAIL
            details.append((details.pop()[0] if continues else start, length))
    lines = {cells[index].number: cells[index].line for index in group.cells}
    first = cells[group.cells[0]].line
    return Entry(
        text=Text.join(pieces),
        at=first.at,
        headings=group.headings,
        year_above=group.year_above,
        marker=first.marker,
        details=tuple(details),
        lines=tuple(lines.values()),
        numbers=tuple(lines),
        cells=tuple(group.cells),
    )
