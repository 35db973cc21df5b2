"""Degrees and jobs, in the layouts that CVs give them."""

import pytest

from cvformat.model import PartialDate, Post


def brief(posts):
    return [(p.role, p.organization, p.start and p.start.year, p.end and p.end.year) for p in posts]


JOBS = [("Lecturer", "University of Leeds", 2019, None), ("Postdoctoral Fellow", "Brell Institute", 2015, 2019)]


@pytest.mark.parametrize(
    "layout",
    [
        "- {role}, {org}, {dates}\n",
        "- {dates}: {role}, {org}, Leeds, UK\n",
        "- {dates} {role} at {org}\n",
        "- {org}, {role} ({dates})\n",
        "- **{role}** {org} {dates}\n",
        "- {role} | {org} | {dates}\n",
        "- {role} @ {org} [{dates}]\n",
        "- {role} – {org} – {dates}\n",
        "- {role}, Department of Botany, {org}. {dates}. Advisor: Prof. Jon Lind\n",
        "- {role} (with Prof. Jon Lind), {org}, {dates}\n",
        "- {dates}\n  - {role}\n  - {org}\n",
        "- {org}\n  - {role}, {dates}\n  - Led a team of five students\n",
        "- {role}, {org}, {dates}\n  - Teaching assistant for Botany 101\n  - Director: Jon Lind\n",
        "{dates}\n\n: {role}, {org}\n\n",
        "### {role}\n\n{org}, {dates}\n\nStudied the growth of moss on walls.\n\n",
        "### {org}\n\n*{role}* | {dates}\n\n- Built a moss archive with the Royal Fern Society\n\n",
        "### {dates}\n\n{role}, {org}\n\n",
        "### {role} at {org} ({dates})\n\nMoss and ferns\n\n",
        "**{org}**, Leeds, UK\\\n{role}\\\n{dates}\n\n",
        "{role}\n\n{org}\n\nLeeds, UK\n\n{dates}\n\n",
        "{dates}\n\n{org}\n\n{role}\n\n",
        "Position: {role}\\\nEmployer: {org}\\\nDates: {dates}\n\n",
        "{dates}\\\n{role} in the group of Prof. Jon Lind at the {org}\n\n",
        "- I worked as a {role} at the {org} ({dates}).\n",
    ],
)
def test_layouts_of_jobs(person_in, layout):
    text = "".join(
        layout.format(role=role, org=org, dates=f"{start} – {end or 'present'}") for role, org, start, end in JOBS
    )
    assert brief(person_in(f"# Ada Okafor\n\n## Employment\n\n{text}").employment) == JOBS


@pytest.mark.parametrize(
    ("entry", "role", "organization"),
    [
        ("Research Intern, Mosstech", "Research Intern", "Mosstech"),
        ("Software Engineer, Mosstech, Inc., Boston, MA", "Software Engineer", "Mosstech, Inc."),
        ("Associate, Ames, Bell and Cole, Boston, MA", "Associate", "Ames, Bell and Cole"),
        ("Assistant Professor of Botany, Leeds University", "Assistant Professor", "Leeds University"),
        ("Postdoc, University of California, Davis", "Postdoc", "University of California, Davis"),
        ("Postdoc, Moss Lab at Leeds University", "Postdoc", "Leeds University"),
        ("Postdoc, Leeds University Department of Botany", "Postdoc", "Leeds University"),
        ("Leeds University Research Fellow", "Research Fellow", "Leeds University"),
        ("Associate University Librarian, Brell College", "Associate University Librarian", "Brell College"),
        ("Founder, Partner and Curator, Moss Museum", "Founder, Partner and Curator", "Moss Museum"),
        ("Summer Analyst, Fernworks", "Summer Analyst", "Fernworks"),
        ("Senior Copywriter, Fernworks", "Senior Copywriter", "Fernworks"),
        ("Consultant for Fernworks", "Consultant", "Fernworks"),
        ("Postdoc with Prof. Jon Lind, Leeds University", "Postdoc", "Leeds University"),
        ("Research Assistant, Institute of Botany, Leeds University", "Research Assistant", "Leeds University"),
        ("Group Leader, Institute for Moss Research, Jena", "Group Leader", "Institute for Moss Research"),
        ("Wiss. Mitarbeiterin an der Universität Bonn", "Wiss. Mitarbeiterin", "Universität Bonn"),
        ("Maître de conférences à l'Université de Lille", "Maître de conférences", "Université de Lille"),
        ("Profesora Titular, Universidad de Granada", "Profesora Titular", "Universidad de Granada"),
        ("Professora do Departamento de Letras da Universidade de Brell", "Professora", "Universidade de Brell"),
        ("Analyst, Brell Institute, Washington, D.C.", "Analyst", "Brell Institute"),
        ("Professor Adjunto, Universidade de Brell", "Professor Adjunto", "Universidade de Brell"),
        ("Postdoc, Bryomics\n  - Brell Institute, where the group grew moss on walls", "Postdoc", "Brell Institute"),
        ("苔藓大学生命科学学院副教授", "副教授", "苔藓大学"),
    ],
)
def test_role_and_organisation(person_in, entry, role, organization):
    person = person_in(f"## Employment\n\n- 2015–2019: {entry}")
    assert brief(person.employment) == [(role, organization, 2015, 2019)]


