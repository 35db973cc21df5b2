"""Finding a label's value in text, whatever its case, spacing and punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from rapidfuzz import fuzz

Place = tuple[int, int]
_ADDRESS = re.compile(r"(?:https?://|www\.|\b10\.\d{4,9}/)\S+|(?i:arxiv):\S+")


@cache
def _letters_of(character: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", character).casefold() if each.isalnum())


def letters(value: object) -> str:
    return "".join(map(_letters_of, str(value)))


class Letters:
    """The letters and digits of a text, without those of its addresses, and where each stands in it."""

    def __init__(self, text: str) -> None:
        self.text = _ADDRESS.sub(lambda match: " " * len(match[0]), text)
        self.letters = letters(self.text)
        self.places = [index for index, character in enumerate(self.text) for _ in _letters_of(character)]

    def find(self, value: object) -> Iterator[Place]:
        """Each stretch of whole words that spells the value."""
        wanted, first = letters(value), -1
        while wanted and (first := self.letters.find(wanted, first + 1)) >= 0:
            start, end = self.places[first], self.places[first + len(wanted) - 1] + 1
            if self._is_edge(start) and self._is_edge(end):
                yield start, end

    def find_roughly(self, value: object) -> Place | None:
        """The stretch that spells a long value best, if nearly."""
        wanted = letters(value)
        if not 15 < len(wanted) <= len(self.letters):
            return None
        match = fuzz.partial_ratio_alignment(wanted, self.letters, score_cutoff=88)
        return match and (self.places[match.dest_start], self.places[match.dest_end - 1] + 1)

    def _is_edge(self, index: int) -> bool:
        pair = self.text[max(index - 1, 0) : index + 1]
        in_word = pair.isalpha() and max(pair) < "\u2e80" and not (pair[0].islower() and pair[-1].isupper())
        return len(pair) < 2 or not (in_word or pair.isdecimal())
