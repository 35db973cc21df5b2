"""Whose CV it is."""

import pytest

from cvformat.model import Name

WORKS = """
## Publications

- J. Lind, A. Okafor. Moss on north walls. Journal of Bryology, 2020.
- A. Okafor, P. Brell. Lichen on south walls. Journal of Bryology, 2021.
- P. Brell, A. Okafor, J. Lind. Ferns in cellars. Journal of Bryology, 2022.
"""


def halves(person):
    return person.name and (person.name.given, person.name.surname)


@pytest.mark.parametrize(
    "top",
    [
        "# Ada Okafor",
        "**ADA OKAFOR**",
        "OKAFOR Ada",
        "Okafor, Ada",
        "A D A\tO K A F O R",
        "# Dr. Ada Okafor",
        "# Prof. Dr. rer. nat. Ada Okafor",
        "# Ada Okafor, Ph.D., FRS",
        "# Ada Okafor PhD",
        "# Ada Okafor MSc PhD FRSE",
        "# Ada Okafor (she/her)",
        "# Ada Okafor she/her",
        "# Ada Okafor 🌿",
        "# Ada Okafor | Ecologist",
        "# Ada Okafor - Curriculum Vitae",
        "# Ada Okafor CV 2024",
        "# Ada Okafor's CV",
        "# Ada Okafor’s Publications",
        "# Curriculum Vitae of Ada Okafor",
        "# Curriculum Vitae: Ada Okafor",
        "# Curriculum Vitae (Ada Okafor)",
        "# Publikationsliste von Ada Okafor",
        "# Curriculum Vitae\n\nAda Okafor",
        "# Curriculum Vitae\n\nJanuary 2024\n\nAda Okafor",
        "Ada Okafor January 2024",
        "Ada Okafor ada@example.org",
        "Ada Okafor Email: ada@example.org",
        "Ada Okafor Department of Botany",
        "Ada Okafor Assistant Professor",
        "Name: Ada Okafor",
        "# Lebenslauf\n\n| | |\n|-|-|\n| Name | Ada Okafor |",
        "# CV\n\nSurname: Okafor\n\nFirst name: Ada",
        "# CV\n\nFamily name, First name: Okafor, Ada",
        "# Ada\n\n# Okafor",
        "University of Leeds\n\nSchool of Biology\n\n# Ada Okafor",
        "# About me\n\nHello! My name is Ada Okafor, and I study moss.",
        "# Bio\n\nAda Okafor is a lecturer at the University of Leeds.",
        "# Bio\n\nDr. Ada Okafor received her degree in Leeds.",
        "---\ntitle: CV\nauthor: Ada Okafor\n---",
        "---\ntitle: Ada Okafor\n---",
        "---\ntitle: CV\nauthor: Jon Lind\n---\n# Ada Okafor",
        "# Ada Okafor\n\nAdvisor: Jon Lind",
    ],
)
def test_ways_to_head_a_cv(person_in, top):
    format = "text" if top.startswith("A D A") else "markdown"
    assert halves(person_in(f"{top}\n{WORKS}", format)) == ("Ada", "Okafor")


@pytest.mark.parametrize(
    ("top", "given", "surname"),
    [
        ("Ada N. Okafor", "Ada N.", "Okafor"),
        ("A. Nneka Okafor", "A. Nneka", "Okafor"),
        ("Jon van der Meer", "Jon", "van der Meer"),
        ("JON VAN DER MEER", "Jon", "van der Meer"),
        ("Jean-Luc D'Arvel", "Jean-Luc", "D'Arvel"),
        ("Jean-Luc ARVEL", "Jean-Luc", "Arvel"),
        ("Élodie Šťastná", "Élodie", "Šťastná"),
        ("Ada Page", "Ada", "Page"),
        ("Jon Street", "Jon", "Street"),
        ("Jon Law", "Jon", "Law"),
        ("Lin MA", "Lin", "Ma"),
        ("Lin Xiao Ma", "Lin Xiao", "Ma"),
        ("Di Wen", "Di", "Wen"),
        ("An Le", "An", "Le"),
        ("Jon Lind, Jr.", "Jon", "Lind"),
        ("Анна Мохова", "Анна", "Мохова"),
        ("林苔青", "苔青", "林"),
        ("佐藤 苔子", "苔子", "佐藤"),
        ("林苔青 教授", "苔青", "林"),
    ],
)
def test_shapes_of_names(person_in, top, given, surname):
    assert halves(person_in(f"# {top}\n\nI study moss.")) == (given, surname)


