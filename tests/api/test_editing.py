"""Editing a list in place keeps the bytes of all that did not change."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cvformat
from cvformat import PartialDate, Text, Work, WorkType
from cvformat.api.editing import edit, lined_up
from cvformat.api.registry import READERS
from cvformat.model import Report
from cvformat.source import Source

HEAD = """% Kept by Jörg Grünmöller; write to jorg@example.org.
@preamble{"\\newcommand{\\moss}{Bryum}"}
@string{jub = "Journal of Urban Bryology"}
"""
ROOFS = """@ARTICLE{roofs,
\tAuthor = "Grünmöller, Jörg and Peñalba, Inés",
\tTitle  = {Gardens, 50% {Green}},  % Check this.
\tjournal = jub # " B",
\tyear = 2024
}
"""
TAIL = """%@article{draft, title = {Notes on liverworts}}
@book(spores, title = {Spores}, subtitle = {A guide}, date = {1998-05}) @misc{ferns, title = {Ferns}, note = {a@b}}
@Comment{jabref-meta: grouping: 0 AllEntriesGroup:; 1 StaticGroup:Thesis\\;0\\;1\\;;}
"""
BIB = HEAD + ROOFS + TAIL
NEW = Work(type=WorkType.BOOK, key="roofs", title=Text("Łódź lichens"), issued=PartialDate(year=2020))


def edited(data, changes, added=(), format="bibtex"):
    data = data.encode() if isinstance(data, str) else data
    old = cvformat.parse(data, format).works
    new = [work if n not in changes else changes[n] and replace(work, **changes[n]) for n, work in enumerate(old)]
    return edit(Source(data), READERS[format], old, [*new, *added], Report())


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_only_the_changed_value_is_written(encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    expected = saved(BIB.replace("{Gardens, 50% {Green}}", "{Gutters}"))
    result = edited(saved(BIB), {0: {"title": Text("Gutters")}}, [NEW])
    assert result.startswith(expected)
    added = cvformat.parse(result, "bibtex").works[-1]
    assert (added.key, added.title.plain) == ("roofs-b", "Łódź lichens")


@pytest.mark.parametrize(
    ("index", "change", "before", "after"),
    [
        (0, {"volume": "4"}, "year = 2024\n", "year = 2024,\n\tvolume = {4}\n"),
        (0, {"venue": Text()}, '\tjournal = jub # " B",\n', ""),
        (0, {"key": "gutters"}, "{roofs,", "{gutters,"),
        (0, None, ROOFS, ""),
        (1, {"issued": PartialDate(year=1999)}, "{1998-05}", "{1999}"),
        (1, {"title": Text("Seeds")}, "{Spores}, subtitle = {A guide},", "{Seeds},"),
        (2, {"volume": "2"}, "{a@b}}", "{a@b}, volume = {2}}"),
        (2, {"type": WorkType.BOOK}, "@misc{", "@book{"),
        (2, None, "@misc{ferns, title = {Ferns}, note = {a@b}}", ""),
    ],
)
def test_a_change_follows_the_layout_of_its_entry(index, change, before, after):
    assert edited(BIB, {index: change}).decode() == BIB.replace(before, after)


@pytest.mark.parametrize(
    ("fields", "change", "left"),
    [
        ("year = 2020, month = {Mar-Apr}", {"issued": 1999}, "year = {1999}"),
        ("pages = {100}, eid = {100}, year = 2020", {"pages": ""}, "year = 2020"),
        ("pages = {1--5}, eid = {e77}", {"pages": "2"}, "pages = {2}, eid = {e77}"),
    ],
)
def test_a_field_goes_only_if_it_states_the_old_value(fields, change, left):
    assert edited(f"@article{{a, {fields}}}", {0: change}).decode().replace(", }", "}") == f"@article{{a, {left}}}"


def test_a_damaged_entry_is_written_anew_and_its_neighbours_stay():
    result = edited("@book{a,\n  title = {Moss\n  year = 2020,\n  shelf = {7}\n\n" + ROOFS, {0: {"volume": "2"}})
    work = cvformat.parse(result, "bibtex").works[0]
    assert (work.title.plain, work.year, work.volume, work.extras[0].raw) == ("Moss", 2020, "2", "7")
    assert result.decode().endswith("\n\n" + ROOFS)


def test_merged_works_return_to_their_entries():
    old = cvformat.parse(BIB)
    other = cvformat.parse("@book{x, title = {Spores: A guide}, year = 1998, edition = 2}\n@book{y, title = {Algae}}")
    new = lined_up(old.works, cvformat.merge(old, other).works)
    assert [work.key for work in new] == ["roofs", "spores", "ferns", "y"]
    assert new[1].edition == "2"


def test_json_keeps_its_layout():
    first = '{ "id":"a", "type":"book", "title":"Moss", "custom": {"shelf":  7, "citations": 1} }'
    text = f'{{"about": "mine", "items": [\n\t{first},\n\t{{"id": "b", "type": "book"}}\n]}}\n'
    result = edited(text, {0: {"citations": 2}, 1: None}, [NEW], "csl-json").decode()
    assert result.startswith('{"about": "mine", "items": [\n\t' + first.replace(": 1", ": 2") + ",\n\t{")
    assert [item["id"] for item in json.loads(result)["items"]] == ["a", "roofs"]


CHANGES = st.none() | st.fixed_dictionaries(
    {"title": st.sampled_from([Text("Moss & {ferns}, 5%"), Text("end")])},
    optional={
        "issued": st.sampled_from([None, PartialDate(year=2001, month=3)]),
        "venue": st.sampled_from([Text(), Text("Flora")]),
        "pages": st.just("1-5"),
        "status": st.just("in press"),
        "authors": st.just(()),
    },
)


@pytest.mark.parametrize("format", ["bibtex", "csl-json", "json"])
@settings(max_examples=25, deadline=None)
@given(changes=st.dictionaries(st.integers(0, 2), CHANGES), add=st.booleans())
def test_the_file_reads_as_asked(format, changes, add):
    data = BIB if format == "bibtex" else cvformat.dumps(cvformat.parse(BIB), format).data
    old = cvformat.parse(data, format).works
    wanted = [work if n not in changes else changes[n] and replace(work, **changes[n]) for n, work in enumerate(old)]
    added = [replace(NEW, key="new")] * add
    found = cvformat.parse(edited(data, changes, added, format), format).works
    assert [replace(work, extras=()) for work in found] == [replace(w, extras=()) for w in [*wanted, *added] if w]
