"""Making entries compile with pdflatex, in a document that loads no package, and warning where they cannot."""

import re
from collections.abc import Container

from cvformat.formats.bibtex.entry import BibEntry
from cvformat.markup import latex
from cvformat.markup.latex import stand_ins
from cvformat.model import Location, Report

# The fields that the standard styles of BibTeX or BibLaTeX print as LaTeX.
PRINTED = frozenset(
    "author editor translator bookauthor holder title subtitle titleaddon maintitle booktitle booksubtitle journal "
    "journaltitle issuetitle eventtitle venue series volume number issue pages chapter edition version year month "
    "publisher organization school institution address location type howpublished note addendum pubstate language "
    "isbn issn eid pagetotal volumes".split()
)
_BIBLATEX_COMMAND = re.compile(r"mkbib|bib|add|autocap|isdot|hyphen|[a-z]*cite|url$|enquote")
_DECOMPOSED = re.compile(r"[^\W\d_][\u0300-\u036f]++")
_INITIAL = re.compile(r"(?<![^ .-])[À-ɏḀ-ỿ]")
_BARE_SIGN = re.compile(r"\\(?:url|href|doi|path)\{[^{}]*+\}|\\.|\$[^$]*+\$|([&%#_$])", re.DOTALL)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def escaped(tex: str) -> str:
    """Someone else's LaTeX with a backslash before each sign that lacks one, as in "AT&T"."""
    return _BARE_SIGN.sub(lambda match: "\\" + match[0] if match[1] else match[0], tex)


def spelled_out(name: str, tex: str, dialect: str) -> str:
    """A field with commands for the accents that pdflatex cannot compose, and for initials, of which BibTeX takes
    only the first byte.
    """
    if tex.isascii() or name not in PRINTED:
        return tex
    if name in ("author", "editor") and dialect == "bibtex":
        tex = _INITIAL.sub(lambda letter: latex.to_ascii(letter[0]), tex)
    return _DECOMPOSED.sub(lambda letter: latex.to_ascii(letter[0]), tex)


class Needs:
    """The definitions that a file's entries need in its `@preamble`, and what no definition can supply."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.definitions: dict[str, None] = {}
        self.unmet: dict[str, Location | None] = {}

    def add(self, entry: BibEntry, defined: Container[str], at: Location | None) -> None:
        tex = " ".join([tex for name, tex in entry.fields.items() if name in PRINTED])
        names = [name for name in stand_ins.COMMAND.findall(tex) if name and name not in defined]
        if self.dialect == "biblatex":  # Biber turns accent commands into characters.
            names = [name for name in names if not _BIBLATEX_COMMAND.match(name)]
            tex += "".join(latex.decode(accent).plain for accent in re.findall(r"\{\\(?:\W|\w\b)[^ ]{1,16}\}", tex))
        needs = {f"\\{name}": stand_ins.for_command(name) for name in names}
        needs |= {char: stand_ins.for_character(char) for char in _NOT_ASCII.findall(tex)}
        for what, definitions in needs.items():
            if definitions is None:
                self.unmet.setdefault(what, at)
            else:
                self.definitions |= dict.fromkeys(definitions)

    def tell(self, report: Report) -> None:
        hints = {
            False: "use xelatex or lualatex with a font that has them, or load babel for their language",
            True: "load the package that has them (fontenc with T2A for Cyrillic), or define them in the document",
        }
        for is_command, hint in hints.items():
            if unmet := [what for what in self.unmet if what.startswith("\\") is is_command]:
                listed = " ".join(unmet[:8]) + (f" and {len(unmet) - 8} more" if len(unmet) > 8 else "")
                report.warn("needs-tex-package", f"pdflatex alone cannot print {listed}", self.unmet[unmet[0]], hint)
