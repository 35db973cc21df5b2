"""What is on a page, in points from its top left corner, and the grouping of words by place."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from cvformat.model import Style

STOPS = (".", ",", ":", ";", "?", "!", "”", ".)")  # TeX stretches the space after these more.
_WIDE = 0.8  # Ems.


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass(slots=True)
class Word:
    """A word, or as much of one as has one look. `y` is its baseline."""

    text: str
    left: float
    right: float
    y: float
    size: float
    style: Style = Style.NONE
    link: str = ""
    spaced: bool = False  # The PDF has or implies a space before it.
    icon: str = ""  # Its glyph, if it is from a font of pictures.
    parted: bool = False  # It starts a cell of a table row.
    wrapped: bool = False  # It starts a later line of a cell that was put on one line.


@dataclass(slots=True)
class Page:
    number: int
    height: float
    words: list[Word] = field(default_factory=list)  # In the order in which the PDF draws them.
    rules: list[Box] = field(default_factory=list)  # Horizontal lines.
    dots: list[Box] = field(default_factory=list)  # Shapes of the size of a bullet.
    pictured: bool = False  # One image covers most of it.


class Phrase:
    """Words drawn one after another on one baseline, with no wide gap among them."""

    __slots__ = ("left", "right", "serial", "size", "words", "y")

    def __init__(self, words: list[Word], serial: int) -> None:
        longest = max(words[:4], key=lambda word: len(word.text))
        self.words, self.serial = words, serial
        self.left, self.right, self.y, self.size = words[0].left, words[-1].right, longest.y, longest.size

    def __str__(self) -> str:
        return " ".join(word.text for word in self.words)


def phrases(words: list[Word]) -> list[Phrase]:
    lines: list[list[Word]] = [words[:1]] if words else []
    for before, word in pairwise(words):
        reach = 0.6 * (word.size if word.size > before.size else before.size)
        if -reach < word.y - before.y < reach and word.left - before.right > -reach:
            lines[-1].append(word)
        else:
            lines.append([word])
    groups = [group for line in lines for group in _split_at_gaps(line)]
    return [Phrase(group, serial) for serial, group in enumerate(groups)]


def _split_at_gaps(line: list[Word]) -> list[list[Word]]:
    gaps = [(word.left - before.right) / max(word.size, before.size) for before, word in pairwise(line)]
    if max(gaps, default=0) < _WIDE:
        return [line]
    # The spaces of a justified line can be wide too, but are all alike, or wider only after punctuation.
    spaces = sorted(gap for gap in gaps if gap > 0.2)
    space = spaces[0] if len(spaces) > 1 and 0.45 < spaces[0] < 5 and spaces[1] < 3.2 * spaces[0] else 0
    groups = [line[:1]]
    for gap, (before, word) in zip(gaps, pairwise(line), strict=True):
        if gap > max(_WIDE, space * (3.2 if before.text.endswith(STOPS) else 1.2)):
            groups.append([])
        groups[-1].append(word)
    return groups


def baselines(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """The phrases that stand side by side, from top to bottom and from left to right."""
    levels: list[list[Phrase]] = []
    anchor = None
    for phrase in sorted(phrases, key=lambda phrase: phrase.y):
        if anchor and phrase.y - anchor.y < 0.45 * min(
            max(phrase.size, anchor.size), 1.5 * min(phrase.size, anchor.size)
        ):
            levels[-1].append(phrase)
            anchor = max(anchor, phrase, key=width)
        else:
            levels.append([phrase])
            anchor = phrase
    return [sorted(level, key=lambda phrase: phrase.left) for level in levels]


def usual_size(words: list[Word]) -> float:
    """The size that most of the letters have."""
    if len({word.size for word in words}) == 1:
        return words[0].size
    letters: dict[float, int] = {}
    for word in words:
        letters[word.size] = letters.get(word.size, 0) + len(word.text)
    return max(letters, key=letters.__getitem__)


def width(phrase: Phrase) -> float:
    return phrase.right - phrase.left
