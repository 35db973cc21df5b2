"""What every document reader gives: visible lines, with what their look says of the structure."""

from dataclasses import dataclass
from enum import IntEnum

from cvformat.model import Location, Text
from cvformat.source import Source


class Break(IntEnum):
    """What separates a line from the one before it, weakest first."""

    WRAP = 0  # The line before ran out of room, or a bare newline in the source of a paragraph.
    LINE = 1  # A break that the author made within a block: <br>, \\, a line that stops short.
    BLOCK = 2  # A new paragraph: after an empty line or a gap, or the outdented line of a hanging indent.
    ITEM = 3  # A new list item, table row or entry macro.


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One line that a reader sees.

    The text is never empty, has single plain spaces, and holds no markup and no list marker. A tab stands
    between cells: those of a table row, a margin column and its text, or the two sides of a tab stop or \\hfill.
    """

    text: Text
    at: Location = Location()
    start: Break = Break.BLOCK
    marker: str = ""  # The list marker as shown: "•", "12.", "[3]", "[J4]". Only on an item's first line.
    depth: int = 0  # How many list items or table rows it is inside.
    boxes: tuple[int, ...] = ()  # Serial numbers of the items, rows, cards and <div>s around it, outermost first.
    heading: int = 0  # The level that the markup gives it, from 1; 0 where it is not marked as a heading.
    size: float = 1.0  # Font size over the body text's.
    indent: float = 0.0  # From the left edge of its column, in ems; a character of plain text is half of one.
    gap: float = 0.0  # Empty space above it, in lines: empty lines or paragraphs, spacing, a rule.


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    lines: tuple[Line, ...] = ()
    # Names in lower case: "title", "author", "citation_title"; "header" for each running header or footer.
    meta: tuple[tuple[str, str], ...] = ()
    bibliographies: tuple[Source, ...] = ()  # The BibTeX files that a LaTeX source names.
    cited: tuple[str, ...] = ()  # The keys that it prints from them; "*" stands for all.
    bibtex: Source | None = None  # The entries that a web page holds, shown or not.
