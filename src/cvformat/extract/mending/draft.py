"""An entry's fields while they are being mended."""

import re
from bisect import bisect_left

from cvformat.extract.tagger import Field, Tagged

_WORD = re.compile(r"\w")
_NO_STOP = re.compile(r"\w\s[<>=]? ?\w")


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

    def runs_on(self, index: int) -> bool:
        """Whether nothing parts a field from the one before it: no punctuation, and no change of look."""
        tokens, looks = self.tagged.tokens, self.tagged.looks
        first = bisect_left(tokens.starts, self.fields[index].start)
        gap = self.plain[self.fields[index - 1].end - 1 : self.fields[index].start + 1]
        return bool(_NO_STOP.fullmatch(gap)) and looks[first] == looks[first - 1]

    def join(self, first: int, last: int) -> None:
        """Let a field go on to the end of a later one."""
        self.put(first, last + 1, self.fields[first]._replace(end=self.fields[last].end))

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
