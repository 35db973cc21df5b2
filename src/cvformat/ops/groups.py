"""Sort the entries of several lists into groups, one for each work, in time close to linear.

Grouping the resulting works with any of the lists again gives the same works, because every entry is covered by a
work of the result, and a list that the first one covers takes no part in the matching.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from cvformat.model import Work
from cvformat.ops.candidates import candidate_pairs
from cvformat.ops.combine import combine
from cvformat.ops.coverage import Catalog, Rules
from cvformat.ops.match import find_evidence
from cvformat.ops.profile import Profile, profile

_ROUNDS = 10  # One, unless entries are set apart; then two or three.


class Member(NamedTuple):
    position: int  # Among the entries of all lists.
    source: int  # The index of its list.
    profile: Profile


class Group(NamedTuple):
    """The entries for one work, and the work that they make together."""

    entries: list[Member]  # In the order of the input.
    sources: set[int]
    profile: Profile


class Grouping(NamedTuple):
    groups: list[Group]  # In the order of their first entries.
    near_misses: list[tuple[Work, Work, str]]  # Works that look alike, and why they are two.


def group_works(lists: Sequence[Sequence[Work]], *, keep_preprints: bool = False) -> Grouping:
    rules, positions = Rules(keep_preprints), count()
    members = [[Member(next(positions), n, profile(work)) for work in works] for n, works in enumerate(lists)]
    groups = _join_copies(_first_groups(members, rules))
    for _ in range(_ROUNDS):
        grouping, settled = _join_covered(groups, rules)
        result = Catalog([group.profile for group in grouping.groups], rules)
        strays = [(entries, n) for entries in members for n in result.lacking([entry.profile for entry in entries])]
        unchanged = len(grouping.groups) == len(groups) and all(group.sources == {0} for group in groups)
        if not strays and (settled or unchanged):
            break
        # From here on the works are one list, as they will be in the next merge.
        moved = {entries[n].position for entries, n in strays}
        staying = (([e for e in group.entries if e.position not in moved], group) for group in grouping.groups)
        groups = sorted((Group(entries, {0}, group.profile) for entries, group in staying if entries), key=_position)
        for entries, n in strays:  # They come last, so that they can only add to a work.
            entries[n] = entries[n]._replace(position=next(positions))
            groups.append(Group([entries[n]], {0}, entries[n].profile))
        groups = _join_copies(groups)
    return grouping


def _first_groups(members: list[list[Member]], rules: Rules) -> list[Group]:
    """A group for each entry, but those of a list that the first one covers are with the works that cover them."""
    groups = [Group([member], {0}, member.profile) for entries in members[:1] for member in entries]
    first = Catalog([group.profile for group in groups], rules)
    covered = defaultdict(list)
    for source, entries in enumerate(members[1:], 1):
        alone = [Group([member], {source}, member.profile) for member in entries]
        if places := first.place_all([member.profile for member in entries]):
            for place, group in zip(places, alone, strict=True):
                covered[place].append(group)
        else:
            groups += alone
    for place, others in covered.items():
        groups[place] = _join([groups[place], *others])
    return groups


def _join_covered(groups: list[Group], rules: Rules) -> tuple[Grouping, bool]:
    """Join what matches, but for a part that its work would not cover: one that matched only through another part.

    Also whether there was no such part.
    """
    done: list[Group] = []
    near_misses, settled = None, True
    while groups:
        part_at = {_position(group): group for group in groups}
        joined, missed = _join_all(groups, part_at, rules)
        groups, near_misses = [], missed if near_misses is None else near_misses
        for group in joined:
            parts = _parts(group, part_at)
            if _uncovered(group, parts, rules):  # A gap that is filled may change what kind of work it is.
                group = group._replace(profile=profile(combine([each.profile for each in (group, *parts)])))
                settled = False
            if apart := _uncovered(group, parts, rules):
                done += (parts[index] for index in apart)
                groups += (part for index, part in enumerate(parts) if index not in apart)
            else:
                done.append(group)
        groups.sort(key=_position)
    return Grouping(sorted(done, key=_position), near_misses or []), settled


def _uncovered(group: Group, parts: list[Group], rules: Rules) -> set[int]:
    if len(parts) == 1:
        return set()
    work, given = group.profile, Counter(source for part in parts for source in part.sources)
    return {
        index
        for index, part in enumerate(parts)
        if part.profile != work
        and (
            not rules.coverage(work, part.profile)
            or (any(given[source] > 1 for source in part.sources) and rules.obstacle(work, part.profile, one_list=True))
        )
    }


def _join_all(groups: list[Group], part_at: dict[int, Group], rules: Rules) -> Grouping:
    """A group knows more than each of its entries, and so may match what none of them did."""
    while True:
        before = {id(group) for group in groups}
        joined, near_misses = _join_matches(_join_copies(groups), rules)
        if len(joined) == len(groups):
            return Grouping(joined, near_misses)
        # Parts were added as they matched, but it is their order in the input that decides a conflict.
        groups = [
            _join(parts) if id(group) not in before and len(parts := _parts(group, part_at)) > 2 else group
            for group in joined
        ]


def _join_copies(groups: list[Group]) -> list[Group]:
    copies: defaultdict[Profile, list[Group]] = defaultdict(list)
    for group in groups:
        copies[group.profile].append(group)
    return [_join(same) if same[1:] else same[0] for same in copies.values()]


def _join_matches(groups: list[Group], rules: Rules) -> Grouping:
    """Join the best matches first. Each join is checked against all that the two sides have become by then."""
    profiles = [group.profile for group in groups]
    pairs = candidate_pairs(profiles)
    matches = [(found, -i, -j) for i, j in pairs if (found := find_evidence(profiles[i], profiles[j]))]
    remaining = dict(enumerate(groups))
    joined_to: dict[int, int] = {}
    near_misses = []
    for _, i, j in sorted(matches, reverse=True):
        first, second = sorted((_leader(-i, joined_to), _leader(-j, joined_to)))
        if first == second:
            continue
        a, b = remaining[first], remaining[second]
        if reason := rules.obstacle(a.profile, b.profile, one_list=not a.sources.isdisjoint(b.sources)):
            near_misses.append((first, second, reason))
        else:
            remaining[first] = _join((a, b))
            joined_to[second] = first
            del remaining[second]
    told = [(profiles[i].work, profiles[j].work, reason) for i, j, reason in sorted(near_misses)]
    return Grouping(list(remaining.values()), told)


def _leader(index: int, joined_to: dict[int, int]) -> int:
    """The group that has taken this one in, directly or not. The way there is shortened for the next time."""
    while index in joined_to:
        joined_to[index] = joined_to.get(joined_to[index], joined_to[index])
        index = joined_to[index]
    return index


def _join(groups: Sequence[Group]) -> Group:
    entries: Iterable[Member] = (entry for group in groups for entry in group.entries)
    sources = {source for group in groups for source in group.sources}
    work = combine([group.profile for group in groups])
    known = replace(groups[0].profile, work=work) if work == groups[0].profile.work else profile(work)
    return Group(sorted(entries, key=lambda entry: entry.position), sources, known)


def _parts(group: Group, part_at: dict[int, Group]) -> list[Group]:
    """The groups that were joined to make this one."""
    return [part_at[entry.position] for entry in group.entries if entry.position in part_at]


def _position(group: Group) -> int:
    return group.entries[0].position
