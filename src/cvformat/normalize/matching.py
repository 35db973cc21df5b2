"""Whether two spellings can be one person's name, and whose name a list of works shares."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cvformat.model import Name, Work
from cvformat.normalize.names import PARTICLES

_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_LETTERS = re.compile(r"[^\W\d_]+")
_APOSTROPHE = re.compile(r"['’ʼ`´]")
_GIVEN_PART = re.compile(r"([-‐‑–]?)([^\W\d_]+)(\.?)")
_OTHER_GIVEN_NAME = re.compile(r"[(“\"]([^()“”\"]*)[)”\"]")

# A prefix is not enough to go by: Dan is Daniel, but not Danqi, and Sheng is not Shengwen.
_SHORT_FORMS = frozenset(
    (short, full)
    for short, *fulls in map(
        str.split,
        """alex alexander alexandra alexandre alexandros, andy andrew, ben benjamin, beth elizabeth, bill william,
        bob robert, brad bradley, cathy catherine, charlie charles, chris christopher christine christina christian,
        dan daniel, danny daniel, dave david, deb deborah, don donald, doug douglas, ed edward, fred frederick,
        geoff geoffrey, greg gregory, jeff jeffrey, jen jennifer, jenny jennifer, jim james, joe joseph, jon jonathan,
        josh joshua, kate katherine kathryn, katie katherine kathryn, ken kenneth, larry lawrence, liz elizabeth,
        matt matthew, mike michael, nate nathan nathaniel, nick nicholas, pete peter, phil philip phillip,
        ray raymond, rich richard, rick richard, rob robert, ron ronald, sam samuel samantha, steve steven stephen,
        sue susan, tim timothy, tom thomas, tony anthony, will william, zach zachary""".split(","),
    )
    for full in fulls
)
_LONGEST_SYLLABLE = 5  # "Li Yang" and "Yang Li" are often two people; "Tanaka Yuki" and "Yuki Tanaka" are one.


class _Part(NamedTuple):
    """One word or initial of a given name."""

    letters: str
    abbreviated: bool
    hyphenated: bool  # Tied to the part before it.


class _Spelling(NamedTuple):
    """A name in the form in which it is compared."""

    surnames: frozenset[str]  # With and without particles, with "ü" as "u" and as "ue".
    surname_words: tuple[str, ...]
    givens: tuple[tuple[_Part, ...], ...]  # The given name, then others in use: "Xin (Luna)", "J. Alan".
    whole: str
    inverted: str
    suffix: str


def fold(text: str) -> str:
    """The text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_UNDECOMPOSED)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def same_person(a: Name, b: Name) -> bool:
    """True for "S. Tao" and "Shengwen Tao"; false for "Shengwen Tao" and "Shu Tao"."""
    x, y = _spelling(a), _spelling(b)
    if not x.whole or not y.whole or (x.suffix and y.suffix and x.suffix != y.suffix):
        return False
    if x.whole == y.whole:
        return True
    if not x.surnames.isdisjoint(y.surnames):
        return any(_same_given(one, other) for one in x.givens for other in y.givens)
    return x.whole == y.inverted or y.whole == x.inverted or _split_elsewhere(x, y) or _split_elsewhere(y, x)


def name_keys(name: Name) -> frozenset[str]:
    """Keys for an index of names: two spellings of one person share at least one."""
    spelling = _spelling(name)
    return (spelling.surnames | {spelling.whole, spelling.inverted, *spelling.surname_words[-1:]}) - {""}


def spelled_out(name: Name) -> int:
    """How many letters of the given name stand in whole words: 3 for "Ada N.", 0 for "A. N."."""
    return sum(len(part.letters) for part in _spelling(name).givens[0] if not part.abbreviated)


def fullness(name: Name) -> tuple[int, ...]:
    """Sorts the spellings of one name, the best last: whole words, then initials, mixed case and accents."""
    text = str(name)
    letters = spelled_out(name) + len("".join(_spelling(name).surname_words))
    mixed_case = not (name.surname.isupper() or text.islower())
    return letters, len(_spelling(name).whole), mixed_case, not text.isascii()


