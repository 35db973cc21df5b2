"""What stands in or beside a post, and could be taken for its role, its organisation or a post of its own."""

import pytest

from cvformat.documents.document import Break, Document, Line
from cvformat.extract.person.reading import read_person
from cvformat.extract.structure.outline import outline
from cvformat.model import Location, Report, Style, Text


@pytest.fixture
def lines():
    return lambda posts: [
        f"{p.role} | {p.organization} | {str(p.start or '')[:4]} | {str(p.end or '')[:4]}" for p in posts
    ]


@pytest.mark.parametrize(
    ("entry", "role", "organization"),
    [
        ("Postdoc at European Moss Biology Laboratory (EMBL)", "Postdoc", "European Moss Biology Laboratory"),
        ("Analyst, Moss Support Office (MSO – Fern Agency)", "Analyst", "Moss Support Office"),
        ("Engineer, Agency for Moss, Ferns and Lichen", "Engineer", "Agency for Moss, Ferns and Lichen"),
        ("Programmer, Okoro, Lind and Associates", "Programmer", "Okoro, Lind and Associates"),
        ("Professor, UiB – The Moss University", "Professor", "UiB – The Moss University"),
        ("Intern at the Botany Department of the OECD", "Intern", "OECD"),
        ("Intern at CERN in the MOSS Collaboration", "Intern", "CERN"),
        ("Postdoc at Brell Institute within the MOSS project", "Postdoc", "Brell Institute"),
        ("Research Assistant, Brell Bank for Peter Lindqvist", "Research Assistant", "Brell Bank"),
        ("Fellow, Moss Clinic at Harvard Law School", "Fellow", "Harvard Law School"),
        ("University of Brell Senior Lecturer", "Senior Lecturer", "University of Brell"),
        ("UCL Postgraduate teaching assistant", "Postgraduate teaching assistant", "UCL"),
        ("Order Processor at Fernworks", "Order Processor", "Fernworks"),
        ("Fernworks #Principal Researcher", "Principal Researcher", "Fernworks"),
        ("Associate of the Department of Botany, Brell University", "Associate", "Brell University"),
        (
            "Modeling, Analysis, and Theory Intern, Brell Institute",
            "Modeling, Analysis, and Theory Intern",
            "Brell Institute",
        ),
        ("Research Scientist in Fernworks, Singapore", "Research Scientist", "Fernworks"),
        ("Postdoctoral Researcher in MOSS Centre", "Postdoctoral Researcher", "MOSS Centre"),
        ("Research Intern under Jon Lind, Brell Institute", "Research Intern", "Brell Institute"),
        ("Research Associate, School of Dentistry, UB Health Brell", "Research Associate", "UB Health Brell"),
        ("Law Clerk, Judge Jon Lind, Brell District Court", "Law Clerk", "Brell District Court"),
        ("Associate, Lind, Brell & Okoro LLP", "Associate", "Lind, Brell & Okoro LLP"),
        ("Dean of the Faculty of Science, Brell University", "Dean", "Brell University"),
        ("Head of Department of Botany, Brell University", "Head of Department", "Brell University"),
        ("Faculty, Brell Conservatory", "Faculty", "Brell Conservatory"),
        ("Tutor as doctoral student, Brell University", "Tutor", "Brell University"),
        ("Intern, Centre de Botanique, Brellville, France", "Intern", "Centre de Botanique"),
    ],
)
def test_bounds_of_role_and_organization(jobs_in, entry, role, organization):
    assert jobs_in(f"{entry}, 2015-2018") == [f"{role} | {organization} | 2015 | 2018"]


@pytest.mark.parametrize(
    ("entry", "degree"),
    [
        ("PhD applied maths, Brell University", "PhD"),
        ("B.S. degree in Physics, Brell University", "B.S."),
        ("Ph.D., Machine Translation in Brell University", "Ph.D."),
        ("M2 in Botany, Brell University", "M2"),
        ("MSc Erasmus Mundus in Botany, Brell University", "MSc"),
        ("M.Sc. in Botany, Brell University, M.Sc.-Ph.D. parallel enrolment", "M.Sc."),
        ("BA, Brell University. Degree obtained with merit", "BA"),
        ("Ph.D. in Botany, Brell University Thesis title: Moss", "Ph.D."),
        ("Exchange student fully funded by a Moss Fellowship, Brell University", "Exchange student"),
        ("B.S., Botany, Brell University; Mississippi State, MS", "B.S."),
    ],
)
def test_one_degree_with_words_around_it(degrees_in, entry, degree):
    assert degrees_in(f"2015-2018\t{entry}") == [f"{degree} | Brell University | 2015 | 2018"]


