import csv
import datetime
import io
from dataclasses import replace

import openpyxl
import pytest
from click.testing import CliRunner
from entries import entry, people, record

import cvformat
from cvformat.cli import main
from cvformat.model import Contributor, Name, PartialDate, Person, Report
from cvformat.normalize.names import parse_name
from cvformat.ops.coauthors import coauthors, last_first

ADA = Person(name=parse_name("Ada Okafor"))


def table(*works, person=ADA, as_of=datetime.date(2024, 6, 15), **options):
    """Each name with its last activity, and the codes of the diagnostics."""
    report = Report()
    rows = coauthors(record(*works, person=person), report, months=48, as_of=as_of, **options)
    cells = [(last_first(row.name), str(row.last_active or "")) for row in rows]
    return cells, [problem.code for problem in report.diagnostics]


def paper(names, year=2022, **fields):
    return entry(authors=f"A. Okafor;{names}", year=year, **fields)


def test_spellings_are_one_row_with_the_fullest_name_and_the_latest_date():
    assert table(
        paper("J. P. Lind*; Müller E; R.-L. Qiao; van der Meer, J.", 2023),
        paper("Lind, J; Éva Mueller; Ruolan Qiao; Jan Van Der Meer", 2021),
        paper("Jonas Lind; RUO-LAN QIAO; Tom Brell", 2010),
    ) == (
        [("Lind, Jonas P.", "2023"), ("Müller, Éva", "2023"), ("Qiao, Ruolan", "2023"), ("Van Der Meer, Jan", "2023")],
        [],
    )


@pytest.mark.parametrize(
    ("issued", "counts"),
    [
        (PartialDate(year=2019), False),
        (PartialDate(year=2020), True),
        (PartialDate(year=2020, month=5), False),
        (PartialDate(year=2020, month=6), True),
        (PartialDate(year=2020, month=6, day=14), False),
        (PartialDate(year=2024), True),
        (PartialDate(year=2024, month=7), False),
    ],
)
def test_the_borderline_counts_as_far_as_the_date_is_unknown(issued, counts):
    assert bool(table(paper("Jonas Lind", issued=issued))[0]) == counts


def test_works_yet_to_appear_are_current():
    today = datetime.date.today()
    works = paper("Jonas Lind", None, status="in press"), paper("Tom Brell", today.year + 1)
    assert table(*works, as_of=today) == ([("Brell, Tom", str(today.year + 1)), ("Lind, Jonas", "")], [])


def test_namesakes_stay_apart_and_an_initial_that_fits_both_is_reported():
    cells, codes = table(paper("Yi Wang"), paper("Yu Wang"), paper("Y. Wang"), paper("Wang Y"))
    assert [name for name, _ in cells] == ["Wang, Y.", "Wang, Yi", "Wang, Yu"]
    assert codes == ["ambiguous-name"]


def test_two_names_on_one_work_are_two_people():
    cells, _ = table(entry(authors="A. Okafor; Ada Okafor; Yi Wang; Y. Wang", year=2022))
    assert [name for name, _ in cells] == ["Okafor, A.", "Wang, Y.", "Wang, Yi"]


def test_orcid_ids_unite_and_divide():
    def signed(name, orcid):
        return entry(authors=(*people("A. Okafor"), Contributor(name=parse_name(name), orcid=orcid)), year=2022)

    first, second = "0000-0002-1825-0097", "0000-0002-1694-233X"
    assert len(table(signed("Éva Müller", first), signed("Éva Lind", first))[0]) == 1
    assert len(table(signed("Yi Wang", first), signed("Yi Wang", second))[0]) == 2


def test_the_owner_is_given_or_guessed_or_missed_aloud():
    works = paper("Jonas Lind"), paper("Tom Brell")
    others = [("Brell, Tom", "2022"), ("Lind, Jonas", "2022")]
    assert table(*works, person=Person(), me=[ADA.name]) == (others, [])
    assert table(*works, person=Person()) == (others, ["owner-guessed"])
    assert table(works[0], person=Person())[1] == ["no-owner"]


