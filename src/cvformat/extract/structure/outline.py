"""A document's outline, from the network for structure: a small recurrent one that reads all of its cells in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cvformat.documents.document import Document
from cvformat.extract.models.network import Floats, session, softmax, word_vectors
from cvformat.extract.models.words import OFFSETS
from cvformat.extract.structure.cells import Cell, Part, cells_of
from cvformat.extract.structure.entry import CATEGORIES, Entry
from cvformat.extract.structure.grouping import Group, entry_of, groups_of
from cvformat.extract.structure.headings import Topic, read_heading
from cvformat.extract.structure.layout import LAYOUT_OFFSETS, Page, page_of
from cvformat.model import Name

_AT_ONCE, _CONTEXT = 700, 150  # Cells.


@dataclass(frozen=True, slots=True)
class Outline:
    """Every cell of a document has a part, and is a heading, a piece of one entry, or outside both."""

    cells: Sequence[Cell] = ()
    parts: tuple[Part, ...] = ()
    lists: tuple[tuple[Entry, ...], ...] = ()  # The entries under each heading.
    outside: tuple[Cell, ...] = ()  # The cells that are in no entry and head none.
    scores: Floats = field(default_factory=lambda: np.zeros((0, len(Part)), np.float32))  # What it was made from.
    title: str = ""  # The page's, where that heads its works.

    @property
    def entries(self) -> list[Entry]:
        return [entry for entries in self.lists for entry in entries]


def outline(document: Document, owner: Name | None = None) -> Outline:
    cells = cells_of(document.lines)
    if not cells:
        return Outline()
    page = page_of(cells, owner)
    scores = np.concatenate([_scores(page, start) for start in range(0, len(cells), _AT_ONCE)])
    title = dict(document.meta).get("title", "")[:100]
    meaning = read_heading(title)
    return outline_from(
        cells, scores, title if meaning and meaning.kind is Topic.PUBLICATIONS and meaning.known > 0.7 else ""
    )


def _scores(page: Page, start: int) -> Floats:
    """Those of the cells from `start`. A long document is read in parts that overlap, which bounds the memory."""
    rows = slice(max(start - _CONTEXT, 0), start + _AT_ONCE + _CONTEXT)
    bounds = page.bounds[rows]
    words = slice(bounds[0, 0], bounds[-1, 1])
    inputs = {"vectors": word_vectors(page.pieces[words]), "features": page.features[words] + OFFSETS}
    inputs |= {"bounds": bounds - words.start, "layout": page.layout[rows] + LAYOUT_OFFSETS}
    scores: Floats = session("structure").run(None, inputs)[0]
    return scores[start - rows.start :][:_AT_ONCE]


def outline_from(cells: Sequence[Cell], scores: Floats, title: str = "") -> Outline:
    """`scores` has a row a cell: for its part, its entry's category and its entry's status."""
    chances, categories, statuses = map(softmax, np.split(scores, [len(Part), len(Part) + len(CATEGORIES)], 1))
    goes_on = chances[:, Part.MORE] + chances[:, Part.DETAIL]
    best = np.column_stack((chances[:, : Part.MORE], goes_on)).argmax(1)
    best += (best == Part.MORE) & (chances[:, Part.DETAIL] > chances[:, Part.MORE])
    parts = list(map(Part, best.tolist()))
    groups = groups_of(cells, parts)

    def entry(group: Group) -> Entry:
        first, *others = group.cells
        cited = [index for index in group.cells if parts[index] is not Part.DETAIL]
        after = group.cells[-1] + 1
        opens = chances[first, Part.FIRST]
        closes = 1 - chances[after, Part.MORE] if after < len(cells) else 1.0
        weights = [min(len(cells[index].text), 100) for index in cited]
        return replace(
            entry_of(group, cells, parts),
            headings=group.headings or ((title,) if title else ()),
            sure=float(opens * closes * np.prod(1 - chances[others, Part.FIRST])),
            categories=tuple(np.average(categories[cited], 0, weights).tolist()),
            statuses=tuple(np.average(statuses[cited], 0, weights).tolist()),
        )

    lists: dict[int, list[Entry]] = {}
    for group in groups:
        lists.setdefault(group.section, []).append(entry(group))
    taken = {index for group in groups for index in group.cells}
    outside = (cell for index, cell in enumerate(cells) if index not in taken and parts[index] is not Part.HEADING)
    return Outline(cells, tuple(parts), tuple(map(tuple, lists.values())), tuple(outside), scores, title)
