"""PDF: words with their places, then columns, rows, and the lines of a `Document`."""

from contextlib import closing
from threading import Lock

import pypdfium2
import pypdfium2.raw as pdfium

from cvformat.documents.document import Document
from cvformat.documents.flow import to_lines
from cvformat.documents.pdf.columns import reading_order
from cvformat.documents.pdf.furniture import remove_furniture
from cvformat.documents.pdf.geometry import Page, usual_size
from cvformat.documents.pdf.ligatures import restore_ligatures
from cvformat.documents.pdf.rows import to_rows
from cvformat.documents.pdf.words import read_page
from cvformat.model import CvformatError, Report
from cvformat.source import Source

MAX_PAGES = 1000
_PDFIUM = Lock()  # PDFium is not safe with threads, even on different documents.
_OCR = "add a text layer with an OCR program such as ocrmypdf, or give the file that the PDF was made from"


def read(source: Source, report: Report) -> Document:
    with _PDFIUM, closing(_open(source)) as pdf:
        if len(pdf) > MAX_PAGES:
            message = f"the PDF has {len(pdf):,} pages, over the limit of {MAX_PAGES:,}"
            raise CvformatError("limit", message, source.at(), "give only the pages of the CV")
        pages = _pages(pdf, source, report)
        meta = [(key.lower(), value) for key in ("Title", "Author") if (value := _metadata(pdf, key))]
    _check_text(pages, source, report)
    words = [word for page in pages for word in page.words]
    restore_ligatures(words)
    meta += [("header", header) for header in remove_furniture(pages)]
    rows = to_rows(reading_order(pages), source)
    return Document(lines=to_lines(rows, em=usual_size(words)), meta=tuple(meta))


def _open(source: Source) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(source.data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            hint = "open it with the password and save or print a copy without one"
            raise CvformatError("encrypted", "the PDF is password-protected", source.at(), hint) from None
        if b"%PDF-" not in source.data[:1024]:
            hint = "check what the file is, and name its format with --from"
            raise CvformatError("not-pdf", "this is not a PDF file", source.at(), hint) from None
        cause = "truncated: its end is missing" if _is_truncated(source) else "damaged, or has no pages"
        raise CvformatError("damaged", f"the PDF is {cause}", source.at(), "download or export it again") from None


def _is_truncated(source: Source) -> bool:
    return b"%%EOF" not in source.data.rstrip(b"\0 \r\n")[-1024:]


def _metadata(pdf: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return " ".join(pdf.get_metadata_value(key).split())
    except UnicodeDecodeError:
        return ""


def _pages(pdf: pypdfium2.PdfDocument, source: Source, report: Report) -> list[Page]:
    pages = []
    for index in range(len(pdf)):
        try:
            with closing(pdf[index]) as page:
                pages.append(read_page(page, index + 1))
        except pypdfium2.PdfiumError:
            report.warn("damaged", "this page cannot be read", source.at(page=index + 1), "export the PDF again")
    return pages


def _check_text(pages: list[Page], source: Source, report: Report) -> None:
    """Refuse a PDF with no text to read, and warn of what is missing from any other."""
    truncated = "the PDF is truncated: its end is missing"
    if not any(page.words for page in pages):
        if _is_truncated(source):
            raise CvformatError("damaged", truncated, source.at(), "download or export it again")
        raise CvformatError("scanned", "the PDF holds no text: it is a scan, a picture or empty", source.at(), _OCR)
    text = "".join(word.text for page in pages for word in page.words)
    if 2 * sum(map(str.isalnum, text)) < len(text):
        raise CvformatError("unreadable-text", "the PDF's fonts do not say which letters they draw", source.at(), _OCR)
    if _is_truncated(source):
        report.warn("damaged", truncated, source.at(), "download or export it again")
    for page in pages:
        if page.pictured and len(page.words) < 10:
            report.warn("scanned", "this page is a picture, and was not read", source.at(page=page.number), _OCR)