@pytest.mark.parametrize(
    ("dates", "years"),
    [
        ("Fall 2019, Spring 2020, Fall 2020, and Spring 2021", ["2019 | 2021"]),
        ("2nd Semester 2008 - 1st Semester 2010", ["2008 | 2010"]),
        ("2018–9", ["2018 | 2019"]),
        ("Summer 2018, Summer 2019", ["2018 | 2018", "2019 | 2019"]),
    ],
)
def test_terms_and_shortened_years(jobs_in, dates, years):
    assert jobs_in(f"Tutor, Brell University, {dates}") == [f"Tutor | Brell University | {each}" for each in years]


def test_two_posts_side_by_side(jobs_in):
    assert jobs_in("2019 - 2021\tLecturer, Brell University\t2012 - 2015\tEngineer, Fernworks Ltd") == [
        "Lecturer | Brell University | 2019 | 2021",
        "Engineer | Fernworks Ltd | 2012 | 2015",
    ]


def test_dates_lead_their_roles_after_a_department(jobs_in):
    assert jobs_in("Brell University", "Departments of Botany 1998-2004, Professor; 1994-1997, Lecturer") == [
        "Professor | Brell University | 1998 | 2004",
        "Lecturer | Brell University | 1994 | 1997",
    ]


def test_each_stacked_date_belongs_to_one_period(jobs_in):
    rows = ("2021\tAnalyst", "2019|\tBrell University", "", "2018\tTechnician", "2016|\tMoss College")
    assert jobs_in(*rows) == ["Analyst | Brell University | 2019 | 2021", "Technician | Moss College | 2016 | 2018"]


def test_the_margin_has_the_dates_of_the_whole_degree(degrees_in):
    rows = ("Brell University", "Bachelor degree (2021) and Professional title (2023)\t2018 - 2023")
    assert degrees_in(*rows) == ["Bachelor degree | Brell University | 2018 | 2023"]


def test_a_degree_in_progress(degrees_in):
    rows = ("In Progress, Ph.D., Botany, Brell University", "", "2015\tM.A., Botany, Moss College")
    assert degrees_in(*rows) == ["Ph.D. | Brell University |  | ", "M.A. | Moss College |  | 2015"]


def test_a_remark_in_the_margin_does_not_hide_the_role(degrees_in):
    rows = ("2023-2026\tBrell University", "(on-going)\tPhD Candidate, Physics")
    assert degrees_in(*rows) == ["PhD Candidate | Brell University | 2023 | 2026"]


def test_a_course_among_degrees_is_none(degrees_in):
    rows = ("2010 PhD, Brell University", "2006 Graduate course in botany, Moss College", "2005 BS, Fern College")
    assert [line.partition(" ")[0] for line in degrees_in(*rows)] == ["PhD", "BS"]


@pytest.mark.parametrize(
    "entry",
    [
        "Graduate Research Assistantship $11,000, Moss Institute, 2020",
        "Professor of the Year Award, Moss College, 2020",
    ],
)
def test_grants_and_prizes_are_no_jobs(jobs_in, entry):
    assert jobs_in("Lecturer, Brell University, 2015-2018", "", entry) == ["Lecturer | Brell University | 2015 | 2018"]


def test_a_further_list_of_experience_without_dates_is_of_skills(person_in):
    jobs = "- Lecturer, Brell University, 2015-2018\n- Tutor, Moss College, 2012-2015"
    cv = f"## Employment\n\n{jobs}\n\n## Other Experience\n\n- Web developer, Fern University"
    assert [job.role for job in person_in(cv).employment] == ["Lecturer", "Tutor"]


def test_a_postdoc_under_both_headings_is_given_once(person_in, lines):
    degrees = "- Postdoc, Brell University, 2019-2023\n- PhD, Moss College, 2014-2018"
    cv = f"## Education\n\n{degrees}\n\n## Employment\n\n- Postdoctoral Researcher, Brell University, 2019-2023"
    assert lines(person_in(cv).employment) == ["Postdoctoral Researcher | Brell University | 2019 | 2023"]


