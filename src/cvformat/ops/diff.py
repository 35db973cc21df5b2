"""What two lists of works do not have in common."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from cvformat.model import Record, Work
from cvformat.ops.combine import combine
from cvformat.ops.differences import FieldDifference, differences
from cvformat.ops.groups import group_works
from cvformat.ops.mentions import mention
from cvformat.ops.profile import Kind, profile
from cvformat.ops.select import owner_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """A work that both records have, as each has it, and the fields that differ."""

    a: Work
    b: Work
    fields: tuple[FieldDifference, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Diff:
    """How record A differs from record B. It is false when they hold the same works.

    `same` counts the works in which they agree. `missing` is what B lacks, with A's person: the works that are only
    in A, and those of which B has only the preprint.
    """

    only_a: tuple[Work, ...] = ()
    only_b: tuple[Work, ...] = ()
    changed: tuple[Change, ...] = ()
    same: int = 0
    missing: Record = Record()

    def __bool__(self) -> bool:
        return bool(self.only_a or self.only_b or self.changed)

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, name_a: str = "A", name_b: str = "B") -> str:
        """For a terminal: "-" marks what is A's and "+" what is B's. Empty where nothing differs."""
        text = "\n".join(map(_printable, self._lines(name_a, name_b))).rstrip()
        return text and text + "\n"

    def to_json(self) -> str:
        """An object with `only_a`, `only_b`, `changed` and `same`."""
        data = {
            "only_a": [_summary(work) for work in self.only_a],
            "only_b": [_summary(work) for work in self.only_b],
            "changed": [
                {"a": _summary(change.a), "b": _summary(change.b), "fields": [asdict(field) for field in change.fields]}
                for change in self.changed
            ],
            "same": self.same,
        }
        return json.dumps(data, ensure_ascii=False, indent=2) + "\n"

    def _lines(self, name_a: str, name_b: str) -> Iterator[str]:
        for name, sign, works in (name_a, "-", self.only_a), (name_b, "+", self.only_b):
            if works:
                yield f"Only in {name}:"
                yield from (f"{sign} {_line(work)}" for work in works)
                yield ""
        if self.changed:
            yield f"Different (- {name_a}, + {name_b}):"
            for change in self.changed:
                yield f"~ {mention(change.a, 100)}"
                for field in change.fields:
                    yield f"    {field.name:<9} - {field.a or '(none)'}"
                    yield f"    {'':<9} + {field.b or '(none)'}"


def diff(a: Record, b: Record) -> Diff:
    """Works are paired as `merge` pairs them, so a work that one record lists twice counts once."""
    only_a, only_b, changed, missing, same = [], [], [], [], 0
    for group in group_works((a.works, b.works)).groups:
        ours, theirs = ([entry.profile for entry in group.entries if entry.source == side] for side in (0, 1))
        if not theirs:
            only_a.append(group.profile.work)
            missing.append(group.profile.work)
        elif not ours:
            only_b.append(group.profile.work)
        else:
            x, y = combine(ours), combine(theirs)
            if fields := tuple(differences(x, y)):
                changed.append(Change(a=x, b=y, fields=fields))
            else:
                same += 1
            if fields and profile(y).early and _supersedes_a_preprint(x):
                missing.append(x)
    return Diff(
        only_a=tuple(only_a),
        only_b=tuple(only_b),
        changed=tuple(changed),
        same=same,
        missing=Record(person=owner_of(missing, a), works=tuple(missing)),
    )


def _supersedes_a_preprint(work: Work) -> bool:
    """A report does not: a working paper is a report in one source and a preprint in another."""
    known = profile(work)
    return not known.early and known.kind is not Kind.REPORT


def _line(work: Work) -> str:
    names = [author.name.surname for author in work.authors[:1]]
    if names and (len(work.authors) > 1 or work.authors_cut_at is not None):
        names[0] += " et al."
    venue = work.venue_short or work.venue.plain or work.event or work.genre
    return ", ".join(filter(None, (*names, mention(work, 100), venue)))


def _summary(work: Work) -> dict[str, Any]:
    return {
        "key": work.key,
        "type": work.type.value,
        "title": work.title.plain,
        "authors": [str(author.name) for author in work.authors],
        "year": work.year,
        "venue": work.venue.plain or work.venue_short or work.event,
        "doi": work.doi,
        "source": str(work.origins[0].at) if work.origins else "",
    }


def _printable(line: str) -> str:
    """A title must not be able to send escape codes to the terminal."""
    return line if line.isprintable() else "".join(char if char.isprintable() else " " for char in line)
