"""Text as the networks take it: words, each with numbers for its spelling, its look and the punctuation around it.

Punctuation is no word, which halves the cost of an entry. The weights hold a digest of these features, so a change here
or in the word lists calls for retraining.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.models.network import FOLDER
from cvformat.extract.notations import NOTATIONS, Found, find_notations
from cvformat.extract.vocabulary import CJK, vocabulary
from cvformat.model import Name, Style, Text
from cvformat.normalize.identifiers import find_arxiv, find_doi, is_preprint_doi
from cvformat.normalize.matching import fold

Integers = NDArray[np.int64]

SOFT_BREAK = "\r"  # Where a line was wrapped. "\n" stands for a break that the author made.
PIECES = 3  # A word's vector is the mean of at most so many of the encoder's word pieces.
# The columns of `Words.features`, and how many values each has.
FEATURES = {"shape": 32, "length": 8, "uses": 64, "meaning": 32, "foreign": 1024}
FEATURES |= dict.fromkeys(("after 1", "after 2", "after 3", "after last"), 40)
FEATURES |= dict.fromkeys(("before 1", "before 2", "before 3", "before first"), 40)
FEATURES |= {"style": 32, "link": 6, "change": 4, "nesting": 4, "owner": 4, "venue": 12, "phrase": 96}
FEATURES |= {"zone": 8, "share": 5, "pair share": 5}
COLUMN = {name: index for index, name in enumerate(FEATURES)}
OFFSETS = np.array([0, *accumulate(FEATURES.values())][:-1])

_SIGNS = [
    " ",
    ".。．",
    ",，、",
    ";；",
    ":：",
    "(（",
    ")）",
    "[【{",
    "]】}",
    '"',
    "“„",
    "”",
    "'`",
    "‘‚",
    "’",
    "«「『《〈",
]
_SIGNS += ["»」』》〉", "-‐‑", "–−~", "—―", "/", "&＆", "?？!！¿¡", "\n", "\t", SOFT_BREAK, "*∗⁎＊★☆⋆", "†‡§¶✉#^¹²³⁴⁵"]
_SIGNS += ["|•·・", "…", "%", "$€£¥￥", "+", "=<>", "@", "_"]
_SIGN_NUMBERS = {sign: number for number, signs in enumerate(_SIGNS, 2) for sign in signs}
_QUOTES, _BRACKETS = 1, 2
_KINDS = list(dict.fromkeys(notation.kind for notation in NOTATIONS))
_LOOKS = (Style.ITALIC, Style.BOLD, Style.UNDERLINE, Style.SMALL_CAPS | Style.CODE, Style.SUPERSCRIPT | Style.SUBSCRIPT)
_LONGEST_VENUE = 12  # Words.


@dataclass(frozen=True, slots=True)
class Words:
    """Parallel arrays, a row a word. A notation such as a DOI is one word, spelled as its kind: "<doi>"."""

    spellings: list[str]  # Folded.
    starts: list[int]
    ends: list[int]
    pieces: Integers
    features: Integers

    def __len__(self) -> int:
        return len(self.starts)


@cache
def _word_pattern(cjk: bool) -> re.Pattern[str]:
    """Ranges of Chinese characters are slow to compile, and most CVs have none. There a character is a word."""
    return re.compile(rf"[^\W\d_¹²³⁰-₉{CJK * cjk}]+|\d+" + f"|(?!・)[{CJK}]" * cjk)


def split_words(text: Text, owner: Name | None = None, found: list[Found] | None = None) -> Words:
    """The words of a text. The features `zone`, `share` and `pair share` are left at 0 for the caller to set."""
    plain = text.plain
    pattern = _word_pattern(not plain.isascii() and max(plain) >= CJK[0])
    typed: list[str] = []
    places: list[tuple[int, int]] = []
    position = 0
    for item in [*(find_notations(plain) if found is None else found), None]:
        matches = list(pattern.finditer(plain, position, item.start if item else len(plain)))
        typed += [match[0] for match in matches]
        places += [match.span() for match in matches]
        if item:
            typed.append(f"<{item.kind}>")
            places.append((item.start, position := item.end))
    features = np.zeros((len(typed), len(FEATURES)), np.int64)
    if not typed:
        return Words([], [], [], np.zeros((0, PIECES), np.int64), features)
    starts, ends = [start for start, _ in places], [end for _, end in places]
    spellings, keys, numbers = map(list, zip(*map(_spelled, typed), strict=True))
    table = np.array(numbers)
    gaps = [plain[end:start] for end, start in zip([0, *ends], [*starts, len(plain)], strict=True)]
    gaps[0], gaps[-1] = "\n" + gaps[0], gaps[-1] + "\n"
    signs = np.array([_signs(gap) for gap in gaps])
    features[:, :5], features[:, 5:9], features[:, 9:13] = table[:, PIECES:], signs[1:, :4], signs[:-1, 4:]
    looks = _set_looks(features, text, starts)
    for index, word in enumerate(typed):
        if word == "<doi>":
            features[index, COLUMN["link"]] = _link_kind(plain[starts[index] : ends[index]])
    features[:, COLUMN["nesting"]] = list(accumulate(gaps[:-1], _nesting_after, initial=0))[1:]
    features[:, COLUMN["venue"]] = _venue_names(keys, gaps, looks)
    features[:, COLUMN["phrase"]] = vocabulary("remarks").numbers(spellings)
    if owner:
        parts = _parts_of(owner)
        features[:, COLUMN["owner"]] = [parts.get(word, 0) for word in spellings]
    return Words(spellings, starts, ends, table[:, :PIECES], features)


@lru_cache(maxsize=100_000)
def _spelled(word: str) -> tuple[str, str, tuple[int, ...]]:
    """A word folded, its key in the lexicon, and its pieces followed by the first five features."""
    if word[0] == "<":
        return word, "<", (*_pieces(word[1:-1]), 16 + _KINDS.index(word[1:-1]), 0, 0, 0, 0)
    folded = unicodedata.normalize("NFC", fold(word)) or word
    word_key = key(word) if not word.isdigit() else "0"
    uses = lexicon().uses(word_key) & 63 if word_key and not word.isdigit() else 0
    foreign = 0 if folded.isascii() else 1 + crc32(folded.encode()) % (FEATURES["foreign"] - 1)
    (meaning,) = vocabulary("words").numbers([folded])
    return folded, word_key, (*_pieces(folded), _shape(word), min(len(word), 7), uses, meaning, foreign)


@cache
def _piece_numbers() -> dict[str, int]:
    return {piece: number for number, piece in enumerate((FOLDER / "pieces.txt").read_text("utf-8").split("\n"))}


def _pieces(word: str) -> list[int]:
    """WordPiece, by the longest match. Of many pieces the first two and the last count; 0 fills the places left."""
    numbers, pieces, start = _piece_numbers(), [], 0
    word = unicodedata.normalize("NFD", word[:30])
    while start < len(word):
        prefix, end = "##" * bool(start), len(word)
        while end > start + 1 and prefix + word[start:end] not in numbers:
            end -= 1
        pieces.append(numbers.get(prefix + word[start:end], numbers["[UNK]"]))
        start = end
    return [*pieces[: PIECES - 1], *pieces[PIECES - 1 :][-1:], 0, 0][:PIECES]


def _shape(word: str) -> int:
    if word.isdigit():
        return 1 if len(word) == 4 and "1900" <= word < "2040" else 2 if word[0] == "0" else 3
    if CJK[0] <= word[0] <= CJK[-1]:
        return 4 if word < "\u3100" else 5 if word < "\uac00" else 6
    if word.isupper():
        return 7 if len(word) > 1 and not word.strip("IVX") else 8
    return 9 if word.islower() else 10 if word.istitle() else 11 if word[0].islower() else 12


@lru_cache(maxsize=10_000)
def _signs(gap: str) -> tuple[int, ...]:
    """What stands between two words: its first three signs and its last, then its last three and its first."""
    signs = [_SIGN_NUMBERS.get(sign, 1) for sign in gap.replace("...", "…").replace("--", "–")]
    forwards, backwards = [*signs, 0, 0, 0], [*signs[::-1], 0, 0, 0]
    return (*forwards[:3], backwards[0], *backwards[:3], forwards[0])


@lru_cache(maxsize=10_000)
def _nesting_after(state: int, gap: str) -> int:
    for sign in gap:
        if sign in "(（[【":
            state |= _BRACKETS
        elif sign in ")）]】":
            state &= ~_BRACKETS
        elif sign in '"“”„«»《》「」『』':
            state ^= _QUOTES
        elif sign == "\n":
            state = 0
    return state


def _set_looks(features: Integers, text: Text, starts: list[int]) -> list[int]:
    """Sets the features that styles and links give, and returns a number for each word's look."""
    if not text.spans:
        return [0] * len(starts)
    by_character = np.zeros(len(text), np.int64)
    for span in text.spans:
        by_character[span.start : span.end] = _look(span.style) + 32 * _link_kind(span.link)
    looks = by_character[starts]
    changes = looks[1:] != looks[:-1]
    features[:, COLUMN["style"]], features[:, COLUMN["link"]] = looks % 32, looks // 32
    features[1:, COLUMN["change"]] = changes
    features[:-1, COLUMN["change"]] += 2 * changes
    return list(looks.tolist())


