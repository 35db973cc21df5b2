"""An entry's fields while they are being mended."""

import re

from cvformat.extract.tagger import Field, Tagged

_WORD = re.compile(r"\w")


class Draft:
    def __init__(self, tagged: Tagged) -> None:
        self.tagged, self.plain = tagged, tagged.text.plain
        self.fields = [field for field in tagged.fields if _WORD.search(self.plain, field.start, field.end)]
        self.names = [field.name for field in self.fields]

    def value(self, index: int) -> str:
        field = self.fields[index]
        return self.plain[field.start : field.end]

    def before(self, index: int) -> str:
        """The text between a field and the one before it."""
        return self.plain[self.fields[index - 1].end if index else 0 : self.fields[index].start]

    def after(self, index: int) -> str:
        return self.plain[self.fields[index].end :][:10]

    def where(self, *names: str) -> list[int]:
        return [index for index, name in enumerate(self.names) if name in names]

    def has(self, *names: str) -> bool:
        """Whether there is a field of any of these names."""
        return not set(names).isdisjoint(self.names)

    def rename(self, index: int, name: str) -> None:
        self.put(index, index + 1, self.fields[index]._replace(name=name))

    def put(self, first: int, end: int, *fields: Field) -> None:
        """Put fields in the place of those from `first` up to `end`."""
        self.fields[first:end] = fields
        self.names[first:end] = [field.name for field in fields]

    def split(self, index: int, end: int, start: int, name: str) -> None:
        """Let a field end at `end`, and make what follows `start` a field of its own."""
        field = self.fields[index]
        self.put(index, index + 1, field._replace(end=end), field._replace(name=name, start=start))
