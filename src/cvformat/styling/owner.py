"""Whose name is in bold, and which of a work's people that is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cvformat.model import Contributor, Name, Record, Style, Text, Work
from cvformat.normalize.matching import fullness, most_shared_name, same_person, spelled_out

Spellings = frozenset[Name]  # All the ways in which a list of works writes one person.
_STAND_HIGH = frozenset("*∗⁎¹²³⁺")  # Marks that need no raising.


class Listed(NamedTuple):
    """A work with the people to set in bold, and whether to print the authors' marks."""

    work: Work
    owners: tuple[Spellings, ...] = ()
    with_marks: bool = False

    def bold(self, people: Sequence[Contributor]) -> set[int]:
        """Nobody is in a list twice: of "S. Cheng" and "Shenggan Cheng", the fuller is Shenggan Cheng."""
        matches = ([index for index, person in enumerate(people) if person.name in owner] for owner in self.owners)
        return {max(found, key=lambda index: fullness(people[index].name)) for found in matches if found}

    def marks(self, person: Contributor) -> Text:
        return mark_text(person.marks) if self.with_marks and person.marks else Text()


def mark_text(marks: Sequence[str]) -> Text:
    separator = "," if any(mark.isalnum() for mark in marks) else ""
    text = separator.join(marks)
    return Text.of(text, Style.NONE if _STAND_HIGH.issuperset(text) else Style.SUPERSCRIPT)


def spellings(name: Name, works: Sequence[Work]) -> Spellings:
    """Where "S. Cheng" fits both Shenggan and Shu, it is the one whom more works name."""
    counts = Counter(person.name for work in works for person in (*work.authors, *work.editors, *work.translators))
    matches = [other for other in counts if same_person(name, other)]
    if not spelled_out(name) and (fuller := [other for other in matches if fullness(other)[:2] > fullness(name)[:2]]):
        likeliest = max(fuller, key=lambda other: counts[other])
        matches = [other for other in matches if same_person(likeliest, other)]
    return frozenset(matches)


def owner_name(record: Record) -> Name | None:
    return record.person.name or most_shared_name(record.works)


def owner_spellings(record: Record) -> Spellings:
    """A record that does not say whose it is, such as a .bib file, belongs to the name that most works share."""
    names = (owner_name(record), *record.person.other_names)
    return frozenset().union(*(spellings(name, record.works) for name in names if name))
