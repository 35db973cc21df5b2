"""A language model's answer as readings. The model only points: every value is a stretch of the CV's own text."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cvformat.extract.fields.reading import Field, Reading
from cvformat.extract.structure.cells import Part
from cvformat.extract.structure.entry import CATEGORIES, STATUSES, Entry, Kind
from cvformat.extract.structure.grouping import Group, entry_of
from cvformat.model import Text
from cvformat.normalize.dates import YEAR
from cvformat.normalize.matching import fold
from cvformat.normalize.names import is_cjk
from cvformat.online.prompts import VALUES, Question
from cvformat.online.service import Message

_CATEGORIES = {str(category): category for category in CATEGORIES}
_NEAR = 12  # Characters between the halves of a name: a comma, marks, a nickname.


class Finder:
    """Finds values in a text by their letters and digits, whatever their case, accents, spacing and punctuation."""

    def __init__(self, text: Text) -> None:
        self._plain = text.plain
        self._edges = {0, len(text), *(edge for span in text.spans for edge in span[:2])}
        kept = [(letter, at) for at, char in enumerate(text.plain) for letter in letters(char)]
        self._letters, self._places = "".join(letter for letter, _ in kept), [at for _, at in kept]

    def find(self, name: str, value: str, taken: Sequence[Field] = ()) -> list[Field]:
        """Each place where the value stands as whole words, outside the fields that are taken."""
        wanted = letters(value)
        starts = [match.start() for match in re.finditer(f"(?={wanted})", self._letters)] if wanted else []
        fields = (Field(name, self._places[at], self._places[at + len(wanted) - 1] + 1) for at in starts)
        return [
            field
            for field in fields
            if self._is_edge(field.start) and self._is_edge(field.end) and not any(overlap(field, f) for f in taken)
        ]

    def _is_edge(self, at: int) -> bool:
        pair = self._plain[at - 1 : at + 1]
        return at in self._edges or not (pair.isalpha() or pair.isdecimal()) or any(map(is_cjk, pair))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def overlap(a: Field, b: Field) -> bool:
    return a.start < b.end and b.start < a.end


def items_in(content: str) -> list[Message] | None:
    """The entries of an answer, or None if it is not as the schema says. Some servers do not enforce that."""
    content = content.rpartition("</think>")[2]
    try:
        items = json.loads(content[content.index("{") : content.rindex("}") + 1])["entries"]
        valid = all(item["kind"] in _CATEGORIES and {type(n) for n in item["lines"]} == {int} for item in items)
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return items if valid and isinstance(items, list) else None


def ground_all(items: list[Message], question: Question, counts: Counter[bool]) -> list[tuple[Reading, set[str]]]:
    """Each item as a reading, with the fields whose values are not in its lines. `counts` tallies what is found."""
    grounded: list[tuple[Reading, set[str]]] = []
    for item in items:
        values = {key: str(item[key]) for key in ("authors", "editors", *VALUES) if letters(str(item.get(key) or ""))}
        if not all(0 < number <= len(question.lines) for number in item["lines"]):
            counts[False] += len(values) or 1
            continue
        entry = _entry(item["lines"], question)
        last = grounded[-1][0] if grounded and grounded[-1][0].fields else None
        if last and last.entry.numbers[-1] in entry.numbers and not isinstance(last.category, Kind):
            # Works run on in one paragraph. What lies between them, such as a DOI, is the first one's.
            end = max(field.end for field in last.fields)
            if (start := entry.text.plain.rfind(last.entry.text.plain[end:])) > 0:
                rest, lost = _ground(item, values, replace(entry, text=entry.text[start:]), question)
                if rest.fields and "title" in values.keys() - lost:
                    gap = rest.fields[0].start
                    entry = replace(entry, text=entry.text[start + gap :])
                    grounded[-1] = (
                        replace(last, entry=replace(last.entry, text=last.entry.text[: end + gap])),
                        grounded[-1][1],
                    )
        grounded.append(_ground(item, values, entry, question))
        counts.update({False: len(grounded[-1][1]), True: len(values) - len(grounded[-1][1])})
    return grounded


def _ground(item: Message, values: dict[str, str], entry: Entry, question: Question) -> tuple[Reading, set[str]]:
    finder, fields, names, lost, above = Finder(entry.text), list[Field](), list[tuple[Field, ...]](), set(), ""
    for key in sorted(values, key=lambda key: (key != "title", key == "date", -len(values[key]))):
        name = {"subject": "genre", "authors": "author", "editors": "editor"}.get(key, key)
        if key in ("authors", "editors"):
            people = _people(values[key], finder, fields)
            found = [Field(name, people[0][0].start, people[-1][-1].end)] if people else []
            names += people
        else:  # A year or an acronym may stand within the name of the venue.
            found = finder.find(name, values[key], fields)
            found = found or (finder.find(name, values[key]) if key in ("date", "venue_short") else [])
            found.sort(key=lambda field: entry.text.plain[field.start : field.end] != values[key])
        if key == "date" and found:
            if entry.text.plain.startswith(values[key], found[0].start):  # With the dash of an open period.
                found[0] = found[0]._replace(end=found[0].start + len(values[key]))
            year = YEAR.search(entry.text.plain, *found[0][1:3]) or re.compile(r"\d\d").search(
                entry.text.plain, *found[0][1:3]
            )
            fields += [Field("year", *year.span())] if year else []
        elif key == "date":
            above = _year_above(values[key], question, min(item["lines"]))
        fields += found[:1]
        lost |= set() if found or (key == "date" and above) else {name}
    reading = Reading(
        entry=replace(entry, year_above=above),
        fields=tuple(sorted(fields, key=lambda field: field.start)),
        names=tuple(names),
        category=_CATEGORIES[item["kind"]],
        status=item["status"] if item.get("status") in STATUSES else "",
        dated_above=bool(above),
        coauthors_only=item.get("with") is True,
    )
    return reading, lost


def _entry(places: list[int], question: Question) -> Entry:
    """The named lines as one text, with the rows of links that the offline reader gives to the same entry."""
    numbers = {question.lines[place - 1][0][0].number for place in places}
    like = max(
        question.entries, key=lambda e: (len(numbers.intersection(e.numbers)), -abs(e.numbers[0] - min(numbers)))
    )
    adds = like.numbers if like.numbers[0] in numbers else ()
    pairs = [pair for line in question.lines for pair in line]
    chosen = [
        n
        for n, (cell, part) in enumerate(pairs)
        if cell.number in numbers or (cell.number in adds and part is Part.DETAIL)
    ]
    entry = entry_of(Group(chosen, like.headings, "", 0), [cell for cell, _ in pairs], [part for _, part in pairs])
    return replace(entry, alone=like.alone)


def _people(value: str, finder: Finder, taken: Sequence[Field]) -> list[tuple[Field, ...]]:
    """Each name as its parts, in the order of the text. None of them, unless all are found."""
    people: list[tuple[Field, ...]] = []
    for person in filter(lambda person: letters(person) not in ("", "etal", "others"), value.split(";")):
        family, comma, given = person.partition(",")
        given, _, suffix = given.partition(",")
        used = [*taken, Field("", 0, people[-1][-1].end if people else 0)]
        kind = "family" if comma or " " not in family.strip() else "literal"
        spellings = [
            (surname, *parts)
            for surname in finder.find(kind, family, used)
            for parts in (
                [[each] for each in finder.find("given", given, [*used, surname])] if letters(given) else [[]]
            )
        ]
        near = [sorted(parts, key=lambda part: part.start) for parts in spellings]
        near = [parts for parts in near if parts[-1].start - parts[0].end <= _NEAR]
        if not near:
            return []
        name = min(near, key=lambda parts: parts[-1].end)
        suffixes = finder.find("suffix", suffix, name)
        people.append((*name, *(each for each in suffixes if 0 <= each.start - name[-1].end <= 3)))
    return people


def _year_above(date: str, question: Question, place: int) -> str:
    """The year of the date, if it stands above that line as a heading or a label."""
    first, year = question.entries[0], YEAR.search(date)
    labels = [cell.text.plain for line in question.lines[: place - 1] for cell, _ in line if len(cell.text) < 60]
    return year[0] if year and any(year[0] in text for text in (first.year_above, *first.headings, *labels)) else ""
