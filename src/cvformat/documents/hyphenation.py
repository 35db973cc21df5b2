"""Mend what the end of a line broke: words, page ranges, URLs and DOIs."""

import gzip
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import pairwise

from cvformat.documents.cues import ONGOING
from cvformat.documents.document import Break, Line
from cvformat.documents.lines import is_cjk
from cvformat.model import Text
from cvformat.normalize.dates import YEAR

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+(?=-$)")
_LETTERS = re.compile(r"[^\W\d_]+")
_INNER_CAPITAL = re.compile("[a-z][A-Z]{2}")
_FIRST_TOKEN = re.compile(r"\S+")
_ADDRESS = re.compile(
    r"(?i)https?:|www\.|doi\.org|\b10\.\d{4,5}/|^(?:doi:)?10\.(?:\d{4,5})?$|^\(?doi\.$|arxiv:\d{4}\.$"
)
_NEW_ADDRESS = re.compile(r"(?i)\W?(?:https?:|www\.|doi:|arxiv:|pmc?id|url\b|isbn|issn|eprint)")
_CONJUNCTIONS = frozenset("and or und oder en og och".split())  # "pre- and post-war"
_PREFIXES = frozenset("non self well cross semi quasi".split())  # Seldom solid.
_ADVERB_ENDINGS = ("lly", "ely", "sly", "tly", "dly", "rly")
_LONGEST = 400  # Characters of a token that are looked at.


def mend(lines: Sequence[Line]) -> tuple[Line, ...]:
    """The lines with the rest of each broken token moved up, so that joining them with spaces gives the text."""
    hyphens = _Hyphens(lines)
    result: list[Line] = []
    for line in lines:
        before = result[-1] if result and line.start is Break.WRAP and len(result[-1].text) < 10 * _LONGEST else None
        token = _FIRST_TOKEN.match(line.text.plain)
        cut = _cut(before.text, line.text[: token.end()], hyphens) if before and token else None
        if before and token and cut is not None:
            rest = line.text[token.end() :]
            whole = rest.plain.startswith("\t")
            moved = line.text if whole else line.text[: token.end()]
            result[-1] = replace(before, text=before.text[: len(before.text) - cut] + moved)
            if rest and not whole:
                result.append(replace(line, text=rest.strip()))
        else:
            result.append(line)
    return tuple(result)


def _cut(before: Text, token: Text, hyphens: "_Hyphens") -> int | None:
    """How many characters to take off a line to join the next token to it; None if a space parts them."""
    end, start = _last_token(before.plain), token.plain[:_LONGEST]
    if _ADDRESS.search(end):
        link = before.spans[-1].link if before.spans and before.spans[-1].end == len(before) else ""
        if link and (end[-6:] + start[:3].rstrip(".,")) in link:
            return 0
        if link and end.endswith("-") and (end[-6:-1] + start[:3].rstrip(".,")) in link:
            return 1
        if link and link.rstrip("/").endswith(end.rstrip("/")[-12:]):
            return None
        if "10." in end and (left := _BROKEN_WORD.search(end)) and (right := _LETTERS.match(start)):
            return int(hyphens.hyphenates and bool(hyphens.is_solid(left[0], right[0])))
        return 0 if _continues_address(end, start) else None
    if is_cjk(end[-1]) and is_cjk(start[0]):
        return 0
    if len(end) < 2 or not (end[-2].isalnum() or end[-2] in ".)") or start in _CONJUNCTIONS:
        return None
    if end[-1] == "-" and (left := _BROKEN_WORD.search(end)) and (right := _LETTERS.match(start)):
        # TeX breaks a compound only at its own hyphens.
        if end[: left.start()].endswith("-") or _INNER_CAPITAL.search(left[0]):
            return int(bool(hyphens.is_solid(left[0], right[0])))
        return int(hyphens.is_soft(left[0], right[0]))
    if YEAR.fullmatch(end[:-1]) and start[0].isupper() and not ONGOING.match(start):  # "2013–" is a whole period.
        return None
    return 0 if end[-1] in "-–—/" and start[0].isalnum() else None


def join_broken(above: str, below: str) -> int | None:
    """How many characters to take off one line to join the next to it; None if a space parts them."""
    return _cut(Text(above), Text(below), _Hyphens(()))


