"""What bibtex, biber and pdflatex make of our files, in a document that loads no package."""

import shutil
import subprocess

import pytest
import strategies

import cvformat
from cvformat.markup.latex import stand_ins
from cvformat.model import Contributor, Record, Text, Work

DOCUMENTS = {
    "bibtex": r"\begin{document}\nocite{*}\bibliographystyle{abbrv}\bibliography{works}",
    "biblatex": r"\usepackage{biblatex}\addbibresource{works.bib}\begin{document}\nocite{*}\printbibliography",
}
SIGNS = "".join(chr(code) for code in range(0xA1, 0x3000) if stand_ins.for_character(chr(code)) is not None)
AWKWARD = [
    Work(
        type="article-journal",
        authors=[
            Contributor(name="Émile Wąs", marks=["*", "†", "#", "_"], affiliation="Brell; Eastmoor = 100%"),
            "Đặng, Þóra",
        ],
        title=Text.of("β-Moss at −5 ℃, ≥ 10⁴ «cushions»", link="https://example.org/a_b#c"),
        venue=" ".join(strategies.AWKWARD_WORDS),
        keywords=["β & 40%"],
        issued=2021,
    ),
    *cvformat.parse(r"@book{k, title = {$\mathbb{R}$}, organization = {B&F_1}, note = {\url{a_b}}}", "bibtex").works,
]


def typeset(folder, works, dialect="bibtex", **options):
    """The list that LaTeX is given, once it has compiled."""
    program = "bibtex" if dialect == "bibtex" else "biber"
    if not (shutil.which("pdflatex") and shutil.which(program)):
        pytest.skip(f"needs pdflatex and {program}")
    output = cvformat.dumps(Record(works=works), dialect, **options)
    assert "needs-tex-package" not in [one.code for one in output.diagnostics]
    (folder / "works.bib").write_bytes(output.data)
    (folder / "paper.tex").write_text(rf"\documentclass{{article}}{DOCUMENTS[dialect]}\end{{document}}")
    pdflatex = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode"]
    for command in (pdflatex, [program], pdflatex):
        result = subprocess.run([*command, "paper"], cwd=folder, capture_output=True, check=False)
        assert result.returncode == 0, result.stdout[-600:].decode(errors="replace")
    return " ".join((folder / "paper.bbl").read_text("utf-8").replace("~", " ").split())


@pytest.mark.parametrize("dialect", DOCUMENTS)
def test_every_sign_that_brings_no_warning_compiles(tmp_path, dialect):
    works = [
        Work(type="book", title="Moss", note=" ".join(SIGNS[start : start + 99])) for start in range(0, len(SIGNS), 99)
    ]
    assert "cushions" in typeset(tmp_path, [*works, *AWKWARD], dialect)


def test_ascii_has_commands_for_signs(tmp_path):
    assert typeset(tmp_path, [*AWKWARD, Work(type="book", title="5′ ≈ H₂O\u2009♯")], ascii=True).isascii()


def test_the_standard_styles_print_what_their_types_have_no_field_for(tmp_path):
    works = [
        Work(type="article", title="A", arxiv="2301.00001"),
        Work(type="article", title="B", arxiv="2301.00002", venue="arXiv", authors=["P\u0304ol, Ada"]),
        Work(type="patent", title="C", number="US 99,000,001"),
        Work(type="manuscript", title="D", venue="Bog Notes", status="submitted", note="Invited"),
        Work(type="dataset", title="E", publisher="Moss Archive"),
    ]
    listed = typeset(tmp_path, works)
    printed = ["2301.00001", "2301.00002", "Patent US 99,000,001", "Invited. Submitted to Bog Notes", "Moss Archive"]
    assert [text for text in printed if text not in listed] == []


@pytest.mark.parametrize(
    ("title", "dialect", "ascii"),
    [
        ("Мох", "bibtex", False),
        ("Мох", "bibtex", True),
        ("苔藓", "biblatex", False),
        (r"\={P}ol", "biblatex", False),
        (r"\moss", "bibtex", False),
    ],
)
def test_what_cannot_compile_is_warned_of(title, dialect, ascii):
    output = cvformat.dumps(cvformat.parse(f"@book{{k, title = {{{title}}}}}", "bibtex"), dialect, ascii=ascii)
    (warning,) = [one for one in output.diagnostics if one.code == "needs-tex-package"]
    assert (warning.severity, warning.at.line, bool(warning.hint)) == ("warning", 1, True)
