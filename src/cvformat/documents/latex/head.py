"""What a source says of itself and its owner: name, contact details, title and running headers."""

import re
from collections.abc import Callable

from cvformat.documents.latex import classes
from cvformat.documents.latex.tokens import Stream, Token, source_of, tokens_of

_HEADERS = frozenset("lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot markright makecvfooter".split())
_PDF_META = re.compile(r"pdf(author|title)\s*=\s*(\{(?:[^{}]|\{[^{}]*\})*\}|[^,{}]*)")
_LONGEST_SETTINGS = 2000


class Head:
    """`plain` gives the text that some tokens would print."""

    def __init__(self, stream: Stream, plain: Callable[[list[Token]], str]) -> None:
        self._stream = stream
        self._plain = plain
        self._meta: list[tuple[str, str]] = []
        self._name: list[Token] = []
        self._name_waits = False  # That of \author waits for \maketitle; a CV class prints its own at the start.
        self._title: list[Token] = []
        self._contacts: list[Token] = []

    def meta(self) -> tuple[tuple[str, str], ...]:
        found = [("author", self._plain(self._name)), *self._meta]
        return tuple(dict.fromkeys((key, text) for key, text in found if text))

    def start_document(self) -> None:
        """Sets what the preamble gave for the top of the first page."""
        self._stream.push(self._contacts)
        if not self._name_waits:
            self._set_name()

    def read_settings(self, tokens: list[Token]) -> None:
        """Takes the author and the title from hyperref's options."""
        settings = _PDF_META.findall(source_of(tokens)[:_LONGEST_SETTINGS])
        self._meta += [(key, self._plain(tokens_of(tex))) for key, tex in settings]

    def run(self, name: str, *, in_preamble: bool, at_top: bool) -> bool:
        """Carries out a command, given without its backslash, if it is one of these."""
        stream = self._stream
        if name == "hypersetup":
            self.read_settings(stream.argument())
        elif name in classes.POSITION and not (in_preamble or at_top) and stream.upcoming("{"):
            stream.push("\\hfill", "{", "\\bfseries" * (name == "title"), stream.argument(), "}", "\\hfill")
        elif name == "title" or name in _HEADERS:
            stream.option()
            groups = stream.groups(3 if name == "makecvfooter" else 1)
            self._meta += [("title" if name == "title" else "header", self._plain(group)) for group in groups]
            if name == "title" and groups:
                self._title = groups[0]
        elif name == "maketitle":
            if not self._name:  # Then the title holds the name, if anything does.
                stream.push("{", "\\Huge", self._title, "}", "\\par")
            elif self._name_waits:
                self._set_name()
        elif name in classes.NAMES and at_top:
            stream.option()
            words = _joined(stream.groups(2), " ")
            self._name = _joined([self._name, words], " ") if name in ("familyname", "lastname") else words
            self._name_waits = name == "author"
            if not (in_preamble or self._name_waits):
                self._set_name()
        elif name in classes.CONTACTS or name == "social":
            kind = source_of(stream.option() or [])
            label = classes.CONTACTS.get(kind, f"{kind}: ") if name == "social" else classes.CONTACTS[name]
            words = [Token(label, stream.at)] * bool(label) + _joined(
                stream.groups(3 if name == "address" else 1), ", "
            )
            if in_preamble:
                self._contacts += [*words, Token("\\par")]
            else:
                stream.push(words)
        else:
            return False
        return True

    def _set_name(self) -> None:
        self._stream.push("{", "\\Huge", self._name, "}", "\\par")


def _joined(groups: list[list[Token]], separator: str) -> list[Token]:
    return [token for group in groups if group for token in (Token(separator, group[0].at), *group)][1:]
