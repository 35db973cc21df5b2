"""Lays out the text, breaks, items and table rows of a markup language as lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import NamedTuple

from cvformat.documents.document import Break, Line
from cvformat.documents.lines import split_marker, tidy
from cvformat.model import Location, Style, Text

_MOST_LINES_OF_AN_ENTRY = 14  # A table row with more lines than this lays out a page.
_LONGEST_MARGIN_NOTE = 40  # Characters in a cell that labels the lines beside it: a year, a number, a venue's tag.
_DEEPEST_BOX = 100  # Boxes inside this many others are not told apart.
_LONGEST_BIBTEX = 60  # Lines of one entry.
_BIBTEX = re.compile(r"@[A-Za-z]{4,15} ?\{")
_NUMBER = re.compile(r"\d+")
_NUMBER_CELL = re.compile(r"[A-Z]?[1-9]\d{0,2}(?=\t\D)")


class Look(NamedTuple):
    """What text inherits from the markup around it."""

    style: Style = Style.NONE
    link: str = ""
    size: float = 1.0
    heading: int = 0
    indent: float = 0.0


@dataclass(slots=True, eq=False)
class Box:
    """A list item, table row, card or other container. Items and rows count in a line's depth."""

    serial: int
    item: bool
    first: int  # The index of its first line.
    cells: list[int] = field(default_factory=list)  # Of a row: the index of each cell's first line.


@dataclass(slots=True)
class _Draft:
    at: Location
    start: Break
    marker: str
    boxes: tuple[Box, ...]
    look: Look
    gap: float
    parts: list[Text | str] = field(default_factory=list)


class Composer:
    """Takes a document's content in reading order. Breaks that meet count as the strongest of them."""

    def __init__(self) -> None:
        self._drafts: list[_Draft] = []
        self._boxes: tuple[Box, ...] = ()
        self._serials = count(1)
        self._break: Break | None = Break.BLOCK
        self._marker = ""
        self._gap = 0.0
        self._indent = 0.0
        self._visible = 0

    @property
    def written(self) -> int:
        """How many pieces of visible text there have been, to tell whether an element showed any."""
        return self._visible

    @property
    def line_count(self) -> int:
        return len(self._drafts)

    @property
    def at_block_start(self) -> bool:
        return self._break is not None and self._break >= Break.BLOCK

    @property
    def at_line_start(self) -> bool:
        return self._break is not None

    @property
    def last_character(self) -> str:
        """The last character of the line being written, or "" at the start of a line."""
        return "" if self.at_line_start else str(self._drafts[-1].parts[-1])[-1:]

    def write(self, text: Text | str, look: Look, at: Location) -> None:
        plain = str(text)
        if not plain.strip():
            if plain and not self.at_line_start:
                self._drafts[-1].parts.append(_with_look(text, look))
            return
        self._visible += 1
        if self._break is not None:
            first = look._replace(indent=look.indent + self._indent)
            self._drafts.append(_Draft(at, self._break, self._marker, self._boxes, first, self._gap))
            self._break, self._marker, self._gap, self._indent = None, "", 0.0, 0.0
        draft = self._drafts[-1]
        draft.parts.append(_with_look(text, look))
        if look.size < draft.look.size and len(plain) > _LONGEST_MARGIN_NOTE:  # Only its first words were large.
            draft.look = draft.look._replace(size=look.size)

    def space(self, separator: str = " ", *, ems: float = 0.0) -> None:
        """A space or a tab within a line; at its start, an indent of `ems`."""
        if self.at_line_start:
            self._indent += ems
        elif separator:
            self._drafts[-1].parts.append(separator)

    def end(self, kind: Break, *, gap: float = 0.0) -> None:
        """Ends the line being written, if there is one."""
        self._break = kind if self._break is None else max(self._break, kind)
        self._gap += gap
        self._indent = 0.0

    def skip(self, lines: float) -> None:
        """Leaves space above the next line, without ending this one."""
        self._gap += lines

    def new_line(self) -> None:
        """A forced break. After another break it leaves an empty line."""
        if self._break is None or self._break is Break.WRAP:
            self.end(Break.LINE)
        else:
            self.end(Break.BLOCK, gap=1.0)

    def open(self, *, item: bool = False, marker: str = "") -> Box:
        box = Box(next(self._serials), item, len(self._drafts))
        if len(self._boxes) < _DEEPEST_BOX:
            self._boxes += (box,)
        if item:
            self.end(Break.ITEM)
            self._marker = marker or self._marker
        return box

    def renumber(self, item: Box, marker: str) -> None:
        """Changes the marker of an item, for lists that count down."""
        for draft in self._drafts[item.first : item.first + 1]:
            if draft.marker and item in draft.boxes:
                draft.marker = marker

    def resume(self, row: Box) -> Box:
        """Closes a row and opens one that belongs to the same entry."""
        self.close(row)
        self._break = Break.LINE if len(self._drafts) > row.first else self._break
        box = Box(row.serial, row.item, len(self._drafts))
        self._boxes += (box,)
        return box

    def cell(self, row: Box) -> None:
        """Starts the next cell of a row."""
        self.end(Break.LINE)
        row.cells.append(len(self._drafts))

    def close(self, box: Box) -> None:
        """Closes a box and whatever is still open inside it."""
        while self._boxes and self._boxes[-1].serial >= box.serial:
            self._boxes = self._boxes[:-1]
        if box.item:
            self._marker = ""
            self._break = Break.BLOCK
        if box.cells and len(self._drafts) > box.first:
            self.end(Break.LINE)
            self._join_cells(box)

    def _join_cells(self, row: Box) -> None:
        """Puts a tab between cells of one line each, and between a margin note and the lines beside it."""
        bounds = [row.first, *row.cells, len(self._drafts)]
        cells = [cell for first, last in pairwise(bounds) if (cell := self._drafts[first:last])]
        single = [all(draft.start is Break.WRAP for draft in cell[1:]) for cell in cells]
        if (
            sum(draft.start is not Break.WRAP for cell in cells for draft in cell) - len(cells)
            > _MOST_LINES_OF_AN_ENTRY
        ):
            if row.item and not cells[0][0].marker:
                cells[0][0].start = Break.BLOCK
            row.item = False
            for cell in cells:
                cell[0].start = max(cell[0].start, Break.BLOCK)
            return
        lines = list(cells[0])
        for index in range(1, len(cells)):
            last, (first, *rest) = lines[-1], cells[index]
            margin = sum(map(len, last.parts)) <= _LONGEST_MARGIN_NOTE if not single[index] else True
            if single[index - 1] and margin and not (last.look.heading or first.look.heading or first.marker):
                last.parts += ["\t", *first.parts]
                last.boxes = max(last.boxes, first.boxes, key=len) if rest else _up_to(row, last.boxes)
                last.start = max(last.start, Break.ITEM if first.start is Break.ITEM else Break.WRAP)
            else:
                lines.append(first)
            lines += rest
        self._drafts[row.first :] = lines

    def lines(self) -> tuple[Line, ...]:
        texts = [tidy(Text.join(draft.parts)) for draft in self._drafts]
        sizes: Counter[float] = Counter()
        for draft, text in zip(self._drafts, texts, strict=True):
            sizes[draft.look.size] += 0 if draft.look.heading else len(text)
        body_size = max((size for size in sizes if sizes[size]), key=sizes.__getitem__, default=1.0)
        lines = []
        waiting: _Draft | None = None  # A line that was a marker alone, or invisible.
        typed = ""
        for index in _bibtex_lines(texts):
            texts[index] = Text()
        for draft, text in zip(self._drafts, texts, strict=True):
            if waiting:
                draft.start, draft.gap = max(draft.start, waiting.start), waiting.gap
                draft.marker = draft.marker or waiting.marker
            marker, rest = split_marker(text)
            if draft.start is Break.ITEM and (number := _NUMBER_CELL.match(text.plain)):
                marker, rest = number[0], text[number.end() + 1 :]
            if marker and _is_marker(marker, rest, draft, typed):
                typed, text = marker, rest
                draft.marker, draft.start = marker, Break.ITEM
            waiting = None if text else draft
            if text:
                lines.append(_line(draft, text, body_size))
        return tuple(lines)


