"""What \\begin opens: lists, tables and plain containers."""

import re

from cvformat.documents.document import Break
from cvformat.documents.latex import classes, commands
from cvformat.documents.latex.page import Group, Page
from cvformat.documents.latex.tokens import Stream, source_of
from cvformat.markup.latex import decode

_LABEL = re.compile(r"\blabel\s*=\s*((?:[^,{}]|\{(?:[^{}]|\{[^{}]*\})*\})+)")
_COUNTER = re.compile(r"\\(arabic|roman|Roman|alph|Alph)\s*\*")
_START = re.compile(r"\bstart\s*=\s*(\d{1,5})")
_STAND_IN = "\ue000"  # Holds the counter's place while the rest of a label is decoded.


def begin(name: str, stream: Stream, page: Page) -> bool:
    """Opens an environment that LaTeX or a common package defines, if this is one."""
    if name in commands.UNSEEN_ENVIRONMENTS:
        while stream and not (stream.next().text == "\\end" and source_of(stream.argument()) == name):
            pass
    elif name in commands.TABLES:
        stream.skip(commands.TABLES[name])
        rows_are_items = not (page.in_entry or page.in_item or any(group.row for group in page.groups))
        table = page.open(stream.at, name)
        table.rows_are_items = rows_are_items
        page.composer.end(Break.LINE)
        page.start_row(table)
    elif name in commands.LISTS:
        options = source_of(stream.option() or [])
        stream.skip(commands.LISTS[name])
        _label_list(page.open(stream.at, name), options[:200])
    elif name in ("minipage", "varwidth"):
        stream.skip(commands.CONTAINERS[name])
        open_column(page, page.open(stream.at, name))
    elif name in commands.CONTAINERS:
        stream.skip(commands.CONTAINERS[name])
        group = page.open(stream.at, name)
        if name not in commands.INLINE_ENVIRONMENTS:
            set_apart(page, group)
    else:
        return False
    return True


def begin_unknown(name: str, stream: Stream, page: Page) -> None:
    """Opens an environment of a class that is not at hand. Its arguments make its first line."""
    set_apart(page, page.open(stream.at, name))
    if stream.peek() in ("{", "[") or name in classes.ENTRIES:
        arguments = classes.text_arguments(name, stream)
        if head := classes.entry(name, arguments, stream.at):
            page.composer.end(Break.ITEM if len(arguments) > 1 else Break.BLOCK)
            stream.push(head, "\\newline")


def set_apart(page: Page, group: Group) -> None:
    """Makes a group a block of its own."""
    page.composer.end(Break.BLOCK)
    group.on_close = lambda: page.composer.end(Break.BLOCK)


def open_column(page: Page, group: Group) -> None:
    """Makes a group a box within a line. What follows a box of one line stands beside it."""
    composer = page.composer
    composer.space("\t")
    first = composer.line_count + composer.at_line_start
    group.on_close = lambda: composer.space("\t") if composer.line_count <= first else composer.end(Break.LINE)


def _label_list(group: Group, options: str) -> None:
    name = group.environment
    group.is_list = True
    group.descending = name in ("etaremune", "revnumerate")
    if name == "thebibliography":
        group.label = "[\\arabic*]"
    elif group.descending or "enum" in name:
        group.label = "\\arabic*."
    elif name in ("list", "trivlist", "description"):
        group.label = ""
    if start := _START.search(options):
        group.first = int(start[1])
    if label := _LABEL.search(options):
        counter = _COUNTER.search(label[1])
        shown = decode(_COUNTER.sub(_STAND_IN, label[1])).plain
        if "\\" not in _COUNTER.sub("", label[1]) or counter:
            group.label = shown.replace(_STAND_IN, f"\\{counter[1]}*" if counter else "")
    elif "1" in options and "=" not in options:  # The short form: [{[1]}], [1)].
        group.label = decode(options).plain.replace("1", "\\arabic*")
