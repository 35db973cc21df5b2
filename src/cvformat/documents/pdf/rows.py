"""The rows of a region: words on one baseline, in cells, with the measures that tell where blocks start."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

from cvformat.documents.cues import ONGOING
from cvformat.documents.flow import Row
from cvformat.documents.lines import tidy
from cvformat.documents.pdf.columns import Region
from cvformat.documents.pdf.geometry import STOPS, Box, Phrase, Word, baselines, usual_size, width
from cvformat.documents.pdf.spelling import is_marker, mark_small_caps, spell
from cvformat.documents.pdf.tables import straighten
from cvformat.model import Style, Text
from cvformat.normalize.dates import YEAR
from cvformat.source import Source

_MARGIN_SHARE = 0.38  # The main text of a row starts within this share of its column's width.
_NARROW = 24  # Ems.
_NEIGHBOURS = 8  # Rows on either side that show how far the text may run.


@dataclass(slots=True)
class _Level:
    """The words on one baseline: the main cell, the cells in the margin before it, and those after it."""

    y: float
    size: float
    main: list[Word]
    labels: list[list[Word]] = field(default_factory=list)
    tails: list[list[Word]] = field(default_factory=list)


class _Starts(NamedTuple):
    """Places where text often starts in a document."""

    lines: set[int]
    cells: set[float]


def to_rows(regions: list[Region], source: Source) -> list[Row]:
    rows: list[Row] = []
    starts = _common_starts(regions)
    for region in regions:
        levels = [_level(phrases, region, starts) for phrases in baselines(straighten(region.phrases))]
        levels = _gather_cells(levels, region)
        _blank_ornaments(levels)
        rules = sorted(region.page.rules, key=lambda box: box.top)
        dots = sorted(region.page.dots, key=lambda box: box.top)
        above = None
        for index, level in enumerate(levels):
            _underline(level, rules)
            _spell_dash(level, rules)
            text = spell(level.main, marked=True)
            if not text:
                continue
            left = level.main[0].left
            rows.append(
                Row(
                    text=text,
                    label=_cells(level.labels),
                    tail=_cells(level.tails),
                    at=source.at(page=region.page.number),
                    left=left - region.left,
                    outset=left - level.labels[0][0].left if level.labels else 0,
                    parting=left - level.labels[-1][-1].right if level.labels else 0,
                    width=level.main[-1].right - left,
                    room=_edge(levels, index, region) - level.main[-1].right,
                    first_word=_first_word(level.main),
                    size=level.size,
                    pitch=level.y - above.y if above else None,
                    ruled=above is not None and _is_ruled(above, level, rules),
                    marker="•" if _has_dot(level, dots) else "",
                )
            )
            above = level
    return rows


def _common_starts(regions: list[Region]) -> _Starts:
    found = [phrase for region in regions for phrase in region.phrases]
    lines = Counter(round(phrase.left) for phrase in found if width(phrase) > 60)
    cells = Counter(round(phrase.left, 1) for phrase in found)
    return _Starts(
        {start + near for start, count in lines.items() if count > 2 for near in (-1, 0, 1)},
        {start for start, count in cells.items() if count > 3},
    )


def _level(phrases: list[Phrase], region: Region, starts: _Starts) -> _Level:
    words = _without_leaders([word for phrase in phrases for word in phrase.words])
    if any(one.right - other.left > one.size for one, other in pairwise(phrases)) and not any(
        word.wrapped for word in words
    ):
        words.sort(key=lambda word: word.left)
    mark_small_caps(words)
    cells = _split_cells(words, {id(phrase.words[0]) for phrase in phrases}, starts)
    limit = region.left + _MARGIN_SHARE * (region.right - region.left)
    main = max(sum(cell[0].left < limit for cell in cells) - 1, 0)
    if main and is_marker(cells[main - 1]):
        cells[main - 1 : main + 1] = [cells[main - 1] + cells[main]]
        main -= 1
    elif not main and len(cells) > 1 and is_marker(cells[0]):
        cells[:2] = [cells[0] + cells[1]]
    size = usual_size(cells[main])
    flush = region.right - region.left < _NARROW * size and abs(words[-1].right - region.right) < 2
    if flush and not any(YEAR.search(word.text) for word in cells[-1]):  # A justified line of few words.
        cells[main:] = [[word for cell in cells[main:] for word in cell]]
    y = median_low(word.y for word in cells[main] if word.size == size)
    return _Level(y, size, cells[main], cells[:main], cells[main + 1 :])


def _without_leaders(words: list[Word]) -> list[Word]:
    """The words without the rows of dots or underscores that lead the eye across a gap."""
    kept: list[Word] = []
    leader = False
    for dotted, group in groupby(words, lambda word: not word.text.strip(".·_")):
        run = list(group)
        run[0].parted |= leader
        leader = dotted and sum(len(word.text) for word in run) >= (25 if "_" in run[0].text else 8)
        kept += [] if leader else run
    return kept or [replace(words[0], text="")]


def _split_cells(words: list[Word], firsts: set[int], starts: _Starts) -> list[list[Word]]:
    """Cut at gaps too wide for a space, and at narrower ones that end where other lines or cells start.

    `firsts` are the ids of the words that start a phrase.
    """
    em = usual_size(words)
    gaps = [(word.left - before.right) / em for before, word in pairwise(words)]
    spaces = [gap for gap in gaps if 0.12 < gap < 3]
    space = median_low(spaces) if len(spaces) > 2 else 0.3
    cells = [[words[0]]]
    dated = len(words) > 6 and bool(YEAR.search(words[-1].text))
    for index, (gap, (before, word)) in enumerate(zip(gaps, pairwise(words), strict=True), 1):
        runs_on = gap < 2 and before.text.endswith(STOPS) and word.text[:1].islower() and len(cells[-1]) > 2
        if word.parted or gap < 0.4 or runs_on or word.wrapped or word.text.startswith(("http", "doi")):
            cut = word.parted
        elif round(word.left, 1) in starts.cells and (
            id(word) in firsts or (len(cells) == 1 and YEAR.fullmatch(word.text))
        ):
            cut = True
        elif dated and len(cells[-1]) > 4 and len(words) - index < 8 and gap < 1.5 and not before.text.endswith(STOPS):
            # A date, or a venue with its year, that a full line nearly touches.
            cut = word.text[:1].isalnum() and gap > max(1.6 * space, 0.8 * (word.style == before.style))
        elif round(word.left) in starts.lines and len(cells) == 1 and len(cells[0]) < 6:
            cut = gap > 1.45 * space and (gap > 0.9 or not before.text.endswith((".", ",", ";", "):")))
        else:
            cut = id(word) in firsts and gap > (
                max(2, 3 * space) if before.text.endswith(STOPS) else max(1.5, 2 * space)
            )
        if cut:
            cells.append([])
        cells[-1].append(word)
    return cells


def _gather_cells(levels: list[_Level], region: Region) -> list[_Level]:
    """Bring a label that runs over several lines, or floats between two, to the first row of its text."""
    result: list[_Level] = []
    owner: _Level | None = None  # The row whose label is still open.
    for level in levels:
        label = level.labels[0] if len(level.labels) == 1 else level.main if not level.labels else None
        if owner and label and _continues_label(owner, label):
            label[0].wrapped = True
            owner.labels[0] += label
            if label is level.main:
                if not level.tails:
                    continue
                level.main = level.tails.pop(0)
            level.labels = []
        elif len(level.labels) == 1:
            owner = level
        result.append(level)
    return result


def _continues_label(owner: _Level, more: list[Word]) -> bool:
    label = owner.labels[0]
    last = label[-1]
    if more[-1].right > owner.main[0].left or more[0].y - last.y > 1.45 * last.size or len(label) > 12:
        return False
    if abs(more[0].size - label[0].size) > 0.25 * last.size or more[0].style != last.style:
        return False
    before, after = (" ".join(word.text for word in words) for words in (label, more))
    if YEAR.search(before) and YEAR.search(after):  # One period, or two?
        dashes = [bool(re.search("[-–—]", date)) for date in (before, after)]
        return dashes.count(True) == 1 and (after[0] in "-–—" or (before[-1] in "-–—" and len(before) > 7))
    if before.endswith(("-", "–", "—", "&", "/", " to", " and")) or after[0] in "-–—":
        return True
    if any(map(str.isdigit, before + after)):
        return before.rstrip(".").isalpha() and bool(YEAR.fullmatch(after)) and not ONGOING.match(before)
    if before[:1].islower() or (before.isascii() and sum(map(str.isalpha, before)) < 5):  # "year", "M.A.": no heading.
        return False
    return len(owner.main) > 5 and ":" not in before + after and bool(last.style or before.isupper() or after.islower())


def _blank_ornaments(levels: list[_Level]) -> None:
    """An icon is a bullet only if the next row as far left, above or below, starts with the same one."""
    for index, level in enumerate(levels):
        first = level.main[0]
        if first.icon:
            sides = levels[max(index - _NEIGHBOURS, 0) : index][::-1], levels[index + 1 : index + _NEIGHBOURS + 1]
            peers = [next((o.main[0].icon for o in side if o.main[0].left < first.left + 2), "") for side in sides]
            first.text = first.text if first.icon in peers else ""


def _cells(cells: list[list[Word]]) -> Text:
    return tidy(Text.join(map(spell, cells), "\t")) if cells else Text()


def _first_word(words: list[Word]) -> float:
    last = next((before for before, word in pairwise(words) if word.left - before.right > 0.12 * word.size), words[-1])
    return last.right - words[0].left


def _edge(levels: list[_Level], index: int, region: Region) -> float:
    """How far right this row could have run: to the column's edge, or to a nearer one that its neighbours share."""
    level = levels[index]
    near = levels[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
    ends = sorted((other.main[-1].right for other in near), reverse=True)
    edge = region.right
    span = region.right - region.left
    if ends[0] > region.right - 0.08 * span or (
        len(ends) > 2 and ends[0] - ends[2] < 1.5 * level.size and ends[0] > region.left + 0.6 * span
    ):
        edge = ends[0]
    if sum(abs(end - level.main[-1].right) < 0.3 for end in ends) > 2 and len(level.main) > 5:
        edge = level.main[-1].right  # Justified.
    if level.tails:
        return min(edge, level.tails[0][0].left - 2 * level.size)
    # The later rows of a title are as narrow as its first, which has a cell beside it.
    for below, above in pairwise(levels[max(index - 3, 0) : index + 2][::-1]):
        if above.main[-1].style != below.main[0].style or below.y - above.y > 1.5 * level.size:
            break
        if above.tails:
            limit = above.tails[0][0].left - 2 * level.size
            full = above.main[-1].right + _first_word(below.main) > limit > level.main[-1].right - 2 * level.size
            return min(edge, limit) if full else edge
    return edge


def _between(boxes: list[Box], top: float, bottom: float) -> list[Box]:
    if not boxes:
        return boxes
    first = bisect_left(boxes, top, key=lambda box: box.top)
    return boxes[first : min(bisect_left(boxes, bottom, key=lambda box: box.top), first + 50)]


def _underline(level: _Level, rules: list[Box]) -> None:
    for rule in _between(rules, level.y - 0.05 * level.size, level.y + 0.33 * level.size):
        if rule.left > level.main[0].left - 2 and rule.right < level.main[-1].right + level.size / 2:
            for word in level.main:
                if rule.left < (word.left + word.right) / 2 < rule.right and not word.link:
                    word.style |= Style.UNDERLINE


def _spell_dash(level: _Level, rules: list[Box]) -> None:
    """A rule that starts a row stands for the authors of the entry above."""
    first = level.main[0]
    for rule in _between(rules, level.y - 0.45 * level.size, level.y + 0.05 * level.size):
        if -1 < first.left - rule.right < 0.6 * level.size and 1.5 < (rule.right - rule.left) / level.size < 6:
            level.main.insert(0, Word("———", rule.left, rule.right, first.y, level.size))
            return


def _is_ruled(above: _Level, level: _Level, rules: list[Box]) -> bool:
    """Whether a line wider than the text runs between two rows."""
    return any(
        rule.left < above.main[0].left + 1 and rule.right > above.main[-1].right + above.size
        for rule in _between(rules, above.y, level.y - 0.6 * level.size)
    )


def _has_dot(level: _Level, dots: list[Box]) -> bool:
    """Whether a bullet is drawn before a row. One after a date is a point on a timeline."""
    if any(YEAR.search(word.text) for label in level.labels for word in label):
        return False
    left = level.main[0].left
    return any(0 < left - dot.right < 2 * level.size for dot in _between(dots, level.y - 0.8 * level.size, level.y))
