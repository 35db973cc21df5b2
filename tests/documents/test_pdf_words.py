"""The letters, spaces, styles and links of a PDF, and the files that cannot be read."""

import contextlib
import shutil
import struct
import subprocess

import pytest
from documents.made_pdf import CHARACTER, LEFT, Page, made
from documents.shown import ENTRIES, blocks, read, texts, warnings
from hypothesis import given, settings
from hypothesis import strategies as st

from cvformat.documents import pdf
from cvformat.documents.pdf import fonts
from cvformat.documents.pdf.geometry import Word
from cvformat.documents.pdf.ligatures import restore_ligatures
from cvformat.model import CvformatError, Style


def spaced(*pieces):
    """A PDF of one line, given as texts with the gaps between them in points."""
    page, x = Page(), LEFT
    for piece in pieces:
        x = page.text(x, 120, piece) if isinstance(piece, str) else x + piece
    return made(page)


def test_fonts_give_bold_and_italic():
    page = Page().line(("Okafor, A.", "bold"), ", Moss on walls. ", ("Fern Letters", "italic"), ", 4")
    assert texts(pdf, made(page)) == ["<b>Okafor, A.</b>, Moss on walls. <i>Fern Letters</i>, 4"]


def test_an_outlined_font_is_bold_and_a_rule_underlines():
    page = Page().box(LEFT + 13 * CHARACTER, 121, 4 * CHARACTER, 0.5)
    page.text(page.text(LEFT, 120, "Okafor", setting="2 Tr"), 120, ", with Lind on moss")
    assert texts(pdf, made(page)) == ["<b>Okafor</b>, with <u>Lind</u> on moss"]


def test_raised_and_lowered_text():
    page = Page()
    x = page.text(page.text(LEFT, 120, "Okafor"), 116, "1", size=7)
    page.text(page.text(page.text(x, 120, " finds CO"), 122, "2", size=7), 120, " in moss")
    assert texts(pdf, made(page)) == ["Okafor<sup>1</sup> finds CO<sub>2</sub> in moss"]


def test_smaller_capitals_are_the_letters_that_were_typed():
    (line,) = read(pdf, made(Page().line("P", ("UBLICATIONS", "roman", 8)))).lines
    assert line.text.plain == "Publications"
    assert [span.style for span in line.text.spans] == [Style.SMALL_CAPS]


def test_a_link_keeps_a_target_that_is_not_printed():
    page = Page()
    page.text(page.text(LEFT, 120, "Moss on walls "), 120, "[paper]", link="https://doi.org/10.5555/moss")
    assert texts(pdf, made(page)) == ["Moss on walls <[paper]|https://doi.org/10.5555/moss>"]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["A ﬁeld guide to ﬂora"], "A field guide to flora"),
        (["An e\x0ecient fern"], "An efficient fern"),  # The code of TeX's ffi, in a font that does not name it.
        (["A long@term survey of rock@moss"], "A long-term survey of rock-moss"),  # A hyphen that has no name.
        (["J. Gr¨", -CHARACTER, "uber"], "J. Grüber"),
        (["P. Dvor", -CHARACTER, "ˇa", -CHARACTER, "´k"], "P. Dvořák"),
        (["M. D´", -CHARACTER, "ıaz"], "M. Díaz"),
        (["Une these sur les mousses", -19 * CHARACTER, "`"], "Une thèse sur les mousses"),
        (["example.org/~okafor"], "example.org/~okafor"),
    ],
)
def test_ligatures_and_loose_accents(pieces, expected):
    assert texts(pdf, spaced(*pieces)) == [expected]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["Reeds", 1.5, "and", 1.5, "rushes", 1.5, "in", 1.3, "the", 1.5, "delta"], "Reeds and rushes in the delta"),
        (["The National", 0.7, "Fern Society"], "The National Fern Society"),
        (["J. McBride on LaTeX"], "J. McBride on LaTeX"),
        (["Notes (", 1.8, "JDP)"], "Notes (JDP)"),
        (["See https:", 3, "/", 3, "/doi.", 3, "org", 3, "/10.", 3, "5555/a now"], "See https://doi.org/10.5555/a now"),
        (["See https://example.org/moss. Then stop"], "See https://example.org/moss. Then stop"),
        (["Field assistant ............ 2019"], "Field assistant\t2019"),
    ],
)
def test_spaces_are_those_that_a_reader_sees(pieces, expected):
    assert texts(pdf, spaced(*pieces)) == [expected]


def test_a_caption_in_the_replacement_text_of_an_icon_is_kept():
    page = Page()
    page.operators.append(r"/Span << /ActualText (\\faBook : Journal Articles) >> BDC")
    page.line(("a", "icons"), " Journal Articles")
    page.operators.append("EMC")
    assert blocks(pdf, made(page.paragraph(ENTRIES[0], gap=12))) == ["Journal Articles", ENTRIES[0]]


def test_invisible_text_is_left_out():
    page = Page().line("Moss on walls").box(LEFT - 2, 188, 100, 16)
    page.text(LEFT, 140, "white on white", setting="1 g")
    page.text(LEFT, 160, "not painted", setting="3 Tr")
    page.text(-400, 180, "off the page")
    page.text(LEFT, 200, "white on black", setting="1 g")
    assert texts(pdf, made(page)) == ["Moss on walls", "white on black"]


def test_unpainted_text_over_its_own_outline_is_bold():
    page = Page().box(LEFT, 112, 13 * CHARACTER, 10)
    page.text(LEFT, 120, "Moss on walls", setting="3 Tr")
    assert texts(pdf, made(page)) == ["<b>Moss on walls</b>"]