def test_whoever_may_be_missing_is_reported():
    group = Contributor(name=Name(literal="Brell Institute"))
    cells, codes = table(
        paper("Tom Brell", None),
        paper("others", authors_cut_at=2),
        entry(authors="", year=2022),
        entry(authors=(group,), year=2022),
    )
    assert (cells, codes) == ([], ["undated-work", "authors-missing", "authors-missing", "groups-skipped"])


def test_editors_count_only_for_an_edited_book():
    book = entry(type="book", authors="", editors="A. Okafor; Jonas Lind", year=2022)
    assert table(book, paper("", editors="Tom Brell"))[0] == [("Lind, Jonas", "2022")]


def test_the_latest_affiliation_is_taken_and_its_address_set_apart():
    (lind,) = people("Jonas Lind")
    stated = {2015: "Old College", 2018: "Brell Institute, Oslo. Electronic address: jl@example.org.", 2022: ""}
    works = [entry(authors=(replace(lind, affiliation=text),), year=year) for year, text in stated.items()]
    (row,) = coauthors(record(*works), Report(), months=48, as_of=datetime.date(2024, 1, 1), me=[ADA.name])
    assert (row.affiliation, row.email) == ("Brell Institute, Oslo", "jl@example.org")


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("Ada Ngozi Okafor", "Okafor, Ada N."),
        ("Okafor, Ada N", "Okafor, Ada N."),
        ("Okafor AN", "Okafor, A. N."),
        ("J.-P. Roux", "Roux, J.-P."),
        ("J. Alan Thorne", "Thorne, J. Alan"),
        ("Tom Lind Jr.", "Lind, Tom, Jr."),
        ("乔 若", "乔, 若"),
    ],
)
def test_last_first(typed, cell):
    assert last_first(parse_name(typed)) == cell


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_table_has_the_columns_of_the_form_whole_dates_and_no_formula(suffix, tmp_path):
    (tmp_path / "a.bib").write_text(
        """@article{a, author={Okafor, Ada and Müller, Éva}, author+an:affiliation={2="=1+1"}, title={A}, year=2022}
        @article{b, author={Okafor, Ada and Lind, Jonas}, title={B}, year=2024, month=feb}
        @article{c, author={Okafor, Ada and Zhao, Wei}, title={C}, year=2024}""",
        "utf-8",
    )
    output = tmp_path / f"table.{suffix}"
    CliRunner().invoke(main, ["coauthors", str(tmp_path / "a.bib"), "--as-of", "2024-06-15", "-o", str(output)])
    if suffix == "csv":
        header, *rows = csv.reader(io.StringIO(output.read_text("utf-8-sig")))
        assert rows[1][2] == "'=1+1"
    else:
        sheet = openpyxl.load_workbook(output).active
        header, *rows = sheet.values
        assert (sheet["C3"].value, sheet["C3"].data_type, sheet["E3"].is_date) == ("=1+1", "s", True)
    assert list(header[1:]) == ["Name:", "Organizational Affiliation", "Optional (email, Department)", "Last Active"]
    expected = [("Lind, Jonas", "2024-02-29"), ("Müller, Éva", "2022-12-31"), ("Zhao, Wei", "2024-06-15")]
    assert [(row[1], str(row[4])[:10]) for row in rows] == expected


@pytest.mark.parametrize(
    "name", ["{MossLab}", "{UNEP}", "Eastmoor University", "The Fern Developers", "Lichen Research"]
)
def test_an_organisation_has_no_row(name):
    (work,) = cvformat.parse(f"@misc{{a, author={{Ada Okafor and {{Suharto}} and {name}}}, year=2022}}", "bibtex").works
    assert table(work) == ([("Suharto", "2022")], ["groups-skipped"])


def test_software_counts_only_when_asked_for():
    works = record(paper("Jonas Lind", type="software"), person=ADA)
    rows = cvformat.coauthors(works, as_of="2024-06")
    assert (rows, [each.code for each in rows.diagnostics]) == ([], ["software-skipped"])
    assert [str(row.name) for row in cvformat.coauthors(works, as_of=2024, software=True)] == ["Jonas Lind"]
