"""A labelled entry, and its labels token by token."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from cvformat.extract.tagger import Field
from cvformat.extract.tokens import Tokens
from cvformat.model import Style, Text


@dataclass(frozen=True)
class Example:
    """Text with fields. Examples add up like strings, and a plain string is text outside any field."""

    text: Text = Text()
    fields: tuple[Field, ...] = ()

    @classmethod
    def of(cls, name: str, text: Text | str) -> Example:
        text = Text(text) if isinstance(text, str) else text
        return cls(text, (Field(name, 0, len(text)),) if name and text else ())

    @classmethod
    def join(cls, parts: Iterable[Example | str]) -> Example:
        texts, fields, offset = [], [], 0
        for part in parts:
            if isinstance(part, Example):
                fields += [Field(name, start + offset, end + offset) for name, start, end, _ in part.fields]
            texts.append(part if isinstance(part, str) else part.text)
            offset += len(texts[-1])
        return cls(Text.join(texts), tuple(fields))

    def __add__(self, other: Example | str) -> Example:
        return Example.join((self, other))

    def __radd__(self, other: str) -> Example:
        return Example.join((other, self))

    def __getitem__(self, part: slice) -> Example:
        first, last, _ = part.indices(len(self.text))
        inside = (field for field in self.fields if field.start < last and field.end > first)
        fields = (Field(name, max(start, first) - first, min(end, last) - first) for name, start, end, _ in inside)
        return Example(self.text[part], tuple(fields))

    def __bool__(self) -> bool:
        return bool(self.text)

    def styled(self, style: Style = Style.NONE, link: str = "") -> Example:
        return Example(self.text.styled(style, link), self.fields) if style or link else self

    def labels(self, tokens: Tokens) -> list[str]:
        names = [""] * len(self.text)
        for name, start, end, _ in self.fields:
            names[start:end] = [name] * (end - start)
        labels, last = [], ""
        for start, word in zip(tokens.starts, tokens.words, strict=True):
            name = "" if word in ("<url>", "<doi>", "<arxiv>") and names[start] != "title" else names[start]
            last = name or last
            labels.append(name or f"-{last}")
        return labels