@cache
def _look(style: Style) -> int:
    return sum(1 << bit for bit, look in enumerate(_LOOKS) if style & look)


@lru_cache(maxsize=1000)
def _link_kind(address: str) -> int:
    """0 for none, 1 for any other, 2 for a DOI, 3 for a preprint, 4 for a book's DOI and 5 for a PDF file."""
    if doi := find_doi(address):
        return 3 if is_preprint_doi(doi) else 4 if "/978" in doi else 2
    return 3 if find_arxiv(address) or "rxiv.org" in address else 5 if address.endswith(".pdf") else int(bool(address))


@lru_cache(maxsize=16)
def _parts_of(owner: Name) -> dict[str, int]:
    given, family = (_word_pattern(not part.isascii()).findall(fold(part)) for part in (owner.given, owner.surname))
    return {word[0]: 3 for word in given} | dict.fromkeys(given, 2) | dict.fromkeys(family, 1)


def _venue_names(keys: list[str], gaps: list[str], looks: list[int]) -> list[int]:
    """Marks the longest stretches between punctuation that spell a known journal or conference, and their two ends."""
    marks, uses, count = [0] * len(keys), lexicon().uses, len(keys)
    cuts = [
        index in (0, count)
        or gaps[index] not in (" ", SOFT_BREAK)
        or looks[index - 1] != looks[index]
        or keys[index] == "0"
        or keys[index - 1] in ("0", "in", "at", "to", "th")
        for index in range(count + 1)
    ]
    free = 0
    for start in range(count):
        if start < free or not cuts[start] or not keys[start] or keys[start] in "0<":
            continue
        spelled, use = "", 0
        for end in range(start + 1, min(start + _LONGEST_VENUE, count) + 1):
            spelled += keys[end - 1]
            if cuts[end] and len(spelled) > 2 and (known := uses(spelled) // Use.JOURNAL_PHRASE):
                free, use = end, min(known, 2)
            if end < count and (keys[end] == "0" or (len(keys[end - 1]) == 1 and "," in gaps[end])):
                break
        if use:
            marks[start:free] = [4 * use] * (free - start)
            marks[start] += 1
            marks[free - 1] += 2
    return marks
