"""The state of the page being set: open groups, lists and tables, and the inline LaTeX not yet written."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from cvformat.documents.composer import Box, Composer, Look
from cvformat.documents.latex.tokens import Stream
from cvformat.documents.lines import counter_label
from cvformat.markup.latex import decode
from cvformat.model import CvformatError, Location, Span, Style, Text

DEEPEST_GROUP = 255  # As in TeX.
_EMPTY_CELL = 4.0  # The indent, in ems, of a row for each empty cell that it starts with.
_LABEL = re.compile(r"\\(arabic|roman|Roman|alph|Alph)\*")
_KINDS = {"arabic": "1", "roman": "i", "Roman": "I", "alph": "a", "Alph": "A"}


@dataclass(slots=True)
class Group:
    """What braces or an environment enclose."""

    look: Look
    environment: str = ""
    on_close: Callable[[], None] | None = None
    upper: bool = False
    # Of a list:
    is_list: bool = False
    label: str = "•"  # As enumitem writes it: "[\arabic*]".
    first: int = 1
    descending: bool = False
    items: list[Box] = field(default_factory=list)
    # Of a table:
    row: Box | None = None
    rows_are_items: bool = True


class Page:
    def __init__(self) -> None:
        self.composer = Composer()
        self.groups = [Group(Look(), "document")]
        self.in_entry = False  # Whether an entry macro is being expanded.
        self._pending: list[str] = []
        self._at = Location()

    @property
    def look(self) -> Look:
        return self.groups[-1].look

    @property
    def in_item(self) -> bool:
        return any(group.items for group in self.groups)

    def add(self, tex: str, at: Location) -> None:
        """Adds inline LaTeX: characters, symbols, accents and formulas."""
        if not self._pending and not tex.strip():
            self.composer.write(tex, self.look, at)
            return
        if not self._pending:
            self._at = at
        self._pending.append(tex)

    def flush(self) -> Composer:
        """The composer, with all text so far in it."""
        if self._pending:
            tex = "".join(self._pending)
            self._pending = []
            text = _without_case_marks(decode(tex))
            if self.groups[-1].upper and len(text.plain.upper()) == len(text):
                text = Text(text.plain.upper(), text.spans)
            for part in (" " * (tex[0] == " "), text, " " * (tex[-1] == " ")):
                self.composer.write(part, self.look, self._at)
        return self.composer

    def restyle(self, look: Look) -> None:
        self.flush()
        self.groups[-1].look = look

    def open(self, at: Location, environment: str = "") -> Group:
        self.flush()
        if len(self.groups) > DEEPEST_GROUP:
            message = f"braces and environments nest more than {DEEPEST_GROUP} deep"
            raise CvformatError("limit", message, at, "look for a missing } or \\end")
        self.groups.append(Group(self.look, environment, upper=self.groups[-1].upper))
        return self.groups[-1]

    def open_argument(self, stream: Stream) -> Group:
        """Opens a group around the next argument."""
        if not stream.take("{"):
            stream.push(stream.argument(), "}")
        return self.open(stream.at)

    def close(self, environment: str = "") -> None:
        """Closes the innermost braces, or an environment with whatever was left open in it."""
        self.flush()
        names = [group.environment for group in self.groups[1:]] if environment else [self.groups[-1].environment]
        if environment not in names:
            return
        while True:
            group = self.groups.pop()
            self._end_list(group)
            if group.row:
                self.composer.close(group.row)
            if group.on_close:
                group.on_close()
            if group.environment == environment:
                return

    def item(self, *, labelled: bool) -> None:
        """Starts an item of the innermost list. Any environment may turn out to be one."""
        composer = self.flush()
        environments = [group for group in reversed(self.groups) if group.environment]
        group = next((group for group in environments if group.is_list or group.items), environments[0])
        if group.items:
            composer.close(group.items[-1])
        marker = "" if labelled else _marker(group.label, group.first + len(group.items))
        group.items.append(composer.open(item=True, marker=marker))

    def _end_list(self, group: Group) -> None:
        if group.items:
            self.composer.close(group.items[-1])
        if group.descending:
            for number, box in enumerate(reversed(group.items), 1):
                self.composer.renumber(box, _marker(group.label, number))

    def start_row(self, table: Group, *, same_entry: bool = False) -> None:
        composer = self.flush()
        if table.row and same_entry:
            table.row = composer.resume(table.row)
        else:
            if table.row:
                composer.close(table.row)
            table.row = composer.open(item=table.rows_are_items)
        composer.cell(table.row)
        table.look = self.groups[-2].look

    def next_cell(self) -> None:
        composer, table = self.flush(), self.groups[-1]
        if table.row is None:
            composer.space("\t" if any(group.row for group in self.groups) else " & ")
            return
        composer.cell(table.row)
        outer = self.groups[-2].look
        empty = len(table.row.cells) - 1 if table.row.cells[-1] == table.row.first else 0
        table.look = outer._replace(indent=outer.indent + empty * _EMPTY_CELL)


def _marker(label: str, number: int) -> str:
    return _LABEL.sub(lambda match: counter_label(number, _KINDS[match[1]]), label)


def _without_case_marks(text: Text) -> Text:
    """Braces keep a letter's case in BibTeX, but mean nothing in a document."""
    spans = (Span(*span[:2], span.style & ~Style.KEEP_CASE, *span[3:]) for span in text.spans)
    return Text(text.plain, tuple(spans)) if text.spans else text
