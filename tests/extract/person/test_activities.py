"""Distinctions and service."""

import pytest


def brief(posts):
    return [(post.role, post.organization, post.start and post.start.year) for post in posts]


@pytest.mark.parametrize(
    ("entry", "role", "organization"),
    [
        ("2019: Brell Medal, Royal Moss Society", "Brell Medal", "Royal Moss Society"),
        ("Brell Medal (Royal Moss Society), 2019", "Brell Medal", "Royal Moss Society"),
        ("Awarded the Brell Medal, Royal Moss Society, 2019", "Brell Medal", "Royal Moss Society"),
        ("Brell Medal, Royal Moss Society ($1,000), 2019", "Brell Medal", "Royal Moss Society"),
        ("2019 Brell Medal for the 2017–2018 season (Leeds University)", "Brell Medal", "Leeds University"),
        ("NSF CAREER Award - 2019", "NSF CAREER Award", "NSF"),
        ("NSF Moss Science (MS) Award, 2019", "NSF Moss Science (MS) Award", "NSF"),
        ("Society for Moss Student Paper Award, 2019", "Society for Moss Student Paper Award", "Society for Moss"),
        ("Elected Fellow of the Royal Moss Society, 2019", "Elected Fellow", "Royal Moss Society"),
        ("Best Paper Award, 2019", "Best Paper Award", ""),
    ],
)
def test_distinctions(person_in, entry, role, organization):
    assert brief(person_in(f"## Awards\n\n- {entry}").distinctions) == [(role, organization, 2019)]


def test_columns_divided_by_tabs_and_a_stray_date(person_in, report):
    text = "HONORS\nMoss Growing Contest\tFirst Prize (4th Worldwide)\t2018.3\n\n2021.02 - now"
    assert brief(person_in(text, "text").distinctions) == [("First Prize", "Moss Growing Contest", 2018)]
    assert [note.code for note in report.diagnostics] == ["entry-unread"]


def test_a_year_above_several_prizes(person_in):
    person = person_in("## Awards\n\n2019\n\n- Brell Medal\n- Fern Prize\n\n2017\n\n- Moss Award")
    assert brief(person.distinctions) == [("Brell Medal", "", 2019), ("Fern Prize", "", 2019), ("Moss Award", "", 2017)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Treasurer, Royal Moss Society, 2018–2020", [("Treasurer", "Royal Moss Society", 2018)]),
        ("- Associate Editor for Bryology Today, 2018–", [("Associate Editor", "Bryology Today", 2018)]),
        ("Reviewer: Flora, Bryologia (2020)", [("Reviewer", "Flora", None), ("Reviewer", "Bryologia", 2020)]),
        ("Area Chair: MOSS'21, FERN 2019", [("Area Chair", "MOSS", 2021), ("Area Chair", "FERN", 2019)]),
        ("### Referee\n\nFlora, Bryologia", [("Referee", "Flora", None), ("Referee", "Bryologia", None)]),
    ],
)
def test_service(person_in, text, expected):
    assert brief(person_in(f"## Service\n\n{text}").service) == expected


def test_a_finalist_is_no_winner(person_in):
    [prize] = person_in("## Awards\n\n- Finalist, Young Investigator Award, Royal Moss Society, 2019").distinctions
    assert prize.role == "Finalist, Young Investigator Award"


@pytest.mark.parametrize(("years", "period"), [("2007/08", (2007, 2008)), ("2013, 2012 & 2011", (2011, 2013))])
def test_years_in_a_row_are_a_period(person_in, years, period):
    [prize] = person_in(f"## Awards\n\n- Brell Scholarship, Royal Moss Society, {years}").distinctions
    assert (prize.start.year, prize.end.year) == period


def test_prizes_in_one_paragraph(person_in):
    person = person_in("## Awards\n\nBrell Medal (2019); Fern Prize for Teaching (2017); Moss Award (2012).")
    assert [prize.start.year for prize in person.distinctions] == [2019, 2017, 2012]
