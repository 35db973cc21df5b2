"""Whether two titles are one title typed twice.

A similarity score cannot tell: "Part I" and "Part II" differ by less than most typing errors. So the titles are
aligned word by word, and each difference must be of a kind that leaves the meaning alone.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel

from cvformat.normalize.matching import fold

Words = tuple[str, ...]

_COMPARED_LENGTH = 1000  # Alignment is quadratic. Longer titles match only if they are equal letter for letter.
_SIMILAR = 0.8  # The share of their letters that titles must have in common to be aligned at all.
_MARKUP = re.compile(
    r"(?i)</?(?:i|b|em|sub|sup|scp?|span|mml:\w+)\b[^<>]{0,80}>|\\(?:text|math|emph)[a-z]{0,8}|['’{}$]"
)
_BREAK = re.compile(r"[:?!.]\s|\s[-–]{1,3}\s|[—：]|--|\s[(\[]")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_SIGNED = re.compile(r"(?<=[^\W_])\^?([+−]|-(?![\w-]| (?:and|or|to)\b))")  # "W+", "CD4- cells"; not "pre- and".
_LETTER_A = re.compile(r"\w A(?= [a-z]|\W*$)")  # "Vitamin A intake", where it is no article.
_SYMBOLS = {"&amp;": " and ", "&": " and ", "++": " plusplus ", "#": " sharp "}
_GREEK = {code: f" {unicodedata.name(chr(code)).split()[-1].lower()} " for code in range(ord("α"), ord("ω") + 1)} | {
    ord("λ"): " lambda "  # Unicode spells it "lamda".
}

_SMALL_WORDS = frozenset(
    "a an and at by for from in of on the through to toward towards using via vs versus with".split()
)
_NEGATIONS = frozenset(("no", "non", "nor", "not"))
_PREFIXES = (
    "ab ad anti bi de dis down en endo ex exo hyper hypo il im in inter intra ir macro micro non post pre re un up"
)
_PREFIX = re.compile("|".join(sorted(_PREFIXES.split(), key=len, reverse=True)))
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
NUMBERS = {"x" * (n // 10) + _ROMAN_UNITS[n % 10]: str(n) for n in range(1, 40)} | {
    word: str(n) for n, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}
_PART_WORDS = frozenset("part pt volume vol teil partie parte".split())

# Words that make a title that of another work, which speaks of the work that the rest of the title names.
NOTICES = frozenset(
    """addendum appendix artifact comment commentary comments correction corrections corrigendum data dataset demo
    discussion errata erratum poster protocol rejoinder replication reply response retraction review revisited
    supplement supplemental supplementary tutorial update""".split()
)
# A title of these words alone is shared by many works, even by many of one author.
_GENERIC = (
    _SMALL_WORDS
    | NOTICES
    | frozenset(
        """abstract abstracts acknowledgements acknowledgments afterword annual author authors avant book chair chairs
        chapter closing co committee concluding conclusion conclusions conference contents corner editor editorial
        editoriale editors einfuhrung einleitung epilogue foreword front general guest index interview introducao
        introduccion introduction introductory introduzione issue keynote letter letters matter memoriam message
        nachwort news note notes obituary opening organizers overview panel preface prefacio prefazione presentacion
        presentation president presidents program prologo prologue propos remarks replies report respond reviews
        section special summary this untitled volume voorwoord vorwort welcome workshop""".split()
    )
)


class Likeness(IntEnum):
    NONE = 0
    LOOSE = 1  # A word differs. That is one work only if something else says so.
    DOUBTFUL = 2  # A letter or sign differs where it may make another word: "alkenes" and "alkynes".
    PARTIAL = 3  # One lacks a subtitle, a name before the colon, or its end.
    MISTYPED = 4
    EQUAL = 5


class Title(NamedTuple):
    """A title without case, accents, markup and punctuation."""

    words: Words
    letters: str
    breaks: tuple[int, ...]  # The indexes of the words that may start a subtitle.
    cut: bool  # It ends in an ellipsis.
    signs: str  # The "+" and "-" that end words, in order.
    has_letter_a: bool

    @property
    def generic(self) -> bool:
        return all(word in _GENERIC for word in self.words)

    @property
    def short(self) -> bool:
        return _is_short(self.words)

    def halves(self) -> Iterator[tuple[Words, Words]]:
        """Each way to shorten the title at a break: what stays, and what goes."""
        for index in self.breaks:
            yield self.words[:index], self.words[index:]
        for index in self.breaks[:1]:
            yield self.words[index:], self.words[:index]


@lru_cache(maxsize=1 << 12)
def read_title(text: str) -> Title:
    plain = fold(_MARKUP.sub("", text))
    for symbol, word in _SYMBOLS.items():
        plain = plain.replace(symbol, word)
    words: list[str] = []
    starts = []
    for part in _BREAK.split(plain if plain.isascii() else plain.translate(_GREEK), maxsplit=3):
        starts.append(len(words))
        words += _WORD.findall(part)
    breaks = tuple(index for index in dict.fromkeys(starts) if 0 < index < len(words))
    signs = "".join(_SIGNED.findall(plain)).replace("−", "-")
    cut = text.rstrip().endswith(("...", "…"))
    return Title(tuple(words), "".join(words), breaks, cut, signs, bool(_LETTER_A.search(text)))


def compare_titles(a: Title, b: Title) -> Likeness:
    if not a.letters or not b.letters or (a.signs != b.signs and len(a.signs) == len(b.signs)):
        return Likeness.NONE
    likeness = _compare_words(a, b)
    lacks_a = (a.has_letter_a and "a" not in b.words) or (b.has_letter_a and "a" not in a.words)
    if likeness > Likeness.PARTIAL and (lacks_a or a.signs.count("+") != b.signs.count("+")):
        return Likeness.DOUBTFUL
    return likeness


@lru_cache(maxsize=1 << 16)
def _compare_words(a: Title, b: Title) -> Likeness:
    if a.letters == b.letters:
        return Likeness.EQUAL
    if max(len(a.letters), len(b.letters)) > _COMPARED_LENGTH:
        return Likeness.NONE
    similar = Indel.normalized_similarity(a.letters, b.letters) >= _SIMILAR
    if similar and _mistyped(a.words, b.words, _same_word):
        return Likeness.MISTYPED
    if _is_part(a, b) or _is_part(b, a):
        return Likeness.PARTIAL
    if similar and _mistyped(a.words, b.words, _nearly_same_word):
        return Likeness.DOUBTFUL
    if similar and not _changes_work(list(set(_numbered(a.words)) ^ set(_numbered(b.words)))):
        return Likeness.LOOSE
    return Likeness.NONE


def _is_part(part: Title, whole: Title) -> bool:
    if part.cut and not part.short and whole.letters.startswith(part.letters):
        return True
    return not part.generic and any(
        not _changes_work(_numbered(gone[:2] + gone[-1:]))
        and not _PART_WORDS.intersection(gone)
        and ("".join(kept) == part.letters or (not part.short and _mistyped(kept, part.words, _same_word)))
        for kept, gone in whole.halves()
        if Indel.normalized_similarity("".join(kept), part.letters) >= _SIMILAR
    )


def _is_short(words: Words) -> bool:
    return sum(len(word.encode()) for word in words) < 20  # Bytes, as a Chinese character says more than a letter.


def _changes_work(words: Sequence[str]) -> bool:
    return any(word.isdigit() or word in NOTICES or word in _NEGATIONS for word in words)


def _numbered(words: Sequence[str]) -> list[str]:
    return [NUMBERS.get(word, word) for word in words]


def _mistyped(a: Words, b: Words, same: Callable[[str, str], bool]) -> bool:
    """Whether the titles differ only in a few slips."""
    slips = list(_differences(a, b))
    return len(slips) <= 1 + min(len(a), len(b)) // 3 and all(_is_slip(x, y, same) for x, y in slips)


def _differences(a: Words, b: Words) -> Iterator[tuple[Words, Words]]:
    end_a = end_b = 0
    for start_a, start_b, size in Indel.editops(a, b).as_matching_blocks():
        if (start_a, start_b) != (end_a, end_b):
            yield a[end_a:start_a], b[end_b:start_b]
        end_a, end_b = start_a + size, start_b + size


def _is_slip(a: Words, b: Words, same: Callable[[str, str], bool]) -> bool:
    if "".join(a) == "".join(b):
        return True
    x, y = _numbered(a), _numbered(b)
    if len(x) == len(y) and all(map(same, x, y)):
        return True
    x, y = ([word for word in words if word not in _SMALL_WORDS] for words in (x, y))
    if len(x) == len(y):
        return all(map(same, x, y))
    return min(map(len, x + y)) > 1 and same("".join(x), "".join(y))


def _same_word(a: str, b: str) -> bool:
    """Whether one is a slip or another spelling of the other. "Iran" is not "Iraq", nor "linear" "nonlinear"."""
    if a == b:
        return True
    a, b = sorted((a, b), key=len)
    if len(a) < 1 or not (a + b).isalpha() or a in _NEGATIONS or b in _NEGATIONS or _other_prefix(a, b):
        return False
    distance = OSA.distance(a, b, score_cutoff=1)
    if distance == 1 and len(b) > 1 and (a in _SMALL_WORDS or b in _SMALL_WORDS):
        return True
    if distance == 1 and len(a) > 2:
        if len(a) == len(b):
            return sorted(a) == sorted(b) or _american(a) == _american(b)
        return a[0] == b[0] or (len(a) > 5 and b != "a" + a)  # Not "ethyl" and "methyl", nor "typical" and "atypical".
    return b in (a + "me", a + "ue", a[:-1] + "mes") or (len(a) > 4 and _american(a) == _american(b))


def _american(word: str) -> str:
    """Enough of a word's American spelling to compare it by."""
    return word.replace("z", "s").replace("our", "or").replace("ae", "e").replace("oe", "e").replace("ph", "f")


def _nearly_same_word(a: str, b: str) -> bool:
    """Three letters are too few for one to be replaced: "DNA" and "RNA"."""
    a, b = sorted((a, b), key=len)
    long_enough = len(a) > 3 or len(b) > len(a) > 1
    most = 2 if len(a) > 7 and a[0] == b[0] and not _other_prefix(a, b) else 1
    near = long_enough and (a + b).isalpha() and OSA.distance(a, b, score_cutoff=most) <= most
    return _same_word(a, b) or (near and b != "a" + a and _NEGATIONS.isdisjoint((a, b)))


def _other_prefix(a: str, b: str) -> bool:
    stem_a, stem_b = (word[match.end() :] if (match := _PREFIX.match(word)) else word for word in (a, b))
    return len(stem_b) > 2 and stem_b in (a, stem_a)
