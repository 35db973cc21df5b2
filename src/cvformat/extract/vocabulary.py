"""Word lists, which are data files: on each row a meaning, a tab, and its phrases with "|" between them."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cvformat.normalize.matching import fold

DATA = Path(__file__).parent / "data"
CJK = "\u2e80-\u2fdf\u3040-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{CJK}]|[^\W\d_{CJK}]+")  # Chinese and Japanese have no spaces: a character is a word.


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
        for row in fold(path.read_text("utf-8")).splitlines():
            if row and not row.startswith("#"):
                meaning, phrases = row.split("\t")
                for phrase in phrases.split("|"):
                    words = _WORD.findall(phrase)
                    self.meanings[" ".join(words)] = meaning
                    self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def read(self, text: str) -> list[Phrase]:
        """All the words of the text, in order, grouped into the longest phrases that the list has."""
        matches = list(_WORD.finditer(text))
        words = [fold(match[0]) for match in matches]
        phrases, index = [], 0
        while index < len(words):
            count = min(self._longest.get(words[index], 1), len(words) - index)
            while not (meaning := self.meanings.get(" ".join(words[index : index + count]), "")) and count > 1:
                count -= 1
            phrases.append(Phrase(meaning, matches[index].start(), matches[index + count - 1].end()))
            index += count
        return phrases

    def found(self, text: str) -> set[str]:
        """The meanings of the phrases in the text."""
        return {phrase.meaning for phrase in self.read(text) if phrase.meaning} if text else set()

    def meaning(self, text: str) -> str:
        """The meaning of a text that is exactly one phrase, or ""."""
        return self.meanings.get(" ".join(_WORD.findall(fold(text))), "")


@cache
def vocabulary(name: str, folder: Path = DATA) -> Vocabulary:
    return Vocabulary(folder / f"{name}.tsv")
