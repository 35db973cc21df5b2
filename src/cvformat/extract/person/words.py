"""The word lists about people, which are the files in data/."""

from functools import lru_cache
from pathlib import Path

from cvformat.extract.vocabulary import Phrase, vocabulary

DATA = Path(__file__).parent / "data"


@lru_cache(maxsize=4096)
def phrases(name: str, text: str) -> tuple[Phrase, ...]:
    return tuple(vocabulary(name, DATA).read(text))


def meanings(name: str, text: str) -> set[str]:
    return {phrase.meaning for phrase in phrases(name, text)}


def meaning(name: str, text: str) -> str:
    return vocabulary(name, DATA).meaning(text)
