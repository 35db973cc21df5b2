"""What the writer gives, and what BibTeX itself makes of it."""

import shutil
import subprocess

import pytest

import cvformat
from cvformat.markup import latex
from cvformat.model import Contributor, Name, PartialDate, Record, Text, Work, WorkType

PAPER = Work(
    type=WorkType.ARTICLE_JOURNAL,
    title=Text("Growth of mRNA in Brell: 40% & {more}, C#_~^\\ <é>"),
    authors=(
        Contributor(name=Name(given="Åsa", particle="van der", family="Meer", suffix="Jr."), marks=("*",)),
        Contributor(name=Name(literal="Moss and Fern Society")),
    ),
    authors_cut_at=2,
    venue=Text("Bogs & Fens"),
    issued=PartialDate(year=2014, month=5, day=3),
    pages="3-9",
    doi="10.5555/a_b",
)


def convert(text, to="bibtex", **options):
    return cvformat.dumps(cvformat.parse(text, "bibtex"), to, **options)


def test_the_two_dialects():
    classic, modern = (cvformat.dumps(Record(works=(PAPER,)), name).text for name in ("bibtex", "biblatex"))
    assert classic.startswith("@article{meer2014growth,\n")
    for line in ("journal = {Bogs \\& Fens}", "year = {2014}", "month = may", "pages = {3--9}", "doi = {10.5555/a_b}"):
        assert f"  {line},\n" in classic
    for line in ("journaltitle = {Bogs \\& Fens}", "date = {2014-05-03}", "author+an = {1=*}"):
        assert f"  {line},\n" in modern
    assert "author = {van der Meer, Jr., {\\AA}sa and {Moss and Fern Society} and others}" in classic


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ("Moss in Brell and its mRNA", "Moss in {Brell} and its {mRNA}"),
        ("DNA of Wall Moss", "{DNA} of {Wall Moss}"),
        ("Counting Mosses with {B}ayesian LSTM Models", "Counting Mosses with {B}ayesian {LSTM} Models"),
        (r"The $\Omega$ of CO$_2$", r"The {$\Omega$} of {CO}$_2$"),
    ],
)
def test_capitals_are_protected(title, written):
    assert f"title = {{{written}}}," in convert(f"@book{{k, title = {{{title}}}}}").text


@pytest.mark.parametrize("via", ["bibtex", "csl-json", "json"])
@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("book", ["title = {Moss}", "subtitle = {a survey}"]),
        ("book", [r"title = {On \species{bryum}}", r"file = {:C$\backslash$:/a_b%c.pdf:pdf}"]),
        ("book", ["year = {2014b}", "month = {May}", "shorttitle = {Moss}"]),
        ("conference", [r"title = {On $\sqrt{2}$}", "organization = {Bog Society}", "selected = {true}"]),
        ("misc", [r"howpublished = {\url{https://example.org}}", "year = {in press}"]),
        ("book", [r"author = {Ada Okafor\thanks{at Brell}}", r"title = {On \ce{CO2}}", "ee = {https://example.org}"]),
        ("talk", [r"author = {\textbf{Okafor, A.} and Lind, J.}", "editor = {Roe, T. and others}"]),
    ],
)
def test_what_the_model_cannot_spell_returns_as_it_came(type, fields, via):
    middle = convert(f"@{type}{{k, {', '.join(fields)}}}", via).text
    output = cvformat.dumps(cvformat.parse(middle, via), "bibtex")
    first, *lines, _ = output.text.rpartition("\n\n")[2].splitlines()
    assert (first, sorted(lines)) == (f"@{type}{{k,", sorted(f"  {field}," for field in fields))
    assert {one.code for one in output.diagnostics if one.severity == "warning"} <= {"needs-tex-package"}


def test_a_type_of_biblatex_survives_bibtex_whatever_its_subtype():
    classic = convert("@online{k, entrysubtype = {wiki}, url = {https://example.org}}").text
    assert (classic[:6], convert(classic, "biblatex").text[:8]) == ("@misc{", "@online{")


def test_illegal_and_repeated_names_are_renamed_and_keep_their_values():
    output = convert("@book{a b, Usage (180 days) = {7}, note = {x}, note = {y}}\n@book{k,}\n@book{K,}\n@book{K-b,}")
    assert [line for line in output.text.splitlines() if line[:1] == "@"] == [
        f"@book{{{key}," for key in ("a_b", "k", "K-c", "K-b")
    ]
    assert "usage-180-days = {7}" in output.text
    assert "note-2 = {y}" in output.text
    assert sorted(one.code for one in output.diagnostics) == ["field-renamed", "key-renamed", "key-renamed"]


def test_ascii():
    output = convert("@book{Køge, author = {Çelik, Åsa and 林}, title = {Việt – β}}", ascii=True)
    assert output.text.isascii()
    assert r"{\c{C}}elik, {\AA}sa" in output.text
    assert "not-ascii" in [diagnostic.code for diagnostic in output.diagnostics]
    (work,) = cvformat.parse(output.text, "bibtex").works
    assert (work.key, work.title.plain, work.authors[1].name.family) == ("Koge", "Việt – β", "林")


def run_bibtex(folder, text):
    if not shutil.which("bibtex"):
        pytest.skip("needs the program bibtex")
    (folder / "refs.bib").write_text(text, "utf-8")
    (folder / "doc.aux").write_text("\\citation{*}\n\\bibstyle{plain}\n\\bibdata{refs}\n")
    result = subprocess.run(
        ["bibtex", "doc"], cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    assert "error message" not in result.stdout
    assert "isn't style-file defined" not in result.stdout
    return (folder / "doc.bbl").read_text("utf-8", "replace")


@pytest.mark.parametrize("ascii", [False, True])
def test_bibtex_prints_the_title_as_it_is_written(tmp_path, ascii):
    others = [Work(type=kind, title=Text("Moss"), key=kind.value) for kind in WorkType]
    listed = run_bibtex(tmp_path, cvformat.dumps(Record(works=(PAPER, *others)), "bibtex", ascii=ascii).text)
    assert listed.count("\\bibitem") == 1 + len(others)
    assert PAPER.title.plain in latex.decode(listed.replace("%\n", "")).plain
