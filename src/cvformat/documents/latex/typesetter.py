"""Runs through a source's tokens and sets them on the page."""

import re

from cvformat.documents.document import Break
from cvformat.documents.latex import classes, commands, environments
from cvformat.documents.latex.files import Files
from cvformat.documents.latex.macros import Macro, Macros
from cvformat.documents.latex.page import Group, Page
from cvformat.documents.latex.references import References
from cvformat.documents.latex.tokens import Stream, Token, ems, source_of, tokens_of
from cvformat.documents.links import icon_label
from cvformat.markup.latex import decode, symbols
from cvformat.model import Report, Style
from cvformat.source import Source

# Tokens that no source can spell.
_END_OF_ENTRY, _END_OF_PACKAGE, _END_OF_ENVIRONMENT = "\\end entry", "\\end package", "\\end environment"

_LINE_BREAKS = frozenset(("\\", "tabularnewline", "newline", "linebreak", "cr", "break"))
_ADDRESSES = {"url": "", "nolinkurl": "", "path": "", "doi": "doi:", "arxiv": "arXiv:", "arXiv": "arXiv:"}
_INPUTS = frozenset("input include subfile import subimport InputIfFileExists makerubric".split())
_PACKAGES = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls", "LoadClass": ".cls"}
_UPPER = frozenset(("MakeUppercase", "uppercase", "MakeTextUppercase"))
# What a source defines these as changes only their look, in ways that this reader would not follow.
_FIXED = frozenset(
    "\\ & item begin end par href url emph textbf textit underline maketitle makecvtitle makecvheader makecvfooter thebibliography "
    "bibitem document tabular itemize enumerate description".split()
)
_PDF_META = re.compile(r"pdf(author|title)\s*=\s*(\{(?:[^{}]|\{[^{}]*\})*\}|[^,{}]*)")
_SETTING = re.compile(r"[-+\d. ]*(?:pt|em|ex|cm|mm|in|\\\w*(?:width|skip|sep|indent))|[\w ]+=[^=]*(?:,[\w ]+=[^=]*)*")
_RULE_SIZE = re.compile(r" ?(?:width|height|depth)")
_SEMICOLON = re.compile(";")
_FILE_NAME = re.compile(r" ?[^ ]+")
_GAP_OF_A_BLOCK = 0.45  # Lines of extra space after \\ that make what follows a new block.


