import csv
import io
from dataclasses import replace
from datetime import date

import openpyxl
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

import cvformat
from cvformat.api.detect import detect
from cvformat.model import Contributor, CvformatError, Extra, Person, Record, Style, Text, Work, WorkType
from cvformat.source import Source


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


HEADER = ["Authors", "Title", "Journal", "Year", "Volume", "Pages", "Impact Factor"]
ROWS = [
    ["Okafor, Ada; van der Meer, J.", "Moss, on wålls", "Urban Botany", 2021, 12, "45-67", 2.5],
    ["Lind J, Ås UM", "Tides", "Harbour Letters", 2019, "NA", "e12", None],
]
WORKS = (
    Work(
        type="article-journal",
        authors=["Okafor, Ada", "van der Meer, J."],
        title="Moss, on wålls",
        venue="Urban Botany",
        issued=2021,
        volume=12,
        pages="45-67",
        extras=[Extra(format="table", name="impact-factor", raw="2.5")],
    ),
    Work(
        type="article-journal",
        authors=["Lind, J", "Ås, U M"],
        title="Tides",
        venue="Harbour Letters",
        issued=2019,
        pages="e12",
    ),
)


def as_csv(table, delimiter=","):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(table)
    return output.getvalue()


def as_xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


def one(**cells):
    (work,) = cvformat.parse(as_csv([cells, cells.values()]), "csv")
    return work


def codes(record):
    return [each.code for each in record.diagnostics]


@pytest.mark.parametrize(
    "content",
    [
        *(as_csv([HEADER, *ROWS], delimiter) for delimiter in ",;\t|"),
        as_csv([HEADER, *ROWS], "\t").encode("utf-16"),
        "sep=;\n" + as_csv([HEADER, *ROWS], ";"),
        as_csv([["Publications"], ["as of May, 2024"], [], [*map(str.upper, HEADER)], ROWS[0], [""] * 7, ROWS[1]]),
        as_csv([HEADER, ROWS[0], HEADER, ROWS[1], ["Total", "", "", 4040, 12, "", 2.5]]),
        as_xlsx(Sheet=[["Publications"], [], [None, *HEADER], [None, *ROWS[0]], [], [None, *ROWS[1]]]),
        as_xlsx(First=[HEADER, ROWS[0]], Budget=[["Item", "Cost"]], Second=[HEADER[::-1], ROWS[1][::-1]]),
    ],
    ids=range(10),
)
def test_a_table_gives_the_same_works_in_every_form(content):
    assert cvformat.parse(content).works == WORKS


def test_a_table_without_titles_is_refused_with_its_columns():
    with pytest.raises(CvformatError, match=r"no-title-column.*'Name', 'Office'"):
        cvformat.parse("Name,Office\nAda Okafor,12\n", "csv")


def test_a_cv_with_a_table_in_it_stays_a_cv():
    text = "Ada Okafor\n\nPublications\nYear\tTitle\tJournal\n2021\tMoss\tUrban Botany\n\nTeaching\nBotany\nEcology\n"
    assert detect(Source(text)).name == "text"


@pytest.mark.parametrize("header", [[["Reference"]], [["What I wrote"]], []])
def test_whole_references_go_through_the_reference_reader(header):
    line = "Okafor, A., & Lind, J. (2021). Moss on city walls. Urban Botany, 12(3), 45-67."
    (work,) = cvformat.parse(as_csv([*header, [line]]), "csv")
    assert (work.title, work.volume, len(work.authors)) == ("Moss on city walls", "12", 2)


def test_scopus():
    work = one(
        **{"Authors": "Okafor A.", "Author full names": "Okafor, Ada (57190394669)", "Title": "Moss", "Year": 2021},
        **{"Source title": "", "Art. No.": 7, "References": "Lind J., Tides, Ice. 2003, pp. 1-9. Ice. 2004;3:1."},
        **{"Abstract": "[No abstract available]", "Document Type": "Conference paper", "Source": "Scopus"},
    )
    assert (str(work.authors[0].name), str(work.issued), work.pages) == ("Ada Okafor", "2021", "7")
    assert (work.type, work.venue, work.volume, work.abstract) == ("paper-conference", "", "", "")


