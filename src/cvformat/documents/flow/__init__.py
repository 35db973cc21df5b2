"""From rows of set type, which show only where they stand, to lines that say where blocks start."""

from collections import defaultdict
from itertools import pairwise
from statistics import median_low

from cvformat.documents.cues import is_closed
from cvformat.documents.document import Break, Line
from cvformat.documents.flow.breaks import judge_breaks
from cvformat.documents.flow.markers import take_markers
from cvformat.documents.flow.row import NEIGHBOURS, Row
from cvformat.documents.hyphenation import mend
from cvformat.documents.lines import split_marker
from cvformat.model import Text

__all__ = ["Row", "to_lines"]


def to_lines(rows: list[Row], em: float, spacing: float | None = None) -> tuple[Line, ...]:
    """The lines of a document whose body text has the size `em` and, if it is known, this line `spacing` in ems."""
    for above, row in pairwise(rows):
        if row.label and _is_false_label(above, row):
            row.text, row.label = Text.join((row.label, row.text), " "), Text()
            row.left, row.width, row.outset = row.left - row.outset, row.width + row.outset, 0
        row.forced = above.room < row.first_word + 0.5 * row.size and above.width > 8 * above.size
    _measure_gaps(rows, spacing)
    rows = take_markers(rows, em)
    judge_breaks(rows, em)
    for above, row in pairwise(rows):
        # A date at the right must not cut the text beside it in two.
        if row.start is Break.WRAP and above.tail.plain.endswith(":") and not row.tail:  # Only a wide space.
            above.text, above.tail = Text.join((above.text, above.tail), " "), Text()
        elif 0 < len(above.tail) < 100 and row.start is Break.WRAP:
            above.tail, row.tail = Text(), Text.join(filter(None, (above.tail, row.tail)), " ")
    return mend(_lines(rows, em))


def _is_false_label(above: Row, row: Row) -> bool:
    """Whether a row goes on with the full one above, and only has a wide space after its first words."""
    flush = -0.35 * row.size < row.left - row.outset - above.left < 4 * row.size
    full = above.room < row.outset and above.width > 20 * above.size and not above.tail
    close = row.pitch is not None and row.pitch < 1.45 * row.size
    return flush and full and close and row.parting < row.size and not is_closed(above.text)


def _lines(rows: list[Row], em: float) -> list[Line]:
    lines = []
    items: list[tuple[float, int]] = []  # The left edge and serial number of each list item that is open.
    for serial, row in enumerate(rows):
        if row.start >= Break.BLOCK:
            items = [item for item in items if item[0] < row.left - 0.8 * row.size][:8]
        if row.marker:
            items.append((row.left, serial))
        lines.append(
            Line(
                text=Text.join(filter(None, (row.label, row.text, row.tail)), "\t")
                if row.label or row.tail
                else row.text,
                at=row.at,
                start=row.start,
                marker=row.marker,
                depth=len(items),
                boxes=tuple(number for _, number in items),
                heading=row.heading,
                size=round(row.size / em, 2),
                indent=round(max(row.left - row.outset, 0) / em, 1),
                gap=round(max(row.gap, 0), 1),
            )
        )
    return lines


def _measure_gaps(rows: list[Row], fixed: float | None) -> None:
    """Compare each pitch with that of wrapped lines: those nearby, or else all of this size."""
    wrapped: dict[int, float] = {}
    by_size = defaultdict(list)
    for index, (above, row) in enumerate(pairwise(rows), 1):
        plain = above.size == row.size and not (row.label or above.tail or split_marker(row.text)[0])
        if plain and row.pitch and row.pitch > 0.9 * row.size and row.forced and not is_closed(above.text):
            wrapped[index] = row.pitch / row.size
            by_size[row.size].append(wrapped[index])
    pitches = sorted(row.pitch / row.size for row in rows if row.pitch and row.pitch > 0.95 * row.size)
    usual = (
        median_low(wrapped.values()) if len(wrapped) > 2 else min(pitches[len(pitches) // 8], 1.5) if pitches else 1.2
    )
    of_size = {size: median_low(ratios) for size, ratios in by_size.items() if len(ratios) > 2}
    for index, row in enumerate(rows):
        if row.pitch is not None:
            near = [
                wrapped[other]
                for other in range(index - NEIGHBOURS, index + NEIGHBOURS + 1)
                if other in wrapped and rows[other].size == row.size
            ]
            spacing = fixed or (median_low(near) if len(near) > 2 else of_size.get(row.size, usual))
            size = max(row.size, min(rows[index - 1].size, 1.25 * row.size))
            row.gap = row.pitch / (spacing * size) - 1
