"""Runs through a source's tokens: expands its macros, opens its files, and hands each command to what sets it."""

import re

from cvformat.documents.document import Break, Document
from cvformat.documents.latex import blocks, classes, commands, environments, inline
from cvformat.documents.latex.files import Files
from cvformat.documents.latex.head import Head
from cvformat.documents.latex.macros import Macro, Macros
from cvformat.documents.latex.page import Page
from cvformat.documents.latex.references import References
from cvformat.documents.latex.tokens import (
    END_OF_ENTRY,
    END_OF_ENVIRONMENT,
    END_OF_PACKAGE,
    Stream,
    Token,
    source_of,
)
from cvformat.markup.latex import symbols
from cvformat.model import Report
from cvformat.source import Source

_INPUTS = frozenset("input include subfile import subimport InputIfFileExists makerubric".split())
_PACKAGES = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls", "LoadClass": ".cls"}
_HAS_PREAMBLE = re.compile(r"(?m)^[^%\n]*?\\begin ?\{document\}")
_IS_GERMAN = re.compile(r"(?m)^\\(?:usepackage|documentclass)[^%\n]{0,80}german")
_UMLAUT = re.compile(r'"([aouAOUs`\'])')
_UMLAUTS = dict(zip("aouAOUs`'", "äöüÄÖÜß„“", strict=True))
_FILE_NAME = re.compile(r" ?[^ ]+")