@pytest.mark.parametrize(
    "top",
    [
        "",
        "# Selected Publications",
        "# Curriculum Vitae",
        "# Moss Ecology Lab",
        "# University of Leeds",
        "# Quantum Optics",
        "# Invited Lectures",
        "Bryophytic AI, and more",
        "## Education\n\nPhD, 2015\n\nAdvisor: Dr. Jon Lind",
        "# Under Review",
        "# New York",
        "---\ntitle: Papers\nauthor: Microsoft Office User\n---",
        "Jon Lind, Ada Okafor, Pia Brell",
        "Jon Lind, Ada Okafor",
    ],
)
def test_a_page_that_names_no_owner(person_in, top):
    assert person_in(f"{top}\n{WORKS}").name is None


def test_a_double_surname_is_divided_as_the_references_have_it(person_in):
    works = "- Díaz Soto, M. (2020). Moss. Flora.\n- Lind, J., Díaz Soto, M. (2021). Ferns. Flora."
    assert halves(person_in(f"# Marta Díaz Soto\n\n## Publications\n\n{works}")) == ("Marta", "Díaz Soto")


def test_a_family_name_that_comes_first_is_known_from_the_references(person_in):
    assert halves(person_in(f"# Okafor Ada\n{WORKS}")) == ("Ada", "Okafor")


def test_capitals_inside_a_name_are_taken_from_the_references(person_in):
    assert halves(person_in(f"# ADA MCLEOD\n{WORKS.replace('Okafor', 'McLeod')}")) == ("Ada", "McLeod")


@pytest.mark.parametrize(
    ("top", "others"),
    [
        ("Taiqing Lin (林苔青)", [str(Name(family="林", given="苔青"))]),
        ("Taiqing (Tess) Lin", ["Taiqing Lin", "Tess Lin"]),
        ("Ada Okafor (née Lind)", ["Ada Lind"]),
        ("Ada Okafor", []),
    ],
)
def test_other_spellings(person_in, top, others):
    assert [str(name) for name in person_in(f"# {top}\n\nI study moss.").other_names] == others


@pytest.mark.parametrize(
    "head",
    [
        "<title>Ada Okafor | Publications</title>",
        "<title>Publications - Ada Okafor</title>",
        "<title>Ada Okafor's Homepage</title>",
        "<title>Ada Okafor @ Leeds</title>",
        '<title>Publications</title><meta name="author" content="Ada Okafor">',
    ],
)
def test_a_web_page_may_name_its_owner_only_in_its_head(person_in, head):
    items = "".join(f"<li>{line[2:]}</li>" for line in WORKS.splitlines() if line.startswith("- "))
    page = f"<html><head>{head}</head><body><h1>Publications</h1><ul>{items}</ul></body></html>"
    assert halves(person_in(page, "html")) == ("Ada", "Okafor")


@pytest.mark.parametrize(
    "top",
    [
        "ada.okafor@brell.ac.uk\n\nAda Okafor aokafor.github.io",
        "Ada\tOkafor\tNa Brellu 23, Prague",
        "Ada\tOkafor Curriculum Vitae\tDepartment of Botany",
        "School of Biology\nBrell University\nLeeds, UK\nAda Okafor\ta.okafor@example.org",
        "Ada Okafor [link]",
    ],
)
def test_addresses_and_wide_spaces_beside_the_name(person_in, top):
    assert halves(person_in(f"{top}\n\nI study moss.", "text")) == ("Ada", "Okafor")


