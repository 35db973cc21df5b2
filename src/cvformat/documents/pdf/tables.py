"""Table rows whose cells run over several lines, or do not start on one baseline.

Programs draw a table cell by cell, so the order of drawing shows which lines belong together.
"""

from dataclasses import replace
from itertools import pairwise

from cvformat.documents.pdf.geometry import Phrase, width
from cvformat.documents.pdf.spelling import is_marker
from cvformat.normalize.dates import YEAR

_MAX_LINES = 4  # Of a cell that is put on one line.
_DASHES = ("-", "–", "—", "to")
Cell = list[Phrase]


def straighten(phrases: list[Phrase]) -> list[Phrase]:
    """The phrases, with each short cell of a table row made one phrase on the row's first baseline."""
    result = []
    for row in _rows(_cells(sorted(phrases, key=lambda phrase: phrase.serial))):
        main = max(row, key=lambda cell: sum(len(word.text) for phrase in cell for word in phrase.words))
        others = [cell for cell in row if cell is not main]
        if any(len(cell) > _MAX_LINES or _is_list(cell) for cell in others):
            result += [phrase for cell in row for phrase in cell]
            continue
        stacked = any(len(cell) > 1 for cell in others)
        grid = len(others) > 1 and len(main) <= _MAX_LINES and (stacked or main is row[0])
        for cell in row:
            lines = cell if cell is main and not grid else [_on_one_line(cell, main[0].y)]
            lines[0].words[0].parted = stacked or (grid and len(main) > 1)
            result += lines
    return result


def _cells(phrases: list[Phrase]) -> list[Cell]:
    """Phrases drawn one under another: flush left or, if they are short, centred or flush right."""
    cells = [phrases[:1]] if phrases else []
    for above, phrase in pairwise(phrases):
        em = max(above.size, phrase.size, min(above.words[0].size, phrase.words[0].size))  # Of small capitals too.
        left, right = phrase.left - above.left, phrase.right - above.right
        flush = abs(left) < 2.5 * em or (min(abs(right), abs(left + right)) < 0.6 * em and width(phrase) < 16 * em)
        under = 0.8 * em < phrase.y - above.y < 1.6 * em and above.size < 1.35 * phrase.size  # Not under a heading.
        if under and flush and phrase.left < above.right:
            cells[-1].append(phrase)
        else:
            cells.append([phrase])
    return cells


def _rows(cells: list[Cell]) -> list[list[Cell]]:
    """Cells drawn from left to right that stand beside one another."""
    rows = [cells[:1]] if cells else []
    for cell in cells[1:]:
        last = rows[-1][-1]
        left, reach = min(phrase.left for phrase in cell), 0.8 * max(cell[0].size, last[-1].size)
        beside = [phrase for phrase in last if phrase.y > cell[0].y - reach]
        if not beside or beside[0].y > cell[-1].y + reach or any(phrase.right > left for phrase in beside):
            rows.append([cell])
        elif len(beside) == len(last) or (_is_centred(last, cell) and all(phrase.right < left for phrase in last)):
            rows[-1].append(cell)
        else:  # The lines above only happen to be flush with the first cell of this row.
            del last[-len(beside) :]
            rows.append([beside, cell])
    return rows


def _is_centred(one: Cell, other: Cell) -> bool:
    return abs(one[0].y + one[-1].y - other[0].y - other[-1].y) < 0.5 * one[0].size and len(one) <= _MAX_LINES


def _is_list(cell: Cell) -> bool:
    """Whether each line is a date or a marker of its own, not the two ends of one period."""
    lines = [str(phrase) for phrase in cell]
    if len(lines) == 2 and (lines[0].endswith(_DASHES) or lines[1].startswith(_DASHES)):
        return False
    return len(lines) > 1 and all(YEAR.search(str(phrase)) or is_marker(phrase.words[:1]) for phrase in cell)


def _on_one_line(cell: Cell, y: float) -> Phrase:
    if len(cell) == 1 and abs(cell[0].y - y) < 0.1 * cell[0].size:
        return cell[0]
    words = [
        replace(word, y=word.y - phrase.y + y, wrapped=word is phrase.words[0] and phrase is not cell[0])
        for phrase in cell
        for word in phrase.words
    ]
    line = Phrase(words, cell[0].serial)
    line.left, line.right = min(phrase.left for phrase in cell), max(phrase.right for phrase in cell)
    return line
