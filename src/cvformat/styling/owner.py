"""Whose names are in bold or underlined, and which of a work's people they are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from cvformat.model import Contributor, Mark, Name, Record, Report, Style, Text, Work
from cvformat.model.names import UNDERLINED
from cvformat.normalize.matching import fullness, most_shared_name, name_keys, same_person, spelled_out

Spellings = frozenset[Name]  # All the ways in which a list of works writes one person.
ROLES = {"author": "authors", "editor": "editors", "translator": "translators"}  # CSL's name, and the model's.
_STAND_HIGH = frozenset("*∗⁎¹²³⁺")  # Marks that need no raising.


class Listed(NamedTuple):
    """A work with the people to set in bold, and whether to print the authors' marks."""

    work: Work
    owners: tuple[Spellings, ...] = ()
    with_marks: bool = False
    with_underlines: bool = False

    def looks(self, people: Sequence[Contributor]) -> dict[int, tuple[Style, Text]]:
        """By their index, the style of those who stand out, and the marks that follow their name."""
        bold = _among(people, self.owners) if people and self.owners else ()
        looks = {}
        for index, person in enumerate(people):
            if person.marks or index in bold:
                style = Style.BOLD if index in bold else Style.NONE
                style |= Style.UNDERLINE if self.with_underlines and UNDERLINED in person.marks else Style.NONE
                looks[index] = (
                    style,
                    mark_text([mark for mark in person.marks if self.with_marks and mark != UNDERLINED]),
                )
        return looks


def _among(people: Sequence[Contributor], wanted: Sequence[Spellings]) -> set[int]:
    """Nobody is in a list twice: of "A. Okafor" and "Ada Okafor", the fuller is Ada Okafor."""
    matches = ([index for index, person in enumerate(people) if person.name in one] for one in wanted)
    return {max(found, key=lambda index: fullness(people[index].name)) for found in matches if found}


def mark_text(marks: Sequence[str]) -> Text:
    separator = "," if any(mark.isalnum() for mark in marks) else ""
    text = separator.join(marks)
    return Text.of(text, Style.NONE if _STAND_HIGH.issuperset(text) else Style.SUPERSCRIPT)


def spellings(names: Sequence[Name], works: Sequence[Work]) -> list[Spellings]:
    """How the works write each name. Where "A. Okafor" fits both Ada and Abel, it is the one whom more works name."""
    if not names:
        return []
    counts = Counter(person.name for work in works for person in (*work.authors, *work.editors, *work.translators))
    keys = {other: name_keys(other) for other in counts}
    result = []
    for name in names:
        own = name_keys(name)
        matches = [other for other in counts if not own.isdisjoint(keys[other]) and same_person(name, other)]
        if not spelled_out(name) and (fuller := [each for each in matches if fullness(each)[:2] > fullness(name)[:2]]):
            likeliest = max(fuller, key=lambda other: counts[other])
            matches = [other for other in matches if same_person(likeliest, other)]
        result.append(frozenset(matches))
    return result


def underlined(records: Sequence[Record], names: Sequence[Name], meaning: str, report: Report) -> list[Record]:
    """The records with these people marked as underlined. `meaning` explains every underline that has no legend."""
    wanted = spellings(names, [work for record in records for work in record.works])
    if missing := [str(name) for name, found in zip(names, wanted, strict=True) if not found]:
        report.note("name-not-found", f"no work names {', '.join(missing)}", hint="check the spelling of --underline")

    anyone = frozenset().union(*wanted)

    def marked(work: Work) -> Work:
        for role in ROLES.values():
            people = list(getattr(work, role))
            present = {person.name for person in people} & anyone
            for index in _among(people, [one for one in wanted if not one.isdisjoint(present)]):
                people[index] = replace(people[index], marks=tuple(dict.fromkeys((*people[index].marks, UNDERLINED))))
            if any(UNDERLINED in person.marks for person in people):
                explained = not meaning or any(line.symbol == UNDERLINED for line in work.legend)
                legend = work.legend if explained else (*work.legend, Mark(symbol=UNDERLINED, meaning=meaning))
                work = replace(work, legend=legend, **{role: tuple(people)})  # type: ignore[arg-type]
        return work

    return [replace(record, works=tuple(map(marked, record.works))) for record in records]


def person_heading(record: Record) -> str:
    """Whose record this is: the owner's name, or else that of its file."""
    places = (
        *(origin.at for work in record.works[:1] for origin in work.origins),
        *(each.at for each in record.diagnostics),
    )
    return str(owner_name(record) or next((PurePath(at.file).stem for at in places if at.file), "Unknown"))


def owner_name(record: Record) -> Name | None:
    return record.person.name or most_shared_name(record.works)


def owner_spellings(record: Record) -> Spellings:
    """A record that does not say whose it is, such as a .bib file, belongs to the name that most works share."""
    names = (owner_name(record), *record.person.other_names)
    return frozenset().union(*spellings(list(filter(None, names)), record.works))
