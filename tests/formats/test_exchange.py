"""What Zotero, al-folio and other programs need from our files, and what they put in theirs."""

import json
from dataclasses import replace

import pytest
from pybtex.database import parse_string

import cvformat
from cvformat.model import Contributor, Extra, Name, Record, Style, Text, Work

PREPRINT = Work(type="article", key="k", title="Moss", arxiv="2301.00001")


def written(work, format):
    """The work in a format, from which it must come back as it was."""
    text = cvformat.dumps(Record(works=(work,)), format).text
    assert cvformat.parse(text, format).works == (work,)
    return text


def bibtex_fields(work, dialect="bibtex"):
    return parse_string(written(work, dialect), "bibtex").entries["k"].fields


def ris_values(work, tag):
    return [line[6:] for line in written(work, "ris").splitlines() if line[:2] == tag]


def read_ris(kind, *lines):
    (work,) = cvformat.parse("\n".join((f"TY  - {kind}", *lines, "ER  - ")), "ris").works
    return work


@pytest.mark.parametrize("dialect", ["bibtex", "biblatex"])
def test_an_arxiv_id_is_where_al_folio_and_zotero_look(dialect):
    fields = bibtex_fields(PREPRINT, dialect)
    assert (fields["arxiv"], fields["eprint"], fields["eprinttype"]) == ("2301.00001", "2301.00001", "arxiv")


def test_an_arxiv_id_is_in_a_variable_that_zotero_keeps():
    assert json.loads(written(PREPRINT, "csl-json"))[0]["number"] == "arXiv:2301.00001"


def test_marks_in_surnames_stay_there():
    (work,) = cvformat.parse("@book{k, author = {Okafor*, Ada and Lind‖†, Jonas and Ng^, Bao}}", "bibtex").works
    assert [(one.name.family, one.marks) for one in work.authors] == [
        ("Okafor", ("*",)),
        ("Lind", ("‖", "†")),
        ("Ng", ("^",)),
    ]
    assert "{Okafor*, Ada and Lind‖†, Jonas and Ng^, Bao}" in written(work, "bibtex")


def test_an_underlined_name_is_a_mark():
    (work,) = cvformat.parse(r"@book{k, author = {Lind, J. and \underline{Okafor, A.}}}", "bibtex").works
    assert work.authors[1] == Contributor(name=Name(family="Okafor", given="A."), marks=("_",))
    assert bibtex_fields(replace(work, extras=()))["author+an"] == "2=underline"


def test_scripts_are_formulas_in_the_form_that_zotero_reads():
    title = Text.join(("On co", Text.of("2", Style.SUBSCRIPT), " per m", Text.of("2", Style.SUPERSCRIPT)))
    assert bibtex_fields(replace(PREPRINT, title=title))["title"] == r"On co$_{\textrm{2}}$ per m$^{\textrm{2}}$"


@pytest.mark.parametrize("kind", ["review", "review-book", "standard", "performance", "treaty"])
def test_biblatex_has_no_type_that_zotero_discards_without_need(kind):
    assert written(Work(type=kind, key="k"), "biblatex").startswith(("@article{", "@misc{"))


@pytest.mark.parametrize(
    ("journal", "status", "venue"),
    [
        ("submitted to Moss Notes", "submitted", "Moss Notes"),
        ("Accepted for publication in Moss Notes", "in press", "Moss Notes"),
        ("Moss Notes (in press)", "in press", "Moss Notes"),
        ("Under review", "submitted", ""),
        ("Accepted Moss Names", "", "Accepted Moss Names"),
    ],
)
def test_a_status_in_place_of_the_journal(journal, status, venue):
    (work,) = cvformat.parse(f"@article{{k, journal = {{{journal}}}}}", "bibtex").works
    assert (work.status, work.venue, bibtex_fields(work)["journal"]) == (status, venue, journal)


def test_reasons_to_review_last_until_the_entry_is_edited():
    text = written(replace(PREPRINT, review=("no venue; none at all", "a short title")), "bibtex")
    reasons = [
        cvformat.parse(text.replace("{Moss}", title), "bibtex").works[0].review for title in ("{{Moss}}", "{Fern}")
    ]
    assert reasons == [("no venue; none at all", "a short title"), ()]


