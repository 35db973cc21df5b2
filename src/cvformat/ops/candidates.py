"""Which entries are worth comparing, found by their keys in time close to linear."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rapidfuzz.distance import Indel

from cvformat.ops.profile import Profile

# Entries that share a key are sorted, and each is compared with so many that precede it. That keeps a thousand
# prefaces from costing a million comparisons.
_NEIGHBOURS = 12
_VAGUE_NEIGHBOURS = 3


class Index:
    """Entries by their keys, to look others up in."""

    def __init__(self, entries: Sequence[Profile]) -> None:
        self._entries = entries
        self._orders = list(map(_order, entries))
        self._by_key: defaultdict[str, list[int]] = defaultdict(list)
        for place in sorted(range(len(entries)), key=self._orders.__getitem__):
            for key, _ in _keys(entries[place]):
                self._by_key[key].append(place)

    def near(self, entry: Profile) -> set[int]:
        """The indexes of those that are worth comparing with the entry."""
        near, order = set(), _order(entry)
        for key, reach in _keys(entry):
            places = self._by_key.get(key, ())
            at = bisect_left(places, order, key=self._orders.__getitem__) if len(places) > reach else 0
            for place in places[max(0, at - reach) : at + reach]:
                if place not in near and (reach == _NEIGHBOURS or _may_be_alike(entry, self._entries[place])):
                    near.add(place)
        return near

    def sharing_a_key(self, entry: Profile) -> set[int]:
        return {place for key, _ in _keys(entry) for place in self._by_key.get(key, ())}


def _keys(entry: Profile) -> list[tuple[str, int]]:
    """Each key, with the number of neighbours to compare under it."""
    return [(key, _NEIGHBOURS) for key in _sure_keys(entry)] + [(key, _VAGUE_NEIGHBOURS) for key in _vague_keys(entry)]


def candidate_pairs(profiles: Sequence[Profile]) -> set[tuple[int, int]]:
    """The pairs that are worth comparing."""
    ordered = sorted(enumerate(profiles), key=lambda pair: _order(pair[1]))
    vague = _neighbours(ordered, _vague_keys, _VAGUE_NEIGHBOURS)
    return {
        *_neighbours(ordered, _sure_keys, _NEIGHBOURS),
        *((i, j) for i, j in vague if _may_be_alike(profiles[i], profiles[j])),
    }


def _neighbours(
    ordered: Iterable[tuple[int, Profile]], keys: Callable[[Profile], Iterable[str]], count: int
) -> Iterator[tuple[int, int]]:
    """Each entry with the last few before it that share a key with it."""
    latest: dict[str, tuple[int, ...]] = {}
    for index, entry in ordered:
        others: set[int] = set()
        for key in set(keys(entry)):
            before = latest.get(key, ())
            others.update(before)
            latest[key] = (index, *before[: count - 1])
        yield from ((other, index) if other < index else (index, other) for other in others)


def _may_be_alike(one: Profile, other: Profile) -> bool:
    """Whether most of the shorter title is in the longer."""
    a, b = one.title.letters[:200], other.title.letters[:200]
    shorter = min(len(a), len(b))
    return Indel.distance(a, b) - abs(len(a) - len(b)) <= shorter // 4


def _order(entry: Profile) -> tuple[Any, ...]:
    work = entry.work
    return (
        entry.title.letters,
        work.year or 0,
        entry.first_author,
        work.volume,
        work.issue,
        entry.page,
        entry.venue.words,
    )


def _sure_keys(entry: Profile) -> Iterator[str]:
    yield from (value for _, value in entry.identifiers | entry.preprint_identifiers)
    if entry.title.letters:
        yield entry.title.letters
        yield from ("".join(kept) for kept, _ in entry.title.halves())
    else:
        yield f"untitled {entry.work.year} {entry.first_author}"
    if entry.page:
        yield f"{entry.work.year} {entry.page} {entry.first_author}"


def _vague_keys(entry: Profile) -> tuple[str, ...]:
    """A mistyped title still has one of its ends right, or else its year and first author."""
    letters, author = entry.title.letters.removeprefix("the"), entry.first_author
    if not letters:
        return ()
    ends = f"{letters[:12]}…", f"…{letters[-12:]}", f"{letters[:3]}…{author}", f"{author}…{letters[-3:]}"
    return *ends, f"{entry.work.year} {author}"
