"""Word lists, which are data files: on each row a meaning, a tab, and its phrases with "|" between them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from cvformat.normalize.matching import fold
from cvformat.normalize.names import is_cjk

DATA = Path(__file__).parent / "data"
CJK = "\u2e80-\u2fdf\u3040-\u9fff\uac00-\ud7af"
_WORD = re.compile(r"[^\W\d_]+")
_PLAIN = re.compile("[a-z ]+")
_LONGEST_REMEMBERED = 200


def _words(text: str) -> list[tuple[str, int, int]]:
    """Each word, folded, with its start and end. Chinese and Japanese have no spaces: there a character is a word."""
    if text.isascii():
        return [(match[0], *match.span()) for match in _WORD.finditer(text.lower())]
    words = []
    for match in _WORD.finditer(text):
        start = match.start()
        for cjk, characters in groupby(match[0], is_cjk) if max(match[0]) >= CJK[0] else [(False, iter(match[0]))]:
            for word in characters if cjk else ["".join(characters)]:
                words.append((normalize("NFC", fold(word)), start, start := start + len(word)))
    return words


class Phrase(NamedTuple):
    """A stretch of some text, and what it means: "" for a word that the list lacks."""

    meaning: str
    start: int
    end: int


class Vocabulary:
    """Finds a list's phrases in text, whatever their case, accents and punctuation."""

    def __init__(self, path: Path) -> None:
        self.meanings: dict[str, str] = {}
        self._longest: dict[str, int] = {}  # By first word.
        self._numbers = {"": 0}
        self._remembered = lru_cache(maxsize=8192)(self._found)
        for row in path.read_text("utf-8").splitlines():
            if row and not row.startswith("#"):
                meaning, phrases = row.split("\t")
                self._numbers.setdefault(meaning, len(self._numbers))
                for phrase in phrases.split("|"):
                    words = phrase.split() if _PLAIN.fullmatch(phrase) else [word for word, _, _ in _words(phrase)]
                    self.meanings[" ".join(words)] = meaning
                    self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def read(self, text: str) -> list[Phrase]:
        """All the words of the text, in order, grouped into the longest phrases that the list has."""
        found = _words(text)
        phrases = self._phrases([word for word, _, _ in found])
        return [Phrase(meaning, found[first][1], found[end - 1][2]) for meaning, first, end in phrases]

    def numbers(self, words: list[str]) -> list[int]:
        """For each of these folded words, the number of its phrase's meaning, from 1; 0 outside any phrase."""
        if self._longest.keys().isdisjoint(words):
            return [0] * len(words)
        return [self._numbers[meaning] for meaning, first, end in self._phrases(words) for _ in range(first, end)]

    def _phrases(self, words: list[str]) -> Iterator[tuple[str, int, int]]:
        index = 0
        while index < len(words):
            count = min(self._longest.get(words[index], 1), len(words) - index)
            while not (meaning := self.meanings.get(" ".join(words[index : index + count]), "")) and count > 1:
                count -= 1
            yield meaning, index, index + count
            index += count

    def found(self, text: str) -> frozenset[str]:
        """The meanings of the phrases in the text."""
        return self._remembered(text) if len(text) <= _LONGEST_REMEMBERED else self._found(text)

    def _found(self, text: str) -> frozenset[str]:
        if text.isascii() and self._longest.keys().isdisjoint(_WORD.findall(text.lower())):
            return frozenset()
        return frozenset([phrase.meaning for phrase in self.read(text) if phrase.meaning])

    def meaning(self, text: str) -> str:
        """The meaning of a text that is exactly one phrase, or ""."""
        return self.meanings.get(" ".join([word for word, _, _ in _words(text)]), "")


@cache
def vocabulary(name: str, folder: Path = DATA) -> Vocabulary:
    return Vocabulary(folder / f"{name}.tsv")
