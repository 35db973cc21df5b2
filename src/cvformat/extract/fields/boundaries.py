"""Where entries begin, settled by both networks together.

The network for structure sees the layout, and the one for fields can tell whether some lines make one whole entry.
Where either is in doubt, the cuts that they find likeliest together count.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import inf, log

import numpy as np

from cvformat.extract.fields.reader import read_fields
from cvformat.extract.fields.reading import Reading
from cvformat.extract.models.network import Floats, softmax
from cvformat.extract.structure.cells import Part
from cvformat.extract.structure.grouping import Group, entry_of
from cvformat.extract.structure.outline import Outline, outline_from
from cvformat.model import Name

_SOUND = 0.7  # The probability of being whole from which an entry is left alone.
_WEIGHT = 2.5  # Of an entry's being whole, beside the layout.
_UNTITLED = -7.0  # The logarithm of the share of works without a title.
_LEAST = 0.02  # Neither network is believed to be surer than this leaves room for.
_MOST_CUTS = 3  # That are tried within an entry, and that a new entry may span.
_MOST_TRIED = 400  # Cuts in one document, so that text which is no CV does not take minutes.
_LONGEST = 3000  # Characters of an entry that is tried.
_CHANGED = 0.6  # The probability that a changed decision gets.


def with_best_cuts(found: Outline, readings: Sequence[Reading], owner: Name | None) -> Outline:
    chances = softmax(found.scores[:, : len(Part)]) + _LEAST
    scores = found.scores.copy()
    left = _MOST_TRIED
    for run, cuts in _doubtful_runs(found, readings, chances):
        if len(cuts) > left:
            continue
        left -= len(cuts)
        chosen = _best_cuts(found, run, cuts, chances, owner)
        for cut in cuts:
            part = chosen.get(cut, Part.MORE)
            if part != min(found.parts[cut], Part.MORE):
                scores[cut, : len(Part)] = np.log(np.where(np.arange(len(Part)) == part, _CHANGED, (1 - _CHANGED) / 4))
    return found if np.array_equal(scores, found.scores) else outline_from(found.cells, scores, found.title)


def _doubtful_runs(
    found: Outline, readings: Sequence[Reading], chances: Floats
) -> Iterator[tuple[list[Reading], list[int]]]:
    """Neighbouring entries of which at least one of each two is in doubt, and the cells at which they might be cut."""
    run: list[Reading] = []
    cuts: list[int] = []
    for before, reading in pairwise([None, *readings, None]):
        doubtful = bool(reading and _is_doubtful(reading))
        first = reading.entry.cells[0] if reading else 0
        headed = (
            doubtful
            and first > 0
            and found.parts[first - 1] <= Part.HEADING
            and chances[first - 1, Part.FIRST] > 2 * _LEAST
        )
        follows = (
            before and reading and first - headed == before.entry.cells[-1] + 1 and (doubtful or _is_doubtful(before))
        )
        if not follows:
            if len(cuts) > 1:
                yield run, cuts
            run, cuts = [], []
        if reading:
            inner = [cell for cell in reading.entry.cells[1:] if doubtful and chances[cell, Part.FIRST] > 1.2 * _LEAST]
            inner = sorted(inner, key=lambda cell: -chances[cell, Part.FIRST])[: max(_MOST_CUTS, len(inner) // 2)]
            run.append(reading)
            cuts += [*range(first - headed, first + 1), *sorted(inner)]


def _is_doubtful(reading: Reading) -> bool:
    return min(_wholeness(reading), reading.entry.sure) < _SOUND or _is_untitled(reading)


def _wholeness(reading: Reading) -> float:
    """Two entries taken for one also show in doubt about which title and which authors are meant."""
    whole, title, authors = (reading.probabilities.get(name, 1.0) for name in ("whole", "title", "author"))
    return float(whole * title * authors)


def _is_untitled(reading: Reading) -> bool:
    return reading.probabilities.get("work", 0) > 0.5 and all(field.name != "title" for field in reading.fields)


def _best_cuts(
    found: Outline, run: list[Reading], cuts: list[int], chances: Floats, owner: Name | None
) -> dict[int, Part]:
    """The cells at which something begins, each with its part."""
    within = {cell: reading.entry for reading in run for cell in reading.entry.cells}
    known = {reading.entry.cells: reading for reading in run}
    # Physics leaves out titles. In any other list, a work without one is the second half of an entry.
    untitled = _UNTITLED * (sum(map(_is_untitled, run)) <= 0.6 * len(run))
    goes_on = chances[:, Part.MORE] + chances[:, Part.DETAIL]
    bounds = [*cuts, max(within) + 1]

    @cache
    def merit(start: int, end: int) -> tuple[float, Part]:
        first = bounds[start]
        cells = tuple(cell for cell in range(first, bounds[end]) if cell in within or cell in cuts[start:end])
        if len(cells) == 1 and first not in within:
            return log(chances[first, found.parts[first]] / goes_on[first]), found.parts[first]
        if cells not in known:
            like = within.get(first) or within[first + 1]
            headings = like.headings[: None if first in within or found.parts[first] is Part.OUTSIDE else -1]
            parts = dict.fromkeys(cells, Part.MORE) | {cell: found.parts[cell] for cell in cells[1:] if cell in within}
            entry = entry_of(Group(list(cells), headings, like.year_above, -1), found.cells, parts)
            if len(entry.text) > _LONGEST:
                return -inf, Part.FIRST
            (known[cells],) = read_fields([entry], owner)
        whole = log(_wholeness(known[cells]) + _LEAST) + untitled * _is_untitled(known[cells])
        return log(chances[first, Part.FIRST] / goes_on[first]) + _WEIGHT * whole, Part.FIRST

    firsts = [index for index, cut in enumerate(bounds) if cut not in within or found.parts[cut] is Part.FIRST]
    standing = dict(zip(firsts[1:], firsts, strict=False))
    paths: list[tuple[float, int]] = [(0.0, 0)]
    for end in range(1, len(bounds)):
        starts = {*range(max(end - _MOST_CUTS, 0), end), standing.get(end, end - 1)}
        paths.append(max((paths[start][0] + merit(start, end)[0], start) for start in starts))
    chosen, end = {}, len(cuts)
    while end:
        start = paths[end][1]
        chosen[cuts[start]], end = merit(start, end)[1], start
    return chosen