def _last_token(text: str) -> str:
    return text[-_LONGEST:].rsplit(None, 1)[-1]


def _continues_address(end: str, start: str) -> bool:
    if (_NEW_ADDRESS.match(start) and not end.endswith("//")) or start[0] in '[“"' or end[-1] in ",;":
        return False
    if end.endswith(("-", "_", "=", "?", "&", "%", ":", "//", "doi.org/", "10.")) or re.search(r"10\.\d{4,5}/$", end):
        return True
    inner = start.rstrip(".,;)")
    if start[0] == "(":
        return bool(re.match(r"\(\w{2,4}\)\w", start))
    if "/" in inner or "_" in inner or start[0] in "./-":
        return True
    coded = any(map(str.isdigit, inner))
    if end[-1] in "/.":
        return coded or (
            start[0].islower() and (end[-1] == "/" or "." in inner or inner in ("org", "com", "html", "pdf", "x"))
        )
    closed = end[-1] == ")" and not re.search(r"\d\(\d\d\)$", end)  # Elsevier's older DOIs have a year in brackets.
    return not closed and coded and not YEAR.fullmatch(inner)


class _Hyphens:
    """Tells a hyphen that the typesetter added from one that belongs to the word."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.breaks = [
            (left[0], right[0])
            for before, line in pairwise(lines)
            if line.start is Break.WRAP and before.text.plain.endswith("-")
            if (left := _BROKEN_WORD.search(_last_token(before.text.plain)))
            and (right := _LETTERS.match(line.text.plain))
        ]
        self.own: Counter[str] = Counter()
        if self.breaks:
            self.own.update(WORD.findall("\n".join(line.text.plain for line in lines).lower()))
            self.own.update([form for word in self.own if "-" in word for form in forms(word) if form != word])
        votes = Counter(self.is_solid(left, right) for left, right in self.breaks if right.islower())
        # A word processor breaks only at hyphens that are there already.
        self.hyphenates = votes[True] > 0 and 4 * votes[True] >= votes[False]
        self.never = votes[True] == 0 and votes[False] > 1
        self.seldom = not self.hyphenates and votes[False] > 0

    def is_soft(self, left: str, right: str) -> bool:
        if left in ("Mc", "Mac"):
            return True
        if min(len(left), len(right)) < 2 or (right[0].isupper() and not (left.isupper() and right.isupper())):
            return len(left) < 4 and (left + right).lower() in self.own and f"{left}-{right}".lower() not in self.own
        evidence = self.is_solid(left, right)
        if evidence is not None:
            return evidence and not (self.never or (not self.hyphenates and f"{left}-".lower() in known_words()))
        if self.never or (left.isupper() and not (right.isupper() and len(left) > 4)):
            return False
        known, left, right = known_words(), left.lower(), right.lower()
        starts = f"{left}-" in known or (len(left) > 3 and left in known)
        ends = f"-{right}" in known or (len(right) > 3 and right in known)
        if left in _PREFIXES or (starts and ends) or (not self.hyphenates and (ends or left in known)):
            return False
        if min(len(left), len(right)) > 5 and (self.seldom or left.endswith(_ADVERB_ENDINGS)):
            return False
        # "biocrust-dominated" and "quadruply-imaged", but "aerothermo-chemical".
        return not ((starts or ends) and min(len(left), len(right)) > 5 and not left.endswith(("o", "i")))

    def is_solid(self, left: str, right: str) -> bool | None:
        """Whether the word is solid elsewhere in the document or, failing that, in published titles."""
        solid, hyphenated = (left + right).lower(), f"{left}-{right}".lower()
        if self.own[solid] != self.own[hyphenated]:
            return self.own[solid] > self.own[hyphenated]
        return False if hyphenated in known_words() else True if solid in known_words() else None


def forms(word: str) -> list[str]:
    """The parts of a word, and each two of them that a hyphen joins."""
    parts = word.split("-")
    return parts + [f"{one}-{other}" for one, other in pairwise(parts)]


@cache
def known_words() -> frozenset[str]:
    """Words, compounds, and the parts that often start ("self-") or end ("-based") one: see training/words.py."""
    return frozenset(gzip.decompress(files(__package__).joinpath("words.txt.gz").read_bytes()).decode().split())
