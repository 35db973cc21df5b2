"""Where a post's role, organisation and dates begin and end, and which of them it takes from its neighbours."""

import pytest

from cvformat.documents.document import Break, Line
from cvformat.extract.person.rows import read_rows
from cvformat.model import Text


@pytest.fixture
def lines():
    return lambda posts: [f"{p.role} | {p.organization} | {p.start or ''} | {p.end or ''}" for p in posts]


@pytest.mark.parametrize(
    ("entry", "role", "organization"),
    [
        ("Researcher, Moss Group at the Brell Institute", "Researcher", "Brell Institute"),
        ("Postdoc, MIT Department of Botany", "Postdoc", "MIT"),
        ("President of The Moss Society", "President", "Moss Society"),
        ("Research Fellow of Brell College", "Research Fellow", "Brell College"),
        ("Research Assistant to Professor Jon Lind, Brell University", "Research Assistant", "Brell University"),
        ("Student Assistant, Adjunct Professor Dr. Jon Lind, Brell College", "Student Assistant", "Brell College"),
        ("Teaching Fellow for Calculus, Brell University", "Teaching Fellow", "Brell University"),
        ("Associate Professor with tenure, Brell University", "Associate Professor", "Brell University"),
        ("Promoted to Senior Librarian, Brell University", "Senior Librarian", "Brell University"),
        ("Graduate Student Researcher Brell University", "Graduate Student Researcher", "Brell University"),
        ("Brell University Assistant Professor of Law", "Assistant Professor", "Brell University"),
        ("Fernworks Technology- Research Intern", "Research Intern", "Fernworks Technology"),
        ("Analyst, Ministry of Moss, Ferns and Forests", "Analyst", "Ministry of Moss, Ferns and Forests"),
        ("Director, Center of Moss Inquiry, Princeton, NJ", "Director", "Center of Moss Inquiry"),
        ("Lecturer, Brell College, University of London", "Lecturer", "Brell College, University of London"),
        ("Lecturer, Department of Botany, University of London", "Lecturer", "University of London"),
        ("Editor, Media Team, Leibniz-Institut für Moose", "Editor", "Leibniz-Institut für Moose"),
        ("Assoc. Prof. of Law, Brell University", "Assoc. Prof.", "Brell University"),
        ("Lecturer Brell State University", "Lecturer", "Brell State University"),
        ("Lecturer at the School of Law of Brell University", "Lecturer", "Brell University"),
        ("Research Associate Moss Ecology Group, Brell University", "Research Associate", "Brell University"),
        ("Engineer, Fernworks (now part of Brell University)", "Engineer", "Fernworks"),
        ("Postdoc, Institut de Bryologie (CNRS), Paris", "Postdoc", "Institut de Bryologie"),
        ("Postdoc funded by the DFG, Brell University", "Postdoc", "Brell University"),
        ("Teacher, Brell High School, Boston, MA", "Teacher", "Brell High School"),
        ("Field Assistant\nDr. Jon Lind, Brell College", "Field Assistant", "Brell College"),
        ("Intern, Mosstech\nMain Work:", "Intern", "Mosstech"),
    ],
)
def test_bounds_of_role_and_organisation(jobs_in, entry, role, organization):
    assert jobs_in(f"2015–2019\t{entry}") == [f"{role} | {organization} | 2015 | 2019"]


@pytest.mark.parametrize(
    ("entry", "role", "organization"),
    [
        ("Bachelor of Science Mechanical Engineering, Brell University", "Bachelor of Science", "Brell University"),
        ("Master of Science in University Teaching, Brell University", "Master of Science", "Brell University"),
        ("Diplôme de Master en Chimie, Université de Brell", "Diplôme de Master", "Université de Brell"),
        ("B.A. History Brell College", "B.A.", "Brell College"),
        ("University of Brell Ph.D. Chemistry", "Ph.D.", "University of Brell"),
        ("Ph.D. student of Computer Science, Brell University", "Ph.D. student", "Brell University"),
        ("CPGE, Physique au Lycée Brell", "CPGE", "Lycée Brell"),
        ("PhD, Brell University. Thesis: Moss in Leeds, 1950-1980", "PhD", "Brell University"),
    ],
)
def test_bounds_of_a_degree(degrees_in, entry, role, organization):
    assert degrees_in(f"2015\t{entry}") == [f"{role} | {organization} |  | 2015"]


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ("Fall 2015 – Summer 2017", "2015 | 2017"),
        ("15 March 2015 – 30 June 2017", "2015-03 | 2017-06"),
        ("depuis 2015", "2015 | "),
        ("seit 10/2015", "2015-10 | "),
        ("(on leave 2016–2017), 2015–present", "2015 | "),
        ("\nFrom: 2015 To: 2017", "2015 | 2017"),
        ("\nStart date: May 2015\nEnd date: June 2017", "2015-05 | 2017-06"),
    ],
)
def test_dates_are_years_or_months(jobs_in, dates, expected):
    assert jobs_in(f"Lecturer, Brell University {dates}") == [f"Lecturer | Brell University | {expected}"]


def test_several_summers(jobs_in):
    expected = ["Intern | Fernworks | 2018 | 2018", "Intern | Fernworks | 2019 | 2019"]
    assert jobs_in("Intern\tSummers 2018, 2019", "Fernworks") == expected


