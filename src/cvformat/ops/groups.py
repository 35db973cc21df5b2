"""Sort the entries of several lists into groups, one for each work, in time close to linear."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from cvformat.model import Work
from cvformat.normalize.matching import fold
from cvformat.ops.combine import combine
from cvformat.ops.match import find_evidence, find_obstacle
from cvformat.ops.profile import Profile, profile

# Entries that share a key are sorted, and each is compared with so many that precede it. That keeps a thousand
# prefaces from costing a million comparisons.
_NEIGHBOURS = 12
_VAGUE_NEIGHBOURS = 3


class Entry(NamedTuple):
    position: int  # Among the entries of all lists.
    source: int  # The index of its list.
    profile: Profile


class Group(NamedTuple):
    """The entries for one work, and the work that they make together."""

    entries: list[Entry]
    sources: set[int]
    profile: Profile


class Grouping(NamedTuple):
    groups: list[Group]  # In the order of their first entries.
    near_misses: list[tuple[Work, Work, str]]  # Works that look alike, and why they are two.


def group_works(lists: Sequence[Sequence[Work]], *, keep_preprints: bool = False) -> Grouping:
    groups: list[Group] = []
    for source, works in enumerate(lists):
        for work in works:
            entry = Entry(len(groups), source, profile(work))
            groups.append(Group([entry], {source}, entry.profile))
    # A group knows more than each of its entries, and so may match what none of them did.
    while True:
        joined, near_misses = _join_matches(_join_copies(groups), keep_preprints=keep_preprints)
        if len(joined) == len(groups):
            return Grouping(joined, near_misses)
        groups = joined


def _join_copies(groups: list[Group]) -> list[Group]:
    copies: defaultdict[Work, list[Group]] = defaultdict(list)
    for group in groups:
        copies[group.profile.work].append(group)
    return [_group([e for group in same for e in group.entries]) if same[1:] else same[0] for same in copies.values()]


def _join_matches(groups: list[Group], *, keep_preprints: bool) -> Grouping:
    """Join the best matches first. Each join is checked against all that the two sides have become by then."""
    profiles = [group.profile for group in groups]
    matches = [(found, -i, -j) for i, j in _candidates(profiles) if (found := find_evidence(profiles[i], profiles[j]))]
    remaining = dict(enumerate(groups))
    joined_to: dict[int, int] = {}
    near_misses = []
    for _, i, j in sorted(matches, reverse=True):
        first, second = sorted((_leader(-i, joined_to), _leader(-j, joined_to)))
        if first == second:
            continue
        a, b = remaining[first], remaining[second]
        one_list = not a.sources.isdisjoint(b.sources)
        if reason := find_obstacle(a.profile, b.profile, one_list=one_list, keep_preprints=keep_preprints):
            near_misses.append((first, second, reason))
        else:
            both = profile(combine((a.profile, b.profile)))
            remaining[first] = Group(a.entries + b.entries, a.sources | b.sources, both)
            joined_to[second] = first
            del remaining[second]
    # Entries were added as they matched, but it is their order in the input that decides a conflict.
    in_order = [
        group if group is groups[index] or len(group.entries) == 2 else _group(group.entries)
        for index, group in remaining.items()
    ]
    return Grouping(in_order, [(profiles[i].work, profiles[j].work, reason) for i, j, reason in sorted(near_misses)])


def _leader(index: int, joined_to: dict[int, int]) -> int:
    """The group that has taken this one in, directly or not. The way there is shortened for the next time."""
    while index in joined_to:
        joined_to[index] = joined_to.get(joined_to[index], joined_to[index])
        index = joined_to[index]
    return index


def _group(entries: list[Entry]) -> Group:
    entries = sorted(entries, key=lambda entry: entry.position)
    work = combine([entry.profile for entry in entries])
    return Group(entries, {entry.source for entry in entries}, profile(work))


def _candidates(profiles: Sequence[Profile]) -> set[tuple[int, int]]:
    """The pairs that are worth comparing."""
    ordered = sorted(enumerate(profiles), key=lambda pair: _order(pair[1]))
    letters = [entry.title.letters[:200] for entry in profiles]
    vague = _neighbours(ordered, _vague_keys, _VAGUE_NEIGHBOURS)
    return {
        *_neighbours(ordered, _sure_keys, _NEIGHBOURS),
        *((i, j) for i, j in vague if _may_be_alike(letters[i], letters[j])),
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


def _may_be_alike(a: str, b: str) -> bool:
    """Whether most of the shorter title is in the longer."""
    shorter = min(len(a), len(b))
    return Indel.distance(a, b) - abs(len(a) - len(b)) <= shorter // 4


def _order(entry: Profile) -> tuple[object, ...]:
    work = entry.work
    return (
        entry.title.letters,
        work.year or 0,
        _first_author(work),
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
    if entry.page:
        yield f"{entry.work.year} {entry.page} {_first_author(entry.work)}"


def _vague_keys(entry: Profile) -> tuple[str, ...]:
    """A mistyped title still has one of its ends right, or else its year and first author."""
    letters, author = entry.title.letters.removeprefix("the"), _first_author(entry.work)
    if not letters:
        return ()
    ends = f"{letters[:12]}…", f"…{letters[-12:]}", f"{letters[:3]}…{author}", f"{author}…{letters[-3:]}"
    return *ends, f"{entry.work.year} {author}"


def _first_author(work: Work) -> str:
    return fold(work.authors[0].name.family) if work.authors else ""
