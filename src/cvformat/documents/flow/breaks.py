"""Which rows start blocks, judged from indents, gaps, and whether the next word would have fitted."""

from itertools import pairwise

from cvformat.documents.cues import (
    entry_starts,
    is_closed,
    is_emphasised,
    looks_like_heading,
    opening,
    runs_on,
    starts_with_address,
    starts_with_author,
)
from cvformat.documents.document import Break
from cvformat.documents.flow.row import GAP, NEIGHBOURS, Row
from cvformat.model import Style, Text
from cvformat.normalize.dates import YEAR

_ZEROS = str.maketrans("123456789", "0" * 9)


def judge_breaks(rows: list[Row], em: float) -> None:
    head = 0
    for index, row in enumerate(rows):
        row.start = Break.ITEM if row.marker else _judge(rows, index, head, em) if index else Break.BLOCK
        if row.start >= Break.BLOCK:
            head = index
    _part_runs_of_entries(rows)
    _end_full_titles(rows)


def _judge(rows: list[Row], index: int, head: int, em: float) -> Break:
    """What parts a row that has no marker from the one above, whose block starts at `rows[head]`."""
    row, above, first = rows[index], rows[index - 1], rows[head]
    if row.label or row.ruled or row.heading or above.heading:
        return Break.BLOCK
    if (
        row.gap < 1
        and row.text.plain[0].islower()
        and above.text.plain[-1] == "-"
        and above.text.plain[-2:-1].isalpha()
    ):
        return Break.WRAP
    if row.size > 1.08 * max(above.size, 0.95 * first.size):
        return Break.BLOCK
    if above.size > 1.12 * max(row.size, em):
        return Break.BLOCK
    if row.gap > GAP:
        return _judge_gap(rows, index, head)
    if above is first and looks_like_heading(above.text) and not (_wraps(above, row) or first.marker or first.label):
        if not _shift(above, row) and _is_short_title(rows, index):
            return Break.LINE
        return Break.BLOCK if _shift(above, row) > 0 or row.pitch is None or len(above.text) < 25 else Break.LINE
    goes_on = row.forced and not is_closed(above.text) and (_hangs(first, above, row) or _same_style(above, row))
    if row.pitch is None and _heads_page(rows, index) and not (goes_on or _runs_on(above, row)):
        return Break.BLOCK
    if _shift(above, row) < 0:
        return _judge_outdent(rows, index, head)
    if _shift(above, row) > 0:
        return _judge_indent(rows, index, head)
    return _judge_flush(rows, index, head)


def _heads_page(rows: list[Row], index: int) -> bool:
    """Whether the first row of a page is a heading. A long one shows by the list that starts under it."""
    text = rows[index].text
    listed = index + 1 < len(rows) and rows[index + 1].marker and is_closed(rows[index - 1].text)
    return looks_like_heading(text) or bool(listed and not is_closed(text) and is_emphasised(text))


def _is_short_title(rows: list[Row], index: int) -> bool:
    """Whether the row above, which could be a heading, looks like the long first rows of the entries nearby."""
    row, above = rows[index], rows[index - 1]
    return _opening(row) != _opening(above) and any(
        len(rows[other].text) > 50 and _opening(rows[other]) == _opening(above) and not _shift(above, rows[other])
        for other in _near(rows, index - 1)
    )


def _judge_gap(rows: list[Row], index: int, head: int) -> Break:
    """A gap starts a block, unless it is only a tall row, looser type, or small beside those between entries."""
    row, above, first = rows[index], rows[index - 1], rows[head]
    hangs = _hangs(first, above, row)
    if _wraps(above, row) and (hangs or not _shift(above, row)):
        sure = _runs_on(above, row)
        allowed = 1.2 if sure and hangs else 0.45 if sure or (hangs and above is first) else 0
        if not is_closed(above.text):
            allowed = max(allowed, min(first.gap / 3, 0.4), above.gap + 0.05 if above.start is Break.WRAP else 0)
        even = hangs and above is not first and abs((row.pitch or 0) - (above.pitch or 0)) < 0.03 * row.size
        if row.gap < allowed or (even and row.gap < 0.45):
            return Break.WRAP
    if looks_like_heading(row.text) or _shift(first, row) < 0 or (len(first.text) < 40 and not first.marker):
        return Break.BLOCK
    if first.marker and hangs and row.gap < first.gap - 0.1:
        return Break.LINE
    if row.gap > 0.4 or (not hangs and (_opening(row) == _opening(first) or _is_whole(rows, index, head))):
        return Break.BLOCK
    wider = [i for i in _near(rows, index) if rows[i].gap > row.gap + 0.25 and _opening(rows[i]) == _opening(first)]
    return Break.LINE if len(wider) > 1 else Break.BLOCK


