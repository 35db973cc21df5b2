"""Grouping, order, numbers, the owner in bold, and what `show` adds."""

import re

import pytest
from entries import entry, record

import cvformat
from cvformat.model import CvformatError, Link, Mark, Person
from cvformat.normalize.names import parse_name

WORKS = record(
    entry(title="Cedar", year=2019, section="Selected", authors="Wei Zhao"),
    entry(title="Alder", year=2021, type="paper-conference", section="Further", authors="Ada Okafor"),
    entry(title="Elm", year=None, authors="Ilse Brandt"),
    entry(title="Birch", year=2021, section="Selected", authors="Jonas Lind"),
    entry(title="Dogwood", year=None, status="in press", section="Further", authors="Naledi Mbeki"),
)
TREE = "Alder|Birch|Cedar|Dogwood|Elm"


def outline(records=WORKS, **options):
    """The headings, and each entry's label and the initial of its title."""
    lines = filter(None, cvformat.render(records, **options).text.splitlines())
    return " ".join(
        re.match(r"[\[\]\d.]*", line)[0] + title[0][0] if (title := re.search(TREE, line)) else f"<{line}>"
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
    lists = ("Shenggan Cheng*; Li Wu", "Shu Cheng; Cheng, Shenggan", "Bo Yu; S. Cheng", "Y. Cheng; Shenggan Cheng")
    assert bold(*lists) == ["Shenggan Cheng", "Shenggan Cheng", "S. Cheng", "Shenggan Cheng"]
    assert bold("S. Cheng; Shenggan Cheng", "Shu Cheng", owner="Shenggan Cheng") == ["Shenggan Cheng"]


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
