"""Labelled text, entries and documents: what every source of training data gives."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from cvformat.extract.fields.reading import Field
from cvformat.extract.structure.cells import Cell, Part
from cvformat.extract.structure.entry import Entry
from cvformat.model import Name, Style, Text

IN_NAMES = ("person", "given", "family", "particle", "suffix", "literal")  # These lie within "author" and "editor".


@dataclass(frozen=True)
class Example:
    """Text with fields. Examples add up like strings, and a plain string is text outside any field."""

    text: Text = Text()
    fields: tuple[Field, ...] = ()

    @classmethod
    def of(cls, name: str, value: Example | Text | str) -> Example:
        """The value as one field. Of its own fields only the parts of names stay, and only in a list of names."""
        inner = value.fields if isinstance(value, Example) and name in ("author", "editor", "person") else ()
        text = value.text if isinstance(value, Example) else Text(value) if isinstance(value, str) else value
        whole = (Field(name, 0, len(text)),) if name and text else ()
        return cls(text, (*whole, *(each for each in inner if each.name in IN_NAMES)))

    @classmethod
    def join(cls, parts: Iterable[Example | str], separator: str = "") -> Example:
        texts, fields, offset = [], [], 0
        for part in parts:
            if isinstance(part, Example):
                fields += [Field(name, start + offset, end + offset) for name, start, end, _ in part.fields]
            texts.append(part if isinstance(part, str) else part.text)
            offset += len(texts[-1]) + len(separator)
        return cls(Text.join(texts, separator), tuple(fields))

    def __add__(self, other: Example | str) -> Example:
        return Example.join((self, other))

    def __radd__(self, other: str) -> Example:
        return Example.join((other, self))

    def __getitem__(self, part: slice) -> Example:
        first, last, _ = part.indices(len(self.text))
        inside = (each for each in self.fields if each.start < last and each.end > first)
        fields = (Field(name, max(start, first) - first, min(end, last) - first) for name, start, end, _ in inside)
        return Example(self.text[part], tuple(fields))

    def __bool__(self) -> bool:
        return bool(self.text)

    def styled(self, style: Style = Style.NONE, link: str = "") -> Example:
        return Example(self.text.styled(style, link), self.fields) if style or link else self


@dataclass(frozen=True, kw_only=True)
class Sample:
    """An entry with its answers. Several fields of one name are all acceptable; None and () are unknown answers."""

    entry: Entry
    fields: tuple[Field, ...] = ()
    unknown: frozenset[str] = frozenset()  # The fields whose absence from `fields` says nothing.
    categories: tuple[str, ...] = ()  # Those acceptable, best first.
    status: str | None = None
    coauthors_only: bool | None = None
    dated_above: bool = False
    whole: bool | None = True  # It is one entry, and all of it.


@dataclass(frozen=True)
class SampleList:
    samples: list[Sample]
    owner: Name | None = None


@dataclass
class LabelledDocument:
    """Cells, each with the parts that it may be (best first), and the acceptable categories and status of its entry."""

    cells: list[Cell]
    parts: list[tuple[Part, ...]]
    categories: list[tuple[str, ...]]
    statuses: list[str | None]
    owner: Name | None = None
    lists: list[SampleList] = field(default_factory=list)
    name: str = ""


@dataclass(frozen=True)
class Typed:
    """An invented entry, in the fields of `written/README.md`."""

    example: Example
    categories: tuple[str, ...] = ()
    status: str | None = None
    marker: str = ""


@dataclass(frozen=True)
class InventedList:
    """A section of an invented CV. Among its entries, a string is a subheading and a `Text` a line outside them."""

    heading: str
    owner: Name | None
    items: list[Typed | Text | str] = field(default_factory=list)

    @property
    def entries(self) -> list[Typed]:
        return [item for item in self.items if isinstance(item, Typed)]
