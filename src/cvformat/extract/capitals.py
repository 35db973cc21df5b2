"""Lists that set surnames in capitals, where a short surname looks like initials: "Ada OKAFOR, Wei LI"."""

import re

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.normalize.names import is_initials


def with_capital_surnames(names: list[list[str]]) -> list[str]:
    """Each name as "SURNAME, given names", or nothing if the list is not typed so."""
    if not names or any(len(words) < 2 for words in names):
        return []
    all_capitals = all(word.isupper() for words in names for word in words)
    halves = _before_initials(names) if all_capitals else _beside_given_names(names)
    return [f"{' '.join(surname)}, {' '.join(given)}" for surname, given in halves]


def _before_initials(names: list[list[str]]) -> list[tuple[list[str], list[str]]]:
    """The halves of "LI W, OKAFOR AN"."""
    if not all(is_initials(words[-1]) and _may_be_surname(words[0]) for words in names):
        return []
    if all(_may_be_surname(words[-1]) for words in names):  # "WEI LI"
        return []
    cuts = [next((i for i, word in enumerate(words) if len(word.strip(".")) == 1), -1) for words in names]
    return [(words[:cut], words[cut:]) for words, cut in zip(names, cuts, strict=True)]


def _beside_given_names(names: list[list[str]]) -> list[tuple[list[str], list[str]]]:
    """The halves of "LI Wei, OKAFOR Ada N.", which "Lind JA, Okafor MA" resembles."""
    halves = []
    for words in names:
        surname = [word for word in words if _may_be_surname(word)]
        given = [word for word in words if word not in surname]
        if not surname or all(map(is_initials, given)):
            return []
        halves.append((surname, given))
    if any(len(word) > 4 or (len(word) == 4 and is_used(word, Use.FAMILY)) for words, _ in halves for word in words):
        return halves
    known = all(is_used(surname[0], Use.FAMILY) and is_used(given[0], Use.GIVEN) for surname, given in halves)
    return halves if known and len(halves) > 1 else []


def _may_be_surname(word: str) -> bool:
    """Whether it is a word in capitals that can be spoken, as most initials cannot."""
    if len(word) < 2 or not word.isupper() or "." in word or re.fullmatch(".[-‐].", word):
        return False
    return has_vowel(word) or word in ("AN", "NG", "OH") or (len(word) > 2 and word[0] in "AEIOU")


def has_vowel(capitals: str) -> bool:
    """Whether a vowel follows the first letter."""
    return bool(re.search("[AEIOUYÀ-ÆÈ-ÏÒ-ÖØ-Ü]", capitals[1:]))


def is_used(word: str, use: Use) -> bool:
    return bool(lexicon().uses(key(word)) & use)
