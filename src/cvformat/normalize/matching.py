"""Whether two spellings can be one person's name."""

import re
import unicodedata

from cvformat.model import Name

_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def fold(text: str) -> str:
    """The text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_UNDECOMPOSED))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def _given_parts(given: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", re.sub(r"\([^()]*\)", " ", given))
    return [fold(part) for word in words for part in (word if word.isupper() and len(word) <= 3 else [word])]


def same_person(a: Name, b: Name) -> bool:
    """True for "S. Cheng" and "Shenggan Cheng"; false for "Shenggan Cheng" and "Shu Cheng"."""
    family_a, family_b = (re.sub(r"\W", "", fold(name.literal or name.family)) for name in (a, b))
    if family_a != family_b:
        return False
    parts_a, parts_b = _given_parts(a.given), _given_parts(b.given)
    if "".join(parts_a) == "".join(parts_b):
        return True
    return all(x == y or (min(len(x), len(y)) == 1 and x[0] == y[0]) for x, y in zip(parts_a, parts_b, strict=False))
