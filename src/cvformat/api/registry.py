"""Every format: its module, and how an input is known to be in it. A module is imported when it is first used."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from cvformat.model import CvformatError, Location


class Kind(Enum):
    DOCUMENT = auto()  # Read as a CV; written as a styled list.
    DATA = auto()  # Read and written field by field.
    SITE = auto()  # A folder with one page for each work.


@dataclass(frozen=True, slots=True)
class Format:
    """`reader`, `writer`, `check` and `folder_check` name functions of `module`, or are "other.module:name".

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
    check: str = ""  # `check(source)` has the last word on a text with the signature, and on a file in a folder.
    folder_check: str = ""  # `folder_check(path)` says whether a folder is one input, for the module's `read_folder`.
    binary: bool = False
    needs: tuple[str, ...] = ()  # What the reader gets besides: the reader of `references`, `me`, `talks`, `second`.

    @property
    def ignores_person(self) -> bool:
        """Styled lists look for the owner's other names, and ORCID's formats for the owner's iD."""
        return self.kind is Kind.DATA and not self.holds_person and self.module != "formats.orcid"

    def function(self, name: str) -> Callable[..., Any]:
        module, _, name = name.rpartition(":")
        function: Callable[..., Any] = getattr(import_module(f"cvformat.{module or self.module}"), name)
        return function


_BELOW_TITLE = r"(?P<title>(?:\S.*\n\s*){0,5}?)"  # Exports put a title or a date above the first record.
_HTML = r"(?i)<(?:!doctype html|\?xml(?s:.*)<html|html|head|body|div|section|h[1-6]|p|[uo]l|table)\b"
_LATEX = r"\\(?:documentclass|begin|section|input|newcommand)\b"
_PDF = r"(?:(?s:.){0,1024}[\r\n])?(?:\xef\xbb\xbf)?%PDF-\d"  # Viewers accept junk above the header.
_OFFICE = r"PK\x03\x04|\xd0\xcf\x11\xe0"  # The second is an old .doc or a locked .docx; the reader says which.
_BIBTEX = _BELOW_TITLE + r"@[A-Za-z]+ *[{(]\s*[^\s,=]*\s*[,=]"
_NOT_ORCID = r'(?!(?s:.*)"(?:put-code|last-modified-date)": ?[\d{n])'
_CSL_ITEMS = r'(?:\[\s*\{\s*"|\{\s*"(?=(?:id|type|title|author|DOI|indexed|items)"))(?s:.*)title"'
_CSL_JSON = rf"\[\s*\]\s*\Z|{_NOT_ORCID}{_CSL_ITEMS}"
_NATIVE = r'\{\s*"(?:version" *: *(?:\d|"\w*",\s*"(?:person|works)")|\$schema"|(?:person|works)"' + _NOT_ORCID + ")"
_ORCID = r"<(?s:.*)www\.orcid\.org/ns/"
_ORCID_JSON = r'[\[{](?s:.*)"(?:put-code|orcid-identifier|last-modified-date|work-summary)"\s*:'
_WOS = _BELOW_TITLE + r"(?:FN .*\n\s*VR \d|PT [A-Z]\s*\n\s*[A-Z][A-Z\d] )"
_ENDNOTE_XML = r"(?:<[?!][^<>]*>\s*)*(?:<xml\b[^<>]*>\s*<records\b|<records>\s*<record>)"
_JEKYLL_PAGE = r"---\s*\n(?:(?!---).*\n)*?collection: *['\"]?publications?\b"
_HUGO_PAGE = r"(?:---|\+\+\+)\s*\n(?:(?!---).*\n)*?publication_types *[:=]"
_DOIS = _BELOW_TITLE + r"(?i:[-*•\d.)\[\]\"' \t]{0,8}?(?:doi:? ?)?(?:(?:https?://)?(?:\w+\.)?doi\.org/)?10\.\d{4,9}/)"
_TABLE = r"(?:.*\n){0,40}?.*[,;\t|]"

