"""What holds for every format that is both read and written."""

import json
import re
from dataclasses import fields, replace

import jsonschema
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from pybtex.database import parse_string

import cvformat
from cvformat.markup import latex
from cvformat.model import Contributor, CvformatError, Extra, Name, Person, Record, Style, Text, Work, WorkType

TWO_WAY = ("json", "csl-json", "bibtex", "biblatex", "ris")
EVERYTHING = tuple(field.name for field in fields(Work) if field.compare)
COMMON = (
    "title authors authors_cut_at editors translators issued series event event_place publisher place volume issue "
    "pages number edition genre doi arxiv pmid pmcid isbn issn url language abstract keywords note status awards "
    "acceptance_rate links section extras"
).split()
HOLDS = {
    "json": EVERYTHING,
    "csl-json": EVERYTHING,
    "bibtex": (*COMMON, "venue", "accessed", "author_count", "citations", "legend"),
    "ris": COMMON,
}
HOLDS["biblatex"] = HOLDS["bibtex"]


def _tuples(strategy):
    return st.lists(strategy, max_size=3).map(tuple)


def _extras(format, name, raw):
    return st.builds(lambda raw: (Extra(format=format, name=name, raw=raw),), raw)


# Within those fields, the values that a format can spell.
_whole_names = strategies.personal_names | st.builds(Name, literal=st.just("Tides, Winds and Ice"))
_bibtex_texts = strategies.texts.filter(lambda text: not all(span.style & Style.KEEP_CASE for _, span in text.runs()))
_bibtex_texts = _bibtex_texts.filter(
    lambda text: all(
        re.search(r"[^\W\d_]", run) for run, span in text.runs() if span.style & Style.KEEP_CASE and not span.tex
    )
)
_bibtex_people = _tuples(st.builds(replace, strategies.contributors, name=_whole_names))
_csl_texts = strategies.texts.filter(
    lambda text: not any(span.tex or span.link or span.style & (Style.CODE | Style.UNDERLINE) for span in text.spans)
)
VALUES = {
    "bibtex": {
        **dict.fromkeys(("authors", "editors", "translators"), _bibtex_people),
        **dict.fromkeys(("venue", "abstract", "note"), _bibtex_texts),
        # A capital that is not protected yet comes back protected.
        "title": _bibtex_texts.filter(lambda text: not any(map(str.isupper, text.plain[1:]))),
        "extras": _extras("bibtex", "groups", strategies.words) | _extras("ris", "AD", strategies.words),
    },
    "ris": {
        **dict.fromkeys(("authors", "editors", "translators"), _tuples(st.builds(Contributor, name=_whole_names))),
        **dict.fromkeys(("title", "abstract", "note"), _csl_texts),
        "extras": _extras("ris", "AD", strategies.strings),
    },
}
VALUES["biblatex"] = VALUES["bibtex"]


def trip(record, name, **options):
    output = cvformat.dumps(record, name, **options)
    return cvformat.parse(output.text, name), output.diagnostics


def some_works(work=None):
    return st.lists(strategies.works() if work is None else work, min_size=1, max_size=3).map(tuple)


records = st.builds(Record, person=strategies.people, works=some_works())


@given(strategies.records())
def test_native_json_is_lossless(record):
    assert trip(record, "json")[0] == record


@given(st.text(), st.text())
def test_native_json_keeps_any_text(title, key):
    record = Record(works=(Work(type=WorkType.BOOK, key=key, title=Text.of(title, Style.ITALIC)),))
    assert trip(record, "json")[0] == record


@pytest.mark.parametrize("name", TWO_WAY)
@given(data=st.data())
def test_round_trip_keeps_what_the_format_can_hold(name, data):
    works = data.draw(some_works(strategies.works(HOLDS[name], **VALUES.get(name, {}))))
    record = Record(works=tuple(replace(work, key=f"k{number}") for number, work in enumerate(works)))
    back, diagnostics = trip(record, name)
    assert back == record
    assert {diagnostic.code for diagnostic in diagnostics} <= {"needs-tex-package"}  # Of Cyrillic or Chinese.


@pytest.mark.parametrize("name", TWO_WAY)
@given(record=records)
def test_every_field_that_differs_is_named(name, record):
    back, diagnostics = trip(record, name)
    named = set(re.findall(r"\w+", " ".join(diagnostic.message for diagnostic in diagnostics)))
    pairs = list(zip(record.works, back.works, strict=True))
    differing = {field for field in EVERYTHING for a, b in pairs if getattr(a, field) != getattr(b, field)}
    assert differing | ({"person"} if back.person != record.person else set()) <= named


@pytest.mark.parametrize("name", TWO_WAY)
@given(record=records)
def test_a_second_trip_changes_nothing(name, record):
    once = trip(record, name)[0]
    assert trip(once, name)[0] == once