@pytest.mark.parametrize(
    "page",
    [
        "---\ntitle: Ada Okafor\n---\nhttps://adaokafor.github.io/moss",
        "---\ntitle: Microsoft Word - 2024_CV-Ada-Okafor_EN_final.docx\n---\nada.okafor@example.org",
        "# Biography\n\nAda Okafor received a degree in Leeds. She studies moss.",
        "# CV\n\n## Contact\n\nAda Okafor, botanist\n\nokafor@example.org",
        "# ada\n\nokafor\n\nada.okafor@example.org",
    ],
)
def test_a_name_in_no_prominent_place_is_borne_out_by_the_rest(person_in, page):
    assert halves(person_in(page)) == ("Ada", "Okafor")


def test_a_name_in_very_large_type_may_follow_a_side_column(person_in):
    side = "".join(f"<p>skill number {number}</p>" for number in range(12))
    page = f'<html><body>{side}<p style="font-size:40px">ADA OKAFOR</p><p>I study moss.</p></body></html>'
    assert halves(person_in(page, "html")) == ("Ada", "Okafor")


def test_a_middle_initial_in_the_references_does_not_turn_the_name_round(person_in):
    works = "- Ada O Okafor (2020). Moss. Flora.\n- Ada O Okafor, Jon Lind (2021). Ferns. Flora."
    assert halves(person_in(f"# Ada Okafor\n\n## Publications\n\n{works}")) == ("Ada", "Okafor")


@pytest.mark.parametrize(
    ("top", "given", "surname"),
    [
        ("Marta Soto y Vega", "Marta", "Soto y Vega"),
        ("Marta Torres Ramírez", "Marta", "Torres Ramírez"),
        ("Tess LIN Tai Qing", "Tess Tai Qing", "Lin"),
    ],
)
def test_surnames_that_are_not_the_last_word(person_in, top, given, surname):
    assert halves(person_in(f"# {top}\n\nI study moss.")) == (given, surname)


def test_capitalised_particles_stay_with_the_surname(person_in):
    works = "- Van Den Brell, J. (2020). Moss. Flora.\n- Lind, P., Van Den Brell, J. (2021). Ferns. Flora."
    assert halves(person_in(f"# Jon Van Den Brell\n\n## Publications\n\n{works}")) == ("Jon", "Van Den Brell")


def test_a_double_surname_on_a_line_of_its_own_is_not_the_whole_name(person_in):
    works = "- Díaz Soto, M. (2020). Moss. Flora.\n- Lind, J., Díaz Soto, M. (2021). Ferns. Flora."
    cv = f"# MARTA\n\n# DÍAZ SOTO\n\nmarta.diazsoto@example.org\n\n## Publications\n\n{works}"
    assert halves(person_in(cv)) == ("Marta", "Díaz Soto")


def test_a_family_name_that_spells_a_state(person_in):
    assert halves(person_in("# Ma, Tai-Qing\n\nI study moss.")) == ("Tai-Qing", "Ma")


def test_a_name_in_the_column_beside_a_labelled_address(person_in):
    assert halves(person_in("E-mail: moss@example.org\tAda Okafor\n\nI study moss.", "text")) == ("Ada", "Okafor")


def test_a_subheading_of_a_list_of_works_names_nobody(person_in):
    text = "# Writings and Publications\n\n## St. Brell Fed Blog Posts\n\nOn moss, 2020\n\n## Other\n\nOn ferns, 2019"
    assert person_in(text).name is None


def test_the_name_of_the_site_outweighs_the_title_of_a_work(person_in):
    page = "<title>Talks – Anna Okafor</title><p>Endless Summer: Notes on the Moss of Northern Walls<p>Leeds, 2020"
    assert person_in(page, "html").name.family == "Okafor"