def test_the_columns_of_a_table_survive_bibtex():
    extras = [Extra(format="table", name=name, raw="4.2") for name in ("förderung", "impact-factor")]
    assert bibtex_fields(replace(PREPRINT, extras=extras))["x-table-impact-factor"] == "4.2"


def test_fields_as_the_first_release_wrote_them():
    entry = """@misc{k, author = {Lind, J.}, author+an:affiliation = {1="Brell"}, booktitle = {Bogs},
        howpublished = {Bogs}, eprint = {2301.00001}, archiveprefix = {arXiv},
        pubstate = {submitted}, note = {Submitted}}"""
    author = Contributor(name=Name(family="Lind", given="J."), affiliation="Brell")
    expected = Work(type="document", key="k", authors=[author], venue="Bogs", arxiv="2301.00001", status="submitted")
    assert cvformat.parse(entry, "bibtex").works == (expected,)


@pytest.mark.parametrize(
    "name",
    [
        Name(given="P.", particle="van der", family="Meer"),
        Name(given="P.", particle="van", family="der Meer"),
        Name(given="P.", dropping_particle="van der", family="Meer"),
        Name(given="P.", family="van der Meer"),
    ],
)
def test_csl_json_has_the_whole_surname_in_family(name):
    (item,) = json.loads(written(replace(PREPRINT, authors=[name]), "csl-json"))
    assert item["author"] == [{"family": "van der Meer", "given": "P."}]


def test_a_date_as_pandoc_writes_it():
    (work,) = cvformat.parse(
        '[{"id": "a", "type": "book", "issued": [{"year": "2009", "month": 3}]}]', "csl-json"
    ).works
    assert str(work.issued) == "2009-03"


def test_ris_makes_no_note_and_no_person_of_other_fields():
    work = replace(PREPRINT, authors=["Okafor, A."], authors_cut_at=1, pmid="12345678", awards=["Best paper"])
    assert [ris_values(work, tag) for tag in ("TY", "AU", "N1")] == [["MANSCPT"], ["Okafor, A."], []]
    assert "PMID: 12345678" in ris_values(work, "M2")
    assert ris_values(replace(work, note="Second printing"), "N1") == ["Second printing"]


def test_a_note_in_ris_is_kept_but_not_printed():
    work = read_ris("JOUR", "ID  - k", "N1  - Dull", "N1  - PMID: 12345678", "L1  - files/7/moss.pdf")
    assert (work.note, work.pmid, work.links) == ("", "12345678", ())
    assert (bibtex_fields(work)["annote"], ris_values(work, "L1")) == ("Dull", ["files/7/moss.pdf"])


@pytest.mark.parametrize(("venue", "event"), [("Proceedings on Moss", "Moss 2022"), ("", "Moss 2022"), ("Moss", "")])
def test_proceedings_meeting_and_place_in_ris(venue, event):
    work = Work(type="paper-conference", key="k", venue=venue, event=event, event_place="Brell")
    assert ["".join(ris_values(work, tag)) for tag in ("C3", "T2", "C1")] == [venue, event, "Brell"]


@pytest.mark.parametrize("venue", ["Proceedings on Moss", ""])
def test_a_conference_paper_in_the_ris_of_the_first_release(venue):
    lines = ["ID  - k", "AU  - Okafor, Ada", "TI  - Moss", *[f"T2  - {venue}"] * bool(venue), "PY  - 2022"]
    work = read_ris("CONF", *lines, "C3  - Moss 2022")
    assert (work.venue, work.event) == (venue, "Moss 2022")
    written(work, "ris")


def test_a_review_in_the_biblatex_of_the_first_release():
    (work,) = cvformat.parse("@review{k, title = {Moss}, journaltitle = {Bogs}, entrysubtype = {review-book}}").works
    assert work == Work(type="review-book", key="k", title="Moss", venue="Bogs")


