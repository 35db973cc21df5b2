"""Variations on a written list: the same habits with other titles, names and sources, or with styles lost."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from cvformat.model import Text
from training.example import Example
from training.material import Material
from training.written import WrittenList

_SWAPPED = {"title": 0.7, "author": 0.4, "editor": 0.5, "venue": 0.6, "publisher": 0.5, "place": 0.6, "series": 0.5}
_SWAPPED |= {"volume": 0.4, "issue": 0.4, "pages": 0.4}
_FROM_RECORDS = {"title": "title", "journal": "journal", "place": "place", "publisher": "publisher"}


def _sort_of(entry: Example, name: str, value: str) -> tuple[str, bool]:
    """Values of one sort can stand for one another."""
    names = {field.name for field in entry.fields}
    if name == "venue":
        name = (
            "journal"
            if "volume" in names and not names & {"editor", "series", "place"}
            else "book" * ("editor" in names)
        )
    elif name == "title" and value.lower().startswith(("review", "book review", "rez")):
        name = ""
    return name, max(value, default="") > "\u2e80"


class Variations:
    def __init__(self, lists: list[WrittenList], material: Material, random: Random) -> None:
        self.material, self.random = material, random
        self.values: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for entry in (entry for each in lists for entry in each.entries):
            for name, start, end, _ in entry.fields:
                value = entry.text.plain[start:end]
                self.values[_sort_of(entry, name, value)].append(value)

    def of(self, original: WrittenList) -> WrittenList:
        plain, one_line = self.random.random() < 0.25, self.random.random() < 0.1
        items: list[Example | Text] = []
        for item in original.items:
            if isinstance(item, Example):
                item = self._swapped(item)
                text = item.text.plain.replace("\n", " ") if one_line else item.text.plain
                item = Example(Text(text, () if plain else item.text.spans), item.fields)
            items.append(item)
        return replace(original, items=items)

    def _swapped(self, entry: Example) -> Example:
        parts, position = [], 0
        for name, start, end, _ in entry.fields:
            old = entry.text[start:end]
            sort, cjk = _sort_of(entry, name, old.plain)
            if not sort or self.random.random() >= _SWAPPED.get(name, 0):
                continue
            recorded = sort in _FROM_RECORDS and not cjk and self.random.random() < 0.35
            new = self.random.choice(self.material.values[_FROM_RECORDS[sort]] if recorded else self.values[sort, cjk])
            look = max(old.runs(), key=lambda run: len(run[0]))[1]
            parts += [entry[position:start], Example.of(name, new).styled(look.style, look.link)]
            position = end
        return Example.join([*parts, entry[position:]])
