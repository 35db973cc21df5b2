"""A document as the network for structure takes it: each cell's words, and numbers for its place and look."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from cvformat.documents.document import Break
from cvformat.extract.fields.passages import heading_phrases
from cvformat.extract.models.words import COLUMN, SOFT_BREAK, Integers, split_words
from cvformat.extract.structure.cells import Cell, prominence
from cvformat.extract.structure.headings import Meaning, Topic, read_heading
from cvformat.model import Name, Style, Text
from cvformat.normalize.dates import YEAR

# The columns of `Page.layout`, and how many values each has.
LAYOUT = {"start": 7, "column": 4, "marker": 7, "counts on": 4, "depth": 4, "depth change": 3, "opened": 4, "closed": 4}
LAYOUT |= {"box size": 7, "level": 7, "size": 5, "size change": 3, "indent": 5, "indent change": 5, "gap": 5}
LAYOUT |= {"gap change": 3, "page": 3, "length": 9, "filled": 5, "bold": 4, "italic": 4, "linked": 4, "capitals": 2}
LAYOUT |= {"years": 4, "repeats": 4, "topic": 11, "known": 7, "heading look": 5, "look share": 5, "same look": 4}
LAYOUT |= {"topic above": 22}
LAYOUT_OFFSETS = np.array([0, *accumulate(LAYOUT.values())][:-1])
_HEAD, _TAIL = 220, 100  # Of a long cell, so many characters of each end are read.
_LONGEST_HEADING = 100
_TOPICS = {topic: number for number, topic in enumerate(Topic, 1)}
_DIGITS = re.compile(r"\d{1,6}")


@dataclass(frozen=True, slots=True)
class Page:
    pieces: Integers  # A row a word, as are the features.
    features: Integers
    bounds: Integers  # For each cell, its first word and the one after its last.
    layout: Integers


def page_of(cells: Sequence[Cell], owner: Name | None) -> Page:
    pieces: list[Text | str] = []
    ends, length = [], 0
    for cell in cells:
        text = cell.text if len(cell.text) <= _HEAD + _TAIL else cell.text[:_HEAD] + " " + cell.text[-_TAIL:]
        text = text if any(map(str.isalpha, text.plain)) or _DIGITS.search(text.plain) else text + " o"
        pieces += ("\t" if cell.column else SOFT_BREAK if cell.line.start is Break.WRAP else "\n", text)
        ends.append(length := length + 1 + len(text))
    words = split_words(Text.join(pieces), owner)
    stops = np.searchsorted(words.starts, ends)
    bounds = np.stack((np.minimum([0, *stops[:-1]], stops - 1).clip(0), stops.clip(1)), 1)
    short = np.repeat([len(cell.text) <= _LONGEST_HEADING for cell in cells], np.diff([0, *stops]))
    phrases = words.features[:, COLUMN["phrase"]]
    words.features[:, COLUMN["phrase"]] = np.where(short & (phrases == 0), heading_phrases(words), phrases)
    return Page(words.pieces, words.features, bounds, np.array(list(_layout(cells)), np.int64))


def _layout(cells: Sequence[Cell]) -> Iterator[tuple[int, ...]]:
    looks = [prominence(cell) for cell in cells]
    meanings = [_as_heading(cell) for cell in cells]
    known = [
        bool(meaning and meaning.known > 0.6) and not cell.column for cell, meaning in zip(cells, meanings, strict=True)
    ]
    alike, headed = Counter(looks), Counter(look for look, is_known in zip(looks, known, strict=True) if is_known)
    repeats = Counter(cell.text.plain for cell in cells)
    box_sizes = Counter(box for cell in cells for box in cell.line.boxes)
    lengths = sorted(len(cell.line.text) for cell in cells)
    widest = lengths[len(lengths) * 9 // 10]
    counters: dict[int, int] = {}  # The last number at each depth.
    topic_above, heading_look = 0, looks[0]
    for index, (cell, look, meaning) in enumerate(zip(cells, looks, meanings, strict=True)):
        line, plain = cell.line, cell.text.plain
        before = cells[max(index - 1 - cell.column, 0)].line
        number = _DIGITS.search(line.marker or plain[: 4 * (len(plain) > 20 or not cell.last)].partition(" ")[0])
        counts_on = 0
        if number and not cell.column:
            counts_on = {1: 1, -1: 2}.get(int(number[0]) - counters.get(line.depth, -9), 3)
            counters[line.depth] = int(number[0]) if line.marker or counts_on < 3 or len(number[0]) < 4 else -9
        opened = [box for box in line.boxes if box not in before.boxes]
        if known[index] and meaning and (look.stands_out or meaning.known == 1) and (look.outside_list or look.bold):
            if meaning.kind is not Topic.UNKNOWN and not (meaning.weak and look < heading_look):
                topic_above, heading_look = _TOPICS[meaning.kind], look
        elif look.stands_out and look >= heading_look and len(plain) <= _LONGEST_HEADING and not cell.column:
            topic_above = topic_above % 11 + 11  # Another heading may have come since.
        yield (
            line.start if not cell.column else 4 + (line.start is Break.WRAP),
            2 * bool(cell.column) + cell.last,
            _marker_kind(line.marker),
            counts_on,
            min(line.depth, 3),
            _change(line.depth - before.depth, 0.5),
            min(len(opened), 3),
            min(len(set(before.boxes) - set(line.boxes)), 3),
            bisect_right((1, 2, 3, 5, 10, 25), box_sizes[opened[0]] if opened else 0),
            min(line.heading, 6),
            bisect_right((0.93, 1.07, 1.25, 1.6), line.size),
            _change(line.size - before.size, 0.05),
            bisect_right((0.5, 2, 5, 12), line.indent),
            bisect_right((-4, -0.4, 0.4, 4), line.indent - before.indent),
            bisect_right((0.15, 0.5, 0.95, 1.6), line.gap),
            _change(line.gap - before.gap, 0.15),
            0 if line.at.page is None else 1 + (line.at.page != before.at.page),
            bisect_right((5, 12, 25, 45, 75, 120, 220, 450), len(plain)),
            bisect_right((0.3, 0.6, 0.85, 1.2), len(line.text) / widest),
            *_shares(cell.text),
            look.capitals,
            3 if YEAR.fullmatch(plain) else min(len(YEAR.findall(plain)), 2),
            bisect_right((2, 3, 6), repeats[plain]),
            _TOPICS[meaning.kind] if meaning else 0,
            1 + bisect_right((0.5, 1), meaning.known) + 3 * meaning.weak if meaning else 0,
            bisect_right((0.01, 0.15, 0.4, 0.7), (headed[look] - known[index]) / alike[look]),
            bisect_right((0.02, 0.08, 0.2, 0.5), alike[look] / len(cells)),
            (look == looks[index - 1]) + 2 * (look == looks[max(index - 2, 0)]),
            topic_above,
        )


def _as_heading(cell: Cell) -> Meaning | None:
    may_head = len(cell.text) <= _LONGEST_HEADING and (cell.line.start is not Break.WRAP or not cell.last)
    return read_heading(cell.text.plain) if may_head else None


def _change(difference: float, least: float) -> int:
    return 1 + (difference > least) - (difference < -least)


def _marker_kind(marker: str) -> int:
    if not any(map(str.isalnum, marker)):
        return 0 if not marker else 1 if marker in "•●-*" else 2
    return 3 if marker[0].isdigit() else 4 if marker.strip("[]()").isdigit() else 5 if _DIGITS.search(marker) else 6


def _shares(text: Text) -> list[int]:
    """How much of the text is bold, italic and linked."""
    totals = [0, 0, 0]
    for start, end, style, link, _ in text.spans:
        for place, holds in enumerate((style & Style.BOLD, style & Style.ITALIC, link)):
            totals[place] += (end - start) * bool(holds)
    return [bisect_right((0.01, 0.4, 0.85), total / len(text)) for total in totals]
