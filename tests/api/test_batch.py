from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext

import pytest

import cvformat


@pytest.fixture
def faculty(tmp_path):
    files = {
        "okafor.bib": "@book{a, title = {Moss on walls}}",
        "botany/lind.ris": "TY  - BOOK\nTI  - Lichen on roofs\nER  - \n",
        "botany/cut.pdf": "%PDF-1.7\n1 0 obj",
        "botany/~$lind.docx": "a lock file",
        ".git/hidden.bib": "@book{b, title = {Hidden}}",
        "okafor.bib.sync": "{}",
        "photo.jpg": "not a CV",
        "settings.json": '{"name": "faculty", "pages": [{"title": "Staff"}]}',
        "todo.txt": "Ask for the remaining CVs.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("pool", [nullcontext, ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_reads_a_folder_alike(faculty, pool):
    steps = []
    with pool() as executor:
        records = cvformat.read_many(faculty, executor=executor, progress=lambda *step: steps.append(step))
    outcome = [
        (
            path.relative_to(faculty).as_posix(),
            str(record.works[0].title if record.works else record.diagnostics[0].severity),
        )
        for path, record in records.items()
    ]
    assert outcome == [
        ("botany/cut.pdf", "error"),
        ("botany/lind.ris", "Lichen on roofs"),
        ("okafor.bib", "Moss on walls"),
        ("photo.jpg", "note"),
        ("settings.json", "note"),
        ("todo.txt", "note"),
    ]
    assert steps == [(done, 6) for done in range(1, 7)]


def test_a_file_that_is_named_is_never_passed_over(faculty):
    records = cvformat.read_many([faculty / "photo.jpg", faculty / "absent.bib", faculty])
    assert [record.diagnostics[0].code for record in list(records.values())[:2]] == ["unknown-format", "cannot-read"]


def test_a_fault_of_ours_in_one_file_does_not_stop_the_others(faculty, monkeypatch):
    monkeypatch.setattr("cvformat.formats.ris.read", lambda source, report: 1 / 0)
    with ThreadPoolExecutor(1) as executor:
        records = cvformat.read_many([faculty / "botany/lind.ris", faculty / "okafor.bib"], executor=executor)
    broken, whole = records.values()
    assert broken.diagnostics[0].code == "internal"
    assert len(whole.works) == 1
