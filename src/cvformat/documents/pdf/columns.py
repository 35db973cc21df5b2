"""Reading order: which text on a page is a column of its own, and which only a cell beside its line."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise

from cvformat.documents.pdf.geometry import Page, Phrase, baselines, phrases, width
from cvformat.normalize.dates import YEAR_DIGITS

_MIN_LINES = 4  # Fewer make a label.
_MAX_GUTTERS = 6  # Places tried in one region.
_OVERHANG = 20  # Points by which an overfull line may reach into the next column.
_MAX_SHIFT = 80  # Points between the margins of facing pages.
_MAX_DEPTH = 8
_Pair = tuple[list[Phrase], list[Phrase]]
_DATE = re.compile(rf"{YEAR_DIGITS}|^\W*[A-Z]{{0,2}}\d{{1,3}}\W*$|^\W+$")


@dataclass(slots=True)
class Region:
    """Text that is read from top to bottom, between `left` and `right`."""

    page: Page
    phrases: list[Phrase]
    left: float
    right: float
    sidebar: int = 0  # -1 for a tall, narrow column on the left, 1 for one on the right.


def reading_order(pages: list[Page]) -> list[Region]:
    """The regions of all pages. Sidebars are read together, so that they do not cut the main text at each page."""
    edges = sorted(max(word.right for word in page.words) for page in pages if page.words)
    margin = min((word.left for page in pages for word in page.words), default=0)
    regions = []
    for page in pages:
        if page.words:
            regions += _split(Region(page, phrases(page.words), margin, edges[len(edges) // 2]), 0)
    for earlier, region in pairwise(regions):
        end = max(phrase.right for phrase in region.phrases)
        if region.page is not earlier.page and end < earlier.left < region.right:  # The text ends in the first column.
            region.right = end
    _align([region for region in regions if not region.sidebar])
    first = next((index for index, region in enumerate(regions) if region.sidebar < 0), 0)
    before = [region for region in regions[:first] if not region.sidebar]
    after = [region for region in regions[first:] if not region.sidebar]
    left, right = ([region for region in regions if region.sidebar == side] for side in (-1, 1))
    return before + left + after + right


def _align(regions: list[Region]) -> None:
    """Set each left edge so that indents go on as in the column or on the facing page before."""
    for before, region in pairwise(regions):
        starts = [Counter(round(phrase.left - one.left) for phrase in one.phrases) for one in (before, region)]
        shifts = {new - old for old, _ in starts[0].most_common(3) for new, _ in starts[1].most_common(3)}
        matches = {
            shift: sum(
                min(count, sum(starts[1][old + shift + near] for near in (-1, 0, 1)))
                for old, count in starts[0].items()
            )
            for shift in sorted(shifts | {0}, key=abs)
            if abs(shift) < _MAX_SHIFT
        }
        shift = max(matches, key=matches.__getitem__)
        ends = [max(phrase.right for phrase in one.phrases) - one.left for one in (before, region)]
        if matches[shift] > 2 * matches[0] + 2 and abs(ends[1] - ends[0] - shift) < abs(shift) / 3:
            region.left += shift
            region.right = region.left + before.right - before.left


def _split(region: Region, depth: int) -> list[Region]:
    found = _best_columns(region.phrases) if depth < _MAX_DEPTH else None
    if not found:
        return [region] if region.phrases else []
    left, right = found
    inside = {phrase.serial for phrase in left + right}
    top, bottom = min(phrase.y for phrase in left + right), max(phrase.y for phrase in left + right)
    rest = [phrase for phrase in region.phrases if phrase.serial not in inside]
    start = min(phrase.left for phrase in right)
    end = max((phrase.right for phrase in left if phrase.right < start), default=start)
    share = (start - region.left) / max(region.right - region.left, 1)
    tall = depth == 0 and bottom - top > region.page.height / 2
    parts = (
        Region(region.page, [phrase for phrase in rest if phrase.y <= top], region.left, region.right, region.sidebar),
        Region(region.page, left, region.left, end, -1 if tall and share < 0.43 else region.sidebar),
        Region(region.page, right, start, region.right, 1 if tall and share > 0.6 else region.sidebar),
        Region(region.page, [phrase for phrase in rest if phrase.y > top], region.left, region.right, region.sidebar),
    )
    return [piece for part in parts for piece in _split(part, depth + 1)]


def _best_columns(phrases: list[Phrase]) -> _Pair | None:
    """The two columns side by side that hold the most text."""
    margin = min((phrase.left for phrase in phrases), default=0)
    starts = Counter(round(phrase.left) for phrase in phrases if phrase.left > margin + 60)
    levels = baselines(phrases)
    pairs = []
    for start, count in starts.most_common(_MAX_GUTTERS):
        if count < 2:
            break
        for x in (start - 2, start - 22):  # Markers and headings may hang out to the left.
            for crossed, band in groupby(levels, partial(_crosses, x)):
                if not crossed and (pair := _columns([phrase for level in band for phrase in level], x)):
                    pairs.append(pair)
    return max(pairs, key=lambda pair: (len(pair[0]) + len(pair[1]), _gutter(*pair)), default=None)


def _crosses(x: float, level: list[Phrase]) -> bool:
    return any(phrase.left < x < phrase.right - _OVERHANG for phrase in level)


def _gutter(left: list[Phrase], right: list[Phrase]) -> float:
    return min(phrase.left for phrase in right) - max(phrase.right for phrase in left)


def _columns(band: list[Phrase], x: float) -> _Pair | None:
    """The two largest columns in a band that nothing crosses at `x`.

    Programs draw a column from top to bottom before the next, but a table row by row. Where the order of
    drawing says nothing, columns show by baselines that do not meet.
    """
    band.sort(key=lambda phrase: phrase.serial)
    left, right = [phrase for phrase in band if phrase.left < x], [phrase for phrase in band if phrase.left >= x]
    if min(len(left), len(right)) < _MIN_LINES:
        return None
    turns = [list(turn) for _, turn in groupby(band, lambda phrase: phrase.left < x)]
    pairs = []
    for one, other in pairwise(turns):
        pair = (one, other) if one[0].left < x else (other, one)
        if _side_by_side(*pair) and not _labels(*pair) and not _labels(*pair[::-1]):
            pairs.append(pair)
    if pairs:
        ys = [phrase.y for side in max(pairs, key=lambda pair: len(pair[0]) + len(pair[1])) for phrase in side]
        top, bottom = min(ys) - 1, max(ys) + 1  # Bullets and the like may be drawn apart from their column.
        return [p for p in left if top < p.y < bottom], [p for p in right if top < p.y < bottom]
    fewer, more = sorted((left, right), key=len)
    independent = len(fewer) >= 3 * _MIN_LINES and _share_level(fewer, more) < 0.35 and _share_dates(fewer) < 0.3
    return (left, right) if independent and _side_by_side(left, right) else None


def _side_by_side(left: list[Phrase], right: list[Phrase]) -> bool:
    if min(len(left), len(right)) < _MIN_LINES:
        return False
    top = max(min(phrase.y for phrase in side) for side in (left, right)) - left[0].size
    bottom = min(max(phrase.y for phrase in side) for side in (left, right)) + left[0].size
    lines = [len({round(phrase.y) for phrase in side if top <= phrase.y <= bottom}) for side in (left, right)]
    return min(lines) >= _MIN_LINES - 1 and max(lines) >= _MIN_LINES


def _labels(side: list[Phrase], other: list[Phrase]) -> bool:
    """Whether one side is only dates, numbers or a short heading in the margin of the other."""
    if max(map(width, side)) > 0.5 * max(map(width, other)):
        return False
    if _share_dates(side) > 0.6:
        return True
    return _share_level(side, other) > 0.9 and 3 * len(side) < len(other) and len(side) > 2 * _MIN_LINES


def _share_dates(side: list[Phrase]) -> float:
    return sum(bool(_DATE.search(str(phrase))) for phrase in side) / len(side)


def _share_level(side: list[Phrase], other: list[Phrase]) -> float:
    """The share of one side's phrases that stand on a baseline of the other's."""
    ys = sorted(phrase.y for phrase in other)
    return sum(bisect_left(ys, phrase.y - 1.5) < bisect_left(ys, phrase.y + 1.5) for phrase in side) / len(side)
