"""Word documents, with their XML written as in ECMA-376 part 1."""

import io
import zipfile

import docx as python_docx
import pytest
from documents.shown import ENTRIES, blocks, outline, read, texts, warnings

from cvformat.documents import docx
from cvformat.documents.docx import package
from cvformat.model import CvformatError

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NAMESPACES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{_OFFICE}" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def made(*body, prologue="", **parts):
    """A document with parts such as "styles" and "header", and one link target under the id "moss"."""
    targets = [(kind, kind, f"{kind}.xml") for kind in parts] + [("moss", "hyperlink", "https://example.org/moss")]
    links = "".join(f'<Relationship Id="{id_}" Type="{_OFFICE}/{kind}" Target="{to}"/>' for id_, kind, to in targets)
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"{prologue}<w:document {_NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"word/{kind}.xml": f"<w:{kind} {_NAMESPACES}>{xml}</w:{kind}>" for kind, xml in parts.items()},
        }
    )


def run(text, look=""):
    text = text.replace("\t", "</w:t><w:tab/><w:t>").replace("\n", "</w:t><w:br/><w:t>")
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(each if each[0] == '<' else run(each) for each in runs)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{cell if cell[0] == '<' else paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def field(code, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def item(text, number=1, level=0):
    return paragraph(text, look=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>')


def test_a_document_that_another_program_wrote():
    document = python_docx.Document()
    document.core_properties.author = "Ada Okafor"
    document.add_heading("Papers", 2)
    document.add_paragraph("Moss", style="List Number")
    document.add_paragraph("Fern", style="List Number")
    document.add_paragraph("Reed", style="List Bullet")
    document.save(data := io.BytesIO())
    assert outline(docx, data.getvalue()) == ["h2: Papers", "item 1.: Moss", "item 2.: Fern", "item •: Reed"]
    assert ("author", "Ada Okafor") in read(docx, data.getvalue()).meta


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([run("Oka", "<w:b/>"), run("for", "<w:b/>"), ", ", run("Fern", "<w:i/>")], "<b>Okafor</b>, <i>Fern</i>"),
        ([run("Moss", '<w:b w:val="0"/>'), run("2", '<w:vertAlign w:val="subscript"/>')], "Moss<sub>2</sub>"),
        (["Fellow\t\t2019"], "Fellow\t2019"),
        (["Fellow          2019"], "Fellow\t2019"),
        (["non", "<w:r><w:noBreakHyphen/></w:r>", "gray"], "non-gray"),
        (['<w:r><w:sym w:font="Symbol" w:char="F062"/></w:r>', "-moss"], "β-moss"),
        # Links and fields.
        ([f'<w:hyperlink r:id="moss" w:anchor="a">{run("pdf")}</w:hyperlink>'], "<pdf|https://example.org/moss#a>"),
        ([field(' HYPERLINK "https://example.org/a" ', "pdf"), " here"], "<pdf|https://example.org/a> here"),
        ([f'<w:fldSimple w:instr="HYPERLINK a.pdf">{run("pdf")}</w:fldSimple>'], "<pdf|a.pdf>"),
        ([field("ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY", "Moss")], "Moss"),
        # Hidden text and tracked changes.
        (["Moss", run(" secret", "<w:vanish/>")], "Moss"),
        (["Moss", run(" secret", '<w:color w:val="FFFFFF"/>')], "Moss"),
        ([run("Moss", '<w:color w:val="FFFFFF"/><w:shd w:fill="003366"/>')], "Moss"),
        ([f"<w:ins>{run('Moss')}</w:ins><w:del><w:r><w:delText>Fern</w:delText></w:r></w:del>"], "Moss"),
        ([f"<w:moveFrom>{run('Fern')}</w:moveFrom><w:moveTo>{run('Moss')}</w:moveTo>"], "Moss"),
        (["Moss", f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Type here')}</w:sdt>"], "Moss"),
    ],
)
def test_runs_give_what_word_shows(runs, expected):
    assert texts(docx, made(paragraph(*runs))) == [expected]


def test_deleted_rows_and_paragraph_ends():
    deleted_row = f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Fern')}</w:tc></w:tr></w:tbl>"
    data = made(paragraph("Moss on ", look="<w:rPr><w:del/></w:rPr>"), paragraph("walls"), deleted_row)
    assert texts(docx, data) == ["Moss on walls"]


def test_styles_are_inherited_and_a_character_style_toggles():
    styles = (
        '<w:style w:styleId="A"><w:basedOn w:val="B"/><w:rPr><w:i/></w:rPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
        '<w:style w:styleId="C"><w:rPr><w:i/></w:rPr></w:style>'
    )
    body = paragraph("Growth of ", run("Bryum", '<w:rStyle w:val="C"/>'), look='<w:pStyle w:val="B"/>')
    assert texts(docx, made(body, styles=styles)) == ["<i>Growth of </i>Bryum"]


def test_automatic_numbers_count_on_and_restart():
    numbering = (
        '<w:abstractNum w:abstractNumId="0">'
        '<w:lvl w:ilvl="0"><w:start w:val="7"/><w:numFmt w:val="decimal"/><w:lvlText w:val="[J%1]"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%2)"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    body = item("a"), item("b", level=1), item("c", level=1), item("d"), item("e", level=1), item("f", number=2)
    lines = read(docx, made(*body, numbering=numbering)).lines
    assert [line.marker for line in lines] == ["[J7]", "i)", "ii)", "[J8]", "i)", "[J1]"]
    assert [line.depth for line in lines] == [1, 2, 2, 1, 2, 1]


def test_a_table_row_is_an_item_with_cells():
    data = made(table(["1", "2021", "Moss on walls", "Fern Letters"], ["2019", paragraph("Fellow\nHarbour College")]))
    assert outline(docx, data) == [
        "item 1: 2021\tMoss on walls\tFern Letters",
        "item: 2019\tFellow",
        "line: Harbour College",
    ]


def test_a_table_that_lays_out_the_page_keeps_its_entries_apart():
    sidebar = "".join(map(paragraph, ["Ada Okafor", "Harbour College", "Quay Street", "Northport"]))
    assert blocks(docx, made(table([sidebar, "".join(map(paragraph, ENTRIES))])))[-4:] == ENTRIES


def test_a_cell_of_dates_beside_a_cell_of_entries():
    years = ["2021", "2019", "2018", "2016"]
    data = made(table(["".join(map(paragraph, years)), "".join(map(paragraph, ENTRIES))]))
    assert blocks(docx, data) == [f"{year}\t{entry}" for year, entry in zip(years, ENTRIES, strict=True)]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('Ada Okafor')}</w:txbxContent>"
    choices = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    data = made(paragraph(f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"), paragraph("Papers"))
    assert texts(docx, data) == ["Ada Okafor", "Papers"]


def test_headers_are_no_lines():
    data = made(paragraph("Moss"), header=paragraph("Ada Okafor"), footer=paragraph("Page ", field("PAGE", "2")))
    assert texts(docx, data) == ["Moss"]
    assert read(docx, data).meta == (("header", "Ada Okafor"),)


@pytest.mark.parametrize(
    "rows",
    [
        ["Okafor, A., Lind, J., and Berg, K. (2021). Moss on the northern faces of the old walls in", "three towns."],
        ["1. Okafor, Ada, Jon Lind, Kari Berg, Mei Sato, Pilar Reyes, Lars Quist, Nora Hale, Donald", "R. Fenn. 2021."],
    ],
)
def test_an_entry_broken_with_the_enter_key_is_one_block(rows):
    assert blocks(docx, made(*map(paragraph, [*rows, ENTRIES[1]]))) == [" ".join(rows), ENTRIES[1]]


def test_empty_paragraphs_part_entries_of_several_lines():
    cards = [
        ["Moss on the northern faces of old walls", "A. Okafor and J. Lind", "Fern Letters, 2021"],
        ["Why ferns avoid lime, and what grows there", "J. Lind", "Roof Ecology, 2019"],
    ]
    data = made(*map(paragraph, cards[0]), paragraph(), *map(paragraph, cards[1]))
    assert blocks(docx, data) == [" / ".join(card) for card in cards]


def test_an_entity_reads_no_file(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("secret")
    data = made(paragraph("Moss&a;"), prologue=f'<!DOCTYPE d [<!ENTITY a SYSTEM "{secret.as_uri()}">]>')
    assert texts(docx, data) == ["Moss"]


def test_text_embedded_in_another_format_is_reported():
    assert [each.code for each in warnings(docx, made(paragraph("Moss"), "<w:altChunk/>"))] == ["embedded-text"]


OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)


@pytest.mark.parametrize(
    ("data", "code", "cause", "advice"),
    [
        (OLE, "not-docx", "old Word .doc", "save it as .docx"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted", "password-protected", "copy without one"),
        (made(paragraph("Moss"))[:200], "damaged", "truncated", "download it again"),
        (made("<w:p>"), "damaged", "not well-formed", "save a copy"),
        (made("<w:sdt>" * 3000, "</w:sdt>" * 3000), "damaged", "nested too deeply", "save a copy"),
        (zipped({"content.xml": ""}), "not-docx", "OpenDocument", "save it as .docx"),
        (zipped({"cv.pdf": ""}), "not-docx", "ZIP archive", "unpack it"),
        (b"Moss", "not-docx", "not a Word document", "--from"),
    ],
    ids=["doc", "password", "truncated", "broken XML", "deep", "odt", "archive", "text"],
)
def test_an_unreadable_file_gets_its_cause_and_what_to_do(data, code, cause, advice):
    with pytest.raises(CvformatError, match=rf"error\[{code}\]: .*{cause}.*; .*{advice}"):
        read(docx, data)


def test_text_that_unzips_past_the_limit_is_refused():
    with pytest.raises(CvformatError, match="limit of 50 MB"):
        read(docx, made(" " * package.MAX_UNZIPPED_BYTES))


def test_tables_within_tables():
    nested = paragraph("Moss")
    for _ in range(80):
        nested = table([nested])
    assert texts(docx, made(nested)) == ["Moss"]


def test_a_cell_of_dates_dates_the_entries_beside_it():
    dates, prizes = (
        paragraph(one) + paragraph(other) for one, other in (("2019", "2016"), ("Moss Prize", "Fern Medal"))
    )
    assert blocks(docx, made(table(["Honours", dates, prizes]))) == ["Honours", "2019\tMoss Prize", "2016\tFern Medal"]
