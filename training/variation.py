"""Variations on a list of samples: the same habits with other titles, names and numbers, or with styles lost."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from cvformat.extract.fields.reading import Field
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.model import Name, Text
from cvformat.normalize.dates import YEAR
from cvformat.normalize.names import is_cjk, is_initials
from training.example import Sample, SampleList
from training.generator.material import Material
from training.generator.values import title_case

_SWAPPED = {"title": 0.75, "venue": 0.6, "publisher": 0.5, "place": 0.6, "series": 0.5}
_FROM_RECORDS = {"title": ("title", "computing title", "title"), "article-journal": ("journal",), "chapter": ("book",)}
Sort = tuple[str, bool]


def _sort_of(sample: Sample, field: Field) -> Sort | None:
    """Values of one sort can stand for one another."""
    value = sample.entry.text.plain[field.start : field.end]
    category = sample.categories[0] if len(sample.categories) in range(1, 5) else ""
    names = {each.name for each in sample.fields}
    holds_another = any(each != field and field.start <= each.start < field.end for each in sample.fields)
    if field.name not in _SWAPPED or holds_another or "\t" in value or not value:
        return None
    if field.name == "title":
        if category == "review-book" or value.lower().startswith(("review", "book review", "rez")):
            return None
        sort = category if category in ("grant", "prize", "software", "entry-encyclopedia") else "title"
    elif field.name == "venue":
        sort = category or ("article-journal" if "volume" in names and "editor" not in names else "")
    else:
        sort = f"{field.name} {category}"
    return (sort, max(value) > "\u2e80") if sort else None


class Variations:
    def __init__(self, lists: Iterable[SampleList], material: Material, random: Random) -> None:
        self.material, self.random = material, random
        values: dict[Sort, dict[str, None]] = defaultdict(dict)
        for sample in (sample for each in lists for sample in each.samples):
            for field in sample.fields:
                if sort := _sort_of(sample, field):
                    values[sort][" ".join(_balanced(sample.entry.text.plain[field.start : field.end]).split())] = None
        self.values = {sort: list(filter(None, found)) for sort, found in values.items()}
        self.people = material.people["crossref"] * 3 + material.people["dblp"][::5]

    def of(self, original: SampleList) -> SampleList:
        random, owner = self.random, original.owner
        plain, shift = random.random() < 0.2, random.randint(-8, 4)
        breaks = random.choices(("", " ", SOFT_BREAK), (90, 5, 5))[0]
        names: dict[str, tuple[str, str]] = {}  # By the old family name, so that co-authors recur as they did.
        samples = [self._varied(sample, names, plain, shift, breaks) for sample in original.samples]
        if owner and (new := names.get(owner.family.casefold())):
            owner = Name(given=new[0], family=new[1])
        return SampleList(samples, owner)

    def _varied(
        self, sample: Sample, names: dict[str, tuple[str, str]], plain: bool, shift: int, breaks: str
    ) -> Sample:
        text, random = sample.entry.text, self.random
        changes: list[tuple[Field, str]] = []
        for field in sample.fields:
            old = text.plain[field.start : field.end]
            if field.name == "person":
                changes += self._renamed(sample, field, names)
            elif (sort := _sort_of(sample, field)) and random.random() < _SWAPPED[field.name] and old == _balanced(old):
                recorded = sort[0] in _FROM_RECORDS and not sort[1] and random.random() < 0.4
                pool = (
                    self.material.values[random.choice(_FROM_RECORDS[sort[0]])] if recorded else self.values.get(sort)
                )
                new = _balanced(random.choice(pool or [old])) or old
                changes.append((field, _like(old, new) if field.name == "title" else new))
        parts: list[Text] = []
        moves, position, length = [], 0, 0
        for field, new in sorted(changes, key=lambda change: change[0].start):
            if field.start < position:
                continue
            look = max(text[field.start : field.end].runs(), key=lambda run: len(run[0]))[1]
            parts += [text[position : field.start], Text.of(new, look.style, look.link)]
            length += field.start - position + len(new)
            moves.append((position := field.end, length - field.end))
        text = Text.join([*parts, text[position:]])

        def moved(place: int) -> int:
            return place + next((move for end, move in reversed(moves) if end <= place), 0)

        def renumbered(match: re.Match[str]) -> str:
            if YEAR.fullmatch(match[0]):
                return str(min(max(int(match[0]) + shift, 1900), 2039))
            return match[0][:-1] + str(random.randint(1, 9))

        changed = re.sub(
            r"\S*(?:/|[Xx]iv)\S*|\d+(?:st|nd|rd|th)|([0-9]+)",
            lambda match: renumbered(match) if match[1] else match[0],
            text.plain,
        )
        entry = replace(
            sample.entry,
            text=Text(changed.replace("\n", breaks) if breaks else changed, () if plain else text.spans),
            year_above=YEAR.sub(renumbered, sample.entry.year_above),
            details=tuple((moved(start), moved(end)) for start, end in sample.entry.details),
        )
        fields = tuple(Field(name, moved(start), moved(end)) for name, start, end, _ in sample.fields)
        return replace(sample, entry=entry, fields=fields)

    def _renamed(self, sample: Sample, person: Field, names: dict[str, tuple[str, str]]) -> list[tuple[Field, str]]:
        parts = {
            f.name: f for f in sample.fields if f.name in ("given", "family") and person.start <= f.start < person.end
        }
        old = {name: sample.entry.text.plain[part.start : part.end] for name, part in parts.items()}
        if len(parts) < 2:
            return []
        if is_cjk(old["family"]):
            new = (self.random.choice(self.material.values[f"cjk {name}"]) for name in ("given", "family"))
            given, family = names.setdefault(old["family"] + old["given"], (next(new), next(new)))
            return [(parts["given"], given), (parts["family"], family)]
        unusual = not old["family"].replace("-", "").isalpha() or not old["family"].isascii()
        kept = (old["given"], old["family"]) if unusual or self.random.random() < 0.15 else None
        given, family = names.setdefault(old["family"].casefold(), kept or self.random.choice(self.people))
        first = old["given"].split()[0]
        if is_initials(first) or len(given.split()[0].strip(".")) < 2:
            given = given[0].upper() + old["given"][1:] if is_initials(first) else old["given"]
        else:
            given = given.split()[0] + old["given"][len(first) :]
        case = str.upper if old["family"].isupper() else str
        return [(parts["given"], given), (parts["family"], case(family))]


def _balanced(value: str) -> str:
    """The value, or "" if it leaves a bracket or a quotation open."""
    closed = value.count("(") == value.count(")") and value.count("“") == value.count("”") and value.count('"') % 2 == 0
    return value if closed else ""


def _like(old: str, new: str) -> str:
    """The new title in the capitals of the old, and wrapped where that was."""
    words = [word for word in old.split() if len(word) > 3]
    if old.isupper():
        new = new.upper()
    elif len(words) > 2 and all(word[0].isupper() for word in words):
        new = title_case(new)
    if (wrap := re.search("[\r\n]", old)) and (space := new.find(" ", wrap.start() * len(new) // len(old))) > 0:
        new = new[:space] + wrap[0] + new[space + 1 :]
    return new
