"""Finding styles, our own three, faulty style files, and the other engines."""

import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from entries import entry, record
from lxml import etree

import cvformat
from cvformat.cli import main
from cvformat.model import CvformatError, WorkType
from cvformat.styling.csl.locale import package_folder
from cvformat.styling.csl.style import MAX_STYLE_BYTES

OWN = sorted((Path(__file__).parents[2] / "styles").glob("*.csl"))
PAPER = record(entry(title="Moss on walls", authors="Ada Okafor*; Jonas Lind", volume="4", pages="11-19"))
BST = r"""
ENTRY {author title} {} {}
FUNCTION {article} {
  "\bibitem{" cite$ * "}" * write$ newline$
  author #1 "{f.~}{ll}" format.name$ ": {\em " * title * "}." * write$ newline$
}
READ
ITERATE {call.type$}
"""


def csl(layout, macros=""):
    return f"<style>{macros}<bibliography><layout>{layout}</layout></bibliography></style>"


def failure(**options):
    with pytest.raises(CvformatError) as caught:
        cvformat.render(PAPER, **options)
    return caught.value.diagnostic


@pytest.mark.parametrize(
    ("name", "same_as"),
    [
        ("vancouver", "nlm-citation-sequence"),
        ("nature-methods", "nature"),
        ("mhra_note_without_bibliography", "MHRA note without bibliography"),
        ("MLA", "modern-language-association"),
        ("Chicago author date", "chicago-author-date"),
    ],
)
def test_renamed_dependent_and_loosely_typed_names(name, same_as):
    assert cvformat.render(PAPER, style=name).text == cvformat.render(PAPER, style=same_as).text


def test_apa_is_as_its_manual_has_it():
    expected = "Okafor, A., & Lind, J. (2020). Moss on walls. Journal of Applied Bryology, 4, 11–19.\n"
    assert cvformat.render(PAPER, style="apa").text == expected


def test_a_mistyped_style_or_locale_gets_suggestions():
    assert "vancouver" in failure(style="vancuver").hint
    assert "de-DE" in failure(locale="german").hint


def test_the_command_searches_titles():
    result = CliRunner().invoke(main, ["styles", "psychological", "association"])
    assert "apa" in [line.split()[0] for line in result.stdout.splitlines()]


def test_a_work_that_the_style_leaves_out_is_still_listed():
    talk = entry(type="speech", title="Moss for all", venue="")
    output = cvformat.render(record(talk), style="chicago-notes-bibliography")
    assert "Moss for all" in output.text
    assert [diagnostic.code for diagnostic in output.diagnostics] == ["empty-entry"]


def test_a_style_without_a_bibliography_gives_way_to_ours(tmp_path):
    style = tmp_path / "cites.csl"
    style.write_text(csl('<text variable="title"/>').replace("bibliography", "citation"))
    output = cvformat.render(PAPER, style=style)
    assert output.text == cvformat.render(PAPER, style="cv").text
    assert [diagnostic.code for diagnostic in output.diagnostics] == ["no-bibliography"]


@pytest.mark.parametrize("path", OWN, ids=lambda path: path.stem)
def test_our_styles_are_valid_and_print_every_type(path):
    schema = etree.RelaxNG(file=str(package_folder("citeproc") / "data" / "schema" / "schemas" / "styles" / "csl.rng"))
    schema.assertValid(etree.parse(path))
    output = cvformat.render(record(*(entry(type=kind, title="Moss") for kind in WorkType)), style=path.stem)
    assert not output.diagnostics
    lines = output.text.splitlines()
    assert len(lines) == len(WorkType)
    assert all(part in line for line in lines for part in ("Moss", "Okafor", "Müller", "2020"))


def test_the_default_style_names_each_of_3000_authors():
    authors = [f"Ada Moss{'abcdefghij'[index % 10] * (1 + index // 100)}" for index in range(3000)]
    assert cvformat.render(record(entry(authors=";".join(authors)))).text.count("Ada Moss") == 3000


DOUBLING = "".join(f'<macro name="m{n}">' + f'<text macro="m{n + 1}"/>' * 2 + "</macro>" for n in range(40))
FAULTY = {
    "empty.csl": ("", "bad-style", "not XML"),
    "cut.csl": (csl("")[:-9], "bad-style", "line 1"),
    "page.csl": ("<html><body>Not found</body></html>", "bad-style", "not a CSL style"),
    "undefined.csl": (csl('<text macro="m"/>'), "bad-style", "'m' is not defined"),
    "circle.csl": (csl('<text macro="m"/>', '<macro name="m"><text macro="m"/></macro>'), "bad-style", "calls itself"),
    "deep.csl": (csl("<group>" * 5000 + "</group>" * 5000), "limit", "nests"),
    "doubling.csl": (csl('<text macro="m0"/>', f'{DOUBLING}<macro name="m40"/>'), "limit", "expand"),
    "large.csl": (" " * (MAX_STYLE_BYTES + 1), "limit", "bytes"),
    "empty.bst": ("", "bad-style", "bibitem"),
    "prose.bst": ("Not found", "bad-style", "cannot run"),
    "cut.bst": (BST[:60], "bad-style", "cannot run"),
    "undefined.bst": (BST.replace("cite$", "nothing"), "bad-style", "nothing"),
    "endless.bst": (BST.replace("cite$", "{#1} {} while$"), "limit", "steps"),
    "doubling.bst": (BST.replace("cite$", "{#1} {duplicate$ *} while$"), "limit", "characters"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_style_file_is_named_with_its_fault(name, tmp_path):
    content, code, words = FAULTY[name]
    (tmp_path / name).write_text(content)
    diagnostic = failure(style=tmp_path / name)
    assert (diagnostic.code, Path(diagnostic.at.file).name) == (code, name)
    assert words in diagnostic.message


def test_a_bst_style_gets_numbers_bold_and_marks(tmp_path):
    (tmp_path / "mine.bst").write_text(BST)
    output = cvformat.render(PAPER, to="markdown", style=tmp_path / "mine.bst", me="Ada Okafor", show="marks")
    assert output.text == "\\[1\\] **A.\xa0Okafor**\\*: *Moss on walls*.\n"


@pytest.mark.skipif(not shutil.which("kpsewhich"), reason="needs TeX's plain.bst")
def test_plain_bst_prints_what_bibtex_documents():
    path = subprocess.run(["kpsewhich", "plain.bst"], capture_output=True, text=True).stdout.strip()
    expected = "[1] Ada Okafor and Jonas Lind. Moss on walls. Journal of Applied Bryology, 4:11–19, 2020.\n"
    assert cvformat.render(PAPER, style=path).text == expected


def test_citeproc_py_is_behind_the_same_function():
    works = record(entry(title="Moss"), entry(title="Fern"))
    text = cvformat.render(
        works, to="markdown", style="ieee", engine="citeproc-py", number="reverse", me="J. Lind"
    ).text
    assert text.startswith("\\[2\\] A. Okafor, **J. Lind**, and É. Müller, “Moss")
    assert "\n\\[1\\] A. Okafor" in text


def test_a_failure_of_citeproc_py_is_a_message(tmp_path):
    style = tmp_path / "odd.csl"
    style.write_text(OWN[0].read_text("utf-8").replace('name="year"/>', 'name="year" form="odd"/>'), "utf-8")
    assert failure(style=style, engine="citeproc-py").code == "engine-failed"
