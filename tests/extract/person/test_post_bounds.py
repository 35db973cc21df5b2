"""Where a post's dates and names end, and what in its list is no post."""

import pytest


@pytest.fixture
def posts_in(person_in):
    def read(text, format="markdown"):
        person = person_in(f"# Ada Okafor\n\n{text}\n", format)
        posts = (*person.education, *person.employment)
        return [(p.role, p.organization, p.start and p.start.year, p.end and p.end.year) for p in posts]

    return read


@pytest.mark.parametrize(
    "layout",
    [
        "{end}\\\n|\\\n{start}\n\n{role}, {org}\n\n",
        "| {end} | {role} |\n|---|---|\n| {start} | {org} |\n\n",
        "{role}, {org}, {start}\\\n–{end}\n\n",
    ],
)
def test_period_over_several_lines(posts_in, layout):
    jobs = [("Lecturer", "Brell University", 2019, 2023), ("Postdoc", "Moss Institute", 2015, 2018)]
    text = "".join(layout.format(role=role, org=org, start=start, end=end) for role, org, start, end in jobs)
    assert posts_in(f"## Employment\n\n{text}") == jobs


@pytest.mark.parametrize(
    ("entry", "role", "organization"),
    [
        ("Fellow, Fern College, University of Oxford", "Fellow", "Fern College, University of Oxford"),
        ("Analyst, IMR – Institute for Moss Research", "Analyst", "IMR – Institute for Moss Research"),
        ("Jon Lind Chair for Moss Growth, Brell University", "Jon Lind Chair", "Brell University"),
        ("Lecturer, Brell College Program in Data Science", "Lecturer", "Brell College"),
        ("Lecturer, Department of Botany, Brell & Lind", "Lecturer", "Brell & Lind"),
        ("Engineer, Open Interactive, Brellby, Norway", "Engineer", "Open Interactive"),
        ("Research Assistant funded by the Fern Council, Brell University", "Research Assistant", "Brell University"),
        ("Research Assistant of Assoc. Prof. Jon Lind, Brell University", "Research Assistant", "Brell University"),
        ("Intern on green walls and wet roofs in large northern towns, Brell Institute", "Intern", "Brell Institute"),
        ("Developer, Moss 2016 at Brell University", "Developer", "Brell University"),
        ("Tutor, Moss Center, Northern Mich. Univ.", "Tutor", "Northern Mich. Univ."),
        ("Tutor, Brell Medical\\\n  School, Boston", "Tutor", "Brell Medical School"),
        ("Postdoc, Brell University as H2020 Fellow", "Postdoc", "Brell University"),
    ],
)
def test_role_and_organization(posts_in, entry, role, organization):
    assert posts_in(f"## Employment\n\n- 2015–2018: {entry}") == [(role, organization, 2015, 2018)]


def test_ministry_is_no_part_of_the_university_above(posts_in):
    text = "- 2019–2021: Lecturer, Brell University\n- 2015–2018: Analyst, Department for Transport"
    assert posts_in(f"## Employment\n\n{text}")[1] == ("Analyst", "Department for Transport", 2015, 2018)


@pytest.mark.parametrize(
    "more",
    [
        "- 2017: Fern University, Linked Data",
        "\n## Training\n\n- 2016–2017: Moss in Towns, Fern University",
    ],
)
def test_course_is_no_degree(posts_in, report, more):
    text = f"## Education\n\n- 2015: PhD, Brell University\n- 2011: BSc, Brell University\n{more}"
    assert [post[0] for post in posts_in(text)] == ["PhD", "BSc"]
    assert [diagnostic.code for diagnostic in report.diagnostics] == ["entry-unread"]


def test_year_in_a_description_begins_no_post(posts_in):
    text = (
        "2015–2018: Census Agent, Brell Institute\n\n- Interview residents for the 2016 National Household Survey\n\n"
        "2012–2014: Tutor, Fern College"
    )
    assert [post[:2] for post in posts_in(f"## Employment\n\n{text}")] == [
        ("Census Agent", "Brell Institute"),
        ("Tutor", "Fern College"),
    ]


def test_title_with_a_bracket_in_it(posts_in):
    text = "## Employment\n\nBrell University, 2015–2018\\\nMoss and Fern Program (MFP) Fellow"
    assert posts_in(text) == [("Moss and Fern Program (MFP) Fellow", "Brell University", 2015, 2018)]


def test_post_told_again_in_a_later_list(posts_in):
    text = (
        "## Appointments\n\n- 2021–2024: Postdoctoral Researcher, Brell University\n\n"
        "## Research experience\n\n- 2021–2024: Brell University, Postdoctoral Research"
    )
    assert posts_in(text) == [("Postdoctoral Researcher", "Brell University", 2021, 2024)]


def test_name_with_a_degree_is_no_post(posts_in):
    text = "## Education\n\nAnna Okafor, PhD\n\n- BSc, Brell University\n- MSc, Fern University"
    assert [post[:2] for post in posts_in(text)] == [("BSc", "Brell University"), ("MSc", "Fern University")]
