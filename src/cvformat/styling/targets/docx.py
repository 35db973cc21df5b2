"""A Word file with named styles, hanging indents and live links. The same block gives the same bytes."""

import zlib
from io import BytesIO
from itertools import count, groupby
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt, RGBColor
from lxml.etree import XMLSyntaxError

from cvformat.model import CvformatError, Location, Report, Style, Text
from cvformat.source import Source
from cvformat.styling.blocks import Block, printable
from cvformat.styling.options import Options
from cvformat.styling.targets import whole

MAX_TEMPLATE_BYTES = 100_000_000  # Unzipped.
_TEMPLATE_TYPE = b"application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml"
_UNREADABLE = (BadZipFile, EOFError, KeyError, OpcError, RuntimeError, ValueError, XMLSyntaxError, zlib.error)
_RUN_PROPERTIES = {  # In the order that the schema demands.
    Style.CODE: '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>',
    Style.BOLD: "<w:b/>",
    Style.ITALIC: "<w:i/>",
    Style.SMALL_CAPS: "<w:smallCaps/>",
    Style.UNDERLINE: '<w:u w:val="single"/>',
    Style.SUPERSCRIPT: '<w:vertAlign w:val="superscript"/>',
    Style.SUBSCRIPT: '<w:vertAlign w:val="subscript"/>',
}
_TEXT_START = '<w:t xml:space="preserve">'


def write(block: Block, options: Options, report: Report) -> bytes:
    document = _reference_document(options.reference_doc)
    document.core_properties.title = printable(options.title or "")[:255]
    paragraphs = [("Title", Text(printable(options.title)))] if options.title else []
    tables: dict[int, str] = {}  # By the number of the paragraphs before it.
    for part in block:
        paragraphs += [(f"Heading {part.level}", Text(part.heading))] if part.heading else []
        tables |= {len(paragraphs): _table(part.table)} if part.table else {}
        for entry in part.entries:
            paragraphs.append(
                ("Bibliography", Text.join((entry.label, whole(entry)), "\t") if entry.label else whole(entry))
            )
        paragraphs += [("Bibliography Legend", part.legend)] if part.legend else []
    indent = max([0.5, *(0.09 * len(entry.label) + 0.1 for part in block for entry in part.entries)])
    names = dict.fromkeys(("Hyperlink", *(name for name, _ in paragraphs)))
    styles = {name: _style_id(document, name, indent) for name in names}
    links = _relate(document, [span.link for _, text in paragraphs for span in text.spans if span.link])
    # As XML in one piece: adding paragraphs and links one by one takes python-docx quadratic time.
    xml = "".join(
        f"{tables.get(index, '')}<w:p><w:pPr><w:pStyle w:val={styles[name]}/></w:pPr>"
        f"{_runs(text, links, styles['Hyperlink'])}</w:p>"
        for index, (name, text) in enumerate(paragraphs)
    )
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w', 'r')}>{xml or '<w:p/>'}</w:body>")
    saved = BytesIO()
    document.save(saved)
    with ZipFile(saved) as archive:
        return _zipped({name: archive.read(name) for name in archive.namelist()})


def _table(rows: tuple[tuple[str, ...], ...]) -> str:
    def cell(text: str, is_header: bool, side: str) -> str:
        runs = _runs(Text.of(text, Style.BOLD if is_header else Style.NONE), {}, "")
        return f'<w:tc><w:p><w:pPr><w:spacing w:after="40"/><w:jc w:val="{side}"/></w:pPr>{runs}</w:p></w:tc>'

    lines = "".join(f'<w:{edge} w:val="single" w:sz="4"/>' for edge in ("top", "bottom", "insideH"))
    xml = f'<w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders>{lines}</w:tblBorders></w:tblPr>'
    xml += "<w:tblGrid>" + f'<w:gridCol w:w="{9360 // len(rows[0])}"/>' * len(rows[0]) + "</w:tblGrid>"
    for row in rows:
        cells = (cell(text, row is rows[0], "right" if column else "left") for column, text in enumerate(row))
        xml += f"<w:tr>{''.join(cells)}</w:tr>"
    return f"<w:tbl>{xml}</w:tbl>"


