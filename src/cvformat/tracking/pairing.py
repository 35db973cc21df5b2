"""Which work of today's source is which of the last reading, and which entry of the list is whose.

`merge` asks whether two records are one work, and errs towards two. Here one side is the other after somebody's
corrections, so it takes less: what is equal is paired first, and the rest by likeness, best first. But a work of the
source that is taken for an earlier one overwrites its entry, so that pairing errs towards two as well.
"""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from cvformat.formats.keys import citation_keys
from cvformat.model import Report, Work, WorkType
from cvformat.normalize.matching import fold
from cvformat.tracking.state import Tracked

if TYPE_CHECKING:
    from cvformat.ops.profile import Profile

_NOT_LETTERS = re.compile(r"[\W_]+")
_AS_READ = attrgetter("key", "section", "title.plain", "venue.plain", "year", "volume", "issue", "pages")
_CANDIDATES = 3  # Of the most alike in title, and of those in all else.


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", fold(text))


class Side:
    """A work in the form in which it is compared.

    One that is `expected` had a counterpart last time, and one that is `absent` had none. `key` is one that it has
    or had, and never one that would be made for it.
    """

    def __init__(self, work: Work, text: str = "", key: str = "", expected: bool = False, absent: bool = False) -> None:
        self.work, self.source_text, self.key, self.expected, self.absent = work, text, key, expected, absent

    @cached_property
    def title(self) -> str:
        return letters(self.work.title.plain)

    @cached_property
    def text(self) -> str:
        return letters(self.source_text)

    @cached_property
    def rest(self) -> str:
        work = self.work
        names = "".join(each.name.surname for each in (work.authors or work.editors)[:6])
        return letters(f"{names}{work.issued or ''}{work.venue}{work.event}{work.volume}{work.issue}{work.pages}")

    @cached_property
    def made_key(self) -> str:
        return citation_keys([replace(self.work, key="")], Report())[0]

    @cached_property
    def profile(self) -> Profile:
        from cvformat.ops.profile import profile

        return profile(self.work)


Facts = dict[str, bool | None]  # By field, whether two works agree, or None where one is silent.
_Identity = Callable[[Side], Hashable]  # Sides for which it gives the same, and not nothing, are paired.


def follow(before: Sequence[Tracked], now: Sequence[Tracked]) -> dict[int, int]:
    """For each index of `now`, that of the same work in `before`."""
    old = [Side(each.work, each.text, each.work.key, not each.gone, each.gone) for each in before]
    new = [Side(each.work, each.text, each.work.key) for each in now]
    equal: list[_Identity] = [
        lambda side: not side.absent and (side.source_text, _AS_READ(side.work)),
        lambda side: side.text,
        lambda side: (side.title, side.rest),
    ]
    return {j: i for i, j in _pairs(old, new, equal, edited=False).items()}


def locate(tracked: Sequence[Tracked], works: Sequence[Work], unseen: Container[int] = ()) -> dict[int, int]:
    """For each index of `tracked`, that of its entry among `works`. Those in `unseen` were never synced."""
    wanted = [
        Side(each.work, each.text, each.key or each.work.key, n not in unseen and not each.deleted, each.deleted)
        for n, each in enumerate(tracked)
    ]
    equal: list[_Identity] = [
        lambda side: side.key and (side.key, side.work.title.plain),
        lambda side: side.key and side.work.pages and (side.key, side.work.volume, side.work.pages),
        lambda side: not side.absent and (side.title, side.rest),
        lambda side: side.key and side.rest and (side.key, side.rest),
    ]
    return _pairs(wanted, [Side(work, key=work.key) for work in works], equal, edited=True)


def _pairs(old: list[Side], new: list[Side], equal: list[_Identity], *, edited: bool) -> dict[int, int]:
    left, right = dict(enumerate(old)), dict(enumerate(new))
    pairs = {}
    for identity in equal:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for j, side in right.items() if left else ():
            waiting[identity(side)].append(j)
        for i, side in list(left.items()) if right else ():
            if (value := identity(side)) and waiting[value]:
                pairs[i] = waiting[value].popleft()
                del left[i], right[pairs[i]]
    scored = [(-score, i, j) for i, j in _candidates(left, right) if (score := _likeness(left[i], right[j], edited))]
    for _, i, j in sorted(scored):
        if i not in pairs and j in right:
            pairs[i] = j
            del right[j]
    return pairs


def _candidates(left: dict[int, Side], right: dict[int, Side]) -> Iterator[tuple[int, int]]:
    if not left or not right:
        return
    from rapidfuzz import fuzz, process

    titles, rests = ({j: getattr(side, name)[:200] for j, side in right.items()} for name in ("title", "rest"))
    keys = {side.key: j for j, side in right.items() if side.key}
    by_title: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for j, title in titles.items():
        by_title[title][j] = rests[j]
    for i, side in left.items():
        namesakes = by_title.get(side.title[:200])
        searches = [(side.rest, namesakes)] if namesakes else [(side.title, titles), (side.rest, rests)]
        found = {keys[key] for key in [side.key or side.made_key] if key in keys}
        for text, among in searches:
            found |= {j for _, _, j in process.extract(text[:200], among, scorer=fuzz.ratio, limit=_CANDIDATES)}
        yield from ((i, j) for j in found)


