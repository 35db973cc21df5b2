"""Replacing an input is lossless or refused."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import docx
import pytest
from click.testing import CliRunner

import cvformat
from cvformat.cli import main

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, permissions and a shell")

CV = """# Ada Okafor

## Education

- PhD in Botany, University of Northgate, 2015

## Publications

- Okafor, A., & Lind, J. (2024). Moss on city walls. *Urban Botany*, 12(3), 101-119.
"""
BIB = """% Kept by hand.
@string{fp = "Fern Press"}
@preamble{"\\newcommand{\\noop}[1]{}"}

@BOOK{ferns,   AUTHOR="Okafor, Ada",
   title={Ferns of the north}, publisher=fp, year=1999}
@book{spores, author = {Lind, Jon}, title = {Counting spores}, year = 2023}

@comment{jabref-meta: databaseType:bibtex;}
"""
RIS = "TY  - BOOK\nAU  - Lind, Jon\nTI  - Lichen on roofs\nPY  - 2001\nER  - \n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("staff").mkdir()
    tex = "\\documentclass{article}\\begin{document}\\nocite{spores}\\bibliography{all}\\end{document}"
    files = {"cv.md": CV, "staff/okafor.md": CV, "staff/lind.ris": RIS, "all.bib": BIB, "a.ris": RIS, "cv.tex": tex}
    for name, text in files.items():
        Path(name).write_text(text, "utf-8")


def run(line):
    return CliRunner().invoke(main, line, catch_exceptions=False)


def shell(line):
    return subprocess.run(line.replace("cvformat", f'"{sys.executable}" -m cvformat'), shell=True, capture_output=True)


def titles(name):
    return [work.title.plain for work in cvformat.read(name)]


def assert_refused(line, name):
    before = Path(name).read_bytes()
    result = run(line)
    assert (result.exit_code, "error[cannot-write]" in result.stderr) == (1, True), result.stderr
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("convert cv.md -o", "cv.md"),
        ("convert cv.md --to bibtex -o", "./cv.md"),
        ("convert staff -o", "staff/okafor.md"),
        ("convert staff -o", "staff/lind.ris"),
        ("merge staff -o", "staff/okafor.md"),
        ("convert cv.tex -o", "all.bib"),
        ("convert cv.tex a.ris -o", "all.bib"),
        ("convert all.bib --to text -o", "all.bib"),
        ("convert all.bib --to ris -o", "all.bib"),
        ("convert all.bib --to biblatex -o", "all.bib"),
        ("merge all.bib cv.md --since 2020 -o", "all.bib"),
        ("merge a.ris cv.md --type journal -o", "a.ris"),
        ("diff cv.md all.bib --missing -o", "all.bib"),
        ("diff cv.md all.bib --to text -o", "all.bib"),
    ],
)
def test_an_input_that_would_lose_something_is_left_alone(line, name):
    assert_refused(f"{line} {name}", name)


def test_a_cv_in_the_output_folder_is_left_alone():
    Path("staff/old").mkdir()
    Path("staff/old/okafor.md").write_text(CV)
    assert_refused("convert staff --to markdown --output-dir staff/old", "staff/old/okafor.md")


def test_the_reference_document_is_an_input():
    docx.Document().save("mine.docx")
    assert_refused("convert all.bib --reference-doc mine.docx -o mine.docx", "mine.docx")


@pytest.mark.parametrize("output", ["-o staff/report.md", "--to markdown --output-dir staff/out"])
def test_an_earlier_result_in_the_folder_is_replaced_until_it_is_edited(output):
    name = "staff/report.md" if output.startswith("-o") else "staff/out/okafor.md"
    for title in ("Moss on city walls", "Moss on town walls", "Moss on farm walls"):
        Path("staff/okafor.md").write_text(CV.replace("Moss on city walls", title))
        assert run(f"convert staff {output}").exit_code == 0
        assert Path(name).read_text("utf-8").count("walls") == Path(name).read_text("utf-8").count(title) == 1
    Path(name).write_text("My own preface.\n" + Path(name).read_text("utf-8"), "utf-8")
    assert_refused(f"convert staff {output}", name)


@pytest.mark.parametrize("inputs", ["all.bib cv.md", "cv.md ./all.bib", "all.bib staff"])
def test_merging_into_a_bib_only_adds(inputs):
    assert run(f"merge {inputs} -o all.bib").exit_code == 0
    after = Path("all.bib").read_text("utf-8")
    assert all(part in after for part in BIB.split("\n\n"))
    assert titles("all.bib")[:2] == ["Ferns of the north", "Counting spores"]
    assert "Moss on city walls" in titles("all.bib")
    assert run(f"merge {inputs} -o all.bib").exit_code == 0
    assert Path("all.bib").read_text("utf-8") == after


def test_a_key_goes_only_where_the_file_is_merged_by_itself():
    twin = "@book{twin, author = {Lind, Jon}, title = {Counting spores}, year = 2023}\n"
    Path("other.bib").write_text(twin.replace("twin", "theirs"))
    twin += "@book{fern, author = {Okafor, Ada}, title = {Ferns of the north}, year = 1999, address = {Brell}}\n"
    Path("all.bib").write_text(BIB + twin)
    assert "note[kept-duplicate]" in run("merge other.bib all.bib -o all.bib").stderr
    assert Path("all.bib").read_text() == BIB + twin
    run("merge all.bib -o all.bib")
    assert [work.key for work in cvformat.read("all.bib")] == ["ferns", "spores"]


def test_a_bib_of_entries_alone_can_be_spelled_anew():
    Path("b.bib").write_text("@article{a, title = {Moss}, journal = {Flora}, year = 2020}")
    assert run("convert b.bib --to biblatex -o b.bib").exit_code == 0
    assert "journaltitle" in Path("b.bib").read_text()


@pytest.mark.parametrize("format", ["json", "orcid", "csl-json", "ris"])
def test_other_formats_keep_their_works_and_person(format):
    run(f"convert cv.md --to {format} -o mine")
    person = cvformat.read("mine").person
    assert run(f"merge mine all.bib --to {format} -o mine").exit_code == 0
    assert sorted(titles("mine")) == ["Counting spores", "Ferns of the north", "Moss on city walls"]
    assert cvformat.read("mine").person == person


def test_what_the_model_has_no_place_for_is_not_lost():
    Path("a.ris").write_text("Checked against the shelves\n\n" + RIS)
    assert_refused("merge a.ris cv.md -o a.ris", "a.ris")
    run("convert cv.md --to orcid -o record.xml")
    assert_refused("merge record.xml all.bib -o record.xml", "record.xml")  # The suffix asks for the works alone.


def test_a_file_that_is_edited_during_the_run_is_left_alone(monkeypatch):
    def slow(records, *arguments, **options):
        Path("all.bib").write_text(BIB + "% Later.\n")
        return records

    monkeypatch.setattr("cvformat.online.enrich_all", slow)
    assert "changed after it had been read" in run("merge all.bib cv.md --online -o all.bib").stderr
    assert Path("all.bib").read_text() == BIB + "% Later.\n"


def test_python_edits_a_bib_in_place_and_spares_a_cv():
    record = cvformat.read("all.bib")
    cvformat.write(replace(record, works=[record[0], replace(record[1], title="Weighing spores")]), "all.bib")
    assert Path("all.bib").read_text() == BIB.replace("Counting", "Weighing")
    cvformat.write(cvformat.read("all.bib"), "all.bib", "bibtex")
    assert Path("all.bib").read_text() == BIB.replace("Counting", "Weighing")
    with pytest.raises(cvformat.CvformatError, match="would replace an input"):
        cvformat.write(cvformat.read("cv.md"), "cv.md")


def test_numbered_files_of_an_earlier_run_are_named():
    Path("long.bib").write_text("".join(f"@book{{k{n}, title = {{Volume {n}}}, year = 2020}}\n" for n in range(101)))
    assert "stale-output" not in run("convert long.bib -o works.xml").stderr
    assert run("convert all.bib -o works.xml").stderr.count("warning[stale-output]") == 2
    assert "works.xml: warning[stale-output]" in run("convert long.bib -o works.xml").stderr


@posix
def test_links_are_the_same_file():
    os.link("cv.md", "hard.md")
    os.symlink("cv.md", "soft.md")
    for name in ("hard.md", "soft.md"):
        assert_refused(f"convert cv.md -o {name}", name)
    os.link("all.bib", "twin.bib")
    run("merge all.bib cv.md -o all.bib")
    assert len(titles("twin.bib")) == 3


@posix
def test_a_read_only_file_is_not_replaced():
    Path("all.bib").chmod(0o444)
    assert_refused("convert cv.md -o all.bib", "all.bib")


@posix
def test_what_cannot_be_read_in_a_folder_is_named(monkeypatch):
    def scandir(path, real=os.scandir):
        if os.path.basename(path) == "closed":
            raise PermissionError(13, "Permission denied", os.fspath(path))
        return real(path)

    Path("staff/closed").mkdir()
    Path("staff/haddad.pdf").symlink_to("../moved.pdf")
    monkeypatch.setattr(os, "scandir", scandir)  # Permissions do not stop root.
    assert run("convert staff").stderr.splitlines()[-1] == "2 works, 2 failed: staff/closed, staff/haddad.pdf"


@posix
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("cvformat convert - --to text -o a.ris < a.ris", "cannot-write"),
        ("cvformat convert - <&-", "cannot-read"),
        ("cvformat convert a.ris >&-", "cannot-write"),
        ("ulimit -f 1; PYTHONUNBUFFERED=1 cvformat convert long.ris > part", "cannot-write"),
        ("ulimit -f 1; PYTHONUNBUFFERED= cvformat convert long.ris > part", "cannot-write"),
        ("ulimit -f 1; cvformat convert long.ris -o a.ris", "cannot-write"),
        ("ln a.ris twin.ris; ulimit -f 1; cvformat convert long.ris -o a.ris", "cannot-write"),
    ],
)
def test_streams_and_full_disks_end_in_one_error(line, code):
    Path("long.ris").write_text(RIS * 30)
    result = shell(f"export PYTHONDONTWRITEBYTECODE=1; {line}")
    assert result.returncode == 1
    assert f"error[{code}]" in result.stderr.decode().splitlines()[-1]
    assert Path("a.ris").read_text() == RIS


@posix
def test_dev_stdout_is_stdout_and_a_closed_stderr_stays_out_of_it():
    Path("log").write_text("Before\n")
    assert shell("cvformat convert a.ris -o /dev/stdout >> log 2>&-").returncode == 0
    assert Path("log").read_text() == "Before\n" + run("convert a.ris").stdout


def test_a_stray_byte_is_a_warning():
    Path("b.bib").write_bytes("@book{a, title = {Grünmöller}}\n".encode() + b"@book{b, title = {Pe\xf1alba}}")
    assert "warning[guessed-encoding]" in run("convert b.bib").stderr
