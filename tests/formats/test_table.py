import csv
import io

import pytest

import cvformat
from cvformat.model import Record, Text, Work, WorkType


def rows(output):
    return list(csv.DictReader(io.StringIO(output.data.decode("utf-8-sig"), newline="")))


def test_excel_reads_the_encoding_and_takes_no_range_for_a_date():
    text = '@article{k, author = {Ås, Ute and others}, title = {On "wet", cold moss}, pages = {3--12}, year = 2014}'
    output = cvformat.dumps(cvformat.parse(text, "bibtex"), "csv")
    assert output.data.startswith(b"\xef\xbb\xbfkey,")
    assert output.data.count(b"\r\n") == output.data.count(b"\n") == 2
    expected = {"authors": "Ås, Ute; et al.", "title": 'On "wet", cold moss', "pages": "3–12", "year": "2014"}
    assert rows(output)[0].items() >= expected.items()


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_no_cell_is_a_formula(title):
    (row,) = rows(cvformat.dumps(Record(works=(Work(type=WorkType.BOOK, title=Text(title)),)), "csv"))
    assert row["title"] == "'" + title


def test_a_cell_too_long_for_excel_is_cut_with_a_warning():
    output = cvformat.dumps(Record(works=(Work(type=WorkType.BOOK, key="k", abstract=Text("a" * 40_000)),)), "csv")
    assert len(rows(output)[0]["abstract"]) == 32_767
    assert ["abstract" in one.message for one in output.diagnostics] == [True]
