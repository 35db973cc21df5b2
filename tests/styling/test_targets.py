"""Each target, read back by another program."""

import re
import shutil
import subprocess
import time
from dataclasses import replace
from io import BytesIO

import docx
import lxml.etree
import lxml.html
import pypdfium2
import pytest
from docutils.core import publish_parts
from docx.shared import Pt
from entries import entry, record
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import cvformat
from cvformat.model import Contributor, CvformatError, Link, Mark, Name, Person, Style, Text

HOSTILE = r"<script>x</script> R&D 5% \input{x} *a* _b_ [c](javascript:d) $e$ #1 ^^5c {{ f }} `g` <!-- /cvformat -->"
PAPER = record(entry(authors="Ada Okafor; Jonas Lind", doi="10.5555/a_b"))
EVERYWHERE = record(
    replace(
        entry(title=HOSTILE, venue=HOSTILE, section=HOSTILE, awards=(HOSTILE,), url="javascript:alert(1)"),
        authors=(Contributor(name=Name(literal=HOSTILE), marks=("*",)),),
        legend=(Mark(symbol="*", meaning=HOSTILE),),
        links=(Link(name="pdf", url=" JaVa\tScript:alert(1)"), Link(name=HOSTILE, url='https://example.org/"a b)%{#')),
        note=Text.of("note", link="javascript:alert(1)"),
    ),
    replace(entry(section="Linked"), title=Text.of("Click", link="data:text/html,x")),
)
PLACES = 7  # The heading, author, title, venue, award, legend and a link's name.
SAFE_LINK = "https://example.org/%22a%20b%29%25%7B#"
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def page(works, to, **options):
    text = cvformat.render(works, to=to, **options).text
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    return lxml.html.fragment_fromstring(markdown.render(text) if to == "markdown" else text, create_parent="div")


def word(works, **options):
    return docx.Document(BytesIO(cvformat.render(works, to="docx", **options).data))


def compiled(tex, folder):
    (folder / "list.tex").write_text(tex, "utf-8")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "list"], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL
    )
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-1500:]
    return " ".join(
        " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(folder / "list.pdf")).split()
    )


@pytest.mark.parametrize("to", ["html", "markdown"])
def test_markup_in_any_field_stays_text_on_a_page(to):
    root = page(EVERYWHERE, to, group_by="section")
    assert root.text_content().count(HOSTILE) == PLACES
    assert {element.tag for element in root.iter()} <= set("div h2 p ul li span a b i em strong".split())
    assert root.xpath("//@href") == [SAFE_LINK]
    assert "{{" not in cvformat.render(EVERYWHERE, to=to).text  # Jekyll and Hugo would run it.


def test_markup_in_any_field_stays_text_in_word():
    paragraphs = word(EVERYWHERE, group_by="section").paragraphs
    assert "".join(paragraph.text for paragraph in paragraphs).count(HOSTILE) == PLACES
    assert [link.url for paragraph in paragraphs for link in paragraph.hyperlinks] == [SAFE_LINK]


@needs_tex
def test_markup_in_any_field_stays_text_in_latex(tmp_path):
    tex = cvformat.render(EVERYWHERE, to="latex", group_by="section", standalone=True, title="50% & more").text
    assert not re.search(r"\\(href|url)\{\s*(java|data)", tex, re.IGNORECASE)
    printed = compiled(tex, tmp_path).replace("\ufffe", "")
    assert printed.startswith("50% & more")
    for part in ("<script>", "R&D", "5%", r"\input{x}", "*a*", "$e$"):
        assert printed.count(part) == PLACES, part


@pytest.mark.parametrize("to", ["html", "markdown"])
def test_a_tag_in_a_plain_field_is_text(to):
    tagged = "a<sub>2</sub>"
    work = entry(type="chapter", authors=f"Ada Ok{tagged}", **dict.fromkeys(("volume", "publisher", "doi"), tagged))
    assert (page(work, to).text_content().count(tagged), page(work, to).xpath("//sub")) == (4, [])


def test_every_target_has_the_table_of_counts(tmp_path):
    people = [record(*PAPER, entry(type="book"), person=Person(name=Name(literal="[R&D] |*")))]
    options = {"group_by": "person", "counts": True}
    expected = ["", "Books", "Journal articles", "Total", "[R&D] |*", "1", "1", "2"]
    rst = publish_parts(cvformat.render(people, to="rst", **options).text, writer="html5")["body"]
    for root in (page(people, "html", **options), page(people, "markdown", **options), lxml.html.fromstring(rst)):
        assert [cell.text_content() for cell in root.xpath("//th|//td")] == expected
    assert [cell.text for row in word(people, **options).tables[0].rows for cell in row.cells] == expected
    if shutil.which("pdflatex"):
        assert "|* 1 1 2" in compiled(cvformat.render(people, to="latex", standalone=True, **options).text, tmp_path)


def test_an_unsafe_link_is_reported():
    assert {each.code for each in cvformat.render(EVERYWHERE, to="html").diagnostics} == {"unsafe-link"}