def most_shared_name(works: Iterable[Work]) -> Name | None:
    """The fullest spelling of the person whom most works name.

    None unless that is at least two works, and more than half of those that name anybody. Between people who are
    named equally often, the one who comes first more often is taken, and nobody if that is equal too.
    """
    lists = [people for work in works if (people := work.authors or work.editors)]
    places: defaultdict[Name, set[int]] = defaultdict(set)
    for index, people in enumerate(lists):
        for person in people:
            places[person.name].add(index)
    firsts = Counter(people[0].name for people in lists)
    namesakes: defaultdict[str, list[Name]] = defaultdict(list)
    for name in places:
        for key in name_keys(name):
            namesakes[key].append(name)

    needed = max(2, len(lists) // 2 + 1)
    scores: dict[Name, tuple[int, int]] = {}
    for names in namesakes.values():
        if sum(len(places[name]) for name in names) < needed:
            continue
        for name in _likeliest(names, places):
            spellings = {other for key in name_keys(name) for other in namesakes[key] if same_person(name, other)}
            shared = set().union(*(places[other] for other in spellings))
            scores[name] = len(shared), sum(firsts[other] for other in spellings)
    best = max(scores.values(), default=(0, 0))
    winners = [name for name, score in scores.items() if score == best]
    if best[0] < needed or not all(same_person(winners[0], name) for name in winners):
        return None
    return max(winners, key=lambda name: (fullness(name), len(places[name]), str(name)))


def _likeliest(names: list[Name], places: dict[Name, set[int]]) -> list[Name]:
    """The commonest spellings, less those that another one spells more fully: "S. Tao" would count every Tao."""
    common = sorted(names, key=lambda name: -len(places[name]))[:20]
    return [a for a in common if not any(fullness(b) > fullness(a) and same_person(a, b) for b in common)]


@lru_cache(maxsize=1 << 16)
def _spelling(name: Name) -> _Spelling:
    surname = _APOSTROPHE.sub("", name.surname)
    words = _LETTERS.findall(fold(surname))
    given = _APOSTROPHE.sub("", name.given)
    parts = _given_parts(_OTHER_GIVEN_NAME.sub(" ", given), in_capitals=surname.isupper())
    givens = [parts, *(_given_parts(other) for other in _OTHER_GIVEN_NAME.findall(given)[:1])]
    if len(parts) > 1 and parts[0].abbreviated and not parts[1].abbreviated:
        givens.append(parts[1:])
    if not given.isascii():
        givens.append(_given_parts(given.lower().translate(_SPELLED_OUT)))

    surnames = {"".join(words), "".join(word for word in words if word not in PARTICLES)}
    if not surname.isascii():
        surnames.add("".join(_LETTERS.findall(fold(surname.lower().translate(_SPELLED_OUT)))))
    first, last = _joined(parts), "".join(words)
    invertible = not any(part.abbreviated for part in parts) and (
        max(len(first), len(last)) > _LONGEST_SYLLABLE or not last.isascii()
    )
    return _Spelling(
        surnames=frozenset(surnames - {""}),
        surname_words=tuple(words),
        givens=tuple(givens),
        whole=" ".join((first, last)).strip() if any(part.abbreviated for part in parts) else first + last,
        inverted=last + first if invertible else "",
        suffix=fold(name.suffix).strip(". "),
    )


def _given_parts(given: str, in_capitals: bool = False) -> tuple[_Part, ...]:
    parts = []
    for hyphen, word, stop in _GIVEN_PART.findall(unicodedata.normalize("NFC", given)):
        letters = fold(word)
        if not word.lower().islower():  # A script without case has no initials.
            parts.append(_Part(letters, False, bool(hyphen)))
        elif _is_run_of_initials(word, in_capitals):
            parts += [_Part(letter, True, False) for letter in letters]
        else:
            parts.append(_Part(letters, len(word) == 1 or (bool(stop) and len(word) <= 3), bool(hyphen)))
    return tuple(parts)


def _is_run_of_initials(word: str, in_capitals: bool) -> bool:
    """True for the "AN" of "Okafor AN" and the "jk" of "lind, jk"; false for the "WEI" of "WEI ZHANG"."""
    if not 2 <= len(word) <= 3:
        return False
    if word.isupper() and (len(word) == 2 or not in_capitals):
        return True
    return word.isascii() and not word.istitle() and not set(word.lower()) & set("aeiouy")


def _joined(parts: Iterable[_Part]) -> str:
    return "".join(part.letters for part in parts)


def _same_given(a: tuple[_Part, ...], b: tuple[_Part, ...]) -> bool:
    """Whether the parts agree as far as both go. Middle names may be left out, but not half of "Wei-Ming"."""
    if _joined(a) == _joined(b):
        return True
    for whole, split in (a, b), (b, a):
        if whole and len(split) > 1 and whole[0].letters == _joined(split[:2]):  # "Weiming K." and "Wei-Ming"
            return all(map(_same_part, whole[1:], split[2:]))
    a, b = sorted((a, b), key=len)
    if 0 < len(a) < len(b) and b[len(a)].hyphenated and not (a[-1].abbreviated or b[len(a)].abbreviated):
        return False
    return all(map(_same_part, a, b))


def _same_part(a: _Part, b: _Part) -> bool:
    x, y = a.letters, b.letters
    return (
        x == y
        or (a.abbreviated and y.startswith(x))
        or (b.abbreviated and x.startswith(y))
        or (x, y) in _SHORT_FORMS
        or (y, x) in _SHORT_FORMS
    )


def _split_elsewhere(a: _Spelling, b: _Spelling) -> bool:
    """Whether the start of a's surname was taken for a middle name in b: "Díaz Soto, M." and "Soto, María Díaz"."""
    count = len(a.surname_words) - len(b.surname_words)
    if count <= 0 or a.surname_words[count:] != b.surname_words or len(b.givens[0]) <= count:
        return False
    given, moved = b.givens[0][:-count], b.givens[0][-count:]
    starts = all(
        _same_part(_Part(word, False, False), part) for word, part in zip(a.surname_words, moved, strict=False)
    )
    return starts and _same_given(a.givens[0], given)
