"""Grouping, order, numbers, the owner in bold, and what `show` adds."""

import inspect
import re

import pytest
from click.testing import CliRunner
from entries import entry, record

import cvformat
from cvformat.api.output_options import WriteOptions
from cvformat.cli import main
from cvformat.model import CvformatError, Link, Mark, Person
from cvformat.normalize.names import parse_name

WORKS = record(
    entry(title="Cedar", year=2019, section="Selected", authors="Wei Zhao"),
    entry(title="Alder", year=2021, type="paper-conference", section="Further", authors="Ada Okafor"),
    entry(title="Elm", year=None, authors="Ilse Brandt"),
    entry(title="Birch", year=2021, section="Selected", authors="Jonas Lind"),
    entry(title="Dogwood", year=None, status="in press", section="Further", authors="Naledi Mbeki"),
)
STYLES = ("apa", "ieee", "chicago", "mla", "nature", "cv")
TREE = "Alder|Birch|Cedar|Dogwood|Elm"


def outline(records=WORKS, **options):
    """The headings, and each entry's label and the initial of its title."""
    lines = filter(None, cvformat.render(records, **options).text.splitlines())
    return " ".join(
        re.match(r"\[\w+\]|[\d.]*", line)[0] + title[0][0] if (title := re.search(TREE, line)) else f"<{line}>"
        for line in lines
    )


def bold(*authors, owner=None, **options):
    person = Person(name=owner and parse_name(owner))
    works = record(*(entry(authors=names) for names in authors), person=person)
    return re.findall("<b>(.*?)</b>", cvformat.render(works, to="html", **options).text)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "D A B C E"),
        ({"sort": "source"}, "C A E B D"),
        ({"sort": "oldest"}, "C A B D E"),
        ({"sort": "title"}, "A B C D E"),
        ({"sort": "author"}, "E B D A C"),
        ({"group_by": "year", "number": "reverse"}, "<In press> 5.D <2021> 4.A 3.B <2019> 2.C <Undated> 1.E"),
        ({"group_by": "year", "sort": "oldest"}, "<2019> C <2021> A B <In press> D <Undated> E"),
        ({"group_by": "type", "number": "forward"}, "<Journal articles> 1.D 2.B 3.C 4.E <Conference papers> 5.A"),
        ({"group_by": "section"}, "<Selected> B C <Further> D A <Other works> E"),
        ({"style": "ieee"}, "[1]C [2]A [3]E [4]B [5]D"),
        ({"style": "ieee", "sort": "newest", "number": "reverse"}, "[5]D [4]A [3]B [2]C [1]E"),
        ({"style": "ieee", "number": "none"}, "C A E B D"),
        ({"style": "apa", "number": "forward"}, "1.E 2.B 3.D 4.A 5.C"),
        (
            {"group_by": "type,year", "counts": True},
            "<Journal articles (4)> <In press (1)> D <2021 (1)> B <2019 (1)> C <Undated (1)> E "
            "<Conference papers (1)> <2021 (1)> A",
        ),
        (
            {"group_by": ["section", "type"], "restart": True},
            "<Selected> <Journal articles> 1.B 2.C <Further> <Journal articles> 1.D <Conference papers> 2.A "
            "<Other works> <Journal articles> 1.E",
        ),
        (
            {"group_by": "type", "types": "conference,journal", "prefix": "auto", "number": "reverse"},
            "<Conference papers> [C1]A <Journal articles> [J4]D [J3]B [J2]C [J1]E",
        ),
        ({"style": "ieee", "prefix": "auto"}, "[J1]C [C1]A [J2]E [J3]B [J4]D"),
        (
            {"style": "ieee", "types": ["conference", "book", "journal"], "prefix": "K,B,A"},
            "[A1]C [K1]A [A2]E [A3]B [A4]D",
        ),
        (
            {"group_by": "section", "prefix": "S,F,X"},
            "<Selected> [S1]B [S2]C <Further> [F1]D [F2]A <Other works> [X1]E",
        ),
        ({"types": "conference", "prefix": "P"}, "[P1]A"),
        ({"group_by": "year", "locale": "de-DE"}, "<Im Druck> D <2021> A B <2019> C <Ohne Jahr> E"),
        ({"group_by": "type", "locale": "ja"}, "<学術論文> D B C E <会議論文> A"),
    ],
)
def test_groups_order_and_numbers(options, expected):
    assert outline(**options) == expected