def test_an_expected_date_is_no_second_degree(degrees_in):
    assert len(degrees_in("2019–\tPh.D. (in progress, expected May 2023) in Botany, Brell University")) == 1


@pytest.mark.parametrize(("role", "end"), [("Professor", ""), ("Visiting Professor", "2019"), ("Intern", "2019")])
def test_the_latest_lasting_job_with_one_year_goes_on(jobs_in, role, end):
    jobs = jobs_in(f"2019\t{role}, Brell University", "2015–2019\tPostdoc, Moss Institute")
    assert jobs[0] == f"{role} | Brell University | 2019 | {end}"


@pytest.mark.parametrize("place", [", ibid.", ", same university", ", Department of Botany", ""])
def test_an_organisation_left_unsaid_is_the_one_before(jobs_in, place):
    jobs = jobs_in("2018–2022\tProfessor, Brell University", f"2012–2018\tAssociate Professor{place}")
    assert jobs[1] == "Associate Professor | Brell University | 2012 | 2018"


def test_another_kind_of_job_takes_no_organisation(jobs_in):
    assert (
        jobs_in("2018–2022\tProfessor, Brell University", "2012–2018\tConsultant")[1] == "Consultant |  | 2012 | 2018"
    )


def test_a_degree_ends_the_studies_before_it(degrees_in):
    degrees = degrees_in("2005–2010\tStudies in Botany, Brell University", "2010\tDiploma")
    assert degrees[1] == "Diploma | Brell University |  | 2010"


def test_a_role_above_several_organisations(jobs_in):
    jobs = jobs_in("Economist", "Brell Bank\t2019–2021", "Moss Institute\t2015–2019", "Intern", "Fern Bank\t2013–2014")
    assert jobs[:2] == ["Economist | Brell Bank | 2019 | 2021", "Economist | Moss Institute | 2015 | 2019"]


@pytest.mark.parametrize("joint", ["; ", ", and "])
def test_two_jobs_with_one_period(jobs_in, joint):
    expected = ["Lecturer | Brell University | 2016 | 2018", "Tutor | Moss College | 2016 | 2018"]
    assert jobs_in(f"2016–2018\tLecturer, Brell University{joint}Tutor, Moss College") == expected


def test_a_dated_project_within_a_job_is_no_entry(jobs_in):
    rows = ("2018–2022\tPostdoc", "Brell University", "Project: Moss\t2021–2022", "2015–2016\tIntern", "Fern College")
    assert jobs_in(*rows) == ["Postdoc | Brell University | 2018 | 2022", "Intern | Fern College | 2015 | 2016"]


def test_a_name_that_wraps_onto_the_line_of_its_date():
    first = "Research Assistant in Plant Biology, Brell National Institute for Moss"
    wrapped = [Line(text=Text(text), start=Break.WRAP) for text in (first, "Genetics\t2015–2019")]
    assert [row.line.text.plain for row in read_rows(wrapped, None)] == [f"{first} Genetics\t2015–2019"]


@pytest.mark.parametrize("heading", ["Employment and volunteering", "Work experience with highlights"])
def test_a_heading_with_a_further_topic(person_in, heading, lines):
    person = person_in(f"# Ada Okafor\n\n## {heading}\n\n- Analyst, Fernworks, 2015–2019")
    assert lines(person.employment) == ["Analyst | Fernworks | 2015 | 2019"]


@pytest.mark.parametrize("words", ["under the supervision of", "supervised by", "Hosted by"])
def test_an_advisor_that_runs_on(person_in, words):
    [degree] = person_in(f"## Education\n\n- 2015: PhD at Brell Institute {words} Jon Lind").education
    assert (degree.organization, degree.advisor) == ("Brell Institute", "Jon Lind")


def test_a_degree_in_mixed_case(degrees_in):
    assert degrees_in("2015\tBs in Botany, Brell University") == ["Bs | Brell University |  | 2015"]


def test_a_job_retold_with_its_abbreviation_is_one(jobs_in):
    rows = ("2012–2014\tResearch Assistant, Brell University", "2012–2014\tResearch Assistant (RA), Brell University")
    assert jobs_in(*rows) == ["Research Assistant | Brell University | 2012 | 2014"]


def test_a_dated_sentence_with_a_name_is_no_job(jobs_in):
    assert len(jobs_in("2015–2019\tAnalyst, Fernworks", "2014\tLicensed as a chartered surveyor, BRIS, Leeds")) == 1


def test_undated_jobs_as_items_of_two_lines(person_in, lines):
    person = person_in("## Appointments\n\n- Professor\\\n  Brell University\n- Director\\\n  Open Moss Project")
    assert lines(person.employment) == ["Professor | Brell University |  | ", "Director | Open Moss Project |  | "]


@pytest.mark.parametrize("heading", ["Academic record", "Utbildning", "Образование"])
def test_further_headings_above_degrees(person_in, heading, lines):
    person = person_in(f"# Ada Okafor\n\n## Interests\n\nMoss\n\n## {heading}\n\n- BSc, Brell University, 2015")
    assert lines(person.education) == ["BSc | Brell University |  | 2015"]


def test_two_degrees_each_with_its_subject(degrees_in):
    expected = ["BA | Brell University |  | 2010", "BS | Brell University |  | 2010"]
    assert degrees_in("BA in History & BS in Physics, Brell University, 2010") == expected
