"""Commands that break lines, leave space, and start items, headings and columns."""

import re

from cvformat.documents.document import Break
from cvformat.documents.latex import commands, environments
from cvformat.documents.latex.page import Page
from cvformat.documents.latex.tokens import END_OF_ENTRY, Stream, ems, source_of

_EMS_A_LINE = 1.2
_GAP_OF_A_BLOCK = 0.45  # Lines of extra space after \\ that make what follows a new block.
_WIDEST_SPACE = 2.0  # Ems. More than this sets columns apart.
_RULE_SIZE = re.compile(r" ?(?:width|height|depth)")
_LENGTH = re.compile(r"[-+.\d\\]+.*(?:[a-z]{2}|\})")
_BOX_SIZE = re.compile(r" ?(?:to|spread)[-+.\d ]*(?:[a-z]{2} ?)?")
_PRE = re.compile(" ?pre")
_SEMICOLON = re.compile(";")


def run(name: str, stream: Stream, page: Page) -> bool:
    """Carries out a command, given without its backslash, if it is one of these."""
    if name == "par":
        page.flush().end(Break.BLOCK)
    elif name in ("\\", "tabularnewline", "cr", "newline"):
        _line_break(stream, page, ends_row=name != "newline")
    elif name in ("linebreak", "break"):
        stream.option()
        page.flush().end(Break.WRAP)
    elif name in commands.HEADINGS:
        heading(commands.HEADINGS[name], stream, page)
    elif name == "item":
        item(stream, page)
    elif name == "bibitem":
        stream.skip("om")
        page.item(labelled=False)
    elif name in ("marginpar", "marginnote", "years", "llap"):
        stream.option()
        if page.flush().at_line_start and not page.in_item:
            page.composer.end(Break.ITEM)
        environments.open_column(page, page.open_argument(stream))
    elif name in ("parbox", "makebox"):
        stream.skip("om" if name == "parbox" else "o")
        environments.open_column(page, page.open_argument(stream))
    elif name in ("hbox", "vbox", "vtop"):
        _box(stream, page)
    elif name == "vadjust":  # Pandoc puts the anchor of each reference in one.
        stream.take_matching(_PRE)
        stream.argument()
    elif name in commands.LISTS:  # The commands behind \begin and \end, as definitions of environments use them.
        environments.begin(name, stream, page)
    elif name.startswith("end") and name[3:] in commands.LISTS:
        page.close(name[3:])
    elif name in ("bgroup", "begingroup", "egroup", "endgroup"):
        stream.push("{" if name[0] == "b" else "}")
    else:
        return _space(name, stream, page) or _drawing(name, stream, page)
    return True


def heading(level: int, stream: Stream, page: Page) -> None:
    stream.skip("o")
    group = page.open_argument(stream)
    group.look = group.look._replace(heading=level)
    environments.set_apart(page, group)


def item(stream: Stream, page: Page) -> None:
    """A label is set as a cell of its own. If it is a number or a bullet, it becomes the marker like a typed one."""
    label = stream.option()
    page.item(labelled=label is not None)
    if label:
        stream.push("{", label, "}", "\\hfill")


def _box(stream: Stream, page: Page) -> None:
    """One of TeX's own boxes. With a width, as in "\\hbox to 2in{Name:}", it is a column."""
    if not stream.take_matching(_BOX_SIZE):
        page.open_argument(stream)
        return
    if not stream.upcoming("{"):
        stream.argument()  # A length's name.
    environments.open_column(page, page.open_argument(stream))


def _line_break(stream: Stream, page: Page, *, ends_row: bool) -> None:
    gap = 0.0
    if stream.peek() == "*":
        stream.next()
    if ends_row and (option := stream.option()):
        gap = ems(source_of(option)) / _EMS_A_LINE
        if not _LENGTH.fullmatch(source_of(option)[:40]):  # The next line starts with a bracket: "[3]", "[pdf]".
            stream.push("[", option, "]")
    composer, group = page.flush(), page.groups[-1]
    if page.look.heading:
        composer.space()
    elif ends_row and group.row:
        composer.skip(gap + (composer.line_count == group.row.first))
        within_entry = page.in_entry and not stream.upcoming(END_OF_ENTRY)
        page.start_row(group, same_entry=within_entry or not group.rows_are_items)
    elif gap > _GAP_OF_A_BLOCK:
        composer.end(Break.BLOCK, gap=gap)
    else:
        composer.new_line()


def _space(name: str, stream: Stream, page: Page) -> bool:
    if name in commands.TABS or (name in (">", "=") and page.groups[-1].environment == "tabbing"):
        page.flush().space("\t")
    elif name in ("hspace", "hskip", "kern", "vspace", "vskip", "addvspace"):
        stream.take("*")
        length = source_of(stream.argument()) if name.endswith("space") else stream.dimension().strip()
        if "v" in name:
            page.flush().skip(ems(length) / _EMS_A_LINE)
        elif not length.startswith("-"):
            page.flush().space("\t" if "fill" in length or ems(length) > _WIDEST_SPACE else " ", ems=ems(length))
    elif name in commands.SKIPS:
        stream.skip("o" * (name == "addlinespace"))
        page.flush().end(Break.BLOCK, gap=commands.SKIPS[name])
    else:
        return False
    return True


def _drawing(name: str, stream: Stream, page: Page) -> bool:
    if name in ("hrule", "vrule"):
        while stream.take_matching(_RULE_SIZE):
            stream.dimension()
        if name == "hrule":
            page.flush().end(Break.BLOCK, gap=1.0)
    elif name == "rule":
        stream.skip("omm")
        if stream.peek()[:1] in (".", ","):  # It stands for the authors of the entry above.
            stream.push("———")
    elif name in ("tikz", "foreach"):
        stream.skip("o")
        while stream and stream.peek() not in ("{", "}", "\\par"):
            stream.next()
        stream.groups(2 if name == "foreach" else 1)
        stream.take_matching(_SEMICOLON)
    else:
        return False
    return True
