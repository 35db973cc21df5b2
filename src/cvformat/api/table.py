"""The one table of formats. A format's module is imported when it is first used."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Any

from cvformat.model import CvformatError, Location


class Kind(Enum):
    DOCUMENT = auto()  # Read as a CV; written as a styled list.
    DATA = auto()  # Read and written field by field.


@dataclass(frozen=True, slots=True)
class Format:
    """`reader` and `writer` name functions of `module`. Where formats share a suffix, the first is meant."""

    name: str
    kind: Kind
    module: str
    suffixes: tuple[str, ...] = ()
    reader: str = "read"
    writer: str = "write"
    fixed: tuple[tuple[str, str], ...] = ()  # Arguments that the writer always gets.
    options: tuple[str, ...] = ()  # Arguments that the user may give it.
    holds_person: bool = False

    @property
    def ignores_person(self) -> bool:
        """Styled lists look for the owner's other names, and ORCID's formats for the owner's iD."""
        return self.kind is Kind.DATA and not self.holds_person and self.module != "formats.orcid"

    def function(self, name: str) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(import_module(f"cvformat.{self.module}"), name)
        return function


FORMATS = (
    Format("text", Kind.DOCUMENT, "documents.text", (".txt", ".text")),
    Format("markdown", Kind.DOCUMENT, "documents.markdown", (".md", ".markdown", ".mdx", ".qmd", ".rmd")),
    Format("html", Kind.DOCUMENT, "documents.html", (".html", ".htm", ".xhtml")),
    Format("latex", Kind.DOCUMENT, "documents.latex", (".tex", ".ltx")),
    Format("rst", Kind.DOCUMENT, "documents.rst", (".rst",), writer=""),
    Format("docx", Kind.DOCUMENT, "documents.docx", (".docx",)),
    Format("pdf", Kind.DOCUMENT, "documents.pdf", (".pdf",), writer=""),
    Format("references", Kind.DATA, "extract", reader="read_references", writer=""),
    Format("bibtex", Kind.DATA, "formats.bibtex", (".bib", ".bibtex"), options=("ascii",)),
    Format("biblatex", Kind.DATA, "formats.bibtex", fixed=(("dialect", "biblatex"),), options=("ascii",)),
    Format("bibtex-orcid", Kind.DATA, "formats.orcid", reader="", writer="write_bibtex"),
    Format("csl-json", Kind.DATA, "formats.csl_json", (".json",)),
    Format("ris", Kind.DATA, "formats.ris", (".ris",)),
    Format("nbib", Kind.DATA, "formats.nbib", (".nbib",), writer=""),
    Format("orcid-works", Kind.DATA, "formats.orcid", (".xml",), writer="write_works"),
    Format(
        "orcid", Kind.DATA, "formats.orcid", (".xml",), writer="write_record", options=("emails",), holds_person=True
    ),
    Format("json", Kind.DATA, "formats.native", (".json",), holds_person=True),
    Format("csv", Kind.DATA, "formats.table", (".csv",), reader=""),
)
READERS = {format.name: format for format in FORMATS if format.reader}
WRITERS = {format.name: format for format in FORMATS if format.writer}
STYLED = {name: format for name, format in WRITERS.items() if format.kind is Kind.DOCUMENT}


def named(name: str, among: dict[str, Format]) -> Format:
    """The reader or writer of that name."""
    if name.lower() not in among:
        action = "read" if among is READERS else "write"
        raise CvformatError("unknown-format", f"cannot {action} the format {name!r}", hint=f"use {listed(among)}")
    return among[name.lower()]


def with_suffix(name: str, among: dict[str, Format]) -> Format | None:
    """The reader or writer that a file's name calls for."""
    suffix = Path(name).suffix.lower()
    return next((format for format in among.values() if suffix in format.suffixes), None)


def writer_for(path: Path | None, name: str | None) -> Format:
    """The format that is named, else the one that the path calls for; BibTeX where there is neither."""
    if name or path is None:
        return named(name or "bibtex", WRITERS)
    format = with_suffix(str(path), WRITERS)
    if format is None:
        message = f"cannot write a {path.suffix} file" if path.suffix else "the name has no suffix to tell the format"
        suffixes = dict.fromkeys(suffix_of(format) for format in WRITERS.values())
        hint = f"end the name in {listed(suffixes)}, or give --to"
        raise CvformatError("unknown-format", message, Location(file=str(path)), hint)
    return format


def suffix_of(format: Format) -> str:
    """What a file in this format is called. Only the dialects of BibTeX have no suffix of their own."""
    return format.suffixes[0] if format.suffixes else ".bib"


def listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} or {last}" if first else last