class Typesetter:
    def __init__(self, source: Source, report: Report) -> None:
        self.page = Page()
        self.meta: list[tuple[str, str]] = []
        self._stream = Stream()
        self._files = Files(source, report)
        self._macros = Macros(self._stream, report, self._accepts)
        self.references = References(self._stream, self._macros, self._files)
        self._in_preamble = bool(re.search(r"(?m)^[^%\n]*\\begin ?\{document\}", source.text))
        self._documents = 0  # Open document environments: an included file may have its own.
        self._packages = 0  # Class and package files being read.
        self._entries = 0  # Entry macros being expanded.
        self._aside = False  # Whether the page is one of `_plain`.
        self._seen: set[str] = set()
        self._name: list[Token] = []
        self._name_is_shown = False  # \author waits for \maketitle.
        self._head: list[Token] = []  # What the preamble gives for the head of the first page.
        self._stream.insert_file(source)

    def run(self) -> None:
        self._run(floor=0)
        if name := self._plain(self._name):
            self.meta.insert(0, ("author", name))

    def _run(self, floor: int) -> None:
        """Sets tokens until only `floor` are left."""
        stream = self._stream
        while len(stream) > floor:
            token = stream.next()
            if token.text[0] == "\\":
                self._command(token)
            elif not self._in_preamble:
                self._character(token)
        self.page.flush()

    def _accepts(self, command: str, macro: Macro) -> bool:
        name = command[1:]
        if name in _FIXED or name in commands.HEADINGS or (self._packages and name.startswith("fa")):
            return False
        known = name in classes.NAMES or name in classes.CONTACTS
        braced = sum(parameter.kind == "m" for parameter in macro.parameters)
        return not (self._packages and (known or braced in classes.ENTRIES.get(name, ())))

    def _plain(self, tokens: list[Token]) -> str:
        """What the tokens would print, on a page of their own."""
        if self._aside:
            return ""
        saved = self.page, self._in_preamble
        self.page, self._in_preamble, self._aside = Page(), False, True
        floor = len(self._stream)
        self._stream.push("{", tokens, "}")
        self._run(floor)
        text = " ".join(word for line in self.page.composer.lines() for word in line.text.plain.split())
        (self.page, self._in_preamble), self._aside = saved, False
        return text

    def _character(self, token: Token) -> None:
        text, page = token.text, self.page
        if text == "{":
            page.open(token.at)
        elif text == "}":
            page.close()
        elif text == "&":
            page.next_cell()
        elif text == "$":
            self._formula(token, "$")
        elif text.startswith("http"):
            page.flush().write(text, page.look, token.at)
        else:
            page.add(text, token.at)

    def _formula(self, token: Token, closer: str) -> None:
        double = closer == "$" and self._stream.peek() == "$" and self._stream.take("$")
        tex = self._macros.expanded(self._stream.until(closer))
        if double and tex:
            self._stream.take("$")
        self.page.add(f"${tex}$" if tex else "\\$" * (closer == "$" and not double), token.at)

    def _command(self, token: Token) -> None:
        name = token.text[1:].rstrip() or " "
        if token.text in self._macros.defined:
            self._own_macro(token, name)
        elif token.text == _END_OF_ENTRY:
            self._entries -= 1
        elif token.text == _END_OF_PACKAGE:
            self._packages -= 1
        elif token.text == _END_OF_ENVIRONMENT:
            self.page.close(self._stream.next().text if self._stream else "")
        elif name == "begin":
            self._begin(source_of(self._stream.argument()), token)
        elif name == "end":
            self._end(source_of(self._stream.argument()), token)
        elif self._macros.run(token) or self._declaration(name, token) or self.references.run(name):
            pass
        elif name in commands.IGNORED:
            self._stream.skip(commands.IGNORED[name])
        elif self._in_preamble:
            while self._stream.groups() or self._stream.option() is not None:
                pass
        elif not (self._structure(name, token) or self._inline(name, token) or self._symbol(name, token)):
            self._unknown(name, token)

    def _own_macro(self, token: Token, name: str) -> None:
        count = sum(parameter.kind == "m" for parameter in self._macros.defined[token.text].parameters)
        composer = self.page.flush()
        if count == 1 and commands.heading_level(name) and not self._in_preamble:
            self._heading(commands.heading_level(name))
        elif (
            not self._entries and not self._in_preamble and (count > 2 or (count and commands.ENTRY_NAME.search(name)))
        ):
            if composer.at_block_start and count > 1:
                composer.end(Break.ITEM)
            self._entries += 1
            self._macros.call(token.text, token, then=[Token(_END_OF_ENTRY, token.at)])
        else:
            self._macros.call(token.text, token)

    def _declaration(self, name: str, token: Token) -> bool:
        """Commands that count in the preamble too: files to read, and facts about the document."""
        stream = self._stream
        if name in _INPUTS:
            parts = stream.groups(2 if name.endswith("import") else 1) or [
                [Token(stream.take_matching(_FILE_NAME) or "?")]
            ]
            path = "/".join(filter(None, map(self._macros.expanded, parts)))
            self._include(path, ".tex", required=not self._in_preamble and name != "InputIfFileExists")
        elif name in _PACKAGES:
            stream.option()
            for package in reversed(source_of(stream.argument()).split(",")):
                if package not in self._seen:
                    self._seen.add(package)
                    self._packages += 1
                    stream.push(_END_OF_PACKAGE)
                    self._include(package, _PACKAGES[name], required=False)
        elif name == "hypersetup":
            settings = self._macros.expanded(stream.argument())[:2000]
            self.meta += [
                (key, text) for key, tex in _PDF_META.findall(settings) if (text := self._plain(tokens_of(tex)))
            ]
        elif name == "title" or name in commands.HEADERS:
            stream.option()
            texts = [self._plain(group) for group in stream.groups(3 if name == "makecvfooter" else 1)]
            self.meta += [("title" if name == "title" else "header", text) for text in texts if text]
        elif (name in classes.NAMES or name in classes.CONTACTS or name == "social") and not self._packages:
            self._personal(name, token)
        else:
            return False
        return True

    def _include(self, name: str, suffix: str, *, required: bool) -> None:
        if source := self._files.find(name, suffix, self._stream.at, required=required):
            self._stream.insert_file(source, first_time=source.name not in self._seen)
            self._seen.add(source.name)

    def _personal(self, name: str, token: Token) -> None:
        stream = self._stream
        kind = source_of(stream.option() or [])
        groups = stream.groups(2 if name in classes.NAMES else 3 if name == "address" else 1)
        space = Token(" " if name in classes.NAMES else ", ", token.at)
        words = [part for group in groups if group for part in (space, *group)][1:]
        if name in classes.NAMES and (self._in_preamble or not self.page.flush().line_count):
            self._name = [*self._name, space, *words] if name in ("familyname", "lastname") else words
            self._name_is_shown = name != "author"
            words = _as_title(words, token) if self._name_is_shown and not self._in_preamble else []
        elif prefix := classes.CONTACTS.get(kind if name == "social" else name, f"{kind}: " * (name == "social")):
            words.insert(0, Token(prefix, token.at))
        if self._in_preamble:
            self._head += [*words, Token("\\par", token.at)]
        else:
            stream.push(words)

    def _begin(self, name: str, token: Token) -> None:
        stream, page = self._stream, self.page
        if name == "document":
            self._documents += 1
            if self._in_preamble:
                self._in_preamble, self._packages = False, 0
                stream.push(_as_title(self._name * self._name_is_shown, token), self._head)
        elif name in ("refsection", "btSect"):
            option = stream.option() or []
            self.references.add_files(self._macros.expanded(stream.argument() if name == "btSect" else option))
        elif self._in_preamble:
            pass
        elif commands.heading_level(name) and name not in classes.ENTRIES and self._has_one_argument(name):
            page.open(token.at, name).on_close = lambda: page.composer.end(Break.BLOCK)
            self._heading(commands.heading_level(name))
        elif f"\\{name}" in self._macros.defined:
            page.open(token.at, name)
            self._macros.call(f"\\{name}", token)
        elif name in symbols.STYLE_SWITCHES or name in commands.SIZES:
            page.open(token.at, name)
            stream.push(f"\\{name}")
        elif not environments.begin(name, stream, page, in_entry=self._entries > 0):
            stream.skip("o")
            environments.set_apart(page, page.open(token.at, name))
            if (stream.peek() == "{" or name in classes.ENTRIES) and (
                head := classes.entry(name, arguments := self._text_arguments(), token)
            ):
                page.composer.end(Break.ITEM if len(arguments) > 1 else Break.BLOCK)
                stream.push(head, "\\newline", "{", "}")

    def _has_one_argument(self, environment: str) -> bool:
        macro = self._macros.defined.get(f"\\{environment}")
        return self._stream.upcoming("{") and (macro is None or len(macro.parameters) == 1)

    def _end(self, name: str, token: Token) -> None:
        stream = self._stream
        if name == "document":
            self._documents -= 1
            while stream and self._documents <= 0:
                stream.next()
        elif f"\\end{name}" in self._macros.defined:
            self._macros.call(f"\\end{name}", token, then=[Token(_END_OF_ENVIRONMENT), Token(name)])
        elif name:
            self.page.close(name)

    def _structure(self, name: str, token: Token) -> bool:
        stream, page = self._stream, self.page
        if name == "par":
            page.flush().end(Break.BLOCK)
        elif name in _LINE_BREAKS:
            self._line_break(ends_row=name in ("\\", "tabularnewline", "cr"))
        elif name in commands.HEADINGS:
            self._heading(commands.HEADINGS[name])
        elif name == "maketitle":
            stream.push(_as_title(self._name * (not self._name_is_shown), token))
        elif name in ("hrule", "vrule"):
            while stream.take_matching(_RULE_SIZE):
                stream.dimension()
            page.flush().end(Break.BLOCK, gap=1.0) if name == "hrule" else page.flush().space("\t")
        elif name in ("tikz", "foreach"):
            stream.skip("o")
            while stream and stream.peek() not in ("{", "}", "\\par"):
                stream.next()
            stream.groups(2 if name == "foreach" else 1)
            stream.take_matching(_SEMICOLON)
        elif name in ("item", "bibitem"):
            self._item(name)
        elif name in commands.TABS or (name in (">", "=") and page.groups[-1].environment == "tabbing"):
            page.flush().space("\t")
        elif name in ("hspace", "hskip", "kern", "vspace", "vskip", "addvspace"):
            stream.take("*")
            length = source_of(stream.argument()) if name.endswith("space") else stream.dimension()
            if "v" in name:
                page.flush().skip(ems(length) / 1.2)
            elif not length.startswith("-"):
                page.flush().space("\t" if "fill" in length or ems(length) > 2 else " ", ems=ems(length))
        elif name in commands.SKIPS:
            stream.skip("o" * (name == "addlinespace"))
            page.flush().end(Break.BLOCK, gap=commands.SKIPS[name])
        elif name in ("marginpar", "marginnote", "years", "llap"):
            stream.option()
            if page.flush().at_line_start and not page.in_item:
                page.composer.end(Break.ITEM)
            environments.open_column(page, self._argument())
        elif name in ("parbox", "makebox"):
            stream.skip("om" if name == "parbox" else "o")
            environments.open_column(page, self._argument())
        elif name in commands.LISTS:  # The commands behind \begin and \end, as definitions of environments use them.
            environments.begin(name, stream, page, in_entry=False)
        elif name.startswith("end") and name[3:] in commands.LISTS:
            page.close(name[3:])
        elif name in ("bgroup", "begingroup", "egroup", "endgroup"):
            stream.push("{" if name[0] == "b" else "}")
        else:
            return False
        return True

    def _line_break(self, *, ends_row: bool) -> None:
        stream, page = self._stream, self.page
        gap = 0.0
        if stream.peek() == "*":
            stream.next()
        if ends_row and stream.upcoming("["):
            option = stream.option() or []
            gap = ems(source_of(option)) / 1.2
            if not _SETTING.fullmatch(source_of(option)[:40]) and source_of(option)[:1] != "\\":
                stream.push("[", option, "]")
        composer = page.flush()
        if page.look.heading:
            composer.space()
        elif ends_row and page.groups[-1].row:
            composer.skip(gap + (composer.line_count == page.groups[-1].row.first))
            within_entry = self._entries > 0 and not stream.upcoming(_END_OF_ENTRY)
            page.start_row(page.groups[-1], same_entry=within_entry or not page.groups[-1].rows_are_items)
        elif gap > _GAP_OF_A_BLOCK:
            composer.end(Break.BLOCK, gap=gap)
        else:
            composer.new_line()

    def _heading(self, level: int) -> None:
        self._stream.skip("o")
        group = self._argument()
        group.look = group.look._replace(heading=level)
        environments.set_apart(self.page, group)

    def _item(self, name: str) -> None:
        stream = self._stream
        label = stream.option()
        if name == "bibitem":
            stream.argument()
            label = None
        self.page.item(labelled=label is not None)
        if label:
            stream.push("{", label, "}", "\\hfill")

    def _argument(self) -> Group:
        """Opens a group around the next argument."""
        if not self._stream.take("{"):
            self._stream.push(self._stream.argument(), "}")
        return self.page.open(self._stream.at)

    def _inline(self, name: str, token: Token) -> bool:
        stream, page = self._stream, self.page
        if name in commands.WRAPPERS:
            stream.skip(commands.WRAPPERS[name])
            self._argument()
        elif name in symbols.STYLE_COMMANDS:
            group, style = self._argument(), Style(symbols.STYLE_COMMANDS[name])
            toggled = group.look.style ^ style if name == "emph" else group.look.style | style
            group.look = group.look._replace(style=Style.NONE if name == "textnormal" else toggled)
        elif name in symbols.STYLE_SWITCHES:
            style = Style(symbols.STYLE_SWITCHES[name])
            off = {"upshape": Style.ITALIC, "mdseries": Style.BOLD}.get(name, Style.NONE)
            resets = name in ("rm", "normalfont", "bf", "it", "sc", "tt", "sl")
            page.restyle(page.look._replace(style=style if resets else page.look.style & ~off | style))
        elif name in commands.SIZES:
            page.restyle(page.look._replace(size=commands.SIZES[name]))
        elif name in _UPPER:
            self._argument().upper = True
        elif name in symbols.ENCLOSURES:
            stream.skip("o")
            stream.push(symbols.ENCLOSURES[name][0], "{", stream.argument(), "}", symbols.ENCLOSURES[name][1])
        elif name == "href":
            stream.option()
            self._link(self._address())
        elif name in _ADDRESSES:
            address = self._address()
            whole = "://" in address or address.lower().startswith(_ADDRESSES[name].lower())
            look = page.look._replace(link=address) if name == "url" else page.look
            page.flush().write(address if whole else _ADDRESSES[name] + address, look, token.at)
        elif name == "texorpdfstring":
            shown, _ = stream.argument(), stream.argument()
            stream.push("{", shown, "}")
        else:
            return False
        return True

    def _address(self) -> str:
        address = self._macros.expanded(self._stream.argument())
        return decode("\\url{" + "".join(address.replace("\\textunderscore", "_").split()) + "}").plain

    def _link(self, target: str) -> None:
        group, composer, at = self._argument(), self.page.composer, self._stream.at
        group.look = group.look._replace(link=target)
        before = composer.written
        group.on_close = lambda: composer.write(icon_label(target) * (composer.written == before), group.look, at)

    def _symbol(self, name: str, token: Token) -> bool:
        """Whatever the decoder of inline LaTeX knows."""
        stream, page = self._stream, self.page
        if name in ("(", "["):
            self._formula(token, "\\)" if name == "(" else "\\]")
        elif name == "ensuremath":
            page.add(f"${self._macros.expanded(stream.argument())}$", token.at)
        elif name in symbols.ACCENTS or name in symbols.ALPHABETS or name == "symbol":
            page.add(f"\\{name}{{{self._macros.expanded(stream.argument())}}}", token.at)
        elif name in ("nicefrac", "sfrac"):
            stream.push(stream.argument(), "/", stream.argument())
        elif name == "xspace":
            page.add(" " * (stream.peek()[:1].isalnum() or stream.peek()[:1] in ("(", "\\", "$")), token.at)
        elif name in symbols.SILENT or commands.ICON_NAME.fullmatch(name):
            stream.skip("o" * (stream.peek() == "["))
        elif name in commands.JOURNALS:
            page.add(commands.JOURNALS[name] + " " * stream.peek()[:1].isalnum(), token.at)
        elif name in symbols.LOGOS:
            page.add(symbols.LOGOS[name], token.at)
        elif not (name in classes.ENTRIES or commands.heading_level(name)) and (text := symbols.symbol(name)):
            page.flush().write(text, page.look, token.at)
        else:
            return False
        return True

    def _unknown(self, name: str, token: Token) -> None:
        """A command of a class or package that is not at hand prints its arguments, as far as they are text."""
        stream, composer = self._stream, self.page.flush()
        if name == "entry" and stream.take("*"):  # CurVe's is an item with a label.
            self._item(name)
        elif commands.heading_level(name) and stream.peek() in ("{", "*", "["):
            self._heading(commands.heading_level(name))
        elif stream.dimension():
            pass
        elif stream.peek() in ("{", "[", "*") or name in classes.ENTRIES:
            stream.skip("o")
            arguments = self._text_arguments(max(classes.ENTRIES.get(name, (9,))))
            if name in classes.ENTRIES or (composer.at_line_start and len(arguments) > 1 and not self.page.in_item):
                group = self.page.open(token.at)
                box = composer.open(item=True)
                group.on_close = lambda: composer.close(box)
                stream.push("}")
            stream.push(classes.entry(name, arguments, token))
        elif stream.peek()[:1] in (",", ";") and not token.depth:  # It stands for a word: a journal, a name.
            self.page.add(name, token.at)

    def _text_arguments(self, most: int = 9) -> list[list[Token]]:
        """The arguments in braces that follow, with lengths and key=value settings made empty."""
        return [[] if _SETTING.fullmatch(source_of(group[:40])[:200]) else group for group in self._stream.groups(most)]


def _as_title(name: list[Token], call: Token) -> list[Token]:
    return [Token(text, call.at) for text in ("{", "\\Huge")] + name + [Token("}"), Token("\\par")]
