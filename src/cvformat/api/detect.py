"""Which format an input is in, from its content and its suffix. What marks each format is in `registry`."""

import io
import re
from pathlib import Path

from cvformat.api.registry import READERS, Format, Kind, with_suffix
from cvformat.model import CvformatError
from cvformat.source import Source

_UNREADABLE_CVS = (".doc", ".odt", ".pages", ".rtf")
_HEAD = 4000  # Characters in which a format must show itself.
_COMMENT = re.compile(r"^[ \t]*%.*$", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')  # Too little to go by in a folder, but certainly no CV.
_XML = re.compile(r"\s*(?:<[?!][^<>]*>\s*)*<([\w:.-]+)")
_OF_MANY_USES = (".json", ".xml", ".yaml", ".yml", ".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".zip")
_SAVE_AS_XLSX = "save it as .xlsx or CSV"
_REFUSED = (  # How the bytes start, what they hold, what that is, and what to do.
    (b"{\\rtf", b"", "RTF", "save it as .docx or PDF"),
    (b"\xd0\xcf\x11\xe0", "Workbook\0".encode("utf-16-le"), "an old Excel workbook (.xls)", _SAVE_AS_XLSX),
    (b"PK", b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "an OpenDocument sheet (.ods)", _SAVE_AS_XLSX),
    (b"PK", b"xl/workbook.bin", "a binary Excel workbook (.xlsb)", _SAVE_AS_XLSX),
    (b"SQLite format", b"", "a program's own database", "export the references from that program, as RIS or BibTeX"),
)


def detect(source: Source) -> Format:
    """The content decides. A document's suffix is believed unless data opens the file, as a page may quote BibTeX."""
    for start, mark, kind, hint in _REFUSED:
        if source.data.startswith(start) and mark in source.data:
            raise CvformatError("unknown-format", f"{kind} cannot be read", source.at(), hint)
    if binary := _binary_format(source):
        return binary
    by_suffix = with_suffix(source.name, READERS)
    is_marked_up = by_suffix is not None and by_suffix.kind is Kind.DOCUMENT and by_suffix.name != "text"
    by_content = _text_format(source, at_top=is_marked_up)
    if by_content and (by_content.kind is not Kind.DOCUMENT or by_suffix in (None, READERS["text"])):
        return by_content
    if _JSON.match(source.text):
        return READERS["csl-json"]
    suffix, xml = Path(source.name).suffix, _XML.match(source.text[:_HEAD])
    if xml and not is_marked_up and (suffix.lower() == ".xml" or xml[0].lstrip().startswith("<?xml")):
        message = f"this XML is neither ORCID's nor EndNote's: its root is <{xml[1]}>"
        raise CvformatError("unknown-format", message, source.at(), "export the works as RIS, BibTeX or CSV")
    if by_suffix is None and re.fullmatch(r"\.[A-Za-z]\w{0,5}", suffix):
        hint = "if it is a CV in plain text, give --from text"
        raise CvformatError("unknown-format", f"cannot read a {suffix} file", source.at(), hint)
    return by_suffix or READERS["text"]


def folder_format(path: Path) -> Format | None:
    """The format of a folder that is one input as a whole, such as a site's publications."""
    checked = (format for format in READERS.values() if format.folder_check)
    return next((format for format in checked if format.function(format.folder_check)(path)), None)


def is_foreign(path: Path) -> bool:
    """Whether a file that nobody named is plainly neither a CV nor a bibliography: a budget, a picture, settings."""
    suffix = path.suffix.lower()
    if suffix in _OF_MANY_USES:
        source = Source.open(path)
        if (format := _binary_format(source)) is None:
            return suffix == ".zip" or _text_format(source) is None
        return format.kind is Kind.DOCUMENT or bool(format.check and not format.function(format.check)(source))
    return with_suffix(path.name, READERS) is None and suffix not in _UNREADABLE_CVS


def _binary_format(source: Source) -> Format | None:
    head = source.data[:_HEAD].decode("latin-1")
    if head.startswith("PK\x03\x04"):
        import zipfile

        try:
            names = zipfile.ZipFile(io.BytesIO(source.data)).namelist()
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            names = ["xl/workbook.xml"] * ("xl/" in head or source.name.endswith(".xlsx"))  # Its reader says why.
        for format in READERS.values():
            if format.member and any(re.fullmatch(format.member, name) for name in names):
                return format
    signed = (format for format in READERS.values() if format.binary and format.signature)
    return next((format for format in signed if re.match(format.signature, head)), None)


def _text_format(source: Source, *, at_top: bool = False) -> Format | None:
    """Of the formats whose signature the text has: data at its top, else a document, else data below a title."""
    head = source.text[:_HEAD].lstrip()
    heads = (head,) if at_top else (head, _COMMENT.sub("", head).lstrip())
    found = []
    for format in READERS.values():
        matches = (re.match(format.signature, each) for each in heads if format.signature and not format.binary)
        if titles := [bool(match.groupdict().get("title")) for match in matches if match]:
            found.append((min(titles), format.kind is Kind.DOCUMENT, format))
    for below_title, _, format in sorted(found, key=lambda each: each[:2]):
        if not (below_title and at_top) and (not format.check or format.function(format.check)(source)):
            return format
    return None
