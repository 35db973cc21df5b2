"""Whether a work covers an entry: they match, and the entry adds nothing to the work."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from cvformat.model import Work
from cvformat.ops.candidates import Index
from cvformat.ops.combine import adds_nothing
from cvformat.ops.match import Evidence, find_evidence, find_obstacle
from cvformat.ops.profile import Profile


class Rules:
    """The matching of one merge, with its options. It remembers what covers what, as that is asked several times."""

    def __init__(self, keep_preprints: bool) -> None:
        self._keep_preprints = keep_preprints
        self._known: dict[tuple[Profile, Profile], Evidence | None] = {}

    def obstacle(self, a: Profile, b: Profile, *, one_list: bool = False) -> str:
        return find_obstacle(a, b, one_list=one_list, keep_preprints=self._keep_preprints)

    def coverage(self, work: Profile, entry: Profile) -> Evidence | None:
        """The evidence for the match, if the work covers the entry."""
        if (work, entry) not in self._known:
            evidence = find_evidence(work, entry)
            covers = evidence and not self.obstacle(work, entry) and adds_nothing(work, entry)
            self._known[work, entry] = evidence if covers else None
        return self._known[work, entry]


class Catalog:
    """The works of one list, to look up the entries of another in."""

    def __init__(self, works: Sequence[Profile], rules: Rules) -> None:
        self._works = works
        self._rules = rules

    def place_all(self, entries: Sequence[Profile]) -> list[int] | None:
        """For each entry the index of the work that covers it, or None unless all are covered."""
        places = {}
        for index, place in self._places(entries):
            if place is None:
                return None
            places[index] = place
        return [places[index] for index in range(len(entries))]

    def lacking(self, entries: Sequence[Profile]) -> list[int]:
        """The indexes of the entries that no work covers."""
        return [index for index, place in self._places(entries) if place is None]

    def _places(self, entries: Sequence[Profile]) -> Iterator[tuple[int, int | None]]:
        """Copies first, then the best matches. A work takes a second entry only as it would within one list."""
        taken: dict[int, Work] = {}
        matches: list[tuple[Evidence, int, int]] = []
        waiting = set()
        for index, entry in enumerate(entries):
            if (place := self._copies.get(entry)) is not None:
                taken[place] = entry.work
                yield index, place
                continue
            found = self._covering(entry, self._index.near(entry)) or self._covering(
                entry, self._index.sharing_a_key(entry)
            )
            if found:
                matches += ((evidence, -index, -place) for evidence, place in found)
                waiting.add(index)
            else:
                yield index, None
        for _, i, j in sorted(matches, reverse=True):
            if -i not in waiting:
                continue
            is_first = taken.setdefault(-j, entries[-i].work) == entries[-i].work
            if is_first or not self._rules.obstacle(self._works[-j], entries[-i], one_list=True):
                waiting.remove(-i)
                yield -i, -j
        yield from ((index, None) for index in sorted(waiting))

    def _covering(self, entry: Profile, places: set[int]) -> list[tuple[Evidence, int]]:
        return [(evidence, place) for place in places if (evidence := self._rules.coverage(self._works[place], entry))]

    @cached_property
    def _copies(self) -> dict[Profile, int]:
        return {entry: place for place, entry in enumerate(self._works)}

    @cached_property
    def _index(self) -> Index:
        return Index(self._works)