def test_numbers_run_on_across_people():
    records = [record(work, person=Person(name=work.authors[0].name)) for work in WORKS.works[:2]]
    assert outline(records, group_by="person", number="reverse") == "<Wei Zhao> 2.C <Ada Okafor> 1.A"


@pytest.mark.parametrize("option", ["group_by", "sort", "number", "engine", "show", "heading_level"])
def test_a_wrong_option_lists_the_right_ones(option):
    with pytest.raises(CvformatError, match=f"{option} cannot be 'other'; use one of"):
        cvformat.render(WORKS, **{option: "other"})


def test_the_owner_is_found_in_every_spelling_and_no_namesake_is():
    lists = ("Shuliang Teng*; Li Wu", "Shan Teng; Teng, Shuliang", "Bo Yu; S. Teng", "Y. Teng; Shuliang Teng")
    assert bold(*lists) == ["Shuliang Teng", "Shuliang Teng", "S. Teng", "Shuliang Teng"]
    assert bold("S. Teng; Shuliang Teng", "Shan Teng", owner="Shuliang Teng") == ["Shuliang Teng"]


def test_me_names_others_in_place_of_the_owner():
    lists = ("Ada Okafor; Jonas Lind", "Ada Okafor; Wei Zhao")
    assert bold(*lists, owner="Ada Okafor", me=["J. Lind", "Zhao, Wei"]) == ["Jonas Lind", "Wei Zhao"]
    assert [each.code for each in cvformat.render(WORKS, me="Ada Okafer").diagnostics] == ["name-not-found"]


@pytest.mark.parametrize(
    ("style", "name"), [("apa", "Okafor, A."), ("vancouver", "Okafor A"), ("iso690-author-date-en", "OKAFOR, Ada")]
)
def test_the_owner_is_bold_as_the_style_writes_the_name(style, name):
    assert bold("Jonas Lind; Ada Okafor*", owner="Ada Okafor", style=style, show="marks") == [name]


def test_stars_take_no_part_in_year_suffixes():
    works = record(entry(title="A", authors="Ada Okafor*"), entry(title="B", authors="Ada Okafor"))
    assert re.findall(r"2020\w", cvformat.render(works, style="apa", show="marks").text) == ["2020a", "2020b"]


def test_the_owner_can_be_shown_where_et_al_would_hide_them():
    works = record(entry(authors="A Ash; B Birch; C Cedar; D Dahl; E Elm; Ada Okafor; G Gum"))
    assert cvformat.render(works, style="ieee", me="Ada Okafor").text.startswith("[1] A. Ash et al., ")
    shown = cvformat.render(works, style="ieee", me="Ada Okafor", show="owner").text
    assert shown.startswith("[1] A. Ash, … A. Okafor, et al., ")


RICH = record(
    entry(
        authors="Ada Okafor*; Jonas Lind*",
        legend=(Mark(symbol="*", meaning="equal contribution"), Mark(symbol="†", meaning="student")),
        awards=("Best Paper",),
        status="submitted",
        doi="10.5555/moss",
        arxiv="2404.01234",
        links=(Link(name="pdf", url="moss.pdf"), Link(name="code", url="https://example.org/code")),
    )
)
ADDED = {
    "marks": ("Okafor, A.*", "Lind, J.*", "\n* equal contribution\n"),
    "awards": ("Best Paper",),
    "status": ("(submitted)",),
    "links": ("https://arxiv.org/abs/2404.01234", "PDF: moss.pdf", "Code: https://example.org/code"),
}


@pytest.mark.parametrize("show", [None, "none", "all", *ADDED])
def test_a_named_style_adds_only_what_is_asked_for(show):
    text = cvformat.render(RICH, style="nature", show=show).text
    for kind, parts in ADDED.items():
        assert [part in text for part in parts] == [show in (kind, "all")] * len(parts)
    assert "student" not in text


def test_without_a_style_everything_is_shown_once():
    text = cvformat.render(RICH).text.lower()
    for part in ("equal contribution", "best paper", "submitted", "10.5555/moss", "2404.01234", "moss.pdf"):
        assert text.count(part) == 1