def test_pubmed_has_its_numbers_in_the_citation():
    citation = "Urban Bot. 2021 May;12(Suppl 3):117-55. doi: 10.5555/m.1. Epub 2020 Mar 25."
    work = one(Title="Moss", Authors="de la Roca ABCD, Lind J Jr.", Citation=citation, **{"Create Date": "2020/03/25"})
    assert (str(work.issued), work.volume, work.issue, work.pages) == ("2021-05", "12", "Suppl 3", "117-155")
    assert [person.name.surname for person in work.authors] == ["de la Roca", "Lind"]


def test_number_is_the_issue_only_where_there_is_no_other():
    assert one(Title="Moss", Publication="Ice", Number=3).issue == "3"
    assert (one(Title="Moss", Issue="", Number=3).issue, one(Title="Moss", Issue="", Number=3).number) == ("", "3")


def test_web_of_science_does_not_quote():
    (work,) = cvformat.parse('PT\tAU\tTI\tSO\tBP\tEP\tEA\nJ\tOkafor, AN\t"Wet" moss\tICE\t7\t+\tOCT 2024\n')
    assert (work.title, work.pages, str(work.issued)) == ('"Wet" moss', "7", "2024-10")


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Okafor, A.N., van der Meer, J., Lind, J., Jr.", ["A.N. Okafor", "J. van der Meer", "J. Lind Jr."]),
        ("Okafor A.N., Lind J.", ["A.N. Okafor", "J. Lind"]),
        ("Ada Okafor, Jonas Lind", ["Ada Okafor", "Jonas Lind"]),
        ("Serrão Pinhel, Ada N.", ["Ada N. Serrão Pinhel"]),
        ("Okafor, Ada, **Jonas Lind**\\*, and Ute Ås", ["Ada Okafor", "Jonas Lind", "Ute Ås"]),
        ("Ada Okafor*, Jonas Lind*, Ute Ås", ["Ada Okafor", "Jonas Lind", "Ute Ås"]),
        ("Okafor, Ada and Lind, Jonas", ["Ada Okafor", "Jonas Lind"]),
        ("Okafor, Ada PhD1; Lind, Jonas MD, MSc2", ["Ada Okafor", "Jonas Lind"]),
        ("Okafor, A.; Moss and Lichen Study Group", ["A. Okafor", "Moss and Lichen Study Group"]),
        ("林美玲, 王伟", ["林 美玲", "王 伟"]),
    ],
)
def test_lists_of_names(cell, names):
    assert [str(person.name) for person in one(Title="Moss", Authors=cell).authors] == names


def test_the_year_decides_and_dates_may_be_cells():
    table = [["Title", "Year", "Date"], ["A", 2021, date(2021, 5, 3)], ["B", 2021, date(2020, 12, 1)]]
    assert [str(work.issued) for work in cvformat.parse(as_xlsx(Sheet=table))] == ["2021-05-03", "2021"]


def test_numbers_as_a_spreadsheet_saves_them():
    work = one(Title="Moss", Date=44339, Volume="12.0", Citations="1,000")
    assert (str(work.issued), work.volume, work.citations) == ("2021-05-23", "12", 1000)


def test_a_date_that_can_be_read_in_two_ways_is_not_guessed():
    alone, settled = (cvformat.parse(f"Title,Date\nA,3/5/2021\n{more}") for more in ("", "B,25/5/2021\n"))
    assert (str(alone[0].issued), codes(alone)) == ("2021", ["bad-date"])
    assert (str(settled[0].issued), codes(settled)) == ("2021-05-03", [])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (as_xlsx(Sheet=[["Title", "Year", "Pages"], ["Moss", 2021, date(2024, 3, 12)]]), "bad-value"),
        (as_xlsx(Sheet=[["Title", "Year"], ["Moss", "=2020+1"]]), "bad-value"),
        ('Title,Year\n"Moss,2021\nIce,2020\n', "damaged-entry"),
        ("Title,Journal\nMoss, wet,Ice\n", "stray-fields"),
    ],
    ids=range(4),
)
def test_what_a_spreadsheet_spoiled_is_told(content, code):
    assert codes(cvformat.parse(content)) == [code]


