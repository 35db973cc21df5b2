"""Where in a CV the posts stand: under which headings, in forms and tables, and in other languages."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

LECTURER = ("Lecturer", "Brell University", 2015, 2019)


def brief(posts):
    return [(p.role, p.organization, p.start and p.start.year, p.end and p.end.year) for p in posts]


@pytest.mark.parametrize("heading", ["Positions", "Working history", "Akademische Positionen", "Postdoctoral training"])
def test_headings_of_jobs(person_in, heading):
    assert brief(person_in(f"## {heading}\n\n- Lecturer, Brell University, 2015–2019").employment) == [LECTURER]


@pytest.mark.parametrize("heading", ["Students", "Short courses", "Career highlights", "References", "Publications"])
def test_headings_of_what_are_not_the_owners_posts(person_in, heading):
    entries = "- Lecturer, Brell University, 2015–2019\n- PhD, Leeds University, 2011–2015"
    person = person_in(f"# Ada Okafor\n\n## {heading}\n\n{entries}")
    assert person.education + person.employment == ()


def test_headings_in_the_margin_in_plain_type(person_in):
    text = "Ada Okafor\n\nEducation\tPhD, Leeds University, 2015\nEmployment\tLecturer, Brell University, 2015–2019"
    person = person_in(text, "text")
    assert (brief(person.education), brief(person.employment)) == (
        [("PhD", "Leeds University", None, 2015)],
        [LECTURER],
    )


def test_entries_that_look_like_headings_do_not_end_their_list(person_in):
    entries = "**Teaching Assistant (2011–2015)**\\\nLeeds University\n\n**Lecturer (2015–2019)**\\\nBrell University"
    person = person_in(f"**Education**\n\nPhD, Leeds University, 2015\n\n**Experience**\n\n{entries}")
    assert brief(person.employment) == [("Teaching Assistant", "Leeds University", 2011, 2015), LECTURER]


def test_the_present_post_may_stand_below_the_name_alone(person_in):
    text = "# Ada Okafor\n\nProfessor, Leeds University, 2019–\n\n## Employment\n\nLecturer, Brell University, 2015–19"
    assert brief(person_in(text).employment) == [LECTURER, ("Professor", "Leeds University", 2019, None)]


def test_teaching_posts_count_in_a_cv_without_other_jobs(person_in):
    assert brief(person_in("## Teaching\n\n- Lecturer, Brell University, 2015–2019").employment) == [LECTURER]


@pytest.mark.parametrize(
    "text",
    [
        "Year(s)\tPosition Title\tInstitution\n2015–2019\tLecturer\tBrell University",
        "Dates (from – to)\t2015–2019\nOccupation or position held\tLecturer\nName of employer\tBrell University",
        "From\tTo\tPosition\tEmployer\n2015\t2019\tLecturer\tBrell University",
        "2015–2019\tBrell University [Lecturer for Botany]",
        "2015 –\tLecturer\n2019\tBrell University",
        "Brell University - Lecturer (June 2015 -\nMay 2019)",
        "Lecturer, Brell University Supervisor: Jon Lind\t2015–2019",
        "2015–2019\tLecturer, Department of Geology Brell University",
    ],
)
def test_tables_forms_and_broken_lines(person_in, text):
    assert brief(person_in(f"EMPLOYMENT\n\n{text}", "text").employment) == [LECTURER]


def test_a_table_with_only_its_first_row(person_in):
    assert person_in("EMPLOYMENT\n\nYear\tPosition\tInstitution", "text").employment == ()


def test_a_dash_is_an_open_end_where_other_entries_have_none(person_in):
    text = "## Employment\n\n- 2019 - Professor, Leeds University\n- 2015 - 2019 Lecturer, Brell University"
    assert brief(person_in(text).employment) == [("Professor", "Leeds University", 2019, None), LECTURER]


def test_one_year_for_each_lasting_post_is_its_start(person_in):
    text = "## Employment\n\n- 2015 Lecturer, Brell University\n- 2019 Professor, Leeds University"
    assert [(post.start.year, post.end) for post in person_in(text).employment] == [(2015, None), (2019, None)]


def test_an_unknown_title_is_taken_from_where_the_others_stand(person_in):
    entries = ["Lecturer, Brell University, 2015–2019", "Tutor, Leeds University, 2014", "Barista, Fernworks, 2013"]
    person = person_in("## Employment\n\n- " + "\n- ".join(entries))
    assert brief(person.employment)[-1] == ("Barista", "Fernworks", 2013, 2013)


def test_organisations_in_a_description_are_not_the_employer(person_in):
    text = "## Employment\n\nEngineer, Fernworks Ay, Oulu, Finland, 2015–2019\n\n- Project with Brell University"
    [job] = person_in(text).employment
    assert (job.organization, job.city, job.country) == ("Fernworks Ay", "Oulu", "FI")


@pytest.mark.parametrize(
    ("heading", "entry", "role", "organization"),
    [
        ("Ausbildung", "Studium der Biologie an der Universität Bonn, Diplom", "Studium", "Universität Bonn"),
        ("Werdegang", "Laboringenieurin, Fachhochschule Brell", "Laboringenieurin", "Fachhochschule Brell"),
        ("Formation", "Licence professionnelle Chimie, ENS Lyon", "Licence professionnelle", "ENS Lyon"),
        ("Parcours", "ATER à l'IUT de Nantes", "ATER", "IUT de Nantes"),
        ("Formación", "Doctora en Biología por la Universidad de Sevilla", "Doctora", "Universidad de Sevilla"),
        ("教育背景", "苔藓大学，计算机系，工学博士", "工学博士", "苔藓大学"),
        ("工作经历", "中国科学院苔藓研究所，助理研究员", "助理研究员", "中国科学院苔藓研究所"),
        ("職歴", "苔大学 大学院理学研究科 助教", "助教", "苔大学"),
        ("Education", "BSc (Hons), Brell University (BU) Northgate", "BSc (Hons)", "Brell University (BU) Northgate"),
    ],
)
def test_wordings_of_several_countries(person_in, heading, entry, role, organization):
    person = person_in(f"## {heading}\n\n- 2015–2019 {entry}")
    assert brief(person.education + person.employment) == [(role, organization, 2015, 2019)]


def test_entries_that_happen_to_fill_their_lines_stay_apart(person_in):
    lines = (
        "Associate Professor, Brell University of Northgate, June 1999 - May 2004",
        "Senior Research Economist, Fernworks Northgate, June 1995 - August 1996",
    )
    jobs = person_in("EMPLOYMENT\n\n" + "\n".join(lines), "text").employment
    assert [job.organization for job in jobs] == ["Brell University of Northgate", "Fernworks Northgate"]


def test_an_organisation_does_not_pass_to_the_next_entry(person_in):
    entries = "- Marie Curie Fellowship, Brell University, 2010–2012\n- PhD research, Fernworks, 2006–2010"
    jobs = person_in(f"## Employment\n\n{entries}").employment
    assert [job.organization for job in jobs] == ["Brell University", "Fernworks"]


def test_a_list_of_posts_under_any_heading(person_in):
    entries = "- 2015–2019 Lecturer, Brell University\n- 2011–15 Tutor, Leeds University\n- 2010 BSc, MIT"
    person = person_in(f"# Ada Okafor\n\n## Whereabouts\n\n{entries}")
    assert [post.role for post in person.employment + person.education] == ["Lecturer", "Tutor", "BSc"]


WORDS = "2019 2015–19 5/19 May , : ; . ( ) [ “ ” - & | \t $5,000 Okafor A. Ph.D. of at and Prof. University PI 大学 ٣"
lines = st.lists(st.sampled_from([*WORDS.split(" "), "Lecturer", "Award", "Thesis", "\n", "\n\n", "\n- "]), max_size=20)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(words=lines)
def test_any_text_gives_only_roles_and_organisations_made_of_its_words(person_in, words):
    text = " ".join(words)
    sections = "".join(f"\n\n{name}\n\n{text}" for name in ("EDUCATION", "EMPLOYMENT", "GRANTS", "AWARDS", "SERVICE"))
    person = person_in(text + sections, "text")
    for post in (*person.education, *person.employment, *person.distinctions, *person.service):
        assert {char for char in post.role + post.organization if char.isalnum()} <= set(text + sections)


@pytest.mark.parametrize("heading", ["Affiliations and Positions", "Professional Activities and Employment"])
def test_jobs_under_a_joint_heading(person_in, heading):
    assert brief(person_in(f"## {heading}\n\n- Lecturer, Brell University, 2015–2019").employment) == [LECTURER]