@pytest.mark.parametrize("format", ["bibtex", "biblatex", "ris"])
def test_an_address_that_is_only_escaped_is_not_lost(format):
    links = {"slides": "https://example.org/my talk.pdf", "map": "https://example.org/a b"}
    work = Work(type="book", key="k", title="Moss", url="https://example.org/{moss}", links=links)
    output = cvformat.dumps(work, format)
    assert "my%20talk.pdf" in output.text
    assert {each.code for each in output.diagnostics} == {"respelled-field"}


def test_sp_of_a_book_is_its_length():
    book, article = (read_ris(kind, "ID  - k", "SP  - 312") for kind in ("BOOK", "JOUR"))
    assert (book.pages, bibtex_fields(book)["pagetotal"], article.pages) == ("", "312", "312")
    assert ris_values(book, "SP") == ["312"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Lind J K", Name(family="Lind", given="J K")),
        ("Ada Okafor", Name(family="Okafor", given="Ada")),
        ("Piet van der Meer", Name(particle="van der", family="Meer", given="Piet")),
        ("Okafor, Ada Nneka,", Name(family="Okafor", given="Ada Nneka")),
        ("Lind, Jonas, 1845-1927", Name(family="Lind", given="Jonas")),
        ("Lind Jr., J. K.", Name(family="Lind", given="J. K.", suffix="Jr.")),
        ("Lind, Ed", Name(family="Lind", given="Ed")),
        ("Brell Moss Society", Name(literal="Brell Moss Society")),
        ("U.S. Department of Moss", Name(literal="U.S. Department of Moss")),
        ("Green Walls,", Name(literal="Green Walls")),
    ],
)
def test_names_in_ris(typed, name):
    assert read_ris("JOUR", f"AU  - {typed}").authors == (Contributor(name=name),)


@pytest.mark.parametrize(
    ("kind", "last"), [("EDBOOK", "Lind, J."), ("BOOK", "Lind, J. eds"), ("BOOK", "Lind, J. (Eds.)")]
)
def test_editors_among_the_authors_of_ris(kind, last):
    work = read_ris(kind, "AU  - Okafor, A.", f"AU  - {last}")
    assert (work.authors, [str(one.name) for one in work.editors]) == ((), ["A. Okafor", "J. Lind"])


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        (["A2  - Lind, J., Okafor, A., Lind"], "editors", ()),
        (["DB  - APA PsycInfo", "A2  - Lind, J."], "editors", ()),
        (["TI  - Moss on \t\twalls"], "title", "Moss on walls"),
        (["T2  - A yearly count", "JF  - Bogs"], "venue", "Bogs"),
        (["DO  - 10.5555/a.1     LK  - https://example.org"], "doi", "10.5555/a.1"),
        (["DO  - 10.5555/a.1 [doi]"], "doi", "10.5555/a.1"),
        (["UR  - https://example.org/a; https://example.org/b"], "url", "https://example.org/a"),
        (["SN  - 1000-0001 (Print) 1000-0002 (Linking)"], "issn", "1000-0001"),
    ],
)
def test_what_databases_put_in_ris(lines, field, value):
    assert getattr(read_ris("JOUR", *lines), field) == value


def test_the_identifiers_of_an_article_on_orcid():
    stated = [("doi", "10.1101/2021.01.02.000001"), ("doi", "10.5555/a.1"), ("uri", "https://example.org/a")]
    ids = "".join(
        f"<c:external-id><c:external-id-type>{kind}</c:external-id-type>"
        f"<c:external-id-value>{value}</c:external-id-value></c:external-id>"
        for kind, value in stated
    )
    xml = (
        '<work xmlns="http://www.orcid.org/ns/work" xmlns:c="http://www.orcid.org/ns/common">'
        f"<title><c:title>Moss</c:title></title><type>journal-article</type><c:external-ids>{ids}</c:external-ids></work>"
    )
    (work,) = cvformat.parse(xml, "orcid").works
    assert (work.doi, work.url, [extra.raw for extra in work.extras]) == (stated[1][1], stated[2][1], [stated[0][1]])
