"""Grants."""

import pytest

from cvformat.model import Funding, PartialDate

TITLE = "Growth of moss on north walls"


@pytest.fixture
def grants(person_in):
    return lambda text, top="": person_in(f"# Ada Okafor\n\n{top}\n\n## Funding\n\n{text}").funding


@pytest.mark.parametrize(
    "entry",
    [
        f"1. NSF DEB Proposal: {TITLE}. PI, DEB-2012345, Total $450,000, Our share: $200,000, 2020–2023",
        f"- 2020–2023: “{TITLE}”, NSF (DEB-2012345), PI, $450K",
        f"- *{TITLE}*. Funded by the NSF, DEB-2012345, USD 450,000 (PI), 2020-23",
        f"Title: {TITLE}\\\nSponsor: NSF\\\nNumber: DEB-2012345\\\nRole: PI\\\nAmount: $0.45M\\\nPeriod: 2020–2023",
        f"NSF DEB-2012345, 2020–2023\\\n{TITLE}\\\nBudget: $450,000, Role: PI",
    ],
)
def test_all_the_parts_of_a_grant(grants, entry):
    dates = {"start": PartialDate(year=2020), "end": PartialDate(year=2023)}
    assert grants(entry) == (
        Funding(title=TITLE, funder="NSF", number="DEB-2012345", role="PI", amount="450000", currency="USD", **dates),
    )


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("€62,500", "62500", "EUR"),
        ("354.654€", "354654", "EUR"),
        ("177.980,50 €", "177980.5", "EUR"),
        ("1,5 Mio. Euro", "1500000", "EUR"),
        ("£1.2M", "1200000", "GBP"),
        ("CHF 120'000", "120000", "CHF"),
        ("A$30,000", "30000", "AUD"),
        ("Rs. 5 lakhs", "500000", "INR"),
        ("30万元", "300000", "CNY"),
        ("¥300,000", "300000", ""),
        ("36 months", "", ""),
    ],
)
def test_amounts(grants, text, amount, currency):
    [grant] = grants(f"- “{TITLE}”, Moss Foundation, {text}, 2020–2023")
    assert (grant.amount, grant.currency) == (amount, currency)


def test_a_dollar_sign_in_a_canadian_cv_names_no_currency(grants):
    [grant] = grants(f"- “{TITLE}”, Moss Foundation, $5,000, 2020", top="Halifax, Canada")
    assert (grant.amount, grant.currency) == ("5000", "")


@pytest.mark.parametrize("number", ["5R01 GM123456-02", "EP/X012345/1", "LI 1234/5-1", "101012345", "ANR-20-CE02-0001"])
def test_numbers(grants, number):
    assert grants(f"- “{TITLE}”, Moss Foundation, {number}, 2020–2023")[0].number == number


@pytest.mark.parametrize(
    ("text", "role"),
    [("PI: A. Okafor", "PI"), ("PI: J. Lind; Co-PI: A. Okafor", "Co-PI"), ("PI: J. Lind", ""), ("Jon Lind (PI)", "")],
)
def test_only_the_owners_role_counts(grants, text, role):
    assert grants(f"- “{TITLE}”, Moss Foundation, 2020–2023. {text}")[0].role == role


@pytest.mark.parametrize(
    ("entry", "funder"),
    [
        (f"PI, Fernworks, “{TITLE},” 2020", "Fernworks"),
        (f"“{TITLE}” (funded by the Ada P. Brell Foundation), 2020", "Ada P. Brell Foundation"),
        (f"“{TITLE}”, Travel Grant from the Moss Society via Brell ($500), 2020", "Moss Society"),
    ],
)
def test_funders(grants, entry, funder):
    assert grants(f"- {entry}")[0].funder == funder


def test_awards_among_grants_are_distinctions(person_in):
    person = person_in(f"## Grants and awards\n\n- “{TITLE}”, NSF, $9,000, 2020\n- Best Poster Award, IEEE, 2019")
    assert [grant.title for grant in person.funding] == [TITLE]
    assert [prize.role for prize in person.distinctions] == ["Best Poster Award"]


def test_a_remark_is_reported_and_no_grant(grants, report):
    assert grants("I have received seven grants from the Moss Society since 2020, in all $3,000.") == ()
    assert [note.code for note in report.diagnostics] == ["entry-unread"]


def test_a_label_without_a_value(grants):
    assert grants(f"- NSF, 2020, {TITLE}, Thesis:")[0].title == TITLE


@pytest.mark.parametrize(("text", "amount"), [("3 million", "3000000"), ("40k", "40000")])
def test_a_round_sum_without_a_currency_is_no_part_of_the_title(grants, text, amount):
    [grant] = grants(f"2020-2023 Fern Fund, PI, {TITLE} {text}")
    assert (grant.title, grant.amount) == (TITLE, amount)


def test_funding_from(grants):
    assert grants(f'2020 Lind, Okafor. "{TITLE}". Funding from Brellgate $1,300')[0].funder == "Brellgate"


def test_a_title_may_sound_like_an_organisation(grants):
    [grant] = grants("2020-2023 Fern Council, PI, Lichen survey of the islands, $9,000")
    assert (grant.title, grant.funder) == ("Lichen survey of the islands", "Fern Council")


def test_the_digits_of_a_number_are_no_year(grants):
    [grant] = grants(f"- “{TITLE}”, Moss Foundation, 2019YFC1234567")
    assert (grant.number, grant.start) == ("2019YFC1234567", None)


@pytest.mark.parametrize(
    ("heading", "layout"),
    [
        ("Grants", "Title: {0}\n\nAgency: {1}\n\nPeriod: {2}-{3}\n\nRole: PI\n\n"),
        ("Grants", "### {0}\n\n{1}, {2}–{3}, $9,000\n\n"),
        ("Research Support", "{1}\\\nOkafor (PI)\\\n9/{2}-8/{3}\\\n“{0}”\n\n"),
        ("Research Projects", "- “{0}”, funded by {1}, {2}–{3}\n"),
    ],
)
def test_each_grant_of_a_list_keeps_its_own_parts(person_in, heading, layout):
    listed = [
        (TITLE, "Moss Foundation", 2020, 2023),
        ("Why ferns avoid lime in old mortar", "Fern Society", 2015, 2018),
    ]
    person = person_in(f"# Ada Okafor\n\n## {heading}\n\n" + "".join(layout.format(*grant) for grant in listed))
    assert [(grant.title, grant.funder, grant.start.year, grant.end.year) for grant in person.funding] == listed
