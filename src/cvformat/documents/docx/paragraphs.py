"""Entries that their author spread over several paragraphs with the Enter key."""

from dataclasses import replace
from itertools import pairwise

from cvformat.documents.cues import is_closed, looks_like_heading, opening, runs_on, starts_with_author
from cvformat.documents.document import Break, Line
from cvformat.normalize.dates import YEAR

_FULL = range(60, 150)  # Characters in a line that reaches the margin.
_MAX_CARD = 5  # Paragraphs of one entry.


def join_paragraphs(lines: list[Line]) -> list[Line]:
    """Weaken the break before each paragraph that only goes on with the entry above."""
    cards = _card_lines(lines)
    result = lines[:1]
    head = 0
    for index, (above, line) in enumerate(pairwise(lines), 1):
        first, start = lines[head], line.start
        if start in (Break.LINE, Break.BLOCK) and not line.heading and line.boxes in ((), first.boxes):
            start = min(start, _judge(first, above, line, index in cards))
        if start >= Break.BLOCK:
            head = index
        elif start != line.start or not line.boxes:
            line = replace(line, start=start, depth=first.depth, boxes=first.boxes)
        result.append(line)
    return result


def _judge(first: Line, above: Line, line: Line, in_card: bool) -> Break:
    if above.heading or line.size > 1.1 * above.size or above.size > 1.2 * line.size or line.gap > first.gap + 0.3:
        return Break.BLOCK
    hangs = line.indent > first.indent + 4
    labelled = "\t" in line.text.plain[:25] and not hangs
    if labelled or (looks_like_heading(above.text) and above is first and not first.marker and not in_card):
        return Break.BLOCK
    if looks_like_heading(line.text) and (first.marker or not in_card) and not runs_on(above.text, line.text):
        return Break.BLOCK
    close = line.gap < first.gap - 0.2
    full = len(above.text) in _FULL and "\t" not in above.text.plain[-25:]
    if full and line.gap < 1.5:
        if runs_on(above.text, line.text) and (
            hangs or close or not starts_with_author(line.text) or not YEAR.search(above.text.plain)
        ):
            return Break.WRAP
        unfinished = first.marker and line.gap < 0.2 and not YEAR.search(first.text.plain + above.text.plain)
        if (
            (hangs or close or unfinished)
            and not in_card
            and len(above.text) > 75
            and not is_closed(above.text)
            and not _changes_style(above, line)
        ):
            return Break.WRAP
    if (
        hangs
        and (close or line.gap < 0.2)
        and (len(first.text) > 40 or first.marker)
        and not (_is_entry(line) and _is_entry(first) and not first.marker and starts_with_author(line.text))
    ):
        return Break.LINE
    return Break.LINE if in_card else Break.BLOCK


def _changes_style(above: Line, line: Line) -> bool:
    ends = above.text[len(above.text) - 1 :].spans, line.text[:1].spans
    return ends[0] != ends[1]


def _is_entry(line: Line) -> bool:
    return len(line.text) > 50 and bool(YEAR.search(line.text.plain))


def _card_lines(lines: list[Line]) -> set[int]:
    """The later lines of entries that gaps set apart, where two or more in a row are made alike."""
    starts = [index for index, line in enumerate(lines) if _starts_group(lines, index)]
    groups = [range(start, stop) for start, stop in pairwise([*starts, len(lines)])]
    cards = [
        1 < len(group) <= _MAX_CARD and not lines[group[0]].heading and sum(_is_entry(lines[i]) for i in group) < 2
        for group in groups
    ]
    found: set[int] = set()
    for (one, other), both in zip(pairwise(groups), pairwise(cards), strict=True):
        heads = lines[one[0]].text, lines[other[0]].text
        if all(both) and opening(heads[0]) == opening(heads[1]) and max(map(len, heads)) > 35:
            found.update(one[1:], other[1:])
    return found


def _starts_group(lines: list[Line], index: int) -> bool:
    line = lines[index]
    if index == 0 or line.heading or lines[index - 1].heading or line.marker:
        return True
    if (
        looks_like_heading(lines[index - 1].text)
        and len(lines[index - 1].text) < 30
        and lines[index - 1].gap > line.gap
    ):
        return True
    return line.gap > min(other.gap for other in lines[max(index - 2, 0) : index + 3]) + 0.2