def test_a_short_rule_between_two_words_is_an_underscore():
    page = Page()
    x = page.text(LEFT, 120, "doi:10.5555/moss")
    page.box(x + 0.6, 119.6, 3.2, 0.4).text(x + 3.8, 120, "5")
    assert texts(pdf, made(page)) == ["doi:10.5555/moss_5"]


@pytest.mark.parametrize("icon", ["a", " "], ids=["glyph", "picture"])
def test_a_doi_behind_an_icon_is_kept(icon):
    page = Page()
    page.text(page.text(LEFT, 120, "Moss on walls "), 120, icon, "icons", link="https://doi.org/10.5555/moss")
    assert texts(pdf, made(page)) == ["Moss on walls <[doi]|https://doi.org/10.5555/moss>"]


def test_glyphs_without_characters_are_found_from_their_words():
    small_caps = {ord("a") + place: fonts.UNMAPPED + 333 + place for place in range(26)}
    headings = ["Journal", "Articles", "Education", "Okafor"]
    drawn = [*(heading.translate(small_caps) for heading in headings), chr(fonts.UNMAPPED + 320) + "nite"]
    words = [Word(text, 0, 0, 0, 10) for text in drawn]
    restore_ligatures(words)
    assert [word.text for word in words] == [*headings, "finite"]


@pytest.mark.parametrize(("bits", "style"), [(0, Style.NONE), (1, Style.BOLD), (2, Style.ITALIC)])
def test_a_font_without_a_name_states_its_style_itself(bits, style):
    program = struct.pack(">IH6x4s4xII44xH", 0x10000, 1, b"head", 28, 54, bits)
    assert fonts.is_nameless("CIDFont+F2")
    assert fonts.embedded_style(program) == style


def test_the_text_layer_of_a_scan_is_read():
    page = Page().picture()
    page.text(LEFT, 120, "Moss on walls", setting="3 Tr")
    assert texts(pdf, made(page)) == ["Moss on walls"]


def test_title_and_author():
    data = made(Page().line("Moss"), info="/Title (Curriculum vitae) /Author (Ada Okafor)")
    assert read(pdf, data).meta == (("title", "Curriculum vitae"), ("author", "Ada Okafor"))


WHOLE = made(Page().paragraph(ENTRIES[0]).paragraph(ENTRIES[1], gap=8))
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1a' * 32}> /U <{'2b' * 32}> >> /ID [<01> <01>]"


@pytest.mark.parametrize(
    ("data", "code", "cause", "advice"),
    [
        (made(Page().picture()), "scanned", "scan", "OCR"),
        (made(Page().line("Moss"), trailer=LOCK), "encrypted", "password-protected", "copy without one"),
        (WHOLE[: len(WHOLE) // 2], "damaged", "truncated", "download or export it again"),
        (b"<html>Not found</html>", "not-pdf", "not a PDF", "--from"),
        (made(Page().line("!#$ %&( )*+ ,-.")), "unreadable-text", "which letters", "OCR"),
        (made(*[Page()] * (pdf.MAX_PAGES + 1)), "limit", "1,001 pages", "only the pages of the CV"),
    ],
    ids=["scanned", "password", "truncated", "other format", "no letters", "too long"],
)
def test_an_unreadable_file_gets_its_cause_and_what_to_do(data, code, cause, advice):
    with pytest.raises(CvformatError, match=rf"error\[{code}\]: .*{cause}.*; .*{advice}"):
        read(pdf, data)


def test_a_scanned_page_among_others_is_named():
    (warning,) = warnings(pdf, made(Page().paragraph(ENTRIES[0]), Page().picture()))
    assert (warning.code, warning.at.page) == ("scanned", 2)


def test_a_file_that_lacks_only_its_last_bytes_is_read_with_a_warning():
    assert blocks(pdf, WHOLE[:-8]) == ENTRIES[:2]
    assert [warning.code for warning in warnings(pdf, WHOLE[:-8])] == ["damaged"]


@settings(max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 72, 78, 100, 130, 320, 500]),
            st.sampled_from([20, 120, 124, 132, 144, 156, 168, 780]),
            st.sampled_from(
                ["•", "1.", "2019", "o", "-", "¨", "Mo-", "....", "PAPERS", "Moss and", "a", ENTRIES[3][:70]]
            ),
            st.sampled_from(["roman", "bold", "icons"]),
            st.sampled_from([1, 7, 10, 10, 20]),
        ),
        max_size=25,
    )
)
def test_text_at_any_places_gives_tidy_lines_or_a_clear_error(pieces):
    page = Page()
    for piece in pieces:
        page.text(*piece)
    with contextlib.suppress(CvformatError):
        for line in read(pdf, made(page)).lines:
            assert all(cell and cell == " ".join(cell.split()) for cell in line.text.plain.split("\t"))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_accents_that_tex_draws_apart(tmp_path):
    words = r"\'S\=antarak\d{s}ita on \emph{Anek\=antav\=ada e L\'ogica Filos\'ofica}"
    (tmp_path / "a.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{words}\end{{document}}")
    subprocess.run(["pdflatex", "-interaction=batchmode", "a.tex"], cwd=tmp_path, check=True, capture_output=True)
    assert texts(pdf, (tmp_path / "a.pdf").read_bytes())[0] == "Śāntarakṣita on <i>Anekāntavāda e Lógica Filosófica</i>"
