"""Posts whose parts show only beside the others of their list, and posts outside the list of jobs."""

import pytest

from cvformat.extract.person.periods import find_periods


@pytest.fixture
def posts_in(person_in):
    def read(text):
        person = person_in(f"# Ada Okafor\n\n{text}\n")
        posts = (*person.education, *person.employment)
        return [(p.role, p.organization, p.start and p.start.year, p.end and p.end.year) for p in posts]

    return read


@pytest.fixture
def jobs_in(posts_in):
    return lambda text: posts_in(f"## Employment\n\n{text}")


@pytest.mark.parametrize(
    ("first", "second"),
    [("98–02", "02–"), ("Sep 98 – Jun 02", "Jul 02 – present"), ("09.98 – 06.02", "07.02 – now")],
)
@pytest.mark.parametrize("layout", ["- {dates} {post}\n", "- {post} ({dates})\n", "- {post}, {dates}\n"])
def test_years_in_two_digits(jobs_in, layout, first, second):
    text = layout.format(dates=first, post="Lecturer, Brell University")
    text += layout.format(dates=second, post="Reader, Moss University")
    assert jobs_in(text) == [("Lecturer", "Brell University", 1998, 2002), ("Reader", "Moss University", 2002, None)]


@pytest.mark.parametrize("aside", ["11-16", "May 12–15"])
def test_two_digits_are_no_years_among_full_ones(jobs_in, aside):
    text = f"- Teacher, Brell College ({aside})\n- Tutor, Moss College, 2001–2004\n"
    assert ("Teacher", "Brell College", None, None) in jobs_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "2015/16 – 2019/20",
        "2015/2016 – 2019/2020",
        "WS 2015/16 – SS 2020",
        "2015 (Jan) – 2020 (Dec)",
        "mid-2015 – early 2020",
        "late 2015 – end of 2020",
        "Q1 2015 – Q3 2020",
        "Michaelmas 2015 – Trinity 2020",
        "2015 – ca. 2020",
        "between 2015 and 2020",
        "2015 until 2020",
        "2015 г. – 2020 г.",
        "2015년 3월 – 2020년 2월",
        "2015. 3. – 2020. 2.",
        "03 2015 – 02 2020",
        "3-2015 – 2-2020",
        "2015 – Expected: May 2020",
        "2015 – expected graduation 2020",
    ],
)
def test_further_notations_of_a_period(text):
    assert [(period.start.year, period.end.year) for period in find_periods(text)] == [(2015, 2020)]


def test_one_end_of_a_period(posts_in, jobs_in):
    assert jobs_in("Reader, Brell University, until 2020") == [("Reader", "Brell University", None, 2020)]
    assert posts_in("## Education\n\nPhD, Brell University, started 2020") == [("PhD", "Brell University", 2020, None)]


def test_undated_titles_do_not_get_the_years_at_their_employer(jobs_in):
    text = "**Brell University**, 2010–2018\n\n- Research Fellow\n- Teaching Fellow\n- Mentor to new staff"
    assert jobs_in(text) == [(role, "Brell University", None, None) for role in ("Research Fellow", "Teaching Fellow")]


def test_promotion_ends_the_job_before(jobs_in):
    text = "- Fernworks Inc., 2016–2021\n  - Engineer\n  - Promoted to Senior Engineer in 2019"
    assert jobs_in(text) == [
        ("Engineer", "Fernworks Inc.", 2016, 2019),
        ("Senior Engineer", "Fernworks Inc.", 2019, 2021),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Assistant (2005–2011) and Associate (2011–2016) Professor, Brell University",
        "Associate Professor, Brell University, 2011–2016 (Assistant Professor, 2005–2011)",
        "2005–2016: Assistant Professor (2005–2011), Associate Professor (2011–2016), Brell University",
        "Assistant Professor, 2005–2011, Brell University; Associate Professor, 2011–2016, Brell University",
    ],
)
def test_ranks_in_one_line(jobs_in, text):
    assert sorted(jobs_in(text)) == [
        ("Assistant Professor", "Brell University", 2005, 2011),
        ("Associate Professor", "Brell University", 2011, 2016),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Professor, Brell University, 2015–\n\nReader, 2010–2015\n\nLecturer, 2005–2010",
        "Professor, Brell University, 2015–\n\nDirector of Graduate Studies, 2018–2021",
        "- Brell University (2010–)\n  - Professor (2015–)\n  - Head, Fern Institute (2016–19)\n  - Tutor (2010–12)",
        "- Engineer, Brell University, 2015–2021\n  - Analyst (2018–2020): Wrote reports for the whole team (SQL)",
    ],
)
def test_employer_holds_for_the_posts_below(jobs_in, text):
    assert jobs_in(text)[-1][1] == "Brell University"


