"""Plain values in the model, and a record as a sequence."""

import datetime
import pickle
from dataclasses import replace

import pytest

import cvformat
from cvformat import Contributor, Link, Name, PartialDate, Person, Post, Record, Style, Text, Work, WorkType

ADA = Name(given="Ada", family="Okafor")
MOSS = Work(type="book", title="Moss", authors=["Ada Okafor"], issued=2021)


@pytest.mark.parametrize(
    ("field", "given", "held"),
    [
        ("type", "chapter", WorkType.CHAPTER),
        ("title", "New", Text("New")),
        ("title", None, Text()),
        ("keywords", "moss", ("moss",)),
        ("keywords", "", ()),
        ("keywords", ["moss", Text("walls")], ("moss", "walls")),
        ("authors", "Okafor, Ada", (Contributor(name=ADA),)),
        ("authors", ("Ada Okafor",), (Contributor(name=ADA),)),
        ("editors", iter([ADA]), (Contributor(name=ADA),)),
        ("issued", "May 2020", PartialDate(year=2020, month=5)),
        ("issued", datetime.date(2020, 5, 17), PartialDate(year=2020, month=5, day=17)),
        ("issued", "", None),
        ("volume", 12, "12"),
        ("publisher", Text("Fern Press"), "Fern Press"),
        ("links", {"pdf": "https://example.org/a"}, (Link(name="pdf", url="https://example.org/a"),)),
    ],
)
def test_a_plain_value_becomes_the_models_own(field, given, held):
    value = getattr(replace(MOSS, **{field: given}), field)
    assert repr(value) == repr(held)


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("type", "journal-article"),
        ("type", None),
        ("title", ["Moss"]),
        ("title", b"Moss"),
        ("authors", "Ada Okafor and Jon Lind"),
        ("authors", "Ada Okafor, Jon Lind"),
        ("authors", (3,)),
        ("authors", [" "]),
        ("authors", [{"family": "Okafor"}]),
        ("authors", {"Ada Okafor", "Jon Lind"}),
        ("issued", "soon"),
        ("issued", 20021),
        ("issued", True),
        ("volume", float("nan")),
        ("citations", "many"),
        ("links", ["https://example.org"]),
    ],
)
def test_a_wrong_value_fails_at_once_with_the_fields_name(field, given):
    with pytest.raises((TypeError, ValueError), match=rf"^Work\.{field}: "):
        replace(MOSS, **{field: given})


def test_the_other_classes_take_plain_values_too():
    person = Person(name="Ada Okafor", emails="ada@example.org", education=[Post(role="PhD", end=2015)])
    assert (person.name, person.emails, person.education[0].end.year) == (ADA, ("ada@example.org",), 2015)
    with pytest.raises(ValueError, match=r"PartialDate\.month"):
        PartialDate(year=2021, month=13)
    with pytest.raises(TypeError, match=r"Record\.works"):
        Record(works=["Moss"])


def test_beside_a_string_only_the_letters_count():
    title = Text.of("Moss", Style.ITALIC)
    assert title == "Moss" and title != Text("Moss") and "oss" in title and title in {"Moss"}
    assert sorted([Text("Walls"), "Lichen", title]) == ["Lichen", "Moss", "Walls"]
    assert f"{title:>5}" == " Moss"
    assert "On " + title == Text.join(["On ", title])


def test_dates_sort_by_time_and_the_unknown_last():
    dates = [replace(MOSS, issued=when).issued for when in (2020, "2020-02", "2020-02-09", "2020-11", 2021)]
    dates += [PartialDate(literal="in press"), None]
    backwards = dates[::-1]
    assert sorted(backwards) == sorted(dates) == dates


def test_a_repr_has_only_what_is_set_and_makes_the_value_again():
    assert repr(Work(type="book", title="Moss")) == "Work(type='book', title=Text('Moss'))"
    record = Record(works=[MOSS])
    assert eval(repr(record), vars(cvformat)) == record


def test_a_record_is_a_sequence_of_works_with_keys():
    lichen = replace(MOSS, title="Lichen", key="mine")
    record = Record(person=Person(name=ADA), works=[MOSS, lichen])
    assert (len(record), list(record), record[-1]) == (2, [MOSS, lichen], lichen)
    assert (record["okafor2021moss"], record["mine"]) == (MOSS, lichen)
    assert record[1:] == Record(person=record.person, works=[lichen])
    assert "mine" in record and MOSS in record and "other" not in record
    assert pickle.loads(pickle.dumps(record)) == record
    assert Record()
    with pytest.raises(KeyError):
        record["other"]


def test_rows_hold_strings_and_numbers():
    (row,) = Record(works=[replace(MOSS, keywords=["a", "b"])]).rows()
    assert {name: value for name, value in row.items() if value} == {
        "key": "okafor2021moss",
        "type": "book",
        "authors": "Okafor, Ada",
        "title": "Moss",
        "year": 2021,
        "issued": "2021",
        "keywords": "a; b",
    }
    assert {type(value) for value in row.values()} == {str, int, type(None)}


def test_a_notebook_gets_a_short_table_in_which_text_stays_text():
    page = Record(works=[replace(MOSS, title="<b>Moss")] * 200)._repr_html_()
    assert page.count("&lt;b&gt;Moss") == 50
    assert "works: 200" in page
