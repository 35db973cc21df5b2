"""Labels for a real document's cells.

The labels give values, not places. Each item is anchored by its title, and the cuts between the anchors are those that
leave the most values with their own item. What the values do not settle stays open: a cell lists each part it may be.
"""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from cvformat.documents.document import Break
from cvformat.extract.structure.cells import Cell, Part
from cvformat.extract.vocabulary import vocabulary
from cvformat.normalize.dates import YEAR
from cvformat.normalize.identifiers import find_arxiv, find_doi
from training.corpus.letters import Letters, letters
from training.corpus.words import Label

Stretch = tuple[int, int]  # The first cell and the last.
_REACH = 14  # How many cells before or after its title an item's values may stand.
_ELSEWHERE = 1.01  # The weight of an identifier, which may stand in a detail.


@dataclass
class Item:
    """A labelled work, talk, grant or prize, and the cells in which it stands."""

    label: Label
    categories: tuple[str, ...]
    anchor: Stretch = (0, 0)
    values: list[tuple[float, list[Stretch]]] = field(default_factory=list)  # Each with its weight and its places.
    first: int = 0
    last: int = 0


class CellIndex:
    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.text = Letters("\n".join(cell.text.plain for cell in cells))
        self.offsets = [0, *accumulate(len(cell.text) + 1 for cell in cells)]
        self.identifiers = [
            " ".join(find_doi(each) + " " + find_arxiv(each) for each in _addresses(cell)).casefold() for cell in cells
        ]
        self.remarks = [vocabulary("remarks").found(cell.text.plain) if len(cell.text) < 150 else () for cell in cells]

    def find(self, value: object, *, hard: bool = False) -> list[Stretch]:
        """With `hard`, a value that is nowhere whole may be spelled a little otherwise."""
        places = list(self.text.find(value)) or ([rough] if hard and (rough := self.text.find_roughly(value)) else [])
        return [
            (bisect_right(self.offsets, start) - 1, bisect_right(self.offsets, end - 1) - 1) for start, end in places
        ]

    def values_of(self, label: Label) -> list[tuple[float, list[Stretch]]]:
        values = []
        for key in ("authors", "with", "editors"):
            names = label.get(key, [])
            values += [(1.0, self.find(name[0])) for name in names[:2] + names[2:][-2:]]
        for key in ("venue", "publisher", "funder", "organization", "number", "pages", "venue_short"):
            if key in label:
                values.append((1.0, self.find(label[key], hard=key == "venue")))
        for key in ("year", "start", "end", "volume"):
            if label.get(key):
                values.append((0.5, self.find(label[key])))
        for key in ("doi", "arxiv"):
            if wanted := label.get(key, "").casefold().partition("v" if key == "arxiv" else " ")[0]:
                values.append((_ELSEWHERE, [(i, i) for i, held in enumerate(self.identifiers) if wanted in held]))
        if "status" in label:
            values.append((0.5, [(i, i) for i, said in enumerate(self.remarks) if label["status"] in said]))
        return values


def _addresses(cell: Cell) -> list[str]:
    return [
        *cell.text.plain.replace("arXiv: ", "arXiv:").split(),
        *(span.link for span in cell.text.spans if span.link),
    ]


def anchored(items: list[Item], index: CellIndex, topics: list[str]) -> list[Item]:
    """The items that were found, in the document's order. `topics` has the topic of the section of each cell."""
    taken: set[int] = set()
    found, position = [], 0
    for item in items:
        label = item.label
        name = next(
            (label[key] for key in ("title", "role", "number", "funder", "organization", "venue") if key in label), ""
        )
        values = index.values_of(label)
        wanted = {"grant": "funding", "prize": "distinctions", "speech": "talks"}.get(item.categories[0])
        wanted = wanted or ("publications" if "types" in label else item.categories[0])

        def merit(place: Stretch, values: list = values, wanted: str = wanted, position: int = position) -> float:
            distances = (min((abs(first - place[0]) for first, _ in each), default=99) for _, each in values)
            near = sum(1 / (1 + distance / 3) for distance in distances if distance < _REACH)
            return near + (topics[place[0]] == wanted) + 0.7 * (0 <= place[0] - position < 30) - place[0] / 1e4

        places = [place for place in index.find(name, hard=True) if taken.isdisjoint(range(place[0], place[1] + 1))]
        for place in places if len(label) == 1 and len(letters(name)) > 20 else sorted(places, key=merit)[-1:]:
            if place[1] - place[0] < 12 and taken.isdisjoint(range(place[0], place[1] + 1)):
                near = [
                    (weight, [at for at in each if place[0] - _REACH <= at[0] <= place[1] + 3 * _REACH])
                    for weight, each in values
                ]
                found.append(Item(label, item.categories, place, near))
                taken.update(range(place[0], place[1] + 1))
                position = place[1]
    return sorted(found, key=lambda item: item.anchor)