@pytest.mark.parametrize(
    ("entry", "role", "subject"),
    [
        ("Ph.D. in Botany", "Ph.D.", "Botany"),
        ("PhD, Botany", "PhD", "Botany"),
        ("PhD Plant Biology", "PhD", "Plant Biology"),
        ("PhD (Botany)", "PhD", "Botany"),
        ("PhD candidate in Botany", "PhD candidate", "Botany"),
        ("Botany PhD", "PhD", "Botany"),
        ("B.V.Sc. in Surgery", "B.V.Sc.", "Surgery"),
        ("MEarthSci", "MEarthSci", ""),
        ("D.Min.", "D.Min.", ""),
        ("Dr. Eng.", "Dr. Eng.", ""),
        ("Master of Science in Botany", "Master of Science", "Botany"),
        ("Master of Arts (M.A.), History", "Master of Arts (M.A.)", "History"),
        ("B.A. in History with highest honors", "B.A.", "History"),
        ("MA, History", "MA", "History"),
        ("Diplom in Biologie", "Diplom", "Biologie"),
        ("Doctorado en Ecología", "Doctorado", "Ecología"),
    ],
)
def test_degree_and_subject(person_in, entry, role, subject):
    [degree] = person_in(f"## Education\n\n- {entry}, University of Leeds, 2015").education
    assert degree == Post(role=role, subject=subject, organization="University of Leeds", end=PartialDate(year=2015))


def test_all_the_parts_of_a_degree(person_in):
    text = """## Education

**Ph.D. in Ecology**, Department of Botany, Brell University, Boston, MA, USA, Sept. 2011 – May 2015\\
Thesis: “Moss, walls and time”\\
Advisor: Prof. Jon Lind
"""
    assert person_in(text).education == (
        Post(
            role="Ph.D.",
            subject="Ecology",
            department="Department of Botany",
            organization="Brell University",
            city="Boston",
            region="MA",
            country="US",
            start=PartialDate(year=2011, month=9),
            end=PartialDate(year=2015, month=5),
            thesis="Moss, walls and time",
            advisor="Prof. Jon Lind",
        ),
    )


def test_columns_divided_by_tabs(person_in):
    text = "EDUCATION\nBrell University\t(B.E. in Robotics)\t2015.9 - 2019.6\nLeeds University\t(Ph.D.)\t2022.01 – now"
    expected = [("B.E.", "Brell University", 2015, 2019), ("Ph.D.", "Leeds University", 2022, None)]
    assert brief(person_in(text, "text").education) == expected


@pytest.mark.parametrize(
    "text",
    [
        "**Brell University**\n\n- Ph.D., Botany, 2015\n- M.A., Botany, 2011",
        "### Brell University\n\nPh.D., Botany, 2015\n\nM.A., Botany, 2011",
        "Brell University: Ph.D., Botany, 2015; M.A., Botany, 2011",
        "Ph.D. (2015) and M.A. (2011), Botany, Brell University",
        "Ph.D., Botany, 2015\\\nM.A., Botany, 2011\\\nBrell University",
    ],
)
def test_several_degrees_share_a_university(person_in, text):
    expected = [("Ph.D.", "Brell University", None, 2015), ("M.A.", "Brell University", None, 2011)]
    assert brief(person_in(f"## Education\n\n{text}").education) == expected


def test_several_organisations_share_a_role(person_in):
    expected = [("Intern", "Fernworks", 2014, 2014), ("Intern", "Mosstech", 2013, 2013)]
    assert brief(person_in("## Experience\n\nIntern: Fernworks (2014), Mosstech (2013).").employment) == expected


@pytest.mark.parametrize("heading", ["## Education and Experience", "## Academic career", "## Background", ""])
def test_degrees_and_jobs_in_one_list(person_in, heading):
    entries = "- 2015–2019 Lecturer, Brell University\n- 2011–2015 PhD in Botany, Leeds University"
    person = person_in(f"# Ada Okafor\n\n{heading}\n\n{entries}")
    assert brief(person.employment) == [("Lecturer", "Brell University", 2015, 2019)]
    assert brief(person.education) == [("PhD", "Leeds University", 2011, 2015)]


def test_a_post_that_two_sections_tell_of_is_one(person_in):
    entry = "- Postdoc, Brell University, 2015–2019"
    assert len(person_in(f"## Positions\n\n{entry}\n\n## Research experience\n\n{entry}").employment) == 1


def test_what_is_no_post_is_reported_and_not_guessed(person_in, report):
    person = person_in("## Employment\n\n- Lecturer, Brell University, 2015–2019\n- 2020: Sabbatical")
    assert len(person.employment) == 1
    assert [(note.code, note.at.line) for note in report.diagnostics] == [("entry-unread", 4)]


@pytest.mark.parametrize("role", ["Postdoc", "Clinical Fellow"])
def test_a_job_among_degrees(person_in, role):
    person = person_in(f"## Education\n\n- 2015–2019 {role}, Brell Hospital\n- 2011–2015 MD, Leeds University")
    assert brief(person.employment) == [(role, "Brell Hospital", 2015, 2019)]