def _likeness(a: Side, b: Side, edited: bool) -> float:
    """Zero if `b` is not what has become of `a`; else the higher, the surer.

    An entry that was `edited` may have any title, as a misread one may be wholly wrong. A source changes titles less.
    """
    from rapidfuzz.distance import Indel

    from cvformat.ops.match import find_evidence, find_obstacle

    facts = _facts(a, b)
    agree, differ = (sum(fact is verdict for fact in facts.values()) for verdict in (True, False))
    shared = Indel.normalized_similarity(a.profile.title.words, b.profile.title.words)
    same = _is_corrected(a, b, facts, agree, differ, shared) if edited else _is_revised(a, b, facts, agree, differ)
    same_key = bool(b.key) and (a.key == b.key or a.made_key == b.key != b.made_key)
    placed = facts["page"] and (facts["volume"] or (facts["venue"] and not a.profile.page.startswith("1-")))
    same |= not differ and bool(facts["doi"] or (placed and (edited or shared >= 0.4 or a.rest == b.rest)))
    same |= same_key and (agree > differ or shared >= 0.5 if a.expected else agree > 0 and not differ)
    if a.expected and edited:
        same |= (same_key and agree > 0) or (agree > differ and bool(facts["page"]))
        same |= (agree > 2 and not differ) or a.rest == b.rest != ""
    identified = facts["doi"] or a.profile.preprint_identifiers & b.profile.preprint_identifiers
    may_merge = edited or identified or a.title == b.title
    if same or (may_merge and find_evidence(a.profile, b.profile) and not find_obstacle(a.profile, b.profile)):
        return 10 + 3 * shared + agree - differ + same_key + a.expected / 2
    return 0


def _is_revised(a: Side, b: Side, facts: Facts, agree: int, differ: int) -> bool:
    """Whether the title of `b`, in today's source, shows it to be `a` with a correction, or after its next step."""
    from cvformat.ops.titles import Likeness, compare_titles

    title = compare_titles(a.profile.title, b.profile.title)
    may_move = a.profile.early or a.work.status not in ("", "in press")  # To any venue.
    grew_up = a.expected and facts["authors"] is not False and (may_move or bool(a.work.status and facts["venue"]))
    if title >= Likeness.MISTYPED and not a.profile.title.generic:
        tolerated = 1 + bool(facts["venue"]) if a.expected else 0
        return differ <= tolerated or grew_up or (a.expected and bool(a.work.status) and differ <= 2)
    if _within(a.title, b.text) and _within(b.title, a.text):  # The same words, cut into other fields.
        return differ <= a.expected
    has_appeared = grew_up and not (b.profile.early or b.work.status)
    return bool(title) and (has_appeared or (a.expected and agree > 2 and not differ))


def _is_corrected(a: Side, b: Side, facts: Facts, agree: int, differ: int, shared: float) -> bool:
    """Whether the title of `b`, an entry of the list, shows it to be `a` as somebody has typed or corrected it."""
    from cvformat.ops.titles import Likeness, compare_titles

    title = compare_titles(a.profile.title, b.profile.title)
    sequel = title is Likeness.NONE and shared >= 0.6 and _numbers(a) != _numbers(b)  # "Part I" and "Part II".
    sequel &= not a.title.endswith(b.title) and abs(len(a.title) - len(b.title)) < 15  # Else it ran into other words.
    quoted = _within(a.title, b.title) or _within(b.title, a.title + a.text)
    quoted &= {a.work.type, b.work.type} != {WorkType.BOOK, WorkType.CHAPTER}
    grew_up = facts["authors"] is not False and any(side.profile.early or side.work.status for side in (a, b))
    if title >= Likeness.MISTYPED and not a.profile.title.generic:
        tolerated = 0 if a.absent else 2 + 2 * bool(facts["venue"]) if a.expected else 1
        return differ <= tolerated or (grew_up and not a.absent)
    if not sequel and (title or quoted):
        return (differ <= (agree > 1) or grew_up) if a.expected else (agree > (title is Likeness.LOOSE) and not differ)
    return a.expected and not differ and not sequel and shared >= 0.7 and agree > 0


def _numbers(side: Side) -> list[str]:
    return [word for word in side.profile.title.words if word.isdigit() or not word.strip("ivx")]


def _within(part: str, whole: str) -> bool:
    return len(part) >= 15 and part in whole


def _facts(a: Side, b: Side) -> Facts:
    """In what the works agree. A value agrees with a text in which it was misread."""
    from cvformat.ops.authors import same_authors
    from cvformat.ops.venues import same_venue

    def compare(x: object, y: object, alike: bool | None = False) -> bool | None:
        x, y = letters(str(x or "")), letters(str(y or ""))
        if not x or not y:
            return None
        return bool(x == y or alike or (len(x) > 3 and x in b.text) or (len(y) > 3 and y in a.text))

    x, y = a.work, b.work
    venue = compare(x.venue or x.event, y.venue or y.event, same_venue(a.profile.venue, b.profile.venue))
    return {
        "authors": same_authors(x, y),
        "year": compare(x.year, y.year),
        "venue": venue,
        "type": None if venue is not False or x.type is y.type else False,
        "volume": compare(x.volume, y.volume),
        "page": compare(a.profile.page, b.profile.page),
        "number": compare(x.number, y.number),
        "doi": compare(x.doi, y.doi),
    }
