"""The word lists in data/, and finding their terms in a text.

A line of a list holds terms separated by "|", in lower case and without accents. A term is one or more words;
"universit*" stands for every word that begins so, and "*schule" for every word that ends so. Chinese and Japanese
terms are found anywhere, since those scripts have no spaces.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

from cvformat.normalize.matching import fold

CJK = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=2048)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))


class Terms:
    def __init__(self, name: str) -> None:
        lines = (Path(__file__).parent / "data" / f"{name}.txt").read_text("utf-8").splitlines()
        terms = [term.strip() for line in lines if not line.startswith("#") for term in line.split("|") if term.strip()]
        self._unspaced = [term for term in terms if not term.isascii() and CJK.match(term)]
        self._beginnings = tuple(term[:-1] for term in terms if term.endswith("*"))
        self._endings = tuple(term[1:] for term in terms if term.startswith("*"))
        self._whole = frozenset(terms)

    def occur_in(self, text: str) -> bool:
        if not text.isascii() and any(term in text for term in self._unspaced):
            return True
        return any(
            word in self._whole or word.startswith(self._beginnings) or word.endswith(self._endings)
            for word in words_of(text)
        )


@cache
def terms(name: str) -> Terms:
    return Terms(name)
