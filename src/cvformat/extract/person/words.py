"""The word lists about people, which are the files in data/."""

from functools import lru_cache
from pathlib import Path

from cvformat.extract.vocabulary import Phrase, vocabulary

DATA = Path(__file__).parent / "data"


@lru_cache(maxsize=4096)
def phrases(name: str, text: str) -> tuple[Phrase, ...]:
    return tuple(vocabulary(name, DATA).read(text))


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[Phrase, ...]:
    """The words of a post. An abbreviation counts only as it is usually written: "MA", but not "ma" or "A&M"."""
    return tuple(
        phrase if _is_written_so(phrase.meaning, text[phrase.start : phrase.end]) else phrase._replace(meaning="")
        for phrase in vocabulary("posts", DATA).read(text)
    )


def _is_written_so(meaning: str, word: str) -> bool:
    if meaning == "short-degree":
        return word.isupper() and "&" not in word and "-" not in word and (" " not in word or "." in word)
    if meaning in ("company", "known-org", "funder") or (meaning == "role" and len(word) <= 3):
        return not word.islower()
    return True


def meanings(name: str, text: str) -> set[str]:
    return {phrase.meaning for phrase in phrases(name, text)}


def meaning(name: str, text: str) -> str:
    return vocabulary(name, DATA).meaning(text)