@settings(max_examples=80, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.text("ab1 *_[]()<>&;#!\\`~|+-=.:@", min_size=1, max_size=5), st.integers(0, 3)), max_size=5)
)
def test_markdown_shows_what_html_shows(runs):
    title = Text.join(Text.of(text, Style(style)) for text, style in runs)
    works = record(replace(entry(authors=""), title=title))

    def letters(root):
        return [
            (char, *(bool(holder.xpath(f"ancestor-or-self::{tag}|ancestor-or-self::{other}")) for tag, other in pairs))
            for text in root.xpath("//text()")
            for holder in [text.getparent().getparent() if text.is_tail else text.getparent()]
            for char in text
            if not char.isspace()
        ]

    pairs = ("i", "em"), ("b", "strong")
    assert letters(page(works, "markdown")) == letters(page(works, "html"))


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.text("aA1 *_[]()<>#\\`|+-=.:@é", min_size=1, max_size=5), st.integers(0, 4)), max_size=5))
def test_rst_has_the_text_that_html_has(runs):
    title = Text.join(Text.of(text, Style(style)) for text, style in runs)
    works = record(replace(entry(authors="", section=title.plain), title=title))
    rst = cvformat.render(works, to="rst", group_by="section").text
    body = publish_parts(rst, writer="html5", settings_overrides={"halt_level": 2, "doctitle_xform": False})["body"]
    root = lxml.html.fragment_fromstring(body, create_parent="div")
    lxml.etree.strip_elements(root, "style", with_tail=False)
    assert root.text_content().split() == page(works, "html", group_by="section").text_content().split()
    assert not root.xpath("//a")


def test_html_has_the_classes_that_the_manual_lists():
    works = record(replace(EVERYWHERE.works[0], status="submitted"))
    classes = " ".join(page(works, "html", style="nature", group_by="year", show="all").xpath("//@class")).split()
    names = "heading group entry article-journal labelled label status award link legend".split()
    assert set(classes) == {"cvformat", *(f"cvformat-{name}" for name in names)}


def test_a_standalone_page_needs_no_other_file():
    root = lxml.html.document_fromstring(cvformat.render(PAPER, to="html", standalone=True, title="A <b> c").text)
    assert root.findtext("head/title") == root.findtext("body/main/h1") == "A <b> c"
    assert not root.xpath("//script|//link|//@src")


@needs_tex
def test_a_latex_fragment_needs_no_package_whatever_the_script(tmp_path):
    bib = r"@article{a, title={$\mathbb{R}^n$ and $\beta$ in Łódź, Þórshöfn, Dąbie, Мох, 苔}, url={https://example.org/a_b%20#c}}"
    output = cvformat.render([cvformat.parse(bib, "bibtex"), PAPER], to="latex", number="reverse")
    assert [diagnostic.code for diagnostic in output.diagnostics] == ["latex-characters"]
    assert "Ada Okafor" in compiled(rf"\documentclass{{article}}\begin{{document}}{output}\end{{document}}", tmp_path)


def test_a_french_ordinal_is_raised_in_latex():
    output = cvformat.render(record(entry(type="book", edition="2")), to="latex", locale="fr-FR")
    assert r"2\textsuperscript{e}" in output.text
    assert not output.diagnostics


def test_word_has_real_formatting_and_live_links():
    heading, paper = word(PAPER, style="apa", me="Ada Okafor", group_by="year").paragraphs
    assert (heading.style.name, heading.text) == ("Heading 2", "2020")
    assert [run.text for run in paper.runs if run.bold] == ["Okafor, A."]
    assert [run.text for run in paper.runs if run.italic] == ["Journal of Applied Bryology"]
    assert paper.style.paragraph_format.first_line_indent == -paper.style.paragraph_format.left_indent < 0
    assert [link.url for link in paper.hyperlinks] == ["https://doi.org/10.5555/a_b"]


def test_word_has_the_same_bytes_on_another_day(monkeypatch):
    first = cvformat.render(PAPER, to="docx").data
    monkeypatch.setattr(time, "time", lambda: 1_234_567_890.0)
    assert cvformat.render(PAPER, to="docx").data == first


def test_a_template_gives_its_styles_and_header_but_not_its_text(tmp_path):
    template = docx.Document()
    template.add_paragraph("Old text")
    template.styles.add_style("Bibliography", 1).font.size = Pt(15)
    template.sections[0].header.paragraphs[0].text = "Eastmoor"
    template.save(tmp_path / "house.docx")
    document = word(PAPER, reference_doc=tmp_path / "house.docx")
    assert [paragraph.style.font.size for paragraph in document.paragraphs] == [Pt(15)]
    assert document.sections[0].header.paragraphs[0].text == "Eastmoor"


def test_a_template_that_is_no_word_file_is_refused(tmp_path):
    (tmp_path / "house.docx").write_text("text")
    with pytest.raises(CvformatError, match="not a Word file"):
        word(PAPER, reference_doc=tmp_path / "house.docx")