def _judge_outdent(rows: list[Row], index: int, head: int) -> Break:
    row, above, first = rows[index], rows[index - 1], rows[head]
    sure = _runs_on(above, row)
    if above is first:  # This may be the second row of a paragraph whose first is indented.
        goes_on = sure or (
            _wraps(above, row) and (not is_closed(above.text) or _indents_first_rows(rows, index, above, row))
        )
        return Break.WRAP if goes_on and above.left - row.left < 5 * row.size else Break.BLOCK
    if _shift(first, row) > 0:
        return Break.WRAP if sure else Break.LINE
    return Break.BLOCK


def _judge_indent(rows: list[Row], index: int, head: int) -> Break:
    row, above, first = rows[index], rows[index - 1], rows[head]
    sure = _runs_on(above, row)
    if not sure and (_shift(first, above) < 0 or (not first.marker and _indents_first_rows(rows, index, row, above))):
        return Break.BLOCK
    if sure or (
        _wraps(above, row) and row.left - above.left < 10 * row.size and (above is first or not is_closed(above.text))
    ):
        return Break.WRAP
    below = rows[min(index + 1, len(rows) - 1)]
    opens_paragraph = _shift(row, below) < 0 and below.gap <= GAP and not below.marker and _runs_on(row, below)
    return Break.BLOCK if opens_paragraph and not first.marker else Break.LINE


def _judge_flush(rows: list[Row], index: int, head: int) -> Break:
    row, above, first = rows[index], rows[index - 1], rows[head]
    wraps = _wraps(above, row)
    if _shift(first, row) > 0:
        return Break.WRAP if wraps else Break.LINE
    dates = YEAR.search(first.tail.plain) and YEAR.search(row.tail.plain)
    if _runs_on(above, row) and wraps and not (dates and is_closed(above.tail) and row.tail.plain[0].isalnum()):
        return Break.WRAP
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
    while start > max(index - NEIGHBOURS, 1) and not _ends_list(rows[start - 1], rows[index]):
        start -= 1
    while stop < min(index + NEIGHBOURS, len(rows) - 1) and not _ends_list(rows[stop + 1], rows[index]):
        stop += 1
    return range(start, stop + 1)


def _ends_list(row: Row, member: Row) -> bool:
    return bool(row.heading) or row.size > 1.12 * member.size or (row.gap > GAP and looks_like_heading(row.text))


def _list_hangs(rows: list[Row], index: int) -> bool:
    """Whether wrapped rows around here are indented under rows that start where this one does."""
    row = rows[index]
    votes = 0
    for other in _near(rows, index):
        above, below = rows[other - 1], rows[other]
        if (
            other != index
            and below.forced
            and below.gap < GAP
            and not (below.marker or below.label)
            and abs(above.left - row.left) < 0.35 * row.size
        ):
            if 0.35 * row.size < below.left - above.left < 8 * row.size:
                votes += 1
            elif not is_closed(above.text):
                votes -= 1
    return votes > 0


def _indents_first_rows(rows: list[Row], index: int, inner: Row, outer: Row) -> bool:
    """Whether the paragraphs around here start where one row does, and go on further left where the other does."""
    votes = 0
    for other in _near(rows, index):
        above, below = rows[other - 1], rows[other]
        if other != index and below.forced and below.gap < GAP and not (is_closed(above.text) or below.marker):
            votes += not (_shift(inner, above) or _shift(outer, below))
            votes -= not (_shift(outer, above) or _shift(inner, below))
    return votes > 1 and inner.left - outer.left < 5 * inner.size


