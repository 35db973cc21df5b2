"""Which cells of a real document are headings. The labels do not say, so this guess leaves doubtful ones open."""

from collections import Counter

from cvformat.documents.document import Break
from cvformat.extract.structure.cells import Cell, prominence
from cvformat.extract.structure.headings import read_heading


def may_head(cell: Cell) -> bool:
    text = cell.text.plain.partition(" (")[0]
    alone = not cell.column and (cell.line.start is not Break.WRAP or not cell.last)
    return alone and len(text) < (120 if cell.line.heading else 70) and any(map(str.isalnum, text))


def sure_headings(cells: list[Cell], cited: set[int]) -> set[int]:
    """The cells outside `cited` that are made of the words of headings, and those that look like them."""
    candidates = {i: prominence(cell) for i, cell in enumerate(cells) if may_head(cell) and i not in cited}
    repeats = Counter(cells[index].text.plain for index in candidates)
    worded = set()
    for index, look in candidates.items():
        cell, meaning = cells[index], read_heading(cells[index].text.plain)
        linked = any(span.link and "#" not in span.link for span in cell.text.spans)
        if not meaning or linked or repeats[cell.text.plain] > (4 if look.level > -10 else 2):
            continue
        plain_enough = cell.line.start >= Break.BLOCK and not cell.line.marker and meaning.known == 1
        if (look.stands_out and meaning.known >= 0.6) or (plain_enough and (cell.last or not meaning.weak)):
            worded.add(index)
    known = Counter(candidates[index] for index in worded)
    every = Counter(prominence(cell) for cell in cells if may_head(cell))
    usual = {look for look, count in known.items() if look.stands_out and count >= max(2, 0.5 * every[look])}
    highest = min(usual, default=None)
    alike = {
        index
        for index, look in candidates.items()
        if (look in usual or (highest and look > highest and look.level > -10)) and repeats[cells[index].text.plain] < 5
    }
    return worded | alike


def topics_of(cells: list[Cell], headings: set[int]) -> list[str]:
    """For each cell, what the words of the nearest known heading above it say of its section, or ""."""
    topics, above = [], []
    for index, cell in enumerate(cells):
        if index in headings:
            look, meaning = prominence(cell), read_heading(cell.text.plain)
            above = [each for each in above if each[0] > look]
            inherited = above[-1][1] if above else ""
            said = meaning.kind if meaning and meaning.known >= 0.5 and meaning.kind != "unknown" else ""
            vague = not meaning or meaning.weak or not said
            above.append((look, inherited if vague and (inherited or not said) else said))
        topics.append(above[-1][1] if above else "")
    return topics
