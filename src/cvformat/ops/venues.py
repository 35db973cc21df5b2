"""Whether two names are one journal's, book's or conference's, however they are abbreviated."""

import re
from functools import lru_cache
from typing import NamedTuple

from cvformat.normalize.dates import YEAR
from cvformat.normalize.matching import fold

_COMPARED_WORDS = 40
_SMALL_WORDS = frozenset("and at de der des di du for fur in la of on the und".split())
_MEETINGS = frozenset(
    "colloquium conf conference conferences congress meeting symp symposium workshop workshops".split()
)
_PERIODICALS = frozenset("j journal lett letters magazine trans transactions".split())
# An acronym or a short name may leave these out.
_OPTIONAL = _MEETINGS | frozenset("acm adv advances annual cvf ieee int international proc proceedings usenix".split())
_SERIES = {(letter,) for letter in "abcdefx"}
_ORDINALS = {
    word: str(number)
    for number, word in enumerate("first second third fourth fifth sixth seventh eighth ninth tenth".split(), 1)
}
_COUNT = re.compile(r"\b(\d{1,3})(?:st|nd|rd|th)\b|\b(?:vol|volume|part|band)\b\W{0,2}(\w{1,4})\b|\b([ivx]{1,5})\W?$")
_NUMERAL = re.compile(r"\d+(?:st|nd|rd|th)?")
_WORD = re.compile(r"[^\W\d_]+")
_ADDITION = re.compile(r"[,:(]")
# Proceedings that databases list as journals.
_PROCEEDINGS_SERIES = re.compile(
    r"neural inf|\b(?:neurips|nips|pmlr|lncs|ceur)\b|proc\w*\W+(?:of )?mach\w*\W+learn|lect\w*\W+notes"
    r"|sigplan not|sigarch comp|sigops oper|sigmetrics perf|\bproc\w*\W+(?:of )?spie"
)


class Venue(NamedTuple):
    words: tuple[str, ...]  # Without small words and numbers.
    head: tuple[str, ...]  # The words before a comma, colon or bracket.
    acronyms: frozenset[str]  # What the name is, or says that it is also called.
    years: frozenset[str]
    counts: frozenset[str]  # The 12 of "12th", the 2 of "Volume 2".
    is_meeting: bool
    is_periodical: bool
    is_workshop: bool

    @property
    def is_acronym(self) -> bool:
        return not self.acronyms.isdisjoint(self.words) and len(self.words) <= 2


@lru_cache(maxsize=1 << 12)
def read_venue(name: str, short: str = "") -> Venue:
    text = fold(name or short)
    words = _words(text)
    distinct = [word for word in words if word not in _OPTIONAL]
    acronyms = {"".join(_words(fold(short)))} if len(short.split()) == 1 else set()
    if len(distinct) == 1 or all(len(word) == 1 for word in distinct):  # "Proc. ICML", "S&P"
        acronyms.add("".join(distinct))
    periodical = not _PERIODICALS.isdisjoint(words)
    if periodical and words[0] in ("proc", "proceedings"):  # As some write "In Proceedings of" before any venue.
        words = words[1:]
    counts = [*map("".join, _COUNT.findall(text)), *(_ORDINALS[word] for word in text.split() if word in _ORDINALS)]
    return Venue(
        words=words,
        head=_words(_ADDITION.split(text, maxsplit=1)[0]),
        acronyms=frozenset(acronym for acronym in acronyms if 2 <= len(acronym) <= 12),
        years=frozenset(YEAR.findall(text)),
        counts=frozenset(counts),
        is_meeting=not periodical and bool(_MEETINGS.intersection(words) or _PROCEEDINGS_SERIES.search(text[:300])),
        is_periodical=periodical,
        is_workshop="workshop" in text,
    )


@lru_cache(maxsize=1 << 14)
def same_venue(a: Venue, b: Venue) -> bool | None:
    """None where one of them is not stated."""
    if not a.words or not b.words:
        return None
    if any(x and y and x.isdisjoint(y) for x, y in ((a.years, b.years), (a.counts, b.counts))):
        return False
    return _stands_for(a, b) or _stands_for(b, a)


def _words(text: str) -> tuple[str, ...]:
    words = _WORD.findall(_NUMERAL.sub(" ", text))[:_COMPARED_WORDS]
    return tuple(word for word in words if word not in _SMALL_WORDS and word not in _ORDINALS)


def _stands_for(short: Venue, full: Venue) -> bool:
    if _abbreviates(short.words, full.words) or _abbreviates(short.words, full.head):
        return True
    if any(_is_acronym_of(acronym, full) for acronym in short.acronyms):
        return True
    if not (short.is_meeting and full.is_meeting and short.is_workshop == full.is_workshop):
        return False
    # Proceedings add places, dates and sponsors to the name of a meeting.
    core, text = ([word for word in venue.words if word not in _OPTIONAL] for venue in (short, full))
    return len(core) > 1 and any(_abbreviates(tuple(core), tuple(text[i : i + len(core)])) for i in range(len(text)))


def _abbreviates(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Word for word: "Proc Natl Acad Sci". PubMed's "U S A" after it is the one addition."""
    short, full = (words[:-3] if words[-3:] == ("u", "s", "a") else words for words in (short, full))
    if {short[-1:], full[-1:]} & _SERIES and short[-1:] != full[-1:]:  # "Phys. Rev. A" is not "Phys. Rev. Applied".
        return False
    return len(short) == len(full) and all(_shortens(x, y) or _shortens(y, x) for x, y in zip(short, full, strict=True))


def _shortens(short: str, full: str) -> bool:
    if full.startswith(short):
        return True
    letters = iter(full)  # "Natl" and "Mgmt" leave letters out.
    return len(short) <= min(5, len(full) - 2) and short[0] == full[0] and all(letter in letters for letter in short)


def _is_acronym_of(acronym: str, venue: Venue) -> bool:
    words = venue.words
    if (acronym, "workshop") in zip(words, (word.removesuffix("s") for word in words[1:]), strict=False):
        return False  # A workshop at the conference is not the conference.
    if acronym in venue.acronyms or (acronym in words and (venue.is_meeting or words[0] in _OPTIONAL)):
        return True
    return _spells(acronym, words) or _spells(acronym, venue.head)


def _spells(acronym: str, words: tuple[str, ...]) -> bool:
    """Whether the starts of the words, in order, make the acronym: "NeurIPS", "TPAMI", "ToN"."""
    reached = {0}
    for word in words:
        reached |= {at + 1 for at in reached if acronym[at : at + 1] == "o"}  # "of" and "on" count where they help.
        onward = {at + n for at in reached for n in range(1, min(len(word), 5) + 1) if acronym.startswith(word[:n], at)}
        reached = onward | reached if word in _OPTIONAL else onward
    return len(words) > 1 and len(acronym) in reached
