from dataclasses import replace

import pytest
from lxml import etree

import cvformat
from cvformat.formats import orcid
from cvformat.model import (
    Contributor,
    Extra,
    Funding,
    Name,
    PartialDate,
    Person,
    Post,
    Record,
    Report,
    Text,
    Work,
    WorkType,
)

ADA = Name(given="Ada", family="Okafor")
ID = "0000-0002-1825-0097"
PAPER = Work(
    type=WorkType.ARTICLE_JOURNAL,
    title=Text("Moss on <north> walls & roofs"),
    authors=(Contributor(name=Name(given="Jon", family="Lind")), Contributor(name=Name(given="A.", family="Okafor"))),
    venue=Text("Wall Ecology"),
    issued=PartialDate(year=2021, month=3),
    volume="12",
    pages="21-34",
)
POST = Post(role="Lecturer", organization="University of Brell", start=PartialDate(year=2019))


def found(text, path):
    return [element.text for element in etree.fromstring(text.encode()).iterfind(".//{*}" + path.replace("/", "/{*}"))]


def bulk(*works, person=None):
    report = Report()
    [text] = orcid.write_works(Record(works=works, person=person or Person()), report)
    return text, report.diagnostics


def record(**person):
    report = Report()
    return orcid.write_record(Record(person=Person(**person)), report), report.diagnostics


def identifiers(text):
    parts = (found(text, f"external-id-{part}") for part in ("type", "value", "relationship"))
    return list(zip(*parts, strict=True))


def test_a_full_work_has_contributors_a_padded_month_and_its_pages_in_the_citation():
    text, diagnostics = bulk(PAPER)
    assert found(text, "title/title") == ["Moss on <north> walls & roofs"]
    assert found(text, "credit-name") == ["Jon Lind", "A. Okafor"]
    assert found(text, "contributor-sequence") == ["first", "additional"]
    assert found(text, "month") == ["03"]
    assert "21--34" in found(text, "citation-value")[0]
    assert diagnostics == []


@pytest.mark.parametrize(("count", "sizes"), [(0, [0]), (100, [100]), (101, [100, 1])])
def test_a_bulk_holds_at_most_100_works(count, sizes):
    works = tuple(Work(type=WorkType.BOOK, title=Text(f"Moss {number}")) for number in range(count))
    assert [len(found(text, "work")) for text in orcid.write_works(Record(works=works), Report())] == sizes


def test_a_work_without_a_public_identifier_gets_one_that_outlasts_edits_and_reordering():
    [(type_, value, relationship)] = identifiers(bulk(PAPER)[0])
    edited = replace(PAPER, title=Text("MOSS ON NORTH WALLS & ROOFS."), pages="1-9", authors=())
    other = replace(PAPER, title=Text("Lichen"))
    assert (type_, relationship) == ("source-work-id", "self")
    assert [found == value for _, found, _ in identifiers(bulk(other, edited)[0])] == [False, True]


def test_one_talk_given_twice_has_two_identifiers_but_a_duplicate_is_reported():
    talk = Work(type=WorkType.SPEECH, title=Text("Moss"), event="Wall Days")
    assert bulk(talk, replace(talk, event="Roof Days"))[1] == []
    [warning] = bulk(talk, talk)[1]
    assert "same identifier" in warning.message


def test_the_numbers_of_a_journal_or_of_a_chapters_book_are_not_the_works_own():
    chapter = replace(PAPER, type=WorkType.CHAPTER, isbn="9780306406157", issn="1000-0001", doi="10.5555/moss")
    assert [found[::2] for found in identifiers(bulk(chapter)[0])] == [
        ("doi", "self"),
        ("isbn", "part-of"),
        ("issn", "part-of"),
    ]
    assert identifiers(bulk(replace(PAPER, type=WorkType.BOOK, isbn="9780306406157"))[0]) == [
        ("isbn", "9780306406157", "self")
    ]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"type": WorkType.ARTICLE}, "preprint"),
        ({"type": WorkType.ARTICLE, "genre": "Working paper"}, "working-paper"),
        ({"type": WorkType.SPEECH, "genre": "Poster"}, "conference-poster"),
        ({"type": WorkType.BOOK, "authors": (), "editors": PAPER.authors}, "edited-book"),
        ({"type": WorkType.MANUSCRIPT}, "other"),
    ],
)
def test_work_types(changes, expected):
    assert found(bulk(replace(PAPER, **changes))[0], "type") == [expected]


