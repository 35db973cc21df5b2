"""Reading and writing files through the public functions."""

import os
import pickle
from pathlib import Path

import pytest

import cvformat
from cvformat import CvformatError, Name, Person, Record, Text, Work, WorkType
from cvformat.api.registry import READERS, WRITERS, Kind

MOSS = Record(works=(Work(type=WorkType.BOOK, title=Text("Moss on walls")),))


def code_of(function, *arguments, **options):
    with pytest.raises(CvformatError) as raised:
        function(*arguments, **options)
    return raised.value.diagnostic.code


@pytest.mark.parametrize("format", READERS)
@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", "\n".encode("utf-16")])
def test_empty_input_is_an_error_in_every_format(format, content):
    assert code_of(cvformat.parse, content, format) == "empty-input"


def test_a_missing_file_and_a_folder_cannot_be_read(tmp_path):
    assert code_of(cvformat.read, tmp_path / "absent.bib") == "cannot-read"
    assert code_of(cvformat.read, tmp_path) == "cannot-read"


def test_input_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("cvformat.source.MAX_INPUT_BYTES", 10)
    (tmp_path / "cv.txt").write_text("x" * 11)
    assert code_of(cvformat.read, tmp_path / "cv.txt") == "limit"
    assert code_of(cvformat.parse, "x" * 11) == "limit"


def test_finding_no_works_is_never_silent():
    assert [problem.code for problem in cvformat.parse("[]", "csl-json").diagnostics] == ["no-works"]


def test_records_and_errors_pickle():
    record = cvformat.parse("@book{moss, title = {Moss on \\emph{walls}}, year = {20021}}")
    copy = pickle.loads(pickle.dumps(record))
    assert (copy, copy.diagnostics, copy.works[0].origins) == (record, record.diagnostics, record.works[0].origins)
    error = CvformatError("limit", "too large", hint="split it")
    assert pickle.loads(pickle.dumps(error)).diagnostic == error.diagnostic


@pytest.mark.parametrize("format", [name for name, format in WRITERS.items() if format.kind is not Kind.SITE])
def test_write_stores_what_dumps_gives(format, tmp_path):
    output = cvformat.write(MOSS, tmp_path / "out", format)
    assert output.paths == (tmp_path / "out",)
    assert (tmp_path / "out").read_bytes() == output.data == cvformat.dumps(MOSS, format).data
    if not WRITERS[format].binary:
        assert "on walls" in str(output).lower()


@pytest.mark.parametrize(
    ("name", "start"), [("a.BIB", "@book"), ("a.json", "["), ("a.ris", "TY  - BOOK"), ("a.xml", "<?xml")]
)
def test_the_suffix_chooses_the_format(name, start, tmp_path):
    assert cvformat.write(MOSS, tmp_path / name).text.startswith(start)


def test_a_word_file_has_no_text():
    assert code_of(str, cvformat.render(MOSS, to="docx")) == "not-text"


@pytest.mark.parametrize("format", [name for name, format in WRITERS.items() if format.kind is Kind.DATA])
def test_an_option_is_never_ignored(format):
    assert code_of(cvformat.dumps, MOSS, format, style="apa") == "bad-option"


def test_render_gives_only_styled_formats():
    assert code_of(cvformat.render, MOSS, to="bibtex") == "unknown-format"


def test_a_failed_write_leaves_the_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    path = tmp_path / "list.txt"
    path.write_text("before")
    assert code_of(cvformat.write, MOSS, path, style="no-such-style") == "unknown-style"
    monkeypatch.setattr(Path, "replace", full_disk)
    assert code_of(cvformat.write, MOSS, path) == "cannot-write"
    assert path.read_text() == "before"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")
def test_writing_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real.bib", tmp_path / "link.bib"
    real.touch(mode=0o600)
    link.symlink_to(real)
    cvformat.write(MOSS, link)
    assert link.is_symlink()
    assert real.read_text().startswith("@book")
    assert real.stat().st_mode & 0o777 == 0o600


def test_more_works_than_orcid_takes_become_numbered_files(tmp_path):
    record = Record(works=tuple(Work(type=WorkType.BOOK, title=Text(f"Volume {n}")) for n in range(101)))
    assert code_of(cvformat.dumps, record, "orcid-works") == "several-files"
    paths = cvformat.write(record, tmp_path / "works.xml").paths
    assert [(path.name, len(cvformat.read(path).works)) for path in paths] == [("works-1.xml", 100), ("works-2.xml", 1)]


def test_several_records_have_a_person_only_if_they_agree():
    ada, jon = (Record(person=Person(name=Name(family=name)), works=MOSS.works) for name in ("Okafor", "Lind"))
    together = cvformat.parse(cvformat.dumps([ada, MOSS], "json").text)
    assert (together.person, len(together.works)) == (ada.person, 2)
    assert cvformat.parse(cvformat.dumps([ada, jon], "json").text).person == Person()
