"""Paragraphs, tables and text boxes as lines. Sizes and indents are still in points."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from cvformat.documents.cues import is_closed, looks_like_heading
from cvformat.documents.document import Break, Line
from cvformat.documents.docx.numbering import Numbering
from cvformat.documents.docx.package import Element, W
from cvformat.documents.docx.paragraphs import join_paragraphs
from cvformat.documents.docx.runs import Content, Runs, is_placeholder
from cvformat.documents.docx.styles import Properties, Styles, is_on, number, properties
from cvformat.documents.lines import is_marker_cell, split_marker, substitute, tidy
from cvformat.model import Location, Text
from cvformat.normalize.dates import YEAR

_HEADING = re.compile(r"heading ([1-9])")
_LINE = re.compile(r"^.*$", re.MULTILINE)
_WIDE_SPACE = re.compile(r"[ \xa0]{5,}|\u2003{2,}")
_ICON = re.compile("(?<=.)[\ue000-\uf8ff]")
_TAB = 36  # Points between default tab stops.
_MAX_CELL_LINES = 5  # A cell with more is a part of the page, not of one entry.


class Body:
    def __init__(self, styles: Styles, numbering: Numbering, runs: Runs, at: Location) -> None:
        self._styles, self._numbering, self._runs, self._at = styles, numbering, runs, at
        self._serials = count(1)

    def lines(self, parent: Element) -> list[Line]:
        """The lines of a document's body, a cell, a text box or a header."""
        lines: list[Line] = []
        above: Properties = {}
        empty = 0.0
        content = Content()
        for block in _children(parent, W + "p", W + "tbl"):
            if block.tag == W + "tbl":
                new, floating = self._table(block), []
            else:
                direct = properties(block.find(W + "pPr"))
                more = self._runs.read(block, direct)
                content = Content(content.parts + more.parts, content.sizes + more.sizes, content.boxes + more.boxes)
                if _is_joined_to_next(block) and len(content.parts) < 1000:
                    continue
                inherited = self._styles.paragraph(direct)
                marker, level = self._numbering.next(inherited | direct)
                found = inherited | level | direct
                new = self._paragraph(content, found, marker)
                empty += _space_between(above, found) + (not new)
                floating = [line for box in content.boxes for line in self.lines(box)]
                above, content = found, Content()
            if new:
                lines += [replace(new[0], gap=round(new[0].gap + empty, 1)), *new[1:]]
                empty = 0
            lines += floating
        return join_paragraphs(lines)

    def _paragraph(self, content: Content, found: Properties, marker: str) -> list[Line]:
        whole = Text.join(content.parts)
        size = max(content.sizes.most_common(1)[0][0], 2) / 2 if content.sizes else 10
        left = number(found, "ind.left", number(found, "ind.start")) / 20
        first = left + (-number(found, "ind.hanging") or number(found, "ind.firstLine")) / 20
        name = _HEADING.fullmatch(found.get("name", ""))
        outline = number(found, "outlineLvl", int(name[1]) - 1 if name else 9)
        lines: list[Line] = []
        empty = 0
        for match in _LINE.finditer(whole.plain):
            text = substitute(whole[match.start() : match.end()], _WIDE_SPACE, lambda _: "\t")
            text = tidy(substitute(text.strip(), _ICON, lambda _: ""))
            typed, rest = ("", text) if marker else split_marker(text)
            if not text or (not rest and len(typed) == 1):
                empty += 1
                continue
            blank = match[0][: len(match[0]) - len(match[0].lstrip())]
            shown = marker or (typed if rest else "")
            lines.append(
                Line(
                    text=rest or text,
                    at=self._at,
                    start=Break.ITEM if shown else Break.LINE if lines and not empty else Break.BLOCK,
                    marker=shown,
                    depth=min(number(found, "ilvl"), 8) + 1 if marker else int(bool(shown)),
                    boxes=(next(self._serials),) if shown else (),
                    heading=outline + 1 if 0 <= outline < 9 and not lines else 0,
                    size=size,
                    indent=(left if lines else first)
                    + _TAB * blank.count("\t")
                    + size / 4 * len(blank.replace("\t", "")),
                    gap=empty,
                )
            )
            marker, empty = "", 0
        return lines

    def _table(self, table: Element) -> list[Line]:
        lines = []
        for row in _children(table, W + "tr"):
            if row.find(f"{W}trPr/{W}del") is None:
                cells = [self.lines(cell) for cell in _children(row, W + "tc")]
                lines += self._row([cell for cell in cells if cell])
        return lines

    def _row(self, cells: list[list[Line]]) -> list[Line]:
        """One item with tabs between its cells or, where the table only lays out the page, the cells' own lines."""
        if not cells:
            return []
        main = max(range(len(cells)), key=lambda index: sum(len(line.text) for line in cells[index]))
        lines = cells[main]
        others = [Text.join([line.text for line in cell], " ") for cell in cells]
        if main and (dated := _in_step(cells[main - 1], lines)):
            return [line for cell in (*cells[: main - 1], dated, *cells[main + 1 :]) for line in cell]
        if any(len(cell) > 3 or len(others[index]) > 300 for index, cell in enumerate(cells) if index != main):
            return [line for cell in cells for line in cell]
        first, before, after = lines[0], others[:main], others[main + 1 :]
        marker = first.marker
        if before and is_marker_cell(before[0]):
            marker = before.pop(0).plain
        many = _holds_several(lines)
        if not many:
            serial = next(self._serials)
            lines = [
                replace(
                    line,
                    start=line.start if line.marker else min(line.start, Break.LINE),
                    depth=1 + (line.depth if line.marker and line is not first else 0),
                    boxes=(serial, *line.boxes),
                )
                for line in lines
            ]
        start = (
            first.start if many or first.heading or (len(cells) == 1 and looks_like_heading(first.text)) else Break.ITEM
        )
        lines[0] = replace(
            lines[0], text=Text.join([*before, first.text], "\t"), marker=marker, start=Break.ITEM if marker else start
        )
        last = next((index for index, line in enumerate(lines[1:]) if line.start > Break.WRAP), len(lines) - 1)
        lines[last] = replace(lines[last], text=Text.join([lines[last].text, *after], "\t"))
        return lines