@pytest.mark.parametrize("name", ["bibtex", "biblatex"])
@given(
    works=some_works(strategies.works(authors=_tuples(st.builds(Contributor, name=_whole_names)))), ascii=st.booleans()
)
def test_pybtex_sees_the_same_entries_names_and_titles(name, works, ascii):
    text = cvformat.dumps(Record(works=works), name, ascii=ascii).text
    entries = list(parse_string(text, "bibtex").entries.values())
    assert text.isascii() or not ascii
    for work, entry in zip(works, entries, strict=True):
        seen = [person for person in entry.persons.get("author", []) if str(person) != "others"]
        parts = [(p.first_names + p.middle_names, p.prelast_names + p.last_names, p.lineage_names) for p in seen]
        printed = [tuple(latex.decode(" ".join(words)).plain for words in part) for part in parts]
        assert printed == [(one.name.given, one.name.surname, one.name.suffix) for one in work.authors]
        if not ascii:  # A ligature has no command of its own.
            assert latex.decode(entry.fields.get("title", "")).plain == work.title.plain


@given(works=some_works())
def test_csl_json_passes_its_schema(shared, works):
    schema = json.loads((shared / "schemas/csl-data.json").read_text("utf-8"))
    jsonschema.Draft7Validator(schema).validate(json.loads(cvformat.dumps(Record(works=works), "csl-json").text))


READERS = ("bibtex", "csl-json", "json", "ris", "nbib")
FRAGMENTS = [
    *"@article{ @book( @string{ @comment{ @preamble{ @xdata{ k, k2 ,".split(),
    *'= { } ( ) " # % \\ $ ^ _ ~ \\{ \\} \\" - + ; : / /* */ & &amp; &#0; &#xd800; <i> </i>'.split(),
    *r"<mml:msub> </mml:msub> <mml:mi> </mml:mi> \ce \SI \thanks \enquote \begin \i ids= authors= ee= BC".split(),
    *r"author= editor= title= year= month= date= url= doi= crossref= xdata=".split(),
    *"author+an= keywords= link_1= 1= family= note= howpublished=".split(),
    *r"and others jan 2021 ² Jr. A. \emph \href \url \verb \char \frac \ensuremath \def\k#1{ \k \vphantom \(".split(),
    *("\n", " ", "TY  - ", "AU  - ", "PY  - ", "DA  - ", "N1  - ", "ER  - ", "PMID- ", "FAU - ", "DP  - ", "AD  - "),
    *'[ ] "version":1 "works": "type": "issued": "date-parts": "author": "custom": null 1e999 "\\ud800"'.split(),
]


def assert_result_or_our_error(text, name):
    try:
        record = cvformat.parse(text, name)
    except CvformatError as error:
        assert error.diagnostic.message
        return
    for target in (*TWO_WAY, "csv"):
        output = cvformat.dumps(record, target)
        assert output.data or not record.works
        if target != "csv" and record.works:
            assert len(cvformat.parse(output.text, target).works) == len(record.works)


@pytest.mark.parametrize("name", READERS)
@given(text=st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_any_text_gives_a_result_or_our_error(name, text):
    assert_result_or_our_error(text, name)


_keys = "id type title author issued date-parts family custom exact extras truncated cut_at links citation-key chair"
_json = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 3000) | st.sampled_from(["", "book", "2021", "Okafor, A."]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_keys.split()), inner, max_size=4),
)


@given(st.lists(st.dictionaries(st.sampled_from(_keys.split()), _json), max_size=2))
def test_any_json_gives_a_result_or_our_error(items):
    assert_result_or_our_error(json.dumps(items), "csl-json")
    assert_result_or_our_error(json.dumps({"version": 1, "works": items}), "json")


def spliced(data, text):
    cuts = st.integers(0, len(text))
    start, other = data.draw(cuts), data.draw(cuts)
    sizes = [data.draw(st.integers(0, 1500)) for _ in range(2)]
    return (
        text[start : start + sizes[0]] + data.draw(st.sampled_from(["", *FRAGMENTS])) + text[other : other + sizes[1]]
    )


@pytest.mark.parametrize("name", TWO_WAY)
@given(data=st.data(), works=some_works())
def test_our_own_files_cut_and_spliced_give_a_result_or_our_error(name, data, works):
    assert_result_or_our_error(spliced(data, cvformat.dumps(Record(person=Person(), works=works), name).text), name)


@given(data=st.data())
def test_real_files_cut_and_spliced_give_a_result_or_our_error(shared, data):
    path = data.draw(st.sampled_from(sorted((shared / "bibtex/real").glob("*.[brn]*"))))
    name = {".bib": "bibtex", ".ris": "ris", ".nbib": "nbib"}[path.suffix]
    assert_result_or_our_error(spliced(data, path.read_text("utf-8")), name)
