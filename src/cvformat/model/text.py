"""The one rich text type, for source lines, titles and finished references."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntFlag
from functools import total_ordering
from typing import NamedTuple


class Style(IntFlag):
    """How a stretch of text looks. Styles combine with `|`."""

    NONE = 0
    ITALIC = 1
    BOLD = 2
    UNDERLINE = 4
    SMALL_CAPS = 8
    SUPERSCRIPT = 16
    SUBSCRIPT = 32
    CODE = 64
    KEEP_CASE = 128  # BibTeX's braces, CSL's `nocase`: a citation style must not recase it.


class Span(NamedTuple):
    """The look of `plain[start:end]`, with its link target and, for math, the TeX that it was written as."""

    start: int
    end: int
    style: Style = Style.NONE
    link: str = ""
    tex: str = ""


@total_ordering
@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Text:
    """A string with spans. The spans are sorted, disjoint and merged, so equal text has one form.

    Beside a `str`, only the letters count: `title == "Moss"` and `"oss" in title` hold whatever the spans are.
    """

    plain: str = ""
    spans: tuple[Span, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.plain, str):
            raise TypeError(f"Text.plain: expected a string, not {self.plain!r:.60}")
        if self.spans != ():
            object.__setattr__(self, "spans", _normal_form(self.spans, len(self.plain)))

    @classmethod
    def of(cls, plain: str, style: Style = Style.NONE, link: str = "", tex: str = "") -> Text:
        """Text that has one look throughout."""
        return cls(plain, (Span(0, len(plain), style, link, tex),) if style or link or tex else ())

    @classmethod
    def join(cls, parts: Iterable[Text | str], separator: str = "") -> Text:
        """The parts one after another, in time linear in their length."""
        strings: list[str] = []
        spans: list[Span] = []
        offset = 0
        for part in parts:
            if isinstance(part, Text):
                spans += [Span(start + offset, end + offset, *look) for start, end, *look in part.spans]  # type: ignore[arg-type]
            strings.append(str(part))
            offset += len(strings[-1]) + len(separator)
        return cls(separator.join(strings), tuple(spans))

    def __str__(self) -> str:
        return self.plain

    def __repr__(self) -> str:
        return f"Text({self.plain!r}, {self.spans!r})" if self.spans else f"Text({self.plain!r})"

    def __format__(self, spec: str) -> str:
        return format(self.plain, spec)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Text):
            return self.plain == other.plain and self.spans == other.spans
        return self.plain == other if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.plain)

    def __lt__(self, other: Text | str) -> bool:
        return self.plain < str(other) if isinstance(other, Text | str) else NotImplemented

    def __contains__(self, part: Text | str) -> bool:
        return str(part) in self.plain

    def __len__(self) -> int:
        return len(self.plain)

    def __add__(self, other: Text | str) -> Text:
        return Text.join((self, other))

    def __radd__(self, other: str) -> Text:
        return Text.join((other, self))

    def __getitem__(self, part: slice) -> Text:
        first, last, _ = part.indices(len(self.plain))
        spans = []
        for index in range(bisect_right(self.spans, first, key=lambda span: span.end), len(self.spans)):
            start, end, style, link, tex = self.spans[index]
            if start >= last:
                break
            whole = first <= start and end <= last  # Part of a formula is not that formula.
            spans.append(Span(max(start, first) - first, min(end, last) - first, style, link, tex if whole else ""))
        return Text(self.plain[first:last], tuple(spans))

    def strip(self, characters: str | None = None) -> Text:
        """Like `str.strip`."""
        start = len(self.plain) - len(self.plain.lstrip(characters))
        end = len(self.plain.rstrip(characters))
        return self if end - start == len(self.plain) else self[start:end]

    def lower(self) -> str:
        """Like `str.lower`, without the spans."""
        return self.plain.lower()

    def startswith(self, start: str | tuple[str, ...]) -> bool:
        """Like `str.startswith`."""
        return self.plain.startswith(start)

    def runs(self) -> Iterator[tuple[str, Span]]:
        """The whole text in stretches of one look, plain stretches included."""
        position = 0
        for span in self.spans:
            if position < span.start:
                yield self.plain[position : span.start], Span(position, span.start)
            yield self.plain[span.start : span.end], span
            position = span.end
        if position < len(self.plain):
            yield self.plain[position:], Span(position, len(self.plain))

    def styled(self, style: Style = Style.NONE, link: str = "") -> Text:
        """This text with a style added throughout, and a link wherever it has none."""
        spans = (span._replace(style=span.style | style, link=span.link or link) for _, span in self.runs())
        return Text(self.plain, tuple(spans))


def _normal_form(spans: Iterable[Span], length: int) -> tuple[Span, ...]:
    result: list[Span] = []
    for span in sorted(spans):
        if span.start >= span.end or not (span.style or span.link or span.tex):
            continue
        if span.start < (result[-1].end if result else 0) or span.end > length:
            raise ValueError(f"span {span.start}:{span.end} overlaps another or lies outside the text")
        if result and not span.tex and result[-1].end == span.start and result[-1][2:] == span[2:]:
            result[-1] = result[-1]._replace(end=span.end)
        else:
            result.append(span)
    return tuple(result)