# fmt: off
FORMATS = (
    Format("text", Kind.DOCUMENT, "documents.text", (".txt", ".text")),
    Format("markdown", Kind.DOCUMENT, "documents.markdown", (".md", ".markdown", ".mdx", ".qmd", ".rmd")),
    Format("html", Kind.DOCUMENT, "documents.html", (".html", ".htm", ".xhtml"), signature=_HTML),
    Format("latex", Kind.DOCUMENT, "documents.latex", (".tex", ".ltx"), signature=_LATEX),
    Format("rst", Kind.DOCUMENT, "documents.rst", (".rst",)),
    Format("docx", Kind.DOCUMENT, "documents.docx", (".docx",), signature=_OFFICE, binary=True),
    Format("pdf", Kind.DOCUMENT, "documents.pdf", (".pdf",), writer="", signature=_PDF, binary=True),
    Format("references", Kind.DATA, "extract", reader="read_references", writer="", needs=("second",)),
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
    Format("orcid-json", Kind.DATA, "formats.orcid.json_reader", writer="", signature=_ORCID_JSON),
    Format("orcid-zip", Kind.DATA, "formats.orcid.download", writer="", binary=True, folder_check="is_unpacked",
           member=r"(?:.*/)?(?:person|works/\d+)\.xml"),
    Format("wos", Kind.DATA, "formats.wos", (".ciw",), writer="", signature=_WOS),
    Format("endnote", Kind.DATA, "formats.endnote", (".enw",), writer="", signature=_BELOW_TITLE + "%0 [A-Z]"),
    Format("endnote-xml", Kind.DATA, "formats.endnote", reader="read_xml", writer="", signature=_ENDNOTE_XML),
    Format("academicpages", Kind.SITE, "formats.sites", writer="styling.site_pages:write_academicpages",
           signature=_JEKYLL_PAGE, folder_check="holds_pages", needs=("references", "me")),
    Format("hugo-blox", Kind.SITE, "formats.sites", writer="styling.site_pages:write_hugo_blox",
           signature=_HUGO_PAGE, needs=("references", "me")),
    Format("csl-yaml", Kind.DATA, "formats.yaml_works", (".yaml", ".yml"), signature=r"---|%YAML|[#-] |[\w -]+:\s",
           check="holds_works", needs=("references", "talks")),
    Format("yaml", Kind.DATA, "formats.yaml_works", writer="", needs=("references", "talks")),
    Format("rendercv", Kind.DATA, "styling.rendercv", (".yaml",), reader="", options=("emails",), holds_person=True),
    Format("dois", Kind.DATA, "formats.dois", writer="", signature=_DOIS, check="is_list"),
    Format("csv", Kind.DATA, "formats.sheets.reader", (".csv",), writer="formats.sheets.writer:write", by_record=True,
           signature=_TABLE, check="is_table", needs=("references",)),
    Format("tsv", Kind.DATA, "formats.sheets.reader", (".tsv", ".tab"), writer="", needs=("references",)),
    Format("xlsx", Kind.DATA, "formats.sheets.workbook", (".xlsx", ".xlsm"), writer="formats.sheets.xlsx:write",
           by_record=True, binary=True, member=r"xl/workbook\.xml", check="holds_works", needs=("references",)),
)
ReaderName = Literal[  # For type checkers; a test holds it to the rows.
    "text", "markdown", "html", "latex", "rst", "docx", "pdf", "references", "bibtex", "biblatex", "csl-json", "ris",
    "nbib", "orcid-works", "orcid", "json", "orcid-json", "orcid-zip", "wos", "endnote", "endnote-xml",
    "academicpages", "hugo-blox", "csl-yaml", "yaml", "dois", "csv", "tsv", "xlsx",
]
WriterName = Literal[
    "text", "markdown", "html", "latex", "rst", "docx", "bibtex", "biblatex", "bibtex-orcid", "csl-json", "ris",
    "orcid-works", "orcid", "json", "academicpages", "hugo-blox", "csl-yaml", "rendercv", "csv", "xlsx",
]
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