def test_title_holds_for_the_employers_below(jobs_in):
    text = "- Research Intern\n  - Google, Summer 2019\n  - Fernworks, Summer 2018\n- Postdoc\n  - MIT, 2020–"
    assert jobs_in(text)[1] == ("Research Intern", "Fernworks", 2018, 2018)


@pytest.mark.parametrize(
    ("entry", "role", "organization"),
    [
        ("Postdoc, Moss Institute / Brell University", "Postdoc", "Moss Institute / Brell University"),
        ("Postdoc, Moss Institute, France and Brell University, UK", "Postdoc", "Moss Institute and Brell University"),
        ("Postdoc, Institute of Botany / Brell University", "Postdoc", "Brell University"),
        ("Postdoc, University of Colorado, Boulder, CO", "Postdoc", "University of Colorado, Boulder"),
        ("Postdoc, Trinity College (TCD) Dublin", "Postdoc", "Trinity College (TCD) Dublin"),
        ("Tutor, University of Engineering, Arts and Design", "Tutor", "University of Engineering, Arts and Design"),
        ("Associate, Brell, Moss, Fern & Lind LLP", "Associate", "Brell, Moss, Fern & Lind LLP"),
        ("Intern, Fernworks, R&D department, Brellby, France", "Intern", "Fernworks"),
        ("Intern, UC Davis Moss Ecology Group", "Intern", "UC Davis"),
        ("Instructor, Linear Algebra", "Instructor", ""),
        ("Intern, Robust Estimation under Missing Observations", "Intern", ""),
        ("Research Assistant for Profs. Jon Lind, Lu Han, and Eva Moss", "Research Assistant", ""),
        ("Research Assistant to Jon Lind, Brell University", "Research Assistant", "Brell University"),
        ("Assistant to Associate Professor of Botany, MIT", "Assistant to Associate Professor", "MIT"),
        ("6-month Visiting Researcher, Brell Univeristy", "Visiting Researcher", "Brell Univeristy"),
        ("Worked as R&D intern at Fernworks", "R&D intern", "Fernworks"),
        ("Fernworks │ Analyst", "Analyst", "Fernworks"),
    ],
)
def test_names_in_a_job(jobs_in, entry, role, organization):
    assert jobs_in(f"2011–2013: {entry}") == [(role, organization, 2011, 2013)]


@pytest.mark.parametrize(
    ("entry", "roles"),
    [
        ("B.S. in Botany, B.S. in Mathematics, Brell University", ["B.S.", "B.S."]),
        ("B.A., Major: Botany, Certificate: Data Science, Brell University", ["B.A."]),
        ("Bachelor of Engineering Electrical Engineering, Brell University", ["Bachelor of Engineering"]),
        ("Brell University PhD Botany", ["PhD"]),
        ("Pursuing a PhD in Botany at Brell University", ["PhD"]),
        ("European Doctoral Program, Brell University", ["European Doctoral Program"]),
        ("PhD, Brell University\\\nNSF Graduate Research Fellowship (2011–2012)", ["PhD"]),
    ],
)
def test_names_of_degrees(posts_in, entry, roles):
    assert [post[0] for post in posts_in(f"## Education\n\n2011–2013: {entry}")] == roles


def test_equivalent_of_a_degree_among_jobs(person_in):
    text = "## Education and Employment\n\nSpecialist in Botany (equivalent to MSc), Brell University, 2010–2015"
    assert [post.role for post in person_in(text).education] == ["Specialist"]


def test_employer_in_the_margin_beside_an_advisor(person_in):
    text = "Experience\n\nResearch Assistant\t2019–2021\nAdvisor: Dr. Jon Lind\tBrell University\n- Primary\n"
    assert [post.organization for post in person_in(text, "text").employment] == ["Brell University"]


