"""Laws that hold for Markdown, HTML, LaTeX and reStructuredText alike."""

import contextlib

import pytest
from documents.shown import read, styled
from hypothesis import given, settings
from hypothesis import strategies as st

from cvformat.documents import html, latex, markdown, rst
from cvformat.model import CvformatError, Report
from cvformat.source import Source

SAME_CV = {
    markdown: "# Papers\n\n1. **Okafor, A.**, Bérg, J. “Moss on CO~2~”. *Fern*, 1–5. [pdf](a.pdf)\n2. Reed & rush",
    html: "<h1>Papers</h1><ol><li><b>Okafor, A.</b>, Bérg, J. <q>Moss on CO<sub>2</sub></q>.\n<i>Fern</i>, 1–5. "
    '<a href="a.pdf">pdf</a><li>Reed &amp; rush</ol>',
    latex: "\\section{Papers}\n\\begin{enumerate}\n\\item \\textbf{Okafor, A.}, Bérg, J. ``Moss on CO$_2$''.\n"
    "\\emph{Fern}, 1--5. \\href{a.pdf}{pdf}\n\\item Reed \\& rush\n\\end{enumerate}",
    rst: "Papers\n======\n\n1. **Okafor, A.**, Bérg, J. “Moss on CO\\ :sub:`2`”. *Fern*, 1–5. `pdf <a.pdf>`_\n"
    "2. Reed & rush",
}
PIECES = {
    markdown: "* ** _ ` [ ] ( ) ](a) # - 1. 2019. : ::: | |-| > <div> </div> <br> <b> <!-- --> {{ }} {% %} {:.a} $ \\ "
    "[^a]: ^ ~ ``` --- \\textbf{ }",
    html: "<p> </p> <b> </b> <li> </li> <ol> <table> <tr> <td> </td> </table> <dl> <dt> <dd> <br> <h2> <pre> "
    "<a/href=a> </a> <div/class=row> </div> <details> <summary> <style> </style> <![ <!-- < > & $ { } 1. @book{",
    latex: "{ } [ ] $ & #1 % ~ * \\\\ \\item \\begin \\end {itemize} {tabular} {etaremune} {document} {minipage} \\def "
    "\\newcommand \\let \\a [2] \\ifx \\ifnum \\else \\fi \\ifthenelse \\href \\' \\section \\cventry \\name \\input "
    "\\csname \\endcsname \\textbf \\hspace \\title \\years \\par \\usepackage \\arabic",
    rst: "* ** ` `_ `__ _ | || .. :: :a: - #. 1. A. ===== ----- +--+ [1] <a> \\ replace:: image:: raw:: role:: __",
}


def name(reader):
    return reader.__name__.rpartition(".")[2]


@pytest.mark.parametrize("reader", SAME_CV, ids=name)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_the_same_cv_gives_the_same_lines(reader, encoding, line_end):
    source = Source(SAME_CV[reader].replace("\n", line_end).encode(encoding))
    assert [(line.heading, line.marker, line.depth, styled(line)) for line in reader.read(source, Report()).lines] == [
        (1, "", 0, "Papers"),
        (0, "1.", 1, "<b>Okafor, A.</b>, Bérg, J. “Moss on CO<sub>2</sub>”. <i>Fern</i>, 1–5. <pdf|a.pdf>"),
        (0, "2.", 1, "Reed & rush"),
    ]


@pytest.mark.parametrize("reader", PIECES, ids=name)
@settings(max_examples=60, deadline=None)
@given(data=st.data())
def test_any_markup_gives_tidy_lines_or_a_clear_error(reader, data):
    pieces = st.sampled_from([*PIECES[reader].split(), " ", "\n", "\n\n", "\n   ", "\t", "Moss"])
    source = "".join(data.draw(st.lists(pieces, max_size=40)))
    with contextlib.suppress(CvformatError):
        for line in read(reader, source).lines:
            assert line.text.plain
            assert all(cell and cell == " ".join(cell.split()) for cell in line.text.plain.split("\t"))