class Typesetter:
    def __init__(self, source: Source, report: Report) -> None:
        self._page = self._main_page = Page()
        self._stream = Stream()
        self._files = Files(source, report)
        self._macros = Macros(self._stream, report, self._accepts)
        self._references = References(self._stream, self._macros, self._files)
        self._head = Head(self._stream, self._plain)
        self._in_preamble = bool(_HAS_PREAMBLE.search(source.text))
        self._is_german = bool(_IS_GERMAN.search(source.text))  # Then "a is ä.
        self._documents = 0  # Open document environments: an included file may have its own.
        self._packages = 0  # Class and package files being read.
        self._last_entry = "", -1  # The last entry macro, and how much had been written at its end.
        self._seen: set[str] = set()  # The files and packages asked for.
        self._stream.insert_file(source)

    def document(self) -> Document:
        self._run(floor=0)
        return Document(
            lines=self._page.composer.lines(),
            meta=self._head.meta(),
            bibliographies=self._references.sources,
            cited=self._references.cited,
        )

    def _run(self, floor: int) -> None:
        """Sets tokens until only `floor` are left."""
        while len(self._stream) > floor:
            token = self._stream.next()
            if token.text[0] == "\\":
                self._command(token)
            elif not self._in_preamble:
                self._characters(token)
        self._page.flush()

    def _plain(self, tokens: list[Token]) -> str:
        """What the tokens would print, on a page of their own."""
        if self._page is not self._main_page:
            return ""
        in_preamble, self._in_preamble, self._page = self._in_preamble, False, Page()
        floor = len(self._stream)
        self._stream.push("{", tokens, "}")
        self._run(floor)
        lines = self._page.composer.lines()
        self._in_preamble, self._page = in_preamble, self._main_page
        return " ".join(word for line in lines for word in line.text.plain.split())

    def _accepts(self, command: str, macro: Macro) -> bool:
        """Whether to follow a definition. A class file's are only for what is not known already."""
        name = command[1:]
        if name in commands.FIXED or name in commands.HEADINGS:
            return False
        known = name.startswith("fa") or name in commands.BUILT_IN or name in classes.NAMES or name in classes.CONTACTS
        return not (self._packages and (known or macro.braced in classes.ENTRIES.get(name, ())))

    def _characters(self, token: Token) -> None:
        text, page = token.text, self._page
        if text == "{":
            page.open(token.at)
        elif text == "}":
            page.close()
        elif text == "&":
            page.next_cell()
        elif text == "$":
            inline.formula("$", self._stream, page, self._macros)
        elif text.startswith(("http://", "https://")):
            page.flush().write(text, page.look, token.at)
        else:
            page.add(_UMLAUT.sub(lambda match: _UMLAUTS[match[1]], text) if self._is_german else text, token.at)

    def _command(self, token: Token) -> None:
        stream, name = self._stream, token.text[1:].rstrip() or " "
        if token.text in self._macros.defined:
            self._own_macro(name, token)
        elif token.text == END_OF_ENTRY:
            self._page.in_entry = False
            self._last_entry = self._last_entry[0], self._page.flush().written
        elif token.text == END_OF_PACKAGE:
            self._packages = max(self._packages - 1, 0)
        elif token.text.startswith(END_OF_ENVIRONMENT):
            self._page.close(token.text.removeprefix(END_OF_ENVIRONMENT))
        elif name == "begin":
            self._begin(source_of(stream.argument()), token)
        elif name == "end":
            self._end(source_of(stream.argument()), token)
        elif name in commands.IGNORED:
            stream.skip(commands.IGNORED[name])
        elif self._macros.run(token) or self._declaration(name):
            pass
        elif self._in_preamble:
            while stream.groups() or stream.option() is not None:
                pass
        elif name in classes.ENTRIES or not self._set(name):
            self._unknown(name, token)

    def _set(self, name: str) -> bool:
        stream, page = self._stream, self._page
        if blocks.run(name, stream, page):
            return True
        if commands.heading_level(name) and stream.peek() in ("{", "*", "["):
            blocks.heading(commands.heading_level(name), stream, page)
            return True
        return inline.run(name, stream, page, self._macros)

    def _own_macro(self, name: str, token: Token) -> None:
        page, count = self._page, self._macros.defined[token.text].braced
        if self._in_preamble:
            self._macros.call(token.text, token)
        elif count == 1 and commands.heading_level(name):
            blocks.heading(commands.heading_level(name), self._stream, page)
        elif not page.in_entry and (count > 2 or (count and commands.ENTRY_NAME.search(name))):
            composer = page.flush()
            repeats = composer.at_line_start and self._last_entry == (name, composer.written)
            if count > 1 and (composer.at_block_start or repeats):
                composer.end(Break.ITEM)
            self._last_entry = name, -1
            page.in_entry = True
            self._macros.call(token.text, token, then=END_OF_ENTRY)
        else:
            self._macros.call(token.text, token)

    def _declaration(self, name: str) -> bool:
        """Commands that count in the preamble too: files to read, and facts about the document."""
        stream = self._stream
        if name in _INPUTS:
            parts = map(self._macros.expanded, stream.groups(2 if name.endswith("import") else 1))
            path = "/".join(filter(None, parts)) or stream.take_matching(_FILE_NAME)
            self._include(path, ".tex", required=not self._in_preamble and name != "InputIfFileExists")
        elif name in _PACKAGES:
            self._head.read_settings(stream.option() or [])
            for package in reversed(source_of(stream.argument()).split(",")):
                if package not in self._seen:
                    self._seen.add(package)
                    self._packages += 1
                    stream.push(END_OF_PACKAGE)
                    self._include(package, _PACKAGES[name], required=False)
        elif not self._references.run(name):
            at_top = not self._page.composer.line_count
            return not self._packages and self._head.run(name, in_preamble=self._in_preamble, at_top=at_top)
        return True

    def _include(self, name: str, suffix: str, *, required: bool) -> None:
        if source := self._files.find(name, suffix, self._stream.at, required=required):
            self._stream.insert_file(source, first_time=source.name not in self._seen)
            self._seen.add(source.name)

    def _begin(self, name: str, token: Token) -> None:
        stream, page = self._stream, self._page
        macro = self._macros.defined.get(f"\\{name}")
        if name == "document":
            self._documents += 1
            if self._in_preamble:
                self._in_preamble, self._packages = False, 0
                self._head.start_document()
        elif name in ("refsection", "btSect"):
            option = stream.option() or []
            self._references.add_files(self._macros.expanded(stream.argument() if name == "btSect" else option))
        elif self._in_preamble:
            pass
        elif _is_section(name, macro) and stream.upcoming("{"):
            environments.set_apart(page, page.open(token.at, name))
            blocks.heading(commands.heading_level(name), stream, page)
        elif macro:
            page.open(token.at, name)
            self._macros.call(f"\\{name}", token)
        elif name in symbols.STYLE_SWITCHES or name in commands.SIZES:
            page.open(token.at, name)
            stream.push(f"\\{name}")
        elif not environments.begin(name, stream, page):
            environments.begin_unknown(name, stream, page)

    def _end(self, name: str, token: Token) -> None:
        if name == "document":
            self._documents -= 1
            while self._stream and self._documents <= 0:
                self._stream.next()
        elif f"\\end{name}" in self._macros.defined:
            self._macros.call(f"\\end{name}", token, then=END_OF_ENVIRONMENT + name)
        elif name:
            self._page.close(name)

    def _unknown(self, name: str, token: Token) -> None:
        """A command of a class or package that is not at hand prints its arguments, as far as they are text."""
        stream, page, composer = self._stream, self._page, self._page.flush()
        if name == "entry" and stream.take("*"):  # CurVe's is an item with a label.
            blocks.item(stream, page)
        elif stream.peek() in ("{", "[", "*") or name in classes.ENTRIES:
            arguments = classes.text_arguments(name, stream)
            if name in classes.ENTRIES or (composer.at_line_start and _is_entry(name, arguments) and not page.in_item):
                group, box = page.open(token.at), composer.open(item=True)
                group.on_close = lambda: composer.close(box)
                stream.push("}")
            stream.push(classes.entry(name, arguments, token.at))
        elif not stream.dimension() and stream.peek()[:1] in (",", ";") and not token.depth:
            page.add(name, token.at)  # It stands for a word: a journal, a name.


def _is_entry(command: str, arguments: list[list[Token]]) -> bool:
    """Whether an unknown command sets a whole entry: it has several arguments, or a name such as \\publication."""
    is_a_field = re.search(r"(?i)title|author|venue|journal|year|date|link|name|note", command)
    return len(arguments) > 1 or bool(arguments and commands.ENTRY_NAME.search(command) and not is_a_field)


def _is_section(environment: str, macro: Macro | None) -> bool:
    takes_a_title = len(macro.parameters) == 1 if macro else environment not in classes.ENTRIES
    return takes_a_title and commands.heading_level(environment) > 0