def test_a_star_with_two_meanings_is_explained_in_each_entry():
    works = (entry(authors="Ada Okafor*", legend=(Mark(symbol="*", meaning=word),)) for word in ("equal", "student"))
    first, second = cvformat.render(record(*works)).text.splitlines()
    assert first.endswith("(* equal)")
    assert second.endswith("(* student)")


def test_a_selection_keeps_the_owner_of_the_whole_list():
    works = [entry(authors="Ada Okafor", year=2010)] * 3 + [entry(authors="Wei Zhao; Ada Okafor")] * 2
    html = cvformat.render(cvformat.select(record(*works), since=2020), to="html").text
    assert re.findall("<b>(.*?)</b>", html) == ["Ada Okafor"] * 2


@pytest.mark.parametrize("options", [{"group_by": "year,year"}, {"group_by": "type,year,section"}, {"prefix": "<b>"}])
def test_groups_and_prefixes_that_make_no_sense_are_refused(options):
    with pytest.raises(CvformatError, match="bad-option"):
        cvformat.render(WORKS, **options)


@pytest.mark.parametrize("locale", ["de", "fr-FR", "es", "pt-BR", "it", "nl", "zh-CN", "zh-TW", "ja"])
def test_headings_and_legends_follow_the_locale(locale):
    works = [*RICH.works, *(entry(type=kind, year=None) for kind in ("book", "chapter", "thesis", "speech", "map"))]
    text = cvformat.render(works, group_by="type,year", locale=locale).text
    assert not re.search("(?i)journal articles|books|chapters|theses|talks|other|undated|equal|submitted", text)


DEPARTMENT = [
    record(*WORKS.works[:2], WORKS.works[3], person=Person(name=parse_name("Ada Okafor"))),
    record(person=Person(name=parse_name("Tom Brell"))),
]


def test_a_report_counts_by_person_and_type_and_names_those_with_nothing():
    table, *rest = cvformat.render(DEPARTMENT, group_by="person", counts=True).text.split("\n\n")
    assert [re.split("  +", row.strip()) for row in table.splitlines()] == [
        ["Journal articles", "Conference papers", "Total"],
        ["Ada Okafor", "2", "1", "3"],
        ["Tom Brell", "0", "0", "0"],
    ]
    assert (rest[0], *rest[2:]) == ("Ada Okafor (3)", "Tom Brell (0)", "No works\n")
    assert (
        outline(DEPARTMENT, group_by="year,person")
        == "<2021> <Ada Okafor> A B <2019> <Ada Okafor> C <No works: Tom Brell>"
    )


@pytest.mark.parametrize("command", ["convert", "merge"])
def test_a_report_in_which_nobody_has_a_work_names_them_all(command, tmp_path):
    files = [tmp_path / "ada.json", tmp_path / "tom.json"]
    for person, path in zip(DEPARTMENT, files, strict=True):
        cvformat.write(person, path, "json")
    options = "--to text --group-by person --since 2030 --counts".split()
    result = CliRunner().invoke(main, [command, *map(str, files), *options])
    assert result.exit_code == 0
    assert result.stdout.endswith("Ada Okafor (0)\n\nNo works\n\nTom Brell (0)\n\nNo works\n")


def underlined(works, **options):
    return re.findall("<u>(.*?)</u>", cvformat.render(works, to="html", **options).text)


@pytest.mark.parametrize("engine", ["cvformat", "citeproc-py"])
def test_people_are_underlined_by_name_or_from_a_file(engine, tmp_path):
    (tmp_path / "students.txt").write_bytes("# Since 2019\r\nMüller, Éva  # PhD\r\n\r\nTom Brell\r\n".encode("utf-16"))
    options = {"underline": ["J. Lind", f"@{tmp_path / 'students.txt'}"], "style": "apa", "engine": engine}
    assert underlined(entry(), **options) == ["Lind, J.", "Müller, É."]
    assert cvformat.render(entry(), **options, underline_legend="student").text.endswith("\nUnderlined: student\n")


def test_an_underline_and_its_legend_survive_bibtex():
    works = cvformat.parse(cvformat.dumps(entry(), underline="Jonas Lind", underline_legend="mentee").text, "bibtex")
    assert underlined(works, style="ieee") == ["J. Lind", "Underlined"]
    assert underlined(works, show="none") == []
    assert "_" not in cvformat.render(works).text


