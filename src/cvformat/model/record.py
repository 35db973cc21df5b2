"""What one input holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import overload

from cvformat.model.diagnostics import Diagnostic, Report
from cvformat.model.person import Person
from cvformat.model.plain import NO_ITEMS, Checked, Takes
from cvformat.model.rows import Row, html_table, row
from cvformat.model.work import Work


@dataclass(frozen=True, kw_only=True, repr=False)
class Record(Checked, Sequence[Work]):
    """A person and their works, with the problems met in reading them.

    It is a sequence of its works. `record["okafor2021moss"]` finds one by its citation key, or by the key that
    writing the record would give it. A record without works is still true.
    """

    person: Person = Person()
    works: Takes[tuple[Work, ...], Iterable[Work]] = NO_ITEMS
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False, repr=False)

    def __len__(self) -> int:
        return len(self.works)

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Work]:
        return iter(self.works)

    def __contains__(self, work: object) -> bool:
        return work in (self._by_key if isinstance(work, str) else self.works)

    @overload
    def __getitem__(self, place: int | str) -> Work: ...
    @overload
    def __getitem__(self, place: slice) -> Record: ...
    def __getitem__(self, place: int | str | slice) -> Work | Record:
        if isinstance(place, slice):
            return replace(self, works=self.works[place])
        return self._by_key[place] if isinstance(place, str) else self.works[place]

    def rows(self) -> list[Row]:
        """A dict of strings and numbers for each work, with the columns of the CSV format, as for a data frame."""
        return [row(work, key) for work, key in zip(self.works, self._keys, strict=True)]

    def _repr_html_(self) -> str:
        return html_table(self.works, self._keys, str(self.person.name or ""), len(self.diagnostics))

    @cached_property
    def _keys(self) -> Sequence[str]:
        from cvformat.formats.keys import citation_keys

        return citation_keys(self.works, Report(), tex=False)

    @cached_property
    def _by_key(self) -> dict[str, Work]:
        return dict(zip(self._keys, self.works, strict=True))
