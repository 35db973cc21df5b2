"""The word lists about people, which are the files in data/."""

import re
from functools import lru_cache
from pathlib import Path

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.vocabulary import Phrase, vocabulary
from cvformat.normalize.matching import fold

# Degrees that no list has: "B.V.Sc.", "MEarthSci", "M2".
_DEGREE_SHAPE = re.compile(
    r"(?:[ABDLMS]\.(?:[A-Z][a-z]{0,3}\.){0,3}[A-Z][a-z]{0,3}|[BM]S?(?:[A-Z][a-z]{1,5}){1,2}|M[12](?= ))\b"
)
_DEGREE_ENDS = re.compile(r"\.?(?:$| in | &)")
_NAMED_SCHOOL = re.compile(r"\b(?!Senior|Junior)[A-Z][\w.'’]+ (?:Senior |Junior )?High School$")
_LONG_WORD = 10
DATA = Path(__file__).parent / "data"


@lru_cache(maxsize=4096)
def phrases(name: str, text: str) -> tuple[Phrase, ...]:
    return tuple(vocabulary(name, DATA).read(text))


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[Phrase, ...]:
    """The words of a post. An abbreviation counts only as it is usually written: "MA", but not "ma" or "A&M"."""
    found = [p._replace(meaning=_as_written(p, text)) for p in vocabulary("posts", DATA).read(text)]
    degree = _DEGREE_SHAPE.match(text)
    if degree and not meaning("places", degree[0]) and meaning("posts", degree[0]) != "company":
        rest = [phrase for phrase in found if phrase.start >= degree.end()]
        if _DEGREE_ENDS.match(text, degree.end()) or any(phrase.meaning == "subject" for phrase in rest[:2]):
            return (Phrase("degree", 0, degree.end()), *rest)
    return tuple(found)


def _as_written(phrase: Phrase, text: str) -> str:
    if phrase.meaning == "study" and _NAMED_SCHOOL.search(text, 0, phrase.end):
        return "org"
    if phrase.meaning:
        return phrase.meaning if _is_written_so(phrase, text) else ""
    if phrase.end - phrase.start < _LONG_WORD:
        return ""
    word, endings = fold(text[phrase.start : phrase.end]), vocabulary("endings", DATA).meanings
    return next((endings[word[-size:]] for size in range(5, 18) if word[-size:] in endings), "")


def _is_written_so(phrase: Phrase, text: str) -> bool:
    meaning, word = phrase.meaning, text[phrase.start : phrase.end]
    if meaning == "university" and len(word) == 1:  # "U. of Leeds", "Leeds U."
        return word == "U" and (text[phrase.end :] in ("", ".") or text.startswith((" of", ". "), phrase.end))
    if meaning == "company" and not phrase.start and phrase.end < len(text) - 1:
        return False
    if meaning == "short-degree" and word in ("Ms", "Bs"):
        return text.startswith((" in ", " of "), phrase.end)
    if meaning == "short-degree":
        return word.isupper() and "&" not in word and "-" not in word and (" " not in word or "." in word)
    if meaning in ("company", "known-org", "funder") or (meaning == "role" and len(word) <= 3):
        return not word.islower()
    return True


def meanings(name: str, text: str) -> set[str]:
    return {phrase.meaning for phrase in phrases(name, text)}


def meaning(name: str, text: str) -> str:
    return vocabulary(name, DATA).meaning(text)


def starts_cjk(text: str) -> bool:
    """Whether the text begins in Chinese, Japanese or Korean. A pattern for that takes milliseconds to compile."""
    return "\u2e80" <= text < "\u2fe0" or "\u3040" <= text < "\ua000" or "\uac00" <= text < "\ud7b0"


def uses(word: str) -> int:
    """Where references commonly have the word."""
    return lexicon().uses(key(word))


def is_name(word: str) -> bool:
    return bool(uses(word) & (Use.GIVEN | Use.FAMILY))


def is_ordinary(word: str) -> bool:
    """Whether the word is common in titles, and not as a name."""
    return len(word) > 3 and bool(uses(word) & (Use.TITLE | Use.VENUE)) and not is_name(word)


def degree_level(degree: str) -> str:
    """A letter that the names of one level share: "M" for "MSc" and "Master", "D" for "PhD" and "Doctor"."""
    return degree[:1].upper().replace("P", "D")


def is_prize(text: str) -> bool:
    return not meanings("awards", text).isdisjoint(("prize", "prizes", "standing"))
