"""An entry as the network for fields takes it: its words after those of its headings, and what its list repeats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

import numpy as np

from cvformat.extract.models.words import COLUMN, Integers, Words, split_words
from cvformat.extract.notations import Found, find_notations
from cvformat.extract.structure.entry import Entry
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Name, Text

_HEADING_WORDS, _DETAIL_WORDS, _ALL_DETAIL_WORDS = 9, 22, 50  # The most that are read of each.
_FIRST_HEADING_PHRASE = 32  # The feature `phrase` has the remarks' meanings below this, and the headings' above.


class Zone(IntEnum):
    """Where a word comes from. The passage opens with one word for the whole entry, in a CV or alone."""

    CITATION = 0
    DETAIL = 1
    IN_CV = 2
    ALONE = 3
    OUTER_HEADING = 4
    HEADING = 5
    YEAR_ABOVE = 6
    MARKER = 7


@dataclass(frozen=True, slots=True)
class Passage:
    """Parallel arrays, a row a word. The entry's own words begin at `first`; those before have no place in its text."""

    found: list[Found]
    first: int
    starts: list[int]
    ends: list[int]
    pieces: Integers
    features: Integers

    def __len__(self) -> int:
        return len(self.starts)


def passages_of(entries: Sequence[Entry], owner: Name | None) -> list[Passage]:
    """The passages of the entries of one list."""
    found = [find_notations(entry.text.plain) for entry in entries]
    words = [split_words(entry.text, owner, each) for entry, each in zip(entries, found, strict=True)]
    if len(entries) > 2 and not entries[0].alone:
        _set_shares(words, "share", [each.spellings for each in words])
        _set_shares(words, "pair share", [list(map(" ".join, pairwise(["", *each.spellings]))) for each in words])
    return [_passage(*each) for each in zip(entries, words, found, strict=True)]


def _set_shares(words: list[Words], feature: str, items: list[list[str]]) -> None:
    """How many of the other entries have the word, or it and the one before: co-authors and venues recur."""
    counts = Counter(item for each in items for item in set(each))
    grades = [0, 1, *(2 + min(3 * count // len(items), 2) for count in range(2, len(items) + 1))]
    for each, row in zip(words, items, strict=True):
        each.features[:, COLUMN[feature]] = [grades[counts[item]] for item in row]


def _passage(entry: Entry, words: Words, found: list[Found]) -> Passage:
    kept, room = np.ones(len(words), bool), _ALL_DETAIL_WORDS
    for place in entry.details:
        first, end = np.searchsorted(words.starts, place).tolist()
        words.features[first:end, COLUMN["zone"]] = Zone.DETAIL
        count = min(end - first, _DETAIL_WORDS, max(room, 3))
        kept[first + count : end], room = False, room - count
    marker = entry.marker if any(map(str.isalpha, entry.marker)) else ""
    pieces, features = _context(entry.alone, entry.headings[-2:], entry.year_above, marker)
    nowhere, indices = [-1] * len(pieces), np.flatnonzero(kept).tolist()
    return Passage(
        found,
        len(pieces),
        nowhere + [words.starts[index] for index in indices],
        nowhere + [words.ends[index] for index in indices],
        np.concatenate((pieces, words.pieces[kept])),
        np.concatenate((features, words.features[kept])),
    )


@lru_cache(maxsize=256)
def _context(alone: bool, headings: tuple[str, ...], year: str, marker: str) -> tuple[Integers, Integers]:
    parts = [("entry", Zone.ALONE if alone else Zone.IN_CV)]
    parts += zip(headings, (Zone.OUTER_HEADING, Zone.HEADING)[2 - len(headings) :], strict=True)
    pieces, features = [], []
    for text, zone in (*parts, (marker, Zone.MARKER), (year, Zone.YEAR_ABOVE)):
        words = split_words(Text(text))
        words.features[:, COLUMN["zone"]] = zone
        if zone in (Zone.OUTER_HEADING, Zone.HEADING):
            words.features[:, COLUMN["phrase"]] = heading_phrases(words)
        pieces.append(words.pieces[:_HEADING_WORDS])
        features.append(words.features[:_HEADING_WORDS])
    return np.concatenate(pieces), np.concatenate(features)


def heading_phrases(words: Words) -> list[int]:
    """The feature `phrase` for words that may be a heading."""
    numbers = vocabulary("headings").numbers(words.spellings)
    return [number and number + _FIRST_HEADING_PHRASE for number in numbers]
