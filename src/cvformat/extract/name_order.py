"""Lists that put surnames first with no comma to show it: "Okafor Ada N., Lind Jonas"."""

from functools import lru_cache

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.model import Name
from cvformat.normalize.names import PARTICLES, is_initials


def with_surnames_first(names: list[list[str]], owner: Name | None) -> list[list[str]]:
    """The names, with a comma after each surname that stands before whole given names."""
    if any(len(words) < 2 or is_initials(words[0]) for words in names):
        return names
    spelled = [words for words in names if _is_spelled_out(words)]
    leanings = [_leaning(words) for words in spelled]
    if len(spelled) < len(names) / 2:  # A stray one in "Lind JP, Okafor Ada, Zhao W".
        return [_inverted(words) if len(words) == 2 and _is_stray(words) else words for words in names]
    ends_in_initial = sum(is_initials(words[-1]) for words in spelled)
    owner_inverted = [key(owner.family), key(owner.given.partition(" ")[0])] if owner else []
    has_owner = any(_opens_with(words, owner_inverted) for words in spelled)
    evidence = sum(leanings) + 2 * has_owner + ends_in_initial
    if len(spelled) < 2 - has_owner or evidence < 3 or 4 * sum(each < 0 for each in leanings) > len(spelled):
        return names
    return [
        _inverted(words) if _is_spelled_out(words) and not _opens_with(words[::-1], owner_inverted) else words
        for words in names
    ]


def _is_spelled_out(words: list[str]) -> bool:
    """Whether two whole words open the name, which is not "van der Meer P" or "Garcia Lind AN"."""
    if is_initials(words[1]) or not PARTICLES.isdisjoint(word.lower() for word in words):
        return False
    return not is_initials(words[-1]) or _givenness(words[1]) > _givenness(words[0]) or _givenness(words[1]) > 0


def _is_stray(words: list[str]) -> bool:
    return _is_spelled_out(words) and _leaning(words) > 0


def _opens_with(words: list[str], keys: list[str]) -> bool:
    return bool(keys) and key(words[0]) == keys[0] and key(words[1]) == keys[1]


def _leaning(words: list[str]) -> int:
    """From 2, where the name is plainly typed surname first, to -2."""
    last = next(word for word in reversed(words) if not is_initials(word))
    return _givenness(last) - _givenness(words[0])


@lru_cache(maxsize=4096)
def _givenness(word: str) -> int:
    """1 for a word known only as a given name, -1 for one known only as a surname."""
    uses = lexicon().uses(key(word))
    return bool(uses & Use.GIVEN) - bool(uses & Use.FAMILY)


def _inverted(words: list[str]) -> list[str]:
    return [f"{words[0]},", *words[1:]]