def opening_strength(cells: list[Cell], index: int) -> float:
    """How much the layout alone says that something new begins at this cell."""
    cell, line = cells[index], cells[index].line
    if cell.column or not index:
        return -0.3 * bool(cell.column)
    before = cells[index - 1].line
    closed = len(set(before.boxes) - set(line.boxes))
    outwards = (line.depth < before.depth) - (line.depth > before.depth > 0) + (line.indent < before.indent - 0.7)
    strength = (-3, 0, 2, 3)[line.start] + bool(line.marker) + min(line.gap, 1.5) + min(closed, 3) + outwards
    return strength / 10


def delimit(items: list[Item], cells: list[Cell], headings: set[int]) -> None:
    """Sets each item's first cell, and the last that holds one of its values."""
    bounds = sorted({-1, len(cells), *headings})
    options = []
    for before, item in pairwise([None, *items]):
        wall = bounds[bisect_right(bounds, item.anchor[0] - 1) - 1]
        lowest = max(before.anchor[1] + 1 if before else 0, wall + 1, item.anchor[0] - 2 * _REACH)
        options.append(range(min(lowest, item.anchor[0]), item.anchor[0] + 1))
    options.append(range(len(cells), len(cells) + 1))
    best: dict[int, tuple[float, list[int]]] = {first: (0.0, [first]) for first in options[0]}
    walls = [bounds[bisect_right(bounds, item.anchor[1])] for item in items]
    for item, wall, ends in zip(items, walls, options[1:], strict=True):
        best = {
            end: max(
                (score + _merit(item, cells, path[-1], min(end, wall)), [*path, end]) for score, path in best.values()
            )
            for end in ends
        }
    firsts = [
        _box_start(item, first, cells, places)
        for item, first, places in zip(items, max(best.values())[1], options, strict=False)
    ]
    works = [first for item, first in zip(items, firsts, strict=True) if "types" in item.label]
    dated = {
        first for first in works if first and _is_year_line(cells[first - 1]) and not cells[first - 1].line.heading
    }
    if len(dated) > max(0.8 * len(works), 3):  # Each card opens with its own year.
        firsts = [first - (first in dated) for first in firsts]
    for item, wall, (first, end) in zip(items, walls, pairwise([*firsts, len(cells)]), strict=True):
        item.first = first
        item.last = max([item.anchor[1], *(at[1] for _, at in _own_values(item, cells, first, min(end, wall)))])


def _box_start(item: Item, first: int, cells: list[Cell], places: range) -> int:
    """The first cell of the list item or card that holds the title, if that begins before `first`."""
    boxes = set(cells[item.anchor[0]].line.boxes) & set(cells[first].line.boxes)
    boxes -= set(cells[places.start - 1].line.boxes) if places.start else boxes
    after = min(item.anchor[1] + 14, len(cells) - 1)
    boxes -= set(cells[after].line.boxes)
    start = next((index for index in places if boxes.intersection(cells[index].line.boxes)), first)
    heads_group = _is_year_line(cells[start]) and not cells[start].line.depth
    return start if first - 5 < start < first and not heads_group else first


