"""Runs over many works or many files."""

import multiprocessing
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from cvformat.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cvformat(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(("flags", "notes", "counted"), [((), 10, True), (("--verbose",), 25, False)])
def test_a_flood_of_notes_is_counted_and_no_warning_is_lost(flags, notes, counted):
    Path("a.bib").write_text(
        "".join(f"@book{{k{n}, title={{Moss {n}}}, doi={{10.5555/{n}}}, year=20021}}\n" for n in range(25))
    )
    Path("b.bib").write_text(Path("a.bib").read_text().replace("year=20021", "year=20021, publisher={P}"))
    told = cvformat("merge", "a.bib", "b.bib", "-o", "all.bib", *flags).stderr
    assert told.count("is merged with") == notes
    assert ("note[changed]: and 15 more" in told) == counted
    assert told.count("warning[bad-date]") == 50


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="the workers must inherit the fault")
def test_a_file_that_kills_its_worker_fails_alone(monkeypatch):
    monkeypatch.setattr("cvformat.formats.ris.read", lambda source, report: os._exit(1))
    Path("a.ris").write_text("TY  - BOOK\nTI  - Lichen on roofs\nER  - \n")
    for name in "bcdef":
        Path(f"{name}.bib").write_text(f"@book{{{name}, title = {{Moss on walls}}}}")
    result = cvformat("convert", ".", "--to", "csl-json")
    assert result.stderr.splitlines()[-1] == "5 works, 1 failed: a.ris"
    assert result.exit_code == 1