def _reference_document(path: Path | None) -> Document:
    """An empty document with the styles, page size, headers and footers of the file."""
    if path is None:
        document = docx.Document()
        document.core_properties.author = document.core_properties.comments = ""
        for section in document.sections:
            section.left_margin = section.right_margin = Inches(1)
        return document
    at = Location(file=str(path))
    try:
        with ZipFile(BytesIO(Source.open(path).data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_TEMPLATE_BYTES:
                raise CvformatError("limit", f"unzipped, it is larger than {MAX_TEMPLATE_BYTES // 1_000_000} MB", at)
            parts = {name: archive.read(name) for name in archive.namelist()}
        types = "[Content_Types].xml"  # A .dotx differs from a .docx only here.
        parts[types] = parts[types].replace(_TEMPLATE_TYPE, CONTENT_TYPE.WML_DOCUMENT_MAIN.encode())
        document = docx.Document(BytesIO(_zipped(parts)))
    except _UNREADABLE as error:
        raise CvformatError("bad-template", "this is not a Word file", at, "give a .docx or .dotx file") from error
    document.element.body.clear_content()
    for key, relationship in list(document.part.rels.items()):
        if relationship.reltype in (RELATIONSHIP_TYPE.HYPERLINK, RELATIONSHIP_TYPE.IMAGE):  # Of the text just removed.
            del document.part.rels[key]
    return document


def _style_id(document: Document, name: str, indent: float) -> str:
    """The style's id as an XML attribute's value. A style that the template has is left as it is."""
    if name in document.styles:
        return quoteattr(document.styles[name].style_id)
    kind = WD_STYLE_TYPE.CHARACTER if name == "Hyperlink" else WD_STYLE_TYPE.PARAGRAPH
    style = document.styles.add_style(name, kind, builtin=name != "Bibliography Legend")
    if name == "Hyperlink":
        style.font.color.rgb, style.font.underline = RGBColor(0x05, 0x63, 0xC1), True
        return quoteattr(style.style_id)
    style.base_style = document.styles.default(kind)
    layout = style.paragraph_format
    if name == "Bibliography":
        layout.left_indent, layout.first_line_indent, layout.space_after = Inches(indent), Inches(-indent), Pt(6)
    elif name == "Bibliography Legend":
        style.font.size, layout.space_before = Pt(9), Pt(6)
    else:
        style.font.bold, style.font.size = True, Pt(20 if name == "Title" else 13)
        layout.keep_with_next, layout.space_before, layout.space_after = True, Pt(12), Pt(6)
    return quoteattr(style.style_id)


def _relate(document: Document, addresses: list[str]) -> dict[str, str]:
    """The id of a new relationship for each address."""
    relationships = document.part.rels
    free = (key for number in count(1) if (key := f"rId{number}") not in relationships)
    keys = dict(zip(dict.fromkeys(addresses), free, strict=False))
    for address, key in keys.items():
        relationships.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, address, key, is_external=True)
    return keys


def _runs(text: Text, links: dict[str, str], link_style: str) -> str:
    parts = []
    for link, runs in groupby(text.runs(), key=lambda run: run[1].link):
        xml = ""
        for plain, span in runs:
            style = span.style & ~Style.SUBSCRIPT if span.style & Style.SUPERSCRIPT else span.style
            properties = f"<w:rStyle w:val={link_style}/>" if link else ""
            properties += "".join(element for flag, element in _RUN_PROPERTIES.items() if flag & style)
            content = (
                escape(plain).replace("\t", f"</w:t><w:tab/>{_TEXT_START}").replace("\n", f"</w:t><w:br/>{_TEXT_START}")
            )
            xml += f"<w:r><w:rPr>{properties}</w:rPr>{_TEXT_START}{content}</w:t></w:r>"
        parts.append(f'<w:hyperlink r:id="{links[link]}">{xml}</w:hyperlink>' if link else xml)
    return "".join(parts)


def _zipped(parts: dict[str, bytes]) -> bytes:
    """An archive that records neither the time nor the system that made it."""
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in parts.items():
            member = ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, content, ZIP_DEFLATED)
    return data.getvalue()
