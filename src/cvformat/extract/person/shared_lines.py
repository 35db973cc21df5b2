"""Headings that share their line with something else: a number, or the first entry of their list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cvformat.documents.document import Break, Line
from cvformat.extract.person.heading_lines import look_of
from cvformat.extract.structure.headings import Topic as Kind
from cvformat.extract.structure.headings import is_heading_word, read_heading
from cvformat.model import Style, Text

_OUTLINE_NUMBER = re.compile(r"(?:[1-9]\d?|[A-Z]|[IVX]{2,4})(?:\.[1-9]\d?){1,3}\.?\t(?=[A-Z])")  # "4.1", "II.3"


def margin_headings_apart(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines, with a heading that shares its line with the text ("Books<tab>...") on a line of its own."""
    continued, plain_ones_head = 0, _has_plain_margin_headings(lines)
    table_heads = False  # A plain cell has headed the works, so its like may end them.
    in_margin = 0
    for index, line in enumerate(lines):
        if (number := _OUTLINE_NUMBER.match(line.text.plain)) and not line.marker and len(line.text) < 120:
            line = replace(line, text=line.text[number.end() :], marker=number[0].strip())
        line = _run_in_as_cell(line)
        cell, tab, _ = line.text.plain.partition("\t")
        rest = line.text[len(cell) + 1 :]
        if continued:
            continued -= 1
            if tab:
                yield replace(line, text=rest)
            continue
        like_the_others = tab and plain_ones_head and line.gap >= 1 and line.indent < 1 and _is_label(cell)
        if not tab or len(cell) > 60 or not (is_heading_word(cell) or like_the_others) or _is_margin_note(cell):
            yield line
            continue
        parts = [line.text[: len(cell)]]
        look = _emphasis(line)
        for below in lines[index + 1 : index + 3]:
            cell, tab, _ = below.text.plain.partition("\t")
            apart = below.start > Break.BLOCK or below.gap >= 1
            alike = _emphasis(below) == look if any(look) else plain_ones_head and tab and below.gap < 0.3
            unfinished = not tab and len(parts) == 1 and not read_heading(parts[0].plain)  # "Academic & Professional"
            if not is_heading_word(cell) or ((apart or not alike) and not (unfinished and below.indent < 1)):
                break
            parts.append(below.text[: len(cell)])
        heading = Text.join(parts, " ")
        meaning = read_heading(heading.plain)
        stands_out = any(look) or (plain_ones_head and line.gap >= 0.5) or (table_heads and line.start is Break.ITEM)
        usual = in_margin > 2 and line.gap >= 0.5 and line.indent < 1 and bool(meaning and not meaning.weak)
        if meaning and (stands_out or usual or meaning.kind is Kind.PUBLICATIONS) and re.search("[A-Za-z]", rest.plain):
            continued, in_margin = len(parts) - 1, in_margin + any(look)
            table_heads |= not stands_out and not meaning.weak and not meaning.types
            if plain_ones_head and not any(look):
                heading = heading.styled(Style.BOLD)  # So that those with unknown words look like the others.
            yield replace(line, text=heading, marker="", start=Break.BLOCK)
            yield replace(line, text=rest, start=Break.ITEM, heading=0)
        else:
            yield line


def _run_in_as_cell(line: Line) -> Line:
    """The line, with a tab after a heading such as "Book chapters" that its first entry follows directly."""
    if not line.text.spans or line.marker or line.start < Break.BLOCK or "\t" in line.text.plain:
        return line
    first = line.text.spans[0]
    label, rest = line.text[: first.end].strip(" :."), line.text[first.end :].strip(" :")
    if first.start or first.link or len(label) > 60 or len(rest) < 60 or not label.plain.lower().endswith("s"):
        return line
    meaning = read_heading(label.plain)
    if meaning and meaning.kind is Kind.PUBLICATIONS and meaning.types and meaning.known == 1 and not meaning.weak:
        return replace(line, text=Text.join((label, rest), "\t")) if not rest.plain[0].islower() else line
    return line


def _is_label(cell: str) -> bool:
    return len(cell.split()) < 5 and not re.search(r"[\d,.:]", cell)


def _has_plain_margin_headings(lines: Sequence[Line]) -> bool:
    """Whether the main parts of the CV are named in the margin, in type that does not stand out."""
    cells = (line.text.plain.partition("\t") for line in lines if line.gap >= 0.5 and not line.marker)
    meanings = (read_heading(cell) for cell, tab, _ in cells if tab and len(cell) <= 60 and is_heading_word(cell))
    kinds = {meaning.kind for meaning in meanings if meaning}
    return Kind.EDUCATION in kinds and (Kind.PUBLICATIONS in kinds or len(kinds) > 2)


def _emphasis(line: Line) -> tuple[bool, ...]:
    look = look_of(line)
    return look.capitals, look.bold, look.other


def _is_margin_note(cell: str) -> bool:
    """Whether a cell speaks of its own row alone, as "In review" and "First author" do."""
    meaning = read_heading(cell)
    return bool(
        meaning and meaning.weak and meaning.kind is Kind.PUBLICATIONS and (meaning.status or "auth" in cell.lower())
    )
