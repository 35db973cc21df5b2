"""Every format: its module, and how an input is known to be in it. A module is imported when it is first used."""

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
    SITE = auto()  # A folder with one page for each work.


@dataclass(frozen=True, slots=True)
class Format:
    """`reader`, `writer`, `check` and `folder_check` name functions of `module`.

    Where formats share a suffix, the first is meant.
    """

    name: str
    kind: Kind
    module: str
    suffixes: tuple[str, ...] = ()
    reader: str = "read"
    writer: str = "write"
    fixed: tuple[tuple[str, str], ...] = ()  # Arguments that the writer always gets.
    options: tuple[str, ...] = ()  # Arguments that the user may give it.
    holds_person: bool = False
    by_record: bool = False  # The writer gets the list of records, not their works in one record.
    signature: str = ""  # A pattern for the start of the text, or in a binary format for the start of the bytes.
    member: str = ""  # A pattern for the name of a file in the ZIP archive that an input of this format is.
    check: str = ""  # `check(source)` has the last word on a text that has the signature.
    folder_check: str = ""  # `folder_check(path)` says whether a folder is one input, for the module's `read_folder`.
    binary: bool = False
    needs: tuple[str, ...] = ()  # What the reader gets besides: `read_references`, or `me`.

    @property
    def ignores_person(self) -> bool:
        """Styled lists look for the owner's other names, and ORCID's formats for the owner's iD."""
        return self.kind is Kind.DATA and not self.holds_person and self.module != "formats.orcid"

    def function(self, name: str) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(import_module(f"cvformat.{self.module}"), name)
        return function


_BELOW_TITLE = r"(?P<title>(?:\S.*\n\s*){0,5}?)"  # Exports put a title or a date above the first record.
_HTML = r"(?i)<(?:!doctype html|\?xml(?s:.*)<html|html|head|body|div|section|h[1-6]|p|[uo]l|table)\b"
_LATEX = r"\\(?:documentclass|begin|section|input|newcommand)\b"
_PDF = r"(?:(?s:.){0,1024}[\r\n])?(?:\xef\xbb\xbf)?%PDF-\d"  # Viewers accept junk above the header.
_OFFICE = r"PK\x03\x04|\xd0\xcf\x11\xe0"  # The second is an old .doc or a locked .docx; the reader says which.
_BIBTEX = _BELOW_TITLE + r"@[A-Za-z]+ *[{(]\s*[^\s,=]*\s*[,=]"
_CSL_JSON = r'\[\s*\]\s*\Z|(?:\[\s*\{\s*"|\{\s*"(?=(?:id|type|title|author|DOI|indexed|items)"))(?s:.*)title"'
_NATIVE = r'\{\s*"(?:version" *: *(?:\d|"\w*",\s*"(?:person|works)")|person"|works"|\$schema")'
_ORCID = r"<(?s:.*)www\.orcid\.org/ns/"

# fmt: off
FORMATS = (
    Format("text", Kind.DOCUMENT, "documents.text", (".txt", ".text")),
    Format("markdown", Kind.DOCUMENT, "documents.markdown", (".md", ".markdown", ".mdx", ".qmd", ".rmd")),
    Format("html", Kind.DOCUMENT, "documents.html", (".html", ".htm", ".xhtml"), signature=_HTML),
    Format("latex", Kind.DOCUMENT, "documents.latex", (".tex", ".ltx"), signature=_LATEX),
    Format("rst", Kind.DOCUMENT, "documents.rst", (".rst",), writer=""),
    Format("docx", Kind.DOCUMENT, "documents.docx", (".docx",), signature=_OFFICE, binary=True),
    Format("pdf", Kind.DOCUMENT, "documents.pdf", (".pdf",), writer="", signature=_PDF, binary=True),
    Format("references", Kind.DATA, "extract", reader="read_references", writer=""),
    Format("bibtex", Kind.DATA, "formats.bibtex", (".bib", ".bibtex"), options=("ascii",), signature=_BIBTEX),
    Format("biblatex", Kind.DATA, "formats.bibtex", fixed=(("dialect", "biblatex"),), options=("ascii",)),
    Format("bibtex-orcid", Kind.DATA, "formats.orcid", reader="", writer="write_bibtex"),
    Format("csl-json", Kind.DATA, "formats.csl_json", (".json",), signature=_CSL_JSON),
    Format("ris", Kind.DATA, "formats.ris", (".ris",), signature=_BELOW_TITLE + "TY {1,2}- "),
    Format("nbib", Kind.DATA, "formats.nbib", (".nbib",), writer="", signature=_BELOW_TITLE + r"PMID- *\d"),
    Format("orcid-works", Kind.DATA, "formats.orcid", (".xml",), writer="write_works"),
    Format("orcid", Kind.DATA, "formats.orcid", (".xml",), writer="write_record", options=("emails",),
           holds_person=True, signature=_ORCID),
    Format("json", Kind.DATA, "formats.native", (".json",), holds_person=True, signature=_NATIVE),
    Format("csv", Kind.DATA, "formats.sheets.writer", (".csv",), reader=""),
)
# fmt: on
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
