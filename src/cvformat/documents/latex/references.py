"""The BibTeX files that a source names, and the entries that it prints from them."""

import re

from cvformat.documents.latex.files import Files
from cvformat.documents.latex.macros import Macros
from cvformat.documents.latex.tokens import Stream
from cvformat.source import Source

# multibib puts a list's name after the command's: \bibliographyjournal, \nocitejournal.
_NAMES_FILES = re.compile(r"add(?:bibresource|globalbib|sectionbib)|(?:no)?bibliography(?!style|name)[a-zA-Z]*|putbib")
_PRINTS = re.compile(r"nocite[a-zA-Z]*|fullcite|footfullcite|bibentry|printpublication")
_CITES = re.compile(r"(?:auto|paren|text|foot|super)?[cC]ite(?:[pt]|alp|alt|author|year|title)?")


class References:
    def __init__(self, stream: Stream, macros: Macros, files: Files) -> None:
        self._stream, self._macros, self._files = stream, macros, files
        self._sources: dict[str, Source] = {}
        self._keys: dict[str, bool] = {}  # Whether it is printed even without a bibliography.
        self._has_list = False

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(self._sources.values())

    @property
    def cited(self) -> tuple[str, ...]:
        return tuple(key for key, printed in self._keys.items() if printed or self._has_list)

    def run(self, name: str) -> bool:
        """Carries out a command, given without its backslash, if it is about a bibliography."""
        stream = self._stream
        if _NAMES_FILES.fullmatch(name) or (name == "publications" and stream.upcoming("{")):
            option = stream.option()
            if stream.take("*"):  # \nobibliography* takes its files from \bibliography.
                return True
            self.add_files(self._macros.expanded((option or []) if name == "putbib" else stream.argument()))
            self._has_list |= not name.startswith(("add", "no"))
        elif name in ("printbibliography", "printbiblist", "btPrintCited", "btPrintAll"):
            stream.option()
            self._has_list = True
            self._keys |= {"*": True} if name == "btPrintAll" else {}
        elif _PRINTS.fullmatch(name) or _CITES.fullmatch(name):
            stream.skip("o")
            for key in _split(self._macros.expanded(stream.argument())):
                self._keys[key] = self._keys.get(key, False) or bool(_PRINTS.fullmatch(name))
        else:
            return False
        return True

    def add_files(self, names: str) -> None:
        for name in _split(names):
            if name not in self._sources and (source := self._files.find(name, ".bib", self._stream.at)):
                self._sources[source.name] = source


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]
