"""Which rows start list items."""

import re
from itertools import pairwise

from cvformat.documents.cues import is_closed, is_open, looks_like_heading
from cvformat.documents.flow.row import GAP, NEIGHBOURS, Row
from cvformat.documents.lines import is_marker_cell, split_marker
from cvformat.model import Text

_NUMBER = re.compile(r"\d+")


def take_markers(rows: list[Row], em: float) -> list[Row]:
    """Move list markers out of the text, but for what only looks like one at the start of a wrapped row."""
    found = [split_marker(row.text) for row in rows]
    last = None  # The latest item.
    for index, (row, (marker, rest)) in enumerate(zip(rows, found, strict=True)):
        if not marker and is_marker_cell(row.label):
            row.marker, row.label, row.left, row.outset = row.label.plain, Text(), row.left - row.outset, 0
        elif marker and not row.marker and _is_item(rows, found, index, last):
            row.marker, row.text = marker, rest
        elif marker and rest and not row.marker:
            row.forced = True
        if row.marker == "•" and row.size > 1.1 * em and row.text and looks_like_heading(row.text):
            row.marker = ""  # The icon of a heading.
        if row.marker:
            last = row
    return _join_lone_markers(rows)


def _is_item(rows: list[Row], found: list[tuple[str, Text]], index: int, last: Row | None) -> bool:
    row, (marker, rest) = rows[index], found[index]
    above = rows[index - 1]
    may_continue = index > 0 and row.gap <= GAP and not row.label and bool(above.text)
    if not rest:
        return not (may_continue and (row.forced or is_open(above.text)))
    hangs = may_continue and len(above.text) > 60 and not is_closed(above.text) and marker[0].isdigit()
    if not (may_continue and (row.forced or hangs)) or (len(marker) == 1 and marker not in "-–—−*+"):
        return True
    if row.left < above.left - 0.5 * row.size and not above.marker:
        return True
    if last and last.left + 0.9 * row.size < row.left and is_open(above.text):
        return False
    reach = range(max(index - 4 * NEIGHBOURS, 0), min(index + 4 * NEIGHBOURS, len(rows)))
    peers = [found[i][0] for i in reach if i != index and found[i][0] and abs(rows[i].left - row.left) < 0.8 * row.size]
    return any(_are_neighbours(marker, peer) for peer in peers)


def _are_neighbours(one: str, other: str) -> bool:
    """Whether two markers can follow each other in a list, counting up or down."""
    numbers = _NUMBER.search(one), _NUMBER.search(other)
    if numbers[0] and numbers[1]:
        return _NUMBER.sub("", one) == _NUMBER.sub("", other) and (
            abs(int(numbers[0][0]) - int(numbers[1][0])) <= 1 or one[0] == "["
        )
    return not any(numbers) and one[-1] == other[-1]


def _join_lone_markers(rows: list[Row]) -> list[Row]:
    """Give a marker that has a row to itself to the row below."""
    for row, below in pairwise(rows):
        if not row.text and not below.marker and not row.label:
            below.marker, below.gap, below.left = row.marker, row.gap, min(row.left, below.left)
    for row in rows:
        if not row.text:
            row.text, row.label, row.tail = Text.join(filter(None, (row.label, row.tail)), "\t"), Text(), Text()
    return [row for row in rows if row.text]