def _starts_entry(rows: list[Row], index: int, head: int) -> bool:
    """Whether a row starts an entry though the one above is full, in a list with no gaps, indents or markers."""
    row, first = rows[index], rows[head]
    if first.marker or not _is_whole(rows, index, head):
        return False
    if sum(rows[other].gap > GAP for other in _near(rows, index)) > 2 or YEAR.search(first.label.plain):
        return False
    return _is_parallel(rows, index, head) or (_opening(row) == _opening(first) and any(opening(row.text)))


def _is_parallel(rows: list[Row], index: int, head: int) -> bool:
    """Whether a row starts as the block above it does, or that block ends with its year as the one before did."""
    row, first = rows[index].text, rows[head].text
    if starts_with_author(row) and starts_with_author(first):
        return True
    ends = [rows[other - 1].text.plain[-6:].translate(_ZEROS) for other in (head, index)]
    alike = head > 0 and ends[0] == ends[1] and "0000" in ends[0]
    return (alike or row.plain[:5].translate(_ZEROS) == first.plain[:5].translate(_ZEROS)) and not starts_with_address(
        row
    )


def _opens_page_with_entry(rows: list[Row], index: int, head: int) -> bool:
    """Whether the first row of a page or column, where no gap can show, starts an entry."""
    row, above, first = rows[index], rows[index - 1], rows[head]
    stop = index + 1
    while (
        stop < min(index + NEIGHBOURS, len(rows))
        and rows[stop].gap <= GAP
        and not (rows[stop].marker or rows[stop].label)
    ):
        stop += 1
    before, after = rows[max(head, index - NEIGHBOURS) : index], rows[index:stop]
    if _is_parallel(rows, index, head) and (
        _is_whole(rows, index, head) or (starts_with_author(first.text) and not row.forced)
    ):
        return True
    if YEAR.fullmatch(row.text.plain) and not row.forced:
        return True
    if first.marker or starts_with_address(row.text) or (row.forced and not is_closed(above.text)):
        return False
    if row.forced:
        whole = _is_dated(before) and _is_dated(after) and sum(len(other.text) for other in after) > 90
        return whole and _opening(row) == _opening(first) and not starts_with_author(first.text)
    in_parts = any(other.start is Break.LINE for other in before) or (
        len(first.text) > 30 and _opening(row) != _opening(first)
    )
    if in_parts and len(after) < 4 and _is_dated(after) and not _is_dated(before):
        return False
    earlier = [rows[other] for other in _near(rows, index) if other < head]
    inner = [_opening(other) for other in earlier if other.start is Break.LINE]
    if _opening(row) != _opening(first):
        return _opening(row) not in inner and (_is_whole(rows, index, head) or len(first.text) < 40)
    return len(inner) < 2 or _is_dated(before) or not _is_dated(earlier)


def _is_whole(rows: list[Row], index: int, head: int) -> bool:
    """Whether the block above this row could be a whole entry."""
    return is_closed(rows[index - 1].text) and _is_dated(rows[max(head, index - NEIGHBOURS) : index])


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
        spaced = sum(rows[other].gap > GAP for other in _near(rows, starts[1])) > 3
        for position in entry_starts(texts, spaced=spaced):
            rows[starts[position]].start = Break.BLOCK


def _end_full_titles(rows: list[Row]) -> None:
    """Where the entries nearby give their title a line of its own, one that happens to fill its row ends there too."""
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row.start is not Break.WRAP or above.start < Break.BLOCK or runs_on(above.text, row.text):
            continue
        restyled = _is_in_one_style(above.text) and _opening(above)[0] not in (
            span.style for span in row.text[:1].spans
        )
        if (restyled or (starts_with_author(row.text) and "," not in above.text.plain)) and any(
            rows[other].start is Break.LINE
            and rows[other - 1].start >= Break.BLOCK
            and (_opening(rows[other - 1]), _opening(rows[other])) == (_opening(above), _opening(row))
            for other in _near(rows, index)
        ):
            row.start = Break.LINE


def _is_in_one_style(text: Text) -> bool:
    return any(span.style and span.start == 0 and span.end == len(text) for span in text.spans[:1])