@pytest.mark.parametrize("options", [{}, {"to": "html", "template": "cards"}, {"style": "apa-annotated-bibliography"}])
def test_a_list_has_no_local_path_and_no_private_note(options):
    bib = r"""@article{a, title={Moss}, pdf={/home/ada/secret.pdf}, url={file:///C:/secret.pdf}, annote={secret},
        file={:secret.pdf:PDF}, preview={C:/Users/ada/secret.png}, code={https://example.org/code}}"""
    ris = "TY  - JOUR\nTI  - Fern\nN1  - <p>secret</p>\nL1  - C:\\Users\\ada\\secret.pdf\nER  - \n"
    text = cvformat.render([cvformat.parse(bib, "bibtex"), cvformat.parse(ris, "ris")], show="all", **options).text
    assert "secret" not in text
    assert "https://example.org/code" in text


def test_relative_links_are_completed_and_empty_ones_dropped():
    urls = {
        "pdf": "a b.pdf",
        "slides": "./b.pdf",
        "poster": "/c.pdf",
        "code": "https://example.org/d",
        "blog": "https://",
    }
    work = entry(links=tuple(Link(name=name, url=url) for name, url in urls.items()))
    text = cvformat.render(work, to="html", link_base=["https://lab.example/files", "pdf=/papers/"]).text
    expected = ["/papers/a%20b.pdf", "https://lab.example/files/b.pdf", "https://lab.example/c.pdf", urls["code"]]
    assert re.findall('href="(.*?)"', text) == expected


@pytest.mark.parametrize(
    ("fields", "style", "printed"),
    [
        ("author={Okafor, AN and Lind, Jonas PB and LI, YI}", "apa", "Okafor, A. N., Lind, J. P. B., & LI, Y."),
        ("author={Okafor, ÉN.}", "ieee", "É. N. Okafor"),
        ("booktitle={Eels}, pages={34,37--39}", "apa", "pp. 34, 37–39"),
        ("booktitle={Eels}, pages={3--5,9}", "ieee", "pp. 3–5, 9"),
        *(("booktitle={Eels}, maintitle={Fauna}, volume=2", style, "Eels.*Fauna|Fauna.*Eels") for style in STYLES),
        *(("maintitle={Fauna}", style, "Rivers.*Fauna|Fauna.*Rivers") for style in STYLES),
        *(("maintitle={Fauna}, volume=2", style, "Rivers.*Fauna|Fauna.*Rivers") for style in STYLES),
    ],
)
def test_initials_page_lists_and_main_titles_are_printed_whole(fields, style, printed):
    kind = "incollection" if "booktitle" in fields else "book"
    works = cvformat.parse(f"@{kind}{{a, title={{Rivers}}, year=2020, {fields}}}", "bibtex")
    assert re.search(printed, cvformat.render(works, style=style).text)


@pytest.mark.parametrize("format", ["bibtex", "csl-json", "html", "docx"])
def test_a_mistyped_option_is_the_same_error_in_every_format(format):
    with pytest.raises(CvformatError, match=r"bad-option.*no option 'underlin'; did you mean underline"):
        cvformat.dumps(entry(), format, underlin="Jonas Lind")


def test_render_has_the_options_that_dumps_has_for_lists():
    assert {*inspect.signature(cvformat.render).parameters} ^ {*WriteOptions.__annotations__} == {
        *("records", "to", "mistyped", "ascii", "emails")
    }
    with pytest.raises(CvformatError, match="did you mean style"):
        cvformat.render(WORKS, styl="apa")


def test_a_work_or_works_go_wherever_a_record_does():
    one, two = WORKS.works[:2]
    for function in (cvformat.render, cvformat.dumps, cvformat.select):
        assert function(one) == function([one]) == function(record(one))
        assert function(iter([one, two])) == function([record(one), two]) == function(record(one, two))
        with pytest.raises(CvformatError, match="not str"):
            function("cv.pdf")


def test_a_style_that_is_edited_is_read_again(tmp_path):
    for word in ("One", "Two"):
        (tmp_path / "a.csl").write_text(
            f'<style><bibliography><layout><text value="{word}"/></layout></bibliography></style>'
        )
        assert cvformat.render(entry(), style=tmp_path / "a.csl").text == f"{word}\n"
