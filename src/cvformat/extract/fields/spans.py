"""From the network's scores to the likeliest stretch of words for each field, with no two that overlap."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cvformat.extract.fields.reading import FIELDS

INSIDE = 0.25  # The weight of each word within a span, beside that of its two ends.
_NEVER = -1e4
_YEAR = FIELDS.index("year")
_NUMBERS = slice(FIELDS.index("volume"), FIELDS.index("issue") + 1)
_MAIN = FIELDS.index("series")  # Those from here on give way to the earlier ones, as the real CVs do not label them.
_NESTED = {FIELDS.index(name) for name in ("year", "date", "venue_short")}


class Stretch(NamedTuple):
    """The first word and the one after the last. None at all is (0, 1), as word 0 stands for the whole entry."""

    first: int
    end: int
    probability: float


def best_stretches(scores: NDArray[Any], first: int, notations: dict[int, str], parted: list[int]) -> list[Stretch]:
    """`scores` has a row a word, with three scores for each field.

    Only a year may lie before the word `first`, and no field ends in one of the words that are `notations`.
    Only a title may hold an address.
    A volume or an issue does not run on into one of the words that are `parted` from the one before by a comma.
    """
    firsts, lasts, inside = scores.T.astype(np.float64).reshape(3, len(FIELDS), -1)
    firsts[:_YEAR, 1:first] = 2 * _NEVER
    inside *= INSIDE
    inside[1:, [word for word, kind in notations.items() if kind in ("doi", "arxiv", "url")]] = _NEVER
    lasts[:, list(notations)] = _NEVER
    inside[_NUMBERS, parted] += _NEVER
    firsts[_NUMBERS, parted] -= _NEVER
    total = inside.cumsum(1)
    opening, closing = firsts - total + inside, lasts + total
    every = np.logaddexp.reduce(np.logaddexp.accumulate(opening[:, 1:], 1) + closing[:, 1:], 1)
    closing -= np.logaddexp(every, opening[:, 0] + closing[:, 0])[:, None]  # Now a span's score is its log-probability.
    found = _best(opening, closing)

    def without(number: int, taken: Stretch) -> tuple[Stretch, NDArray[Any], NDArray[Any]]:
        blocked = np.zeros(len(scores))
        blocked[taken.first : taken.end] = _NEVER
        before = blocked.cumsum()
        opens, closes = opening[number] - before + blocked, closing[number] + before
        return _best(opens[None], closes[None])[0], opens, closes

    while pair := _overlap(found):
        options = [(without(loser, found[winner]), loser, winner) for loser, winner in (pair, pair[::-1])]
        (stretch, opens, closes), loser, _ = max(
            options, key=lambda option: (option[2] < _MAIN, option[0][0].probability * found[option[2]].probability)
        )
        found[loser], opening[loser], closing[loser] = stretch, opens, closes
    return found


def _best(opening: NDArray[Any], closing: NDArray[Any]) -> list[Stretch]:
    ending = np.maximum.accumulate(opening[:, 1:], 1) + closing[:, 1:]
    lasts, best, none = ending.argmax(1) + 1, ending.max(1), opening[:, 0] + closing[:, 0]
    firsts = np.where(np.arange(opening.shape[1]) <= lasts[:, None], opening, -np.inf)[:, 1:].argmax(1) + 1
    stated = best > none
    columns = (firsts * stated, lasts * stated + 1, np.exp(np.maximum(best, none)))
    return list(map(Stretch._make, zip(*(column.tolist() for column in columns), strict=True)))


def _overlap(found: list[Stretch]) -> tuple[int, int] | None:
    ordered = sorted((each, number) for number, each in enumerate(found) if each.first and number not in _NESTED)
    return next(((one, other) for (a, one), (b, other) in pairwise(ordered) if b.first < a.end), None)
