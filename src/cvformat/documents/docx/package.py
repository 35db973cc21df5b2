"""The ZIP package of a Word document, and what to say of files that only look like one."""

import io
import posixpath
import zipfile
import zlib

from lxml import etree

from cvformat.model import CvformatError
from cvformat.source import Source

MAX_UNZIPPED_BYTES = 50_000_000  # Of the XML that is read. Pictures are never unzipped.
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
Element = etree._Element

_OLE = b"\xd0\xcf\x11\xe0"
_STRICT = {  # "Strict Open XML" is the same but for its namespaces.
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": R[1:-1].encode(),
}
_OTHER_PACKAGES = {
    "content.xml": "an OpenDocument file",
    "xl/workbook.xml": "an Excel workbook",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "Index/Document.iwa": "an Apple Pages document",
}
_SAVE = "save it as .docx or PDF"


class Package:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._room = MAX_UNZIPPED_BYTES
        if source.data.startswith(_OLE):
            if "EncryptedPackage".encode("utf-16-le") in source.data:
                hint = "open it with the password and save a copy without one"
                raise CvformatError("encrypted", "the document is password-protected", source.at(), hint)
            raise CvformatError("not-docx", "this is an old Word .doc file", source.at(), _SAVE)
        if not source.data.startswith(b"PK"):
            hint = "check what the file is, and name its format with --from"
            raise CvformatError("not-docx", "this is not a Word document", source.at(), hint)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source.data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise self._damaged("it is truncated, or its index is broken") from None
        self._names = {name.lower(): name for name in self._zip.namelist()}

    def main(self) -> tuple[str, Element]:
        """The name and the body of the main part."""
        for name, kind in _OTHER_PACKAGES.items():
            if name.lower() in self._names:
                raise CvformatError("not-docx", f"this is {kind}, not a Word document", self._source.at(), _SAVE)
        name = next(iter(self.related("", "officeDocument")), "word/document.xml")
        root = self.part(name)
        if root is None and "[content_types].xml" not in self._names:
            hint = "unpack it and give the CV inside"
            raise CvformatError("not-docx", "this is a ZIP archive, not a Word document", self._source.at(), hint)
        body = None if root is None else root.find(W + "body")
        if body is None:
            raise self._damaged("its text is missing")
        return name, body

    def part(self, name: str) -> Element | None:
        if name.lower() not in self._names:
            return None
        try:
            with self._zip.open(self._names[name.lower()]) as file:
                data = file.read(self._room + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError):
            raise self._damaged(f"{name} cannot be unzipped") from None
        self._room -= len(data)
        if self._room < 0:
            message = f"the document's text unzips to more than the limit of {MAX_UNZIPPED_BYTES // 10**6} MB"
            raise CvformatError("limit", message, self._source.at(), "give only the CV, or save it as PDF")
        for strict, usual in _STRICT.items():
            data = data.replace(strict, usual)
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(data, parser)
        except etree.XMLSyntaxError:
            raise self._damaged(f"{name} is not well-formed XML, or is nested too deeply") from None

    def related(self, name: str, kind: str) -> list[str]:
        """The names of the parts of one kind that a part refers to."""
        folder = posixpath.join("/", posixpath.dirname(name))
        targets = (
            link.get("Target", "") for link in self._relations(name) if link.get("Type", "").endswith("/" + kind)
        )
        return sorted({posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets})

    def first_related(self, name: str, kind: str) -> Element | None:
        return next(map(self.part, self.related(name, kind)), None)

    def links(self, name: str) -> dict[str, str]:
        """A part's link targets, by id."""
        return {link.get("Id", ""): link.get("Target", "") for link in self._relations(name)}

    def _relations(self, name: str) -> list[Element]:
        folder, file = posixpath.split(name)
        root = self.part(posixpath.join(folder, "_rels", file + ".rels"))
        return [] if root is None else list(root)

    def _damaged(self, cause: str) -> CvformatError:
        hint = "download it again, or open it in Word and save a copy"
        return CvformatError("damaged", f"the Word document is damaged: {cause}", self._source.at(), hint)