def test_undated_jobs_on_two_lines(jobs_in):
    text = "Professor\\\nBrell University\n\nResearch Engineer\\\nFernworks"
    assert [job[1] for job in jobs_in(text)] == ["Brell University", "Fernworks"]


@pytest.mark.parametrize(
    "line", ["Maternity leave, Brell University, 2012–2013", "© 2013–2020 Ada Okafor, Brell University"]
)
def test_what_is_no_job(jobs_in, line):
    assert jobs_in(f"Postdoc, MIT, 2010–2012\n\n{line}") == [("Postdoc", "MIT", 2010, 2012)]


def test_work_as_a_heading(posts_in):
    text = "## Education\n\nPhD, MIT, 2018\n\n## Work\n\nAnalyst, Fernworks, 2019–2020"
    assert posts_in(text)[1:] == [("Analyst", "Fernworks", 2019, 2020)]


@pytest.mark.parametrize("heading", ["Research", "Consulting"])
def test_jobs_under_a_vague_heading(jobs_in, heading):
    more = "- Analyst, Moss Institute, 2008–2009\n- Consultant, Fern Bank, 2006–2007"
    assert len(jobs_in(f"Postdoc, MIT, 2010–2012\n\n## {heading}\n\n{more}")) == 3


def test_appointments_under_teaching_are_at_other_institutions(jobs_in):
    teaching = (
        "- Lecturer, Moss College, 2004–2006\n"
        "- Lecturer, Botany, Brell University, 2011–2013\n"
        "- Guest Lecturer, Fern University, 2008–2009\n"
        "- Teaching Assistant, Lind University, 2001–2003"
    )
    assert jobs_in(f"Professor, Brell University, 2010–\n\n## Teaching\n\n{teaching}") == [
        ("Professor", "Brell University", 2010, None),
        ("Lecturer", "Moss College", 2004, 2006),
    ]


def test_one_year_is_the_start_of_a_lasting_post(jobs_in):
    found = jobs_in("- 2019 Lecturer, Brell University\n- 2012 Postdoc, Moss Institute\n- 2008 Tutor, Fern College")
    assert [job[2:] for job in found] == [(2019, None), (2012, None), (2008, None)]


@pytest.mark.parametrize(
    ("text", "role", "organization"),
    [
        (
            "Fellow, mentored by Jon Lind and Lu Han, Department of Botany, Brell University",
            "Fellow",
            "Brell University",
        ),
        ("Researcher, Brell University Center for Moss Studies", "Researcher", "Brell University"),
        ("Senior Researcher of NIMF", "Senior Researcher", "NIMF"),
        (
            "Engineer in Training, Brell State Polytechnic, Brell State",
            "Engineer in Training",
            "Brell State Polytechnic",
        ),
        ("Analyst, Northern Spore Exchange (NSE)", "Analyst", "Northern Spore Exchange"),
        ("Tutor, Govt. College Brell", "Tutor", "Govt. College Brell"),
    ],
)
def test_the_employer_among_other_names(jobs_in, text, role, organization):
    assert jobs_in(f"- {text}, 2011–2013") == [(role, organization, 2011, 2013)]


@pytest.mark.parametrize(
    "other",
    [
        "  - Facilitator of team meetings, 2016–2017",
        "- Member of the Editorial Board, Royal Fern Society, 2016–2018",
        "- Professor, Moss University, lind@example.org",
    ],
)
def test_duties_service_and_referees_are_no_jobs(jobs_in, other):
    assert jobs_in("- Lecturer, Brell University, 2015–2019\n" + other) == [
        ("Lecturer", "Brell University", 2015, 2019)
    ]


def test_a_laboratory_is_part_of_the_university_of_the_time(jobs_in):
    found = jobs_in("- Lecturer, Brell University, 2015–2019\n- Researcher, Moss Growth Lab, 2016–2018")
    assert found[1] == ("Researcher", "Brell University", 2016, 2018)


def test_an_open_period_does_not_end_in_the_year_of_the_next_job(jobs_in):
    found = jobs_in("2019 –\tCurator, Brell Museum\\\n2019\tConsultant, Fernworks Ltd")
    assert [job[2:] for job in found] == [(2019, None), (2019, 2019)]
