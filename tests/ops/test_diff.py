import json
import pickle

from click.testing import CliRunner
from entries import TITLE, entry, record

from cvformat.cli import main
from cvformat.model import PartialDate, Person
from cvformat.ops.diff import diff

LICHENS = entry(title="Lichens of the southern roofs")
FERNS = entry(title="Ferns\x1b[2J in wells", authors="Tom Brell", year=2018)


def fields(a, b):
    return [(field.name, field.a, field.b) for change in diff(record(a), record(b)).changed for field in change.fields]


def test_three_parts():
    owner = Person(orcid="0000-0002-1825-0097")
    result = diff(record(entry(pages="31"), LICHENS, person=owner), record(FERNS, entry(pages="13")))
    assert (result.only_a, result.only_b, result.same) == ((LICHENS,), (FERNS,), 0)
    assert result.missing == record(LICHENS, person=owner)
    assert pickle.loads(pickle.dumps(result)) == result

    data = json.loads(result.to_json())
    assert [work["title"] for work in data["only_a"] + data["only_b"]] == [LICHENS.title.plain, FERNS.title.plain]
    assert data["changed"][0]["fields"] == [{"name": "pages", "a": "31", "b": "13"}]

    text = result.to_text("cv.pdf", "orcid.xml")
    order = ["Only in cv.pdf", "Lichens", "Only in orcid.xml", "Brell", TITLE, "pages", "- 31", "+ 13"]
    assert sorted(order, key=text.index) == order
    assert "\x1b" not in text


def test_a_folder_is_one_side(tmp_path):
    moss, ferns = (f"@book{{k, title={{{title}}}, author={{Okafor, Ada}}, year=2020}}" for title in (TITLE, "Ferns"))
    (tmp_path / "lab").mkdir()
    for name, text in ("lab/a.bib", moss), ("lab/b.bib", moss + ferns.replace("{k,", "{f,")), ("own.bib", moss):
        (tmp_path / name).write_text(text)
    result = CliRunner().invoke(main, ["diff", str(tmp_path / "lab"), str(tmp_path / "own.bib"), "--to", "json"])
    data = json.loads(result.stdout)
    assert ([work["title"] for work in data["only_a"]], data["same"]) == (["Ferns"], 1)


def test_spelling_is_no_difference():
    a = entry(doi="10.1234/MOSS", issued=PartialDate(year=2020, month=5), pages="131-45", arxiv="1902.01234v2")
    b = entry(
        title=TITLE.lower(),
        authors="A. Okafor*; J. Lind",
        authors_cut_at=2,
        venue="J. Appl. Bryol.",
        doi="10.1234/moss",
        pages="131-145",
        arxiv="1902.01234",
    )
    result = diff(record(a), record(b))
    assert (bool(result), result.same, str(result)) == (False, 1, "")


def test_conflicts_and_gaps_are_differences():
    assert fields(entry(volume="7"), entry(year=2021, authors="Ada Okafor; Jonas Lind")) == [
        ("issued", "2020", "2021"),
        ("authors", "Ada Okafor, Jonas Lind, Éva Müller", "Ada Okafor, Jonas Lind"),
        ("volume", "7", ""),
    ]


def test_a_summary_is_not_blamed_for_what_summaries_lack():
    assert fields(entry(volume="7", pages="31", doi="10.1234/m"), entry(authors="")) == [("doi", "10.1234/m", "")]
    book = entry(type="book", venue="", publisher="Brell Press")
    assert fields(book, entry(type="document", authors="", venue="Brell Press")) == []


def test_a_summary_stands_for_one_version_only():
    conference = entry(type="paper-conference", venue="ICML")
    assert diff(record(conference, entry()), record(entry(authors="", venue=""))).missing.works == (conference,)


def test_a_preprint_does_not_stand_for_its_published_version():
    preprint = entry(type="article", venue="", arxiv="1902.01234", year=2019)
    assert diff(record(entry()), record(preprint)).missing.works == (entry(),)
    assert diff(record(preprint, entry()), record(entry())).missing.works == ()


def test_a_working_paper_is_not_missing_where_it_is_listed_as_a_preprint():
    paper = entry(type="report", venue="", genre="Working paper")
    assert not diff(record(paper), record(entry(type="article", venue="", authors=""))).missing.works