def _own_values(item: Item, cells: list[Cell], first: int, end: int) -> list[tuple[float, Stretch]]:
    """Each value's nearest place within the cells, with a weight that falls with each new block on the way to it."""
    own = []
    for weight, places in item.values:
        if inside := [at for at in places if first <= at[0] and at[1] < end]:
            at = min(inside, key=lambda at: max(item.anchor[0] - at[1], at[0] - item.anchor[1]))
            between = range(min(at[0], item.anchor[1]) + 1, max(at[1], item.anchor[0]) + 1)
            steps = sum(cells[index].line.start > Break.LINE and not cells[index].column for index in between)
            heads_group = at[0] < item.anchor[0] and _is_year_line(cells[at[0]])
            if steps < (3 if weight < 1 else 7) + 2 * bool(cells[at[0]].line.boxes) and not heads_group:
                own.append((weight * (1 - 0.08 * steps), at))
    return own


def _is_year_line(cell: Cell) -> bool:
    alone = cell.last and not cell.column and not cell.line.marker
    return alone and len(letters(YEAR.sub("", cell.text.plain))) == 0


def _merit(item: Item, cells: list[Cell], first: int, end: int) -> float:
    own = _own_values(item, cells, first, end)
    earliest = min([item.anchor[0], *(at[0] for _, at in own)])
    idle = {cells[index].number for index in range(first, earliest) if cells[index].line.start > Break.WRAP}
    idle.discard(cells[earliest].number)
    line, inner = cells[first].line, cells[earliest].line
    boxed = line.boxes and first and not set(line.boxes) & set(inner.boxes) <= set(cells[first - 1].line.boxes)
    cost = 0.06 if boxed and len(cells[first].text) < 60 and not _is_year_line(cells[first]) else 0.3
    return sum(weight for weight, _ in own) + opening_strength(cells, first) - cost * len(idle)


def entry_parts(items: list[Item], index: CellIndex, headings: set[int]) -> dict[int, tuple[Item, tuple[Part, ...]]]:
    """The parts that each cell of an item may be, with those of the cells after it that the layout ties to it."""
    cells, parts = index.cells, {}
    repeated = Counter(cell.text.plain for cell in cells)
    for item, after in pairwise([*items, None]):
        values = _own_values(item, cells, item.first, item.last + 1)
        linked = {at for weight, places in item.values if weight == _ELSEWHERE for at in places}
        own = [
            item.anchor,
            *(at for _, at in values if at not in linked or sum(at == other for _, other in values) > 1),
        ]
        cited = {number for first, last in own for number in range(first, last + 1)}
        opening, end = cells[item.first], after.first if after else len(cells)
        outer = set(cells[item.first - 1].line.boxes) if item.first else set()
        others = outer | (set(cells[end].line.boxes) if after else set())
        boxes = (set(opening.line.boxes) & set(cells[item.anchor[0]].line.boxes)) - others
        boxes = boxes if end - item.first < 25 and (after or opening.line.depth) else set()
        state: tuple[Part, ...] = (Part.MORE,)
        for number in range(item.first, end):
            cell, line = cells[number], cells[number].line
            below = line.depth > opening.line.depth > 0 or (
                line.marker and not opening.line.marker and number < item.last + 9
            )
            tied = number <= item.last or not boxes.isdisjoint(line.boxes) or (below and number < item.last + 12)
            if number == item.first:
                parts[number] = item, (Part.FIRST,)
                continue
            if number in headings and not cell.last:  # The second line of a heading in the margin.
                continue
            if number in headings:
                break
            if number in cited and (len(cell.text) < 400 or number <= item.anchor[1] or line.start is Break.WRAP):
                state = (Part.MORE,)
            elif cell.column or (line.start is Break.WRAP and (tied or not line.marker)):
                state = state if tied or number < item.last + 4 or Part.DETAIL in state else (*state, Part.FIRST)
            elif tied or (line.start is Break.LINE and opening.line.start > Break.LINE and number < item.last + 8):
                wordy = len(cell.text) > 90 or repeated[cell.text.plain] > 2
                state = (Part.DETAIL,) if wordy and number > item.last else (Part.DETAIL, Part.MORE)
                state += () if tied else (Part.OUTSIDE,)
            elif after and end - number < 12 and not (line.marker and line.depth == opening.line.depth):
                state = (Part.DETAIL, Part.OUTSIDE, Part.MORE) if "types" in item.label else (Part.DETAIL, *Part)
            else:
                break
            parts[number] = item, state
    return parts
