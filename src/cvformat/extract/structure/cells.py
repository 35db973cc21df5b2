"""A document as cells: its lines, cut at their tabs. A cell is the least that can begin an entry or head a list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from cvformat.documents.document import Break, Line
from cvformat.model import Style, Text

_COUNTER = re.compile(r"[1-9]\d{0,2} (?=[A-ZÀ-Þ“\"])(?!(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.? \d)")


class Part(IntEnum):
    """What a cell is to the outline."""

    OUTSIDE = 0  # A legend, a remark on the list, a page's footer.
    HEADING = 1
    FIRST = 2  # It begins an entry.
    MORE = 3  # More of the citation.
    DETAIL = 4  # Links, awards, an abstract, where else the work appeared.


class Cell(NamedTuple):
    text: Text
    line: Line
    number: int  # The index of the line.
    column: int
    last: bool  # Of its line.


class Prominence(NamedTuple):
    """How a cell stands out. Of two headings, the more prominent is the higher."""

    level: int  # Minus the markup's level, and lowest for none.
    size: float
    capitals: bool
    bold: bool
    upright: bool  # False only for italics on top of bold or capitals, which mark the lower heading.
    other: bool  # Underlined, small capitals or italic.
    outside_list: bool

    @property
    def stands_out(self) -> bool:
        return self.level > -10 or self.size > 1.1 or self.capitals or self.bold or self.other


def cells_of(lines: Sequence[Line]) -> list[Cell]:
    cells = []
    for number, line in enumerate(_with_counters_as_markers(lines)):
        texts, start = [], 0
        for part in line.text.plain.split("\t"):
            if part.strip():
                texts.append(line.text if len(part) == len(line.text) else line.text[start : start + len(part)])
            start += len(part) + 1
        cells += [Cell(text, line, number, column, column == len(texts) - 1) for column, text in enumerate(texts)]
    return cells


def _with_counters_as_markers(lines: Sequence[Line]) -> list[Line]:
    """The lines, with bare numbers that count the entries up or down as their markers: "11 Moss on walls"."""
    opening = ((index, line) for index, line in enumerate(lines) if line.start is not Break.WRAP and not line.marker)
    typed = [(index, int(number[0])) for index, line in opening if (number := _COUNTER.match(line.text.plain))]
    counting = {each for pair in pairwise(typed) if abs(pair[0][1] - pair[1][1]) == 1 for each in pair}
    result = list(lines)
    for index, count in counting if len(counting) > 2 else ():
        text = lines[index].text[len(str(count)) + 1 :]
        result[index] = replace(lines[index], marker=str(count), text=text, start=Break.ITEM)
    return result


def prominence(cell: Cell) -> Prominence:
    line, label = cell.line, cell.text.plain.partition(" (")[0]  # Without a legend in brackets.
    runs = [span.style for run, span in cell.text.runs() if span.start < len(label) and any(map(str.isalnum, run))]
    styles = runs if runs and not line.heading else [Style.NONE]
    capitals = not line.heading and label.isupper() and len(label) > 3
    bold = all(style & Style.BOLD for style in styles)
    return Prominence(
        level=-(line.heading or 10),
        size=0 if line.heading else round(line.size, 1),
        capitals=capitals,
        bold=bold,
        upright=not ((capitals or bold) and all(style & Style.ITALIC for style in styles)),
        other=all(style & (Style.UNDERLINE | Style.SMALL_CAPS | Style.ITALIC) for style in styles),
        outside_list=not line.marker or line.heading > 0,
    )
