"""Kinds of fault that once ruined or lost works, each on a small invented CV."""

import pytest

import cvformat

TITLES = ["Ferns of the harbour wall", "Ivy and the damp of old houses", "Algae on glass roofs"]
PAPERS = [
    f"Zhao, W., & Haddad, M. ({2022 - n}). {title}. *Coastal Botany*, {9 - n}(2), 11-29."
    for n, title in enumerate(TITLES)
]


def works(text, format="markdown"):
    return cvformat.parse(f"# Wei Zhao\n\n{text}" if format == "markdown" else text, format).works


def one(entry):
    (work,) = works(f"## Publications\n\n- {entry}")
    return work


def test_a_cell_that_names_a_patent_does_not_retype_the_articles_below():
    rows = "<tr><td>US Patent<td>W. Zhao. A gutter that waters walls. US 10,123,456, 2019."
    rows += "".join(f"<tr><td><td>{paper.replace('*', '')}" for paper in PAPERS)
    found = works(f"<h2>Publications</h2><table>{rows}</table>", "html")
    assert [work.type for work in found] == ["patent", *["article-journal"] * 3]


def test_years_that_follow_a_status_end_it():
    text = "### In press\n\nZhao, W. Liverworts of canals. *Coastal Botany*.\n\n"
    text += "".join(
        f"### {2022 - n}\n\nZhao, W., & Haddad, M. {title}. *Coastal Botany*, {9 - n}.\n\n"
        for n, title in enumerate(TITLES)
    )
    assert [(work.status, work.year) for work in works(text)] == [
        ("in press", None),
        ("", 2022),
        ("", 2021),
        ("", 2020),
    ]


def test_authors_in_a_bullet_below_the_title():
    items = "".join(f"- **{title}**\n  - Wei Zhao, Mira Haddad\n  - *Coastal Botany*, 2021\n" for title in TITLES)
    assert [(work.title.plain, len(work.authors)) for work in works(f"## Publications\n\n{items}")] == [
        (title, 2) for title in TITLES
    ]


def test_a_list_that_opens_with_an_abstract_is_no_page_about_one_work():
    text = "Publications\n\n" + "".join(
        f"Title: {title}\nAuthors: Wei Zhao, Mira Haddad\nJournal: Oikos\nAbstract: We count.\n\n" for title in TITLES
    )
    assert [work.title.plain for work in works(text, "text")] == TITLES


@pytest.mark.parametrize("heading", ["Popular Press", "Op-eds", "Award-Winning Papers", "Research"])
def test_references_under_any_heading_are_read_or_listed(heading):
    record = cvformat.parse(
        f"# Wei Zhao\n\n## Publications\n\n- {PAPERS[0]}\n\n## {heading}\n\n- {PAPERS[1]}", "markdown"
    )
    said = [work.title.plain for work in record.works] + [each.message for each in record.diagnostics]
    assert any(TITLES[1] in text for text in said)


def test_journals_refereed_for_are_no_works():
    text = f"## Publications\n\n- {PAPERS[0]}\n\n## Refereeing\n\n### Journals\n\n"
    text += "- Road Ecology (2018, 2020)\n- Urban Air (2021)"
    assert [work.title.plain for work in works(text)] == TITLES[:1]


def test_a_review_has_the_year_of_its_journal():
    (work,) = works("## Book reviews\n\n- Piet Meer, The Wet Wall (2011), Coastal Botany 7 (2013), 91-92.")
    assert work.year == 2013


@pytest.mark.parametrize(
    ("entry", "field", "value"),
    [
        ("W. Zhao. Pruning hedges by drone. Proceedings of the Symposium on Field Robots, 2020: (21.3%)", "pages", ""),
        (f"{PAPERS[0]} doi:10.5555/cb.9.11[IF: 2.4]", "doi", "10.5555/cb.9.11"),
        (
            f"{PAPERS[0]} doi:10.5555/0001-0002(2002)009[0011:FOTHW]2.0.CO;2",
            "doi",
            "10.5555/0001-0002(2002)009[0011:FOTHW]2.0.CO;2",
        ),
        ("Zhao, W. (2019). Dust on leaves. *Urban Air*, 12(Suppl.), 40-48.", "issue", "Suppl."),
        ("W. Zhao, “Dust on leaves,” *Urban Air*, vol. 12, pp. 24 129–24 138, 2019.", "pages", "24129-24138"),
        (
            "Zhao, W., and Haddad, M. Sorrel: Counting Leaves in Photographs. In Proc. Workshop on Plants, 2021.",
            "title",
            "Sorrel: Counting Leaves in Photographs",
        ),
    ],
)
def test_a_field(entry, field, value):
    assert getattr(one(entry), field) == value


def test_a_preprint_keeps_its_own_doi():
    work = one(
        "Zhao W. Dust on leaves. bioRxiv [Preprint]. 2022 Jun 3:2022.06.01.000002. doi: 10.1101/2022.06.01.000002."
        " Update in: Urban Air. 2023 Jan 9;4(1):1-9. doi: 10.5555/ua.4.1."
    )
    assert (work.venue.plain, work.doi) in [("bioRxiv", "10.1101/2022.06.01.000002"), ("Urban Air", "10.5555/ua.4.1")]


def test_an_ordinal_after_a_name_is_its_suffix():
    work = one("Zhao W, Lindqvist H 3rd, Haddad M. Dust on leaves. Urban Air. 2019;12(3):40-48.")
    assert [(each.name.family, each.name.suffix) for each in work.authors] == [
        ("Zhao", ""),
        ("Lindqvist", "3rd"),
        ("Haddad", ""),
    ]


def test_each_dash_stands_for_an_author_of_the_entry_above():
    text = "## Publications\n\nZhao, Wei and Mira Haddad (2001), “Dust on Leaves,” Urban Air, 3 (2), 1–9.\n\n"
    text += "———, ———, and Piet Meer (2003), “Soot on Bark,” Urban Air, 5 (1), 7–12."
    assert [each.name.family for each in works(text)[1].authors] == ["Zhao", "Haddad", "Meer"]


def test_an_underlined_name_keeps_its_mark_but_for_the_owner():
    work = one("<u>Wei Zhao</u>, <u>Mira Haddad</u>, Piet Meer. Dust on leaves. *Urban Air* 12, 40-48 (2019).")
    assert [each.marks for each in work.authors] == [(), ("_",), ()]


def test_a_nameless_page_of_joint_work_says_that_its_owner_is_missing():
    text = "## Publications\n\n" + "".join(
        f"- “{title}” (with Mira Haddad). *Oikos* 4: 1-9. 2020.\n" for title in TITLES
    )
    assert "no-owner" in [each.code for each in cvformat.parse(text, "markdown").diagnostics]


def test_a_cv_that_is_read_in_parts_loses_no_work():
    items = "".join(f"- {PAPERS[n % 3].replace('11-29', f'{n + 1}-{n + 9}')}\n" for n in range(750))
    assert [work.pages for work in works(f"## Publications\n\n{items}")] == [f"{n + 1}-{n + 9}" for n in range(750)]
