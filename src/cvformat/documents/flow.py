"""From rows of set type, which show only where they stand, to lines that say where blocks start."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from cvformat.documents.cues import (
    YEAR,
    entry_starts,
    is_closed,
    is_open,
    looks_like_heading,
    opening,
    runs_on,
    starts_with_address,
    starts_with_author,
)
from cvformat.documents.document import Break, Line
from cvformat.documents.hyphenation import mend
from cvformat.documents.lines import split_marker
from cvformat.model import Location, Style, Text

_NEIGHBOURS = 12  # Rows on either side that show the habits of a list.
_GAP = 0.12  # Of a line: less is the unevenness of type.
_NUMBER = re.compile(r"\d+")
_BARE_NUMBER = re.compile(r"[A-Z]{0,2}\d{1,3}")


@dataclass(slots=True, kw_only=True)
class Row:
    """One row of a PDF or of a text file. All lengths are in one unit, whichever it is."""

    text: Text  # The main cell, with its list marker.
    label: Text = Text()  # The cells in the margin before it.
    tail: Text = Text()  # The cells after it.
    at: Location
    left: float  # Of the main cell, from the column's edge.
    outset: float = 0  # How much further left the label starts.
    width: float
    room: float  # What is left free after the main cell.
    first_word: float  # Its width.
    size: float
    pitch: float | None  # From the baseline above; None at the top of a page or column.
    ruled: bool = False  # A rule runs above it.
    marker: str = ""
    heading: int = 0
    # What the judging of breaks fills in.
    gap: float = 0  # Extra space above, in lines.
    forced: bool = False  # Its first word would not have fitted on the row above.
    start: Break = Break.BLOCK


def to_lines(rows: list[Row], em: float, spacing: float | None = None) -> tuple[Line, ...]:
    """The lines of a document whose body text has the size `em`."""
    for above, row in pairwise(rows):
        row.forced = above.room < row.first_word + 0.5 * row.size and above.width > 8 * above.size
    _measure_gaps(rows, spacing)
    _take_markers(rows, em)
    rows = _join_lone_markers(rows)
    head = 0
    for index, row in enumerate(rows):
        row.start = Break.ITEM if row.marker else _judge(rows, index, head, em) if index else Break.BLOCK
        if row.start >= Break.BLOCK:
            head = index
    _part_runs_of_entries(rows)
    for above, row in pairwise(rows):
        if (
            0 < len(above.tail) < 100 and row.start is Break.WRAP
        ):  # A date at the right must not cut the text beside it in two.
            above.tail, row.tail = Text(), Text.join(filter(None, (above.tail, row.tail)), " ")
    return mend(_lines(rows, em))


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
        if row.pitch and row.forced and above.size == row.size and row.pitch > 0.9 * row.size and not row.label:
            if not (above.tail or is_closed(above.text) or split_marker(row.text)[0]):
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
                for other in range(index - _NEIGHBOURS, index + _NEIGHBOURS + 1)
                if other in wrapped and rows[other].size == row.size
            ]
            spacing = fixed or (median_low(near) if len(near) > 2 else of_size.get(row.size, usual))
            size = max(row.size, min(rows[index - 1].size, 1.25 * row.size))
            row.gap = row.pitch / (spacing * size) - 1


def _take_markers(rows: list[Row], em: float) -> None:
    """Move list markers out of the text, but for what only looks like one at the start of a wrapped row."""
    found = [split_marker(row.text) for row in rows]
    last = None  # The latest item.
    for index, (row, (marker, rest)) in enumerate(zip(rows, found, strict=True)):
        if not marker and _BARE_NUMBER.fullmatch(row.label.plain):
            row.marker, row.label, row.left, row.outset = row.label.plain, Text(), row.left - row.outset, 0
        elif not marker and row.label and not split_marker(row.label)[1]:
            row.marker, row.label, row.left, row.outset = split_marker(row.label)[0], Text(), row.left - row.outset, 0
        elif marker and not row.marker and _is_item(rows, found, index, last):
            row.marker, row.text = marker, rest
        if row.marker == "•" and row.gap > _GAP and row.text and looks_like_heading(row.text) and row.size > 1.1 * em:
            row.marker = ""  # The icon of a heading.
        if row.marker:
            last = row


def _is_item(rows: list[Row], found: list[tuple[str, Text]], index: int, last: Row | None) -> bool:
    row, (marker, rest) = rows[index], found[index]
    above = rows[index - 1]
    may_continue = index > 0 and row.gap < 0.15 and not row.label and bool(above.text)
    if not rest:
        return not (may_continue and (row.forced or is_open(above.text)))
    if not (may_continue and row.forced) or (len(marker) == 1 and marker not in "-–—−*+"):
        return True
    if row.left < above.left - 0.5 * row.size and not above.marker:
        return True
    if last and last.left + 0.9 * row.size < row.left and is_open(above.text):
        return False
    reach = range(max(index - 4 * _NEIGHBOURS, 0), min(index + 4 * _NEIGHBOURS, len(rows)))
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


def _judge(rows: list[Row], index: int, head: int, em: float) -> Break:
    """What parts a row that has no marker from the one above, whose block starts at `rows[head]`."""
    row, above, first = rows[index], rows[index - 1], rows[head]
    if row.label or row.ruled or row.heading or above.heading:
        return Break.BLOCK
    if row.size > 1.08 * max(above.size, 0.95 * first.size):
        return Break.BLOCK
    if above.size > 1.12 * max(row.size, em):
        return Break.BLOCK
    if row.gap > _GAP:
        return _judge_gap(rows, index, head)
    if above is first and looks_like_heading(above.text) and not (_wraps(above, row) or first.marker or first.label):
        return Break.BLOCK if _shift(above, row) > 0 or row.pitch is None or len(above.text) < 25 else Break.LINE
    if row.pitch is None and looks_like_heading(row.text) and not _runs_on(above, row):
        if not (row.forced and not is_closed(above.text) and (_hangs(first, above, row) or _same_style(above, row))):
            return Break.BLOCK
    if _shift(above, row) < 0:
        return _judge_outdent(first, above, row)
    if _shift(above, row) > 0:
        return _judge_indent(rows, index, head)
    return _judge_flush(rows, index, head)


def _judge_gap(rows: list[Row], index: int, head: int) -> Break:
    """A gap starts a block, unless it is only a tall row, looser type, or small beside those between entries."""
    row, above, first = rows[index], rows[index - 1], rows[head]
    hangs = _hangs(first, above, row)
    if _wraps(above, row) and (hangs or not _shift(above, row)):
        sure = _runs_on(above, row)
        allowed = 1.2 if sure and hangs else 0.45 if sure or (hangs and above is first) else 0
        if not is_closed(above.text):
            allowed = max(allowed, min(first.gap / 3, 0.4), above.gap + 0.05 if above.start is Break.WRAP else 0)
        if row.gap < allowed:
            return Break.WRAP
    if looks_like_heading(row.text) or _shift(first, row) < 0 or (len(first.text) < 40 and not first.marker):
        return Break.BLOCK
    if first.marker and hangs and row.gap < first.gap - 0.1:
        return Break.LINE
    if row.gap > 0.4 or (not hangs and (_opening(row) == _opening(first) or _is_whole(rows, index, head))):
        return Break.BLOCK
    wider = [i for i in _near(rows, index) if rows[i].gap > row.gap + 0.25 and _opening(rows[i]) == _opening(first)]
    return Break.LINE if len(wider) > 1 else Break.BLOCK


def _judge_outdent(first: Row, above: Row, row: Row) -> Break:
    sure = _runs_on(above, row)
    if above is first:  # This may be the second row of a paragraph whose first is indented.
        goes_on = sure or (_wraps(above, row) and not is_closed(above.text))
        return Break.WRAP if goes_on and above.left - row.left < 5 * row.size else Break.BLOCK
    if _shift(first, row) > 0:
        return Break.WRAP if sure else Break.LINE
    return Break.BLOCK


def _judge_indent(rows: list[Row], index: int, head: int) -> Break:
    row, above, first = rows[index], rows[index - 1], rows[head]
    sure = _runs_on(above, row)
    if _shift(first, above) < 0 and not sure:
        return Break.BLOCK
    if _wraps(above, row) and (sure or row.left - above.left < 10 * row.size):
        if above is first or sure or not is_closed(above.text):
            return Break.WRAP
    below = rows[min(index + 1, len(rows) - 1)]
    opens_paragraph = _shift(row, below) < 0 and below.gap <= _GAP and not below.marker and _runs_on(row, below)
    return Break.BLOCK if opens_paragraph and not first.marker else Break.LINE


def _judge_flush(rows: list[Row], index: int, head: int) -> Break:
    row, above, first = rows[index], rows[index - 1], rows[head]
    wraps = _wraps(above, row)
    if _shift(first, row) > 0:
        return Break.WRAP if wraps else Break.LINE
    if _runs_on(above, row) and wraps:
        return Break.WRAP
    dates = YEAR.search(first.tail.plain) and YEAR.search(row.tail.plain)
    if _shift(first, row) == 0 and (dates or _list_hangs(rows, index)):
        return Break.BLOCK
    if row.pitch is None:
        return Break.BLOCK if _opens_page_with_entry(rows, index, head) else Break.WRAP if wraps else Break.LINE
    if wraps:
        return Break.BLOCK if _starts_entry(rows, index, head) else Break.WRAP
    return Break.BLOCK if row.tail and first.tail and _opening(row) == _opening(first) else Break.LINE


def _same_style(above: Row, row: Row) -> bool:
    return not _shift(above, row) and above.text[-1:].spans == row.text[:1].spans


def _shift(one: Row, other: Row) -> int:
    """1 if the other row starts further right, -1 if further left, 0 if the two are flush."""
    distance = (other.left - one.left) / other.size
    return (distance > 0.35) - (distance < -0.35)


def _hangs(first: Row, above: Row, row: Row) -> bool:
    return (
        _shift(first, row) > 0 and (above is first or not _shift(above, row)) and row.left - first.left < 10 * row.size
    )


def _runs_on(above: Row, row: Row) -> bool:
    long = above.width > 8 * above.size and (row.forced or above.room < 0.7 * above.width)
    return long and runs_on(above.text, row.text)


def _wraps(above: Row, row: Row) -> bool:
    return _runs_on(above, row) or (row.forced and not (above.tail and row.tail))


def _opening(row: Row) -> tuple[Style, bool, float]:
    return *opening(row.text), row.size


def _near(rows: list[Row], index: int) -> range:
    """The indexes of the rows around this one, as far as its list may reach."""
    start = stop = index
    while start > max(index - _NEIGHBOURS, 1) and not _ends_list(rows[start - 1], rows[index]):
        start -= 1
    while stop < min(index + _NEIGHBOURS, len(rows) - 1) and not _ends_list(rows[stop + 1], rows[index]):
        stop += 1
    return range(start, stop + 1)


def _ends_list(row: Row, member: Row) -> bool:
    return bool(row.heading) or row.size > 1.12 * member.size or (row.gap > _GAP and looks_like_heading(row.text))


def _list_hangs(rows: list[Row], index: int) -> bool:
    """Whether wrapped rows around here are indented under rows that start where this one does."""
    row = rows[index]
    votes = 0
    for other in _near(rows, index):
        above, below = rows[other - 1], rows[other]
        if (
            other != index
            and below.forced
            and below.gap < _GAP
            and not (below.marker or below.label)
            and abs(above.left - row.left) < 0.35 * row.size
        ):
            if 0.35 * row.size < below.left - above.left < 8 * row.size:
                votes += 1
            elif not is_closed(above.text):
                votes -= 1
    return votes > 0


def _starts_entry(rows: list[Row], index: int, head: int) -> bool:
    """Whether a row starts an entry though the one above is full, in a list with no gaps, indents or markers."""
    row, first = rows[index], rows[head]
    if first.marker or not _is_whole(rows, index, head):
        return False
    if sum(rows[other].gap > _GAP for other in _near(rows, index)) > 2 or YEAR.search(first.label.plain):
        return False
    if (starts_with_author(row.text) and starts_with_author(first.text)) or row.text.plain[:5] == first.text.plain[:5]:
        return True
    ends = [rows[other - 1].text.plain[-7:] for other in (head, index)]
    if (
        head
        and YEAR.search(ends[1])
        and _NUMBER.sub("", ends[0])[-2:] == _NUMBER.sub("", ends[1])[-2:]
        and YEAR.search(ends[0])
    ):
        return not starts_with_address(row.text)  # It ends as the entry before it does: with "(2019)" or "2019."
    return _opening(row) == _opening(first) and any(opening(row.text))


def _opens_page_with_entry(rows: list[Row], index: int, head: int) -> bool:
    """Whether the first row of a page or column, where no gap can show, starts an entry."""
    row, above, first = rows[index], rows[index - 1], rows[head]
    stop = index + 1
    while (
        stop < min(index + _NEIGHBOURS, len(rows))
        and rows[stop].gap <= _GAP
        and not (rows[stop].marker or rows[stop].label)
    ):
        stop += 1
    before, after = rows[max(head, index - _NEIGHBOURS) : index], rows[index:stop]
    # The parts on the two pages are each a whole entry, or they make one together.
    if (
        starts_with_author(row.text)
        and starts_with_author(first.text)
        and (_is_whole(rows, index, head) or not row.forced)
    ):
        return True
    if YEAR.fullmatch(row.text.plain) and not row.forced:
        return True
    if first.marker or starts_with_address(row.text) or (row.forced and not is_closed(above.text)):
        return False
    if row.forced:
        whole = _is_dated(before) and _is_dated(after) and sum(len(other.text) for other in after) > 90
        return whole and _opening(row) == _opening(first) and not starts_with_author(first.text)
    if _is_dated(after) and not _is_dated(before) and len(after) < 4 and not first.label:
        if len(first.text) > 30 and _opening(row) != _opening(first) or any(r.start is Break.LINE for r in before):
            return False
    earlier = [rows[other] for other in _near(rows, index) if other < head]
    inner = [_opening(other) for other in earlier if other.start is Break.LINE]
    if _opening(row) != _opening(first):
        return _opening(row) not in inner and (_is_whole(rows, index, head) or len(first.text) < 40)
    return len(inner) < 2 or _is_dated(before) or not _is_dated(earlier)


def _is_whole(rows: list[Row], index: int, head: int) -> bool:
    """Whether the block above this row could be a whole entry."""
    return is_closed(rows[index - 1].text) and _is_dated(rows[max(head, index - _NEIGHBOURS) : index])


def _is_dated(rows: list[Row]) -> bool:
    return any(YEAR.search(text.plain) for row in rows for text in (row.text, row.label, row.tail))


def _part_runs_of_entries(rows: list[Row]) -> None:
    """Where entries follow one another with no gap, indent or marker, start a block at each."""
    heads = [index for index, row in enumerate(rows) if row.start >= Break.BLOCK]
    for head, end in pairwise([*heads, len(rows)]):
        first = rows[head]
        starts = [head] + [i for i in range(head, end) if rows[i].start is Break.LINE and not _shift(first, rows[i])]
        if first.marker or len(starts) == 1:
            continue
        texts = [
            Text.join([text for row in rows[start:stop] for text in (row.text, row.tail) if text], " ")
            for start, stop in pairwise([*starts, end])
        ]
        spaced = sum(rows[other].gap > _GAP for other in _near(rows, starts[1])) > 3
        for position in entry_starts(texts, spaced=spaced):
            rows[starts[position]].start = Break.BLOCK