def test_a_sheet_or_a_row_can_name_the_type_or_status():
    sheets = {
        "Submitted": [["Title", "Year"], ["A", 2024]],
        "More": [["Title", "Year"], ["Book chapters"], ["B", 2020]],
    }
    assert [(w.type, w.status) for w in cvformat.parse(as_xlsx(**sheets))] == [
        ("manuscript", "submitted"),
        ("chapter", ""),
    ]


@pytest.mark.parametrize("name", ["csv", "xlsx", "csl-yaml"])
@given(works=st.lists(strategies.works(), min_size=1, max_size=3))
def test_round_trip_keeps_everything(name, works):
    record = Record(works=[replace(work, key=f"k{number}") for number, work in enumerate(works)])
    output = cvformat.dumps(record, name)
    assert cvformat.parse(output.data, name) == record
    assert not output.diagnostics


def test_a_list_is_corrected_in_excel_and_read_back():
    ada = Contributor(name="Ada Okafor", orcid="0000-0002-1825-0097")
    italic = Text.of("Bryum", Style.ITALIC)
    works = [
        Work(type="article", key="a", title=italic, authors=[ada, "Jonas Lnd"], issued="2021-05", review=("odd",)),
        Work(type="book", key="b", title=italic),
        Work(type="book", key="c", title="=1+1"),
    ]
    book = openpyxl.load_workbook(io.BytesIO(cvformat.dumps(works, "xlsx").data))
    sheet = book.active
    assert (sheet.freeze_panes, sheet["D4"].value, sheet["D4"].data_type) == ("A2", "=1+1", "s")
    assert [sheet.cell(row, 4).fill.fill_type for row in (2, 3)] == ["solid", None]
    sheet["C2"], sheet["E2"], sheet["D3"] = "Okafor, Ada; Lind, Jonas", 2022, "Moss"
    book.save(output := io.BytesIO())
    first, second, third = cvformat.parse(output.getvalue())
    assert (first.type, first.title, first.year) == ("article", italic, 2022)
    assert first.authors == (ada, Contributor(name="Jonas Lind"))
    assert (second.title, third.title) == ("Moss", "=1+1")


def test_each_row_names_its_person_and_file_and_they_come_back(tmp_path):
    for name in ("a/cv.bib", "b/cv.bib"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(f"@book{{{name[0]}, title = {{Moss}}}}")
    read = cvformat.read_many(tmp_path).values()
    records = [replace(one, person=Person(name=name)) for one, name in zip(read, ("Ada Okafor", "Ute Ås"), strict=True)]
    output = cvformat.dumps(records, "csv")
    for table in (output, cvformat.dumps(cvformat.parse(output.data), "csv")):
        assert [(row["person"], row["file"]) for row in rows(table)] == [
            ("Ada Okafor", "a/cv.bib"),
            ("Ute Ås", "b/cv.bib"),
        ]


def test_a_sheet_that_spans_too_many_cells_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Title", "x"
    book.save(output := io.BytesIO())
    with pytest.raises(CvformatError, match="limit"):
        cvformat.parse(output.getvalue())


def test_a_merged_year_counts_for_each_of_its_rows():
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(Sheet=[["Year", "Title"], [2021, "Moss"], [None, "Ice"]])))
    book.active.merge_cells("A2:A3")
    book.save(output := io.BytesIO())
    assert [work.year for work in cvformat.parse(output.getvalue())] == [2021, 2021]


def test_what_unzips_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("cvformat.formats.archive.MAX_ARCHIVE_BYTES", 1000)
    with pytest.raises(CvformatError, match="limit"):
        cvformat.parse(as_xlsx(Sheet=[HEADER]))