def _holds_several(cell: list[Line]) -> bool:
    """Whether a cell holds a heading or a list, rather than the lines of one entry."""
    blocks = [line for line in cell if line.start >= Break.BLOCK]
    dated = sum(len(line.text) > 50 and bool(YEAR.search(line.text.plain)) for line in blocks)
    headed = any(line.heading for line in cell) or (
        len(blocks) > 1 and looks_like_heading(cell[0].text) and cell[0].text.plain.isupper()
    )
    return len(blocks) > _MAX_CELL_LINES or dated > 1 or headed or (bool(cell[0].marker) and len(blocks) > 1)


def _in_step(labels: list[Line], lines: list[Line]) -> list[Line]:
    """The entries of a cell, each with its date, if the cell beside it holds as many dates. Otherwise nothing."""
    if len(labels) < 2 or not all(
        len(label.text) < 30 and YEAR.search(label.text.plain) and label.start is not Break.WRAP for label in labels
    ):
        return []
    if len(labels) == 2 and not (labels[1].gap or (labels[1].text.plain[0].isalnum() and is_closed(labels[0].text))):
        return []  # The two ends of one period.
    blocks = [index for index, line in enumerate(lines) if line.start >= Break.BLOCK]
    spaced = [index for index in blocks if not index or lines[index].gap > min(line.gap for line in lines[1:])]
    starts = next((starts for starts in (blocks, spaced) if len(starts) == len(labels)), None)
    if not starts:
        return []
    dates = dict(zip(starts, labels, strict=True))
    return [
        replace(line, text=Text.join((dates[index].text, line.text), "\t"))
        if index in dates
        else replace(line, start=line.start if line.marker else min(line.start, Break.LINE))
        for index, line in enumerate(lines)
    ]


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """The children with these tags, also those inside content controls and other wrappers."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in (W + "del", W + "moveFrom") and not is_placeholder(child):
            yield from _children(child, *tags)


def _is_joined_to_next(paragraph: Element) -> bool:
    """Whether the paragraph's own end was deleted or hidden."""
    mark, following = properties(paragraph.find(f"{W}pPr/{W}rPr")), paragraph.getnext()
    unseen = "del" in mark or "moveFrom" in mark or is_on(mark, "vanish")
    return unseen and following is not None and following.tag == W + "p"


def _space_between(above: Properties, below: Properties) -> float:
    """The spacing between two paragraphs, in lines of 12 points."""
    alike = above.get("pStyle") == below.get("pStyle")
    spaces = [
        280 if is_on(found, f"spacing.{side}Autospacing") else number(found, f"spacing.{side}")
        for found, side in ((above, "after"), (below, "before"))
        if not (alike and is_on(found, "contextualSpacing"))
    ]
    return max([0, *spaces]) / 240