def test_a_degree_told_again_with_only_its_last_year_is_given_once(degrees_in):
    rows = ("B.Sc., Brell University, 2008-2011", "", "Bachelor, Brell University, 2011")
    assert degrees_in(*rows) == ["B.Sc. | Brell University | 2008 | 2011"]


def person_of(*rows):
    placed = (Line(**row | {"at": Location(line=number)}) for number, row in enumerate(rows, 1))
    document = Document(lines=tuple(placed))
    return read_person(document, outline(document), None, Report())


def test_entries_beside_a_margin_heading_do_not_stand_under_the_first():
    first = Text.join((Text("Employment").styled(Style.BOLD), "Fernworks\t2014-2017"), "\t")
    person = person_of(
        {"text": first},
        {"text": Text("Risk Specialist"), "indent": 9, "start": Break.LINE},
        {"text": Text("Mosstech - Research Analyst\t2011-2014"), "indent": 9},
    )
    assert [job.organization for job in person.employment] == ["Fernworks", "Mosstech"]


def test_the_first_letter_of_a_degree_is_no_list_marker(lines):
    person = person_of(
        {"text": Text("Education"), "heading": 1},
        {"text": Text("A. in Botany, Brell University, 2020"), "marker": "M.", "depth": 1},
    )
    assert lines(person.education) == ["M. A. | Brell University |  | 2020"]


def test_two_degrees_in_one_bracket(degrees_in):
    assert degrees_in("Brell University (Ph.D. 2005; M.A. 2001)") == [
        "Ph.D. | Brell University |  | 2005",
        "M.A. | Brell University |  | 2001",
    ]


def test_a_subheading_is_no_employer(person_in):
    jobs = "#### 2020 - 2022: Lecturer\n\nBrell University\n\n#### 2018 - 2019: Postdoc\n\nMoss Institute"
    person = person_in(f"## Employment\n\n### Academia\n\n{jobs}")
    assert [job.organization for job in person.employment] == ["Brell University", "Moss Institute"]


def test_a_title_may_be_that_of_a_job(jobs_in):
    rows = ("Brell Institute\t2015 - 2018", "Title: Senior Research Consultant, Data Analytics")
    assert jobs_in(*rows) == ["Senior Research Consultant | Brell Institute | 2015 | 2018"]


@pytest.mark.parametrize("name", ["Mohamed bin Brell University of Moss and Fern Studies", "IMR - Institute of Moss"])
def test_whole_names_of_universities(degrees_in, name):
    assert degrees_in(f"M.S., {name}, 2015") == [f"M.S. | {name} |  | 2015"]


def test_a_town_named_after_its_university(jobs_in):
    assert jobs_in("Tutor, Brell State, University Park, PA, 2015-2018") == ["Tutor | Brell State | 2015 | 2018"]


def test_the_caption_date_is_not_the_present(degrees_in):
    assert degrees_in("MS, Brell University\tDate - September, 2013") == ["MS | Brell University |  | 2013"]


def test_the_years_at_a_university_end_in_the_expected_degree(degrees_in):
    rows = (
        "Brell University\t2020–Present",
        "",
        "Ph.D. in Botany (Expected 2027)",
        "",
        "Moss College\t2012–2018",
        "",
        "B.S. in Botany",
    )
    assert degrees_in(*rows) == ["Ph.D. | Brell University | 2020 | 2027", "B.S. | Moss College | 2012 | 2018"]


def test_a_doctorate_that_stands_only_among_the_jobs(person_in):
    jobs = "- 2021-2023 Postdoc, Brell University\n- 2017-2021 PhD in Botany, Brell University"
    person = person_in(f"## Research Experience\n\n{jobs}\n\n## Education\n\n- 2014-2016 MSc, Moss College")
    assert [degree.role for degree in person.education] == ["MSc", "PhD"]


def test_jobs_under_education_and_research(person_in):
    person = person_in("## Education & Research\n\n- Analyst, Brell Institute, 2021-2022\n- BSc, Moss College, 2019")
    assert (len(person.education), len(person.employment)) == (1, 1)


def test_a_margin_heading_over_two_lines_keeps_its_first_entry():
    rows = (("Academic", "Professor, Brell University\t2019-2023"), ("Appointments", "Tutor, Moss College\t2015-2019"))
    person = person_of(*({"text": Text.join((Text(word).styled(Style.BOLD), rest), "\t")} for word, rest in rows))
    assert [job.role for job in person.employment] == ["Professor", "Tutor"]
