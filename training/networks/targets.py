"""Samples as arrays for the network for fields."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cvformat.extract.fields.passages import Passage, Zone, passages_of
from cvformat.extract.fields.reading import FIELDS, NAME_PARTS, Field
from cvformat.extract.models.words import COLUMN
from cvformat.extract.structure.entry import CATEGORIES, STATUSES
from training.example import Sample, SampleList

CHOICES = 3  # The most acceptable spans that a field has.
UNKNOWN = -100
_LONGEST = 330  # Words.


class Encoded(NamedTuple):
    pieces: np.ndarray
    features: np.ndarray
    spans: (
        np.ndarray
    )  # For each field and choice, the first word and the last. Word 0 stands for none; -1 is no choice.
    name_parts: np.ndarray
    categories: np.ndarray
    status: int
    coauthors_only: int
    whole: int


def category_targets(categories: tuple[str, ...]) -> np.ndarray:
    """1 for each acceptable category, and 2 for the best where they are few."""
    targets = np.zeros(len(CATEGORIES), np.int8)
    targets[[CATEGORIES.index(each) for each in categories]] = 1
    if 0 < len(categories) < 5:
        targets[CATEGORIES.index(categories[0])] = 2
    return targets


def encode(listed: SampleList) -> Iterator[Encoded]:
    passages = passages_of([sample.entry for sample in listed.samples], listed.owner)
    for sample, passage in zip(listed.samples, passages, strict=True):
        if passage.first < len(passage) <= _LONGEST:
            yield Encoded(
                passage.pieces.astype(np.int16),
                passage.features.astype(np.int16),
                _spans(sample, passage),
                _name_parts(sample, passage),
                category_targets(sample.categories),
                UNKNOWN if sample.status is None else STATUSES.index(sample.status),
                UNKNOWN if sample.coauthors_only is None else int(sample.coauthors_only),
                UNKNOWN if sample.whole is None or sample.entry.alone else int(sample.whole),
            )


def _words_in(field: Field, passage: Passage) -> range:
    return range(bisect_right(passage.ends, field.start), bisect_left(passage.starts, field.end))


def _spans(sample: Sample, passage: Passage) -> np.ndarray:
    spans = np.full((len(FIELDS), CHOICES, 2), -1, np.int16)
    for number, name in enumerate(FIELDS):
        stated = [field for field in sample.fields if field.name == name]
        places = [(words[0], words[-1]) for field in stated if (words := _words_in(field, passage))]
        if name == "year" and sample.dated_above:
            above = (passage.features[:, COLUMN["zone"]] == Zone.YEAR_ABOVE) & (
                passage.features[:, COLUMN["shape"]] == 1
            )
            places = [(index, index) for index in np.flatnonzero(above)[:1]]
        elif not stated and name not in sample.unknown:
            places = [(0, 0)]
        for choice, place in enumerate(list(dict.fromkeys(places))[:CHOICES]):
            spans[number, choice] = place
    return spans


def _name_parts(sample: Sample, passage: Passage) -> np.ndarray:
    parts = np.full(len(passage), UNKNOWN, np.int8)
    people = [field for field in sample.fields if field.name == "person"]
    for field in sample.fields:
        if field.name in ("author", "editor") and any(field.start <= each.start < field.end for each in people):
            words = _words_in(field, passage)
            parts[words.start : words.stop] = NAME_PARTS.index("between")
    pieces = sorted(
        (f for f in sample.fields if f.name in ("given", "family", "particle", "suffix", "literal")),
        key=lambda f: f.start,
    )
    for person in people:
        inside = [each for each in pieces if person.start <= each.start < person.end]
        for number, piece in enumerate(inside):
            words, later = _words_in(piece, passage), f"then {piece.name}"
            parts[words.start : words.stop] = NAME_PARTS.index(later if number and later in NAME_PARTS else piece.name)
            if words and not number:
                parts[words.start] = NAME_PARTS.index(f"first {piece.name}")
    return parts
