"""A document's lines, cut at its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cvformat.documents.document import Break, Document, Line
from cvformat.extract.headings import Kind, Meaning, is_heading_word, read_heading
from cvformat.model import Style, Text

__all__ = ["Kind", "Section", "split_sections"]

_LONGEST_HEADING = 200
_YEAR_ALONE = re.compile(r"\W*(?:19|20)\d\d\W*")
_DATED = re.compile(r"(?:19|20)\d\d")
_COUNT = re.compile(r": \d+$")
_LINK_TO_ELSEWHERE = re.compile(r"https?:|\.(?:pdf|html?|bib)$")


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    heading: str = ""  # Empty for the lines above the first heading.
    meaning: Meaning = Meaning()
    lines: tuple[Line, ...] = ()
    heading_lines: tuple[Line, ...] = ()  # Every heading since the last line of the section before.

    @property
    def kind(self) -> Kind:
        return self.meaning.kind


class Look(NamedTuple):
    """How a line stands out. Of two headings, the one with the greater look is the higher."""

    level: int  # Minus the markup's level, and lowest for none.
    size: float
    capitals: bool
    bold: bool
    other: bool  # Underlined, small capitals or italic.
    outside_list: bool

    @property
    def stands_out(self) -> bool:
        return self.level > -10 or self.size > 1.1 or self.capitals or self.bold or self.other


def look_of(line: Line) -> Look:
    text = line.text[: re.split(r" [(\[]|\t", line.text.plain, maxsplit=1)[0].__len__()]
    styles = [span.style for run, span in text.runs() if any(map(str.isalpha, run))] or [Style.NONE]
    return Look(
        level=-(line.heading or 10),
        size=0 if line.heading else round(line.size, 1),
        capitals=not line.heading and text.plain.isupper() and len(text) > 3,
        bold=not line.heading and all(style & Style.BOLD for style in styles),
        other=not line.heading and all(s & (Style.UNDERLINE | Style.SMALL_CAPS | Style.ITALIC) for s in styles),
        outside_list=not line.marker or line.heading > 0,
    )


def split_sections(document: Document) -> list[Section]:
    """The sections in order. A subheading starts a section of its own, with what the headings above it mean."""
    lines = list(_margin_headings_apart(document.lines))
    headings = _find_headings(lines)
    title = read_heading(dict(document.meta).get("title", "")[:_LONGEST_HEADING])
    page = title if title and title.kind is Kind.PUBLICATIONS and title.known > 0.7 else Meaning()
    sections, start = [Section(meaning=page)], 0
    above: list[tuple[Look, Meaning]] = []
    for index, meaning in [*headings.items(), (len(lines), Meaning())]:
        sections[-1] = replace(sections[-1], lines=tuple(lines[start:index]))
        if index == len(lines):
            break
        look, before = look_of(lines[index]), sections[-1]
        # A heading right below another is its subheading, however the two look.
        while above and above[-1][0] <= look and (before.lines or not meaning.weak):
            above.pop()
        meaning = _in_context(meaning, above[-1][1] if above else page, before.meaning)
        above.append((look, meaning))
        stacked = (*(() if before.lines else before.heading_lines), lines[index])
        sections.append(Section(heading=lines[index].text.plain.strip(" :\t"), meaning=meaning, heading_lines=stacked))
        start = index + 1
    return [section for section in sections if section.lines]


def _in_context(meaning: Meaning, parent: Meaning, before: Meaning) -> Meaning:
    if parent.kind is Kind.PUBLICATIONS:
        if meaning.kind is Kind.UNKNOWN and not meaning.known:
            return parent
        if meaning.kind is Kind.PUBLICATIONS:
            types = parent.types if meaning.status and len(parent.types) == 1 else meaning.types or parent.types
            return replace(meaning, types=types, status=meaning.status or parent.status, weak=False)
        return meaning
    if parent.kind is not Kind.UNKNOWN and (meaning.weak or meaning.kind is Kind.UNKNOWN):
        return parent
    if meaning.weak and meaning.kind is Kind.PUBLICATIONS:
        if before.kind is Kind.PUBLICATIONS or (meaning.status and before.kind is Kind.UNKNOWN):
            return meaning
        return replace(meaning, kind=Kind.UNKNOWN)
    return meaning


def _find_headings(lines: list[Line]) -> dict[int, Meaning]:
    """The lines that are surely headings by their words, and then those that look like them."""
    candidates = {index: read_heading(line.text.plain) for index, line in enumerate(lines) if _may_head(lines, index)}
    looks = {index: look_of(lines[index]) for index in candidates}
    sure = {index for index, meaning in candidates.items() if meaning and meaning.known == 1}
    standing_out = [index for index in sure if looks[index].stands_out]
    heading_looks = {looks[index] for index in standing_out}
    titles = _looks_of_titles(lines, sure)
    found = {}
    for index, meaning in candidates.items():
        line, look = lines[index], looks[index]
        words = len(re.split(r" [(\[]|\t|: ", line.text.plain, maxsplit=1)[0].split())
        if (
            meaning
            and index not in sure
            and (
                (_DATED.search(line.text.plain.partition("(")[0]) and meaning.known < 0.7)
                or (meaning.weak and words > 4)
            )
        ):
            continue  # "2021 National Scholarship", "International Conference on Moss"
        if index in sure:
            assert meaning
            if meaning.kind is Kind.PUBLICATIONS and _COUNT.search(line.text.plain) and not line.heading:
                continue  # "Book chapters: 3"
            if look.stands_out or _plain_heading(lines, index, meaning, len(standing_out) >= 3):
                found[index] = meaning
        elif not look.stands_out or (line.marker and not line.heading and look not in heading_looks):
            if meaning and meaning.known >= 0.6 and words <= 6 and not standing_out and not line.marker:
                found[index] = meaning
        elif look in heading_looks and look not in titles and words <= 9:
            found[index] = meaning or Meaning()
        elif meaning and words <= 9 and meaning.known >= (0.65 if look in titles else 0.5):
            found[index] = meaning
    return found


def _looks_of_titles(lines: list[Line], sure: set[int]) -> set[Look]:
    """The looks that mostly belong to the first lines of entries, such as bold titles, and not to headings."""
    balance: dict[Look, int] = {}
    for index, line in enumerate(lines):
        if not _YEAR_ALONE.fullmatch(line.text.plain):
            look = look_of(line)
            balance[look] = balance.get(look, 0) + (-1 if index in sure else len(line.text.plain.split()) > 4)
    return {look for look, count in balance.items() if count > 0}


def _may_head(lines: list[Line], index: int) -> bool:
    line = lines[index]
    plain = line.text.plain
    if len(plain) > _LONGEST_HEADING or _YEAR_ALONE.fullmatch(plain) or not any(map(str.isalpha, plain)):
        return False
    if line.heading:
        return True
    label = re.split(r" [(\[]", plain, maxsplit=1)[0]
    linked = any(span.start < len(label) and _LINK_TO_ELSEWHERE.search(span.link) for span in line.text.spans)
    if linked or plain[0] in '["“(' or re.search(r"\t.*\d{4}", plain):
        return False
    if line.start is Break.WRAP and index and not lines[index - 1].heading:
        return look_of(line).stands_out and look_of(line)[:4] > look_of(lines[index - 1])[:4] and plain[-1] not in ".,"
    return True


def _plain_heading(lines: list[Line], index: int, meaning: Meaning, others_stand_out: bool) -> bool:
    """Whether a line of heading words, set like body text, is a heading."""
    line = lines[index]
    plain = line.text.plain
    following = lines[index + 1] if index + 1 < len(lines) else None
    if plain[-1] in ".," or (plain[0].islower() and line.gap < 0.3) or following is None or "\t" in plain:
        return False
    if line.marker:
        return following.depth > line.depth or following.indent > line.indent or line.marker[0].isalnum()
    if plain.rstrip(":").lower() in ("abstract", "code", "paper", "poster", "talk", "slides", "data", "presentation"):
        return False
    if line.start is Break.LINE and others_stand_out:
        return False
    return not (others_stand_out and meaning.weak and line.depth)


def _margin_headings_apart(lines: tuple[Line, ...]) -> Iterator[Line]:
    """The lines, with a heading that shares its line with the text ("Books<tab>...") on a line of its own."""
    continued = 0
    for index, line in enumerate(lines):
        cell, tab, _ = line.text.plain.partition("\t")
        rest = line.text[len(cell) + 1 :]
        if continued:
            continued -= 1
            if tab:
                yield replace(line, text=rest)
            continue
        if not tab or len(cell) > 60 or not is_heading_word(cell):
            yield line
            continue
        parts = [line.text[: len(cell)]]
        look = look_of(line)[2:5]
        for below in lines[index + 1 : index + 3]:
            cell, tab, _ = below.text.plain.partition("\t")
            if not is_heading_word(cell) or look_of(below)[2:5] != look or not any(look) or below.start > Break.BLOCK:
                break
            parts.append(below.text[: len(cell)])
        heading = Text.join(parts, " ")
        meaning = read_heading(heading.plain)
        if meaning and (any(look) or meaning.kind is Kind.PUBLICATIONS) and not re.fullmatch(r"[^A-Za-z]*", rest.plain):
            continued = len(parts) - 1
            yield replace(line, text=heading, marker="", start=Break.BLOCK)
            yield replace(line, text=rest, start=Break.ITEM, heading=0)
        else:
            yield line