def test_the_owners_id_goes_to_the_one_contributor_who_can_be_the_owner():
    owner = Person(name=ADA, orcid=ID)
    twins = replace(PAPER, authors=PAPER.authors[1:] * 2)
    assert found(bulk(PAPER, twins, person=owner)[0], "contributor-orcid/path") == [ID]


def test_private_fields_of_a_library_stay_out_of_the_citation():
    text, [note] = bulk(replace(PAPER, extras=(Extra(format="bibtex", name="annote", raw="weak paper"),)))
    assert "weak paper" not in text
    assert note.severity == "note"


@pytest.mark.parametrize(
    ("changes", "path", "expected"),
    [
        ({"title": Text()}, "work", []),
        ({"issued": PartialDate(year=1899)}, "year", []),
        ({"issued": PartialDate(year=2021, month=2, day=31)}, "publication-date/*", ["2021", "02"]),
        ({"url": "see my page"}, "url", []),
        ({"title": Text("m" * 1001)}, "title/title", ["m" * 999 + "…"]),
    ],
)
def test_what_the_schema_cannot_hold_is_left_out_with_one_warning(changes, path, expected):
    text, [warning] = bulk(replace(PAPER, **changes))
    assert found(text, path) == expected
    assert warning.severity == "warning"


def test_email_addresses_go_in_only_when_asked_for():
    cv = Record(person=Person(name=ADA, emails=("ada@example.org",)))
    assert "ada@example.org" not in orcid.write_record(cv, Report())
    assert found(orcid.write_record(cv, Report(), emails=True), "email/email") == ["ada@example.org"]


def test_an_unknown_address_is_empty_and_each_kind_of_refusal_is_told_once():
    text, warnings = record(employment=(POST, replace(POST, role="Reader")), education=(replace(POST, role="PhD"),))
    assert found(text, "address/*") == []
    assert text.count("<common:address/>") == 3
    assert [warning.code for warning in warnings] == ["orcid-api-rule"] * 2
    assert all("and 2 more" in warning.message for warning in warnings)


def test_a_post_with_an_address_and_an_id_breaks_no_rule():
    text, diagnostics = record(
        employment=(replace(POST, city="Brell", country="NO", organization_id="https://ror.org/00x"),)
    )
    assert found(text, "disambiguation-source") == ["ROR"]
    assert diagnostics == []


def test_a_post_without_an_organisation_and_a_grants_amount_are_left_out_with_warnings():
    grant = Funding(
        title="Moss", funder="Wall Fund", funder_id="x", funder_id_source="ROR", number="7", amount="123456"
    )
    text, warnings = record(distinctions=(Post(role="Best paper"),), funding=(grant,))
    assert "Best paper" not in text
    assert "123456" not in text
    assert [(warning.code, warning.severity) for warning in warnings] == [("orcid-left-out", "warning")] * 2


def test_a_contributors_id_breaks_no_rule():
    assert bulk(PAPER, person=Person(name=ADA, orcid=ID))[1] == []


@pytest.mark.parametrize("pattern", ["bibtex/real/*.bib", "corpus/core/*.txt"])
def test_real_files_give_valid_xml(shared, assert_valid, pattern):
    paths = sorted(shared.glob(pattern))
    assert paths
    for source in map(cvformat.read, paths):
        for text in (orcid.write_record(source, Report(), emails=True), *orcid.write_works(source, Report())):
            assert_valid(text)
