"""Single entries, under their heading."""

import tomllib
from pathlib import Path

import pytest

import cvformat
from cvformat.model import WorkType

ENTRIES = tomllib.loads(Path(__file__).with_name("entries.toml").read_text("utf-8"))


def read(entry, heading="Publications", **options):
    (work,) = cvformat.parse(f"## {heading}\n\n- {entry}\n", "markdown", me="Ada Okafor", **options).works
    return work


def value(work, name):
    if name in ("authors", "editors"):
        return ", ".join(person.name.literal or person.name.surname for person in getattr(work, name))
    found = getattr(work, name)
    return list(found) if isinstance(found, tuple) else found or 0 if isinstance(found, int | None) else str(found)


@pytest.mark.parametrize("name", ENTRIES)
def test_entry(name):
    expected = dict(ENTRIES[name])
    work = read(expected.pop("entry"))
    assert {field: value(work, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("heading", "type_", "status"),
    [
        ("Conference papers", "paper-conference", ""),
        ("Zeitschriftenartikel", "article-journal", ""),
        ("Capítulos de libro", "chapter", ""),
        ("Papers under review", "manuscript article-journal", "submitted"),
    ],
)
def test_the_heading_gives_type_and_status(heading, type_, status):
    work = read("A. Okafor and J. Lind, “Counting cushions in street photographs,” *Urban Vision*, 2022.", heading)
    assert work.type in type_.split()
    assert work.status == status


def test_marks_get_the_meaning_that_the_heading_gives():
    work = read(
        "A. Okafor\\*, J. Lind\\*, W. Zhao. Counting cushions. *Urban Vision* 3, 1–9 (2022).",
        "Publications (\\* equal contribution)",
    )
    assert [author.marks for author in work.authors] == [("*",), ("*",), ()]
    assert [(mark.symbol, mark.meaning) for mark in work.legend] == [("*", "equal contribution")]


def test_a_review_cited_as_a_book_is_by_the_owner():
    entry = "Jonas Lind, *A History of Ferns*. Oxford: Clarendon Press, 2015. In *Social History* 29.4 (2016): 844-45."
    assert value(read(entry, "Book reviews"), "authors") == "Okafor"


def test_talks_are_read_only_when_asked_for():
    text = "## Invited talks\n\n- “What lives on your wall.” Northgate Botanical Society, Northgate, May 2022.\n"
    assert not cvformat.parse(text, "markdown").works
    (talk,) = cvformat.parse(text, "markdown", talks=True).works
    assert (talk.type, talk.title.plain, talk.year) == (WorkType.SPEECH, "What lives on your wall", 2022)


def test_a_list_of_linked_titles_holds_no_manuscripts():
    text = """## Publications

- [Moss on the north walls of old towns](https://www.mdpi.com/1234-5678/1/2/3)
- [Counting cushions in street photographs](https://www.nature.com/articles/moss1)
- [Seasonal drift of spores along gutters](https://example.org/drift)
"""
    works = cvformat.parse(text, "markdown", me="Ada Okafor").works
    assert [work.type for work in works] == [WorkType.ARTICLE_JOURNAL] * 3


def test_each_line_of_references_gives_one_work():
    lines = [
        "A. Okafor, Moss on walls, Urban Bryology 3 (2020) 1-9.",
        "",
        "???",
        "Lind, J. (1999). _Ferns_. Oxford: Clarendon Press.",
    ]
    works = cvformat.parse("\n".join(lines), "references").works
    assert [work.year for work in works] == [2020, None, 1999]
    assert works[1].review