def _with_look(text: Text | str, look: Look) -> Text | str:
    if not (look.style or look.link):
        return text
    return Text.of(text, look.style, look.link) if isinstance(text, str) else text.styled(look.style, look.link)


def _bibtex_lines(texts: list[Text]) -> Iterator[int]:
    """The lines of BibTeX entries. Pages offer them for copying, folded away by style sheets in other files."""
    first, depth = 0, 0
    for index, text in enumerate(texts):
        if _BIBTEX.match(text.plain):
            first, depth = index, 0
        elif depth <= 0 or index - first > _LONGEST_BIBTEX:
            continue
        depth += text.plain.count("{") - text.plain.count("}")
        if depth <= 0:
            yield from range(first, index + 1)


def _up_to(row: Box, boxes: tuple[Box, ...]) -> tuple[Box, ...]:
    return tuple(box for box in boxes if box.serial <= row.serial)


def _is_marker(marker: str, rest: Text, draft: _Draft, previous: str) -> bool:
    """Whether what looks like a marker is one. A wrapped line may start with a page number or a dash."""
    if marker.startswith("(") and rest.plain[:3].isdigit():  # A telephone's area code, or an issue and its pages.
        return False
    if draft.start is not Break.WRAP or marker.startswith("["):
        return True
    numbers = _NUMBER.findall(previous + " " + marker)
    if len(numbers) == 2:
        return abs(int(numbers[0]) - int(numbers[1])) == 1
    return marker == previous or (len(marker) == 1 and marker not in "-–—−*+·⋅>")


def _line(draft: _Draft, text: Text, body_size: float) -> Line:
    depth = sum(box.item for box in draft.boxes)
    plain_heading = draft.look.heading and not depth and not draft.marker
    return Line(
        text=text,
        at=draft.at,
        start=min(draft.start, Break.BLOCK) if plain_heading else draft.start,
        marker=draft.marker,
        depth=depth,
        boxes=tuple(box.serial for box in draft.boxes),
        heading=draft.look.heading,
        size=round(draft.look.size / body_size, 2),
        indent=draft.look.indent,
        gap=round(max(draft.gap, 0.0), 2),
    )
