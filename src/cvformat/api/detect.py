"""Which format an input is in, from its content and its suffix."""

import re
from pathlib import Path

from cvformat.api.table import READERS, Format, Kind, with_suffix
from cvformat.model import CvformatError
from cvformat.source import Source

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # OLE holds an old .doc or a locked .docx; the reader says which.
_PDF = re.compile(rb"(?:\A|[\r\n])(?:\xef\xbb\xbf)?%PDF-\d")  # Viewers accept junk above the header.
_UNREADABLE_CVS = (".doc", ".odt", ".pages", ".rtf")
_HEAD = 4000  # Characters in which a format must show itself.
_COMMENT = re.compile(r"^[ \t]*%.*$", re.MULTILINE)
_PREAMBLE = r"(?:\S.*\n\s*){0,5}"  # Exports put a title or a date above the first record.
_SIGNATURES = {
    "csl-json": r'\[\s*\]\s*\Z|(?:\[\s*\{\s*"|\{\s*"(?=(?:id|type|title|author|DOI|indexed|items)"))(?s:.*)title"',
    "orcid": r"<(?s:.*)www\.orcid\.org/ns/",
    "html": r"(?i)<(?:!doctype html|\?xml(?s:.*)<html|html|head|body|div|section|h[1-6]|p|[uo]l|table)\b",
    "latex": r"\\(?:documentclass|begin|section|input|newcommand)\b",
    "nbib": _PREAMBLE + r"PMID- *\d",
    "ris": _PREAMBLE + r"TY {1,2}- ",
    "bibtex": _PREAMBLE + r"@[A-Za-z]+ *[{(]\s*[^\s,=]*\s*[,=]",
}
_NATIVE = re.compile(r'\s*\{\s*"(?:version" *: *(?:\d|"\w*",\s*"(?:person|works)")|person"|works"|\$schema")')
_OBJECTS = re.compile(r'\s*\[\s*\{\s*"')  # Too little to go by in a folder, but certainly no CV.


def detect(source: Source) -> Format:
    """A document's suffix is believed, since a page may quote BibTeX. Otherwise the content decides."""
    if _PDF.search(source.data[:1024]):
        return READERS["pdf"]
    if source.data.startswith((_ZIP, _OLE)):
        return READERS["docx"]
    if source.data.startswith(b"{\\rtf"):
        raise CvformatError("unknown-format", "RTF cannot be read", source.at(), "save it as .docx or PDF")
    by_suffix = with_suffix(source.name, READERS)
    if by_suffix and by_suffix.kind is Kind.DOCUMENT and by_suffix.name != "text":
        return by_suffix
    head = source.text[:_HEAD]
    by_content = _by_content(head) or (READERS["csl-json"] if _OBJECTS.match(head) else None)
    if by_content and (by_content.kind is Kind.DATA or by_suffix in (None, READERS["text"])):
        return by_content
    suffix = Path(source.name).suffix
    if by_suffix is None and re.fullmatch(r"\.[A-Za-z]\w{0,5}", suffix):
        hint = "if it is a CV in plain text, give --from text"
        raise CvformatError("unknown-format", f"cannot read a {suffix} file", source.at(), hint)
    return by_suffix or READERS["text"]


def is_foreign(path: Path) -> bool:
    """Whether a file that nobody named is plainly neither a CV nor a bibliography: a sheet, a picture, settings."""
    suffix = path.suffix.lower()
    if suffix in (".json", ".xml"):
        return _by_content(Source.open(path).text[:_HEAD]) is None
    return with_suffix(path.name, READERS) is None and suffix not in _UNREADABLE_CVS


def _by_content(head: str) -> Format | None:
    if _NATIVE.match(head):
        return READERS["json"]
    head = _COMMENT.sub("", head).lstrip()
    return next((READERS[name] for name, signature in _SIGNATURES.items() if re.match(signature, head)), None)
