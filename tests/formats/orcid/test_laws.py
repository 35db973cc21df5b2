"""What holds for any record: the XML is valid, and gives back what ORCID can hold."""

from dataclasses import fields, replace

import strategies
from hypothesis import given
from hypothesis import strategies as st

from cvformat.formats import bibtex, orcid
from cvformat.model import (
    Contributor,
    Funding,
    Link,
    Name,
    PartialDate,
    Person,
    Post,
    Record,
    Report,
    Text,
    Work,
    WorkType,
)
from cvformat.source import Source

anything = st.text(st.characters(), max_size=12) | st.sampled_from([" ", "\x0b", "\ud800", "x" * 5001, "a" * 151])
addresses = st.builds("{}{}".format, st.sampled_from(["https://example.org/", "http://", "www.", ""]), anything)
any_dates = st.builds(
    PartialDate,
    year=st.none() | st.integers(-1, 12000),
    month=st.none() | st.integers(1, 12),
    day=st.none() | st.integers(1, 31),
)
any_names = st.builds(Name, given=anything, family=anything) | st.builds(Name, literal=anything)


def _few(strategy):
    return st.lists(strategy, max_size=2).map(tuple)


def _with_any_text(kind, **more):
    return st.builds(kind, **{field.name: anything for field in fields(kind) if field.default == ""} | more)


any_posts = _few(_with_any_text(Post, start=any_dates, end=any_dates, url=addresses))
unruly_records = strategies.records(
    strategies.works(
        only=("title", "venue", "abstract", "authors", "issued", "url", "doi", "arxiv", "language", "isbn"),
        **dict.fromkeys(("title", "venue", "abstract"), anything.map(Text)),
        **dict.fromkeys(("doi", "arxiv", "language", "isbn"), anything),
        authors=_few(st.builds(Contributor, name=any_names, orcid=anything)),
        issued=any_dates.filter(lambda date: date.month is None or 1 <= date.month <= 12),
        url=addresses,
    ).map(lambda work: replace(work, title=work.title or Text("Moss"))),
    st.builds(
        Person,
        name=any_names,
        other_names=_few(any_names),
        orcid=anything,
        emails=_few(anything | st.just("ada@example")),
        links=_few(st.builds(Link, name=anything, url=addresses)),
        education=any_posts,
        service=any_posts,
        funding=_few(_with_any_text(Funding, start=any_dates, end=any_dates, url=addresses)),
    ),
)
titled_works = st.builds(replace, strategies.works(), title=strategies.texts)


def read(text):
    return orcid.read(Source(text), Report())


@given(record=strategies.records(titled_works) | strategies.records() | unruly_records)
def test_any_record_gives_valid_xml_that_can_be_read(assert_valid, record):
    for text in (orcid.write_record(record, Report(), emails=True), *orcid.write_works(record, Report())):
        assert_valid(text)
        assert len(read(text).works) <= len(record.works)


@given(titled_works)
def test_a_full_work_keeps_all_that_bibtex_keeps(work):
    work = replace(work, extras=(), note=Text())  # These may be private, and are not sent.
    record = Record(works=(work,))
    [kept] = bibtex.read(Source(bibtex.write(record, Report())), Report()).works
    [again] = read(orcid.write_works(record, Report())[0]).works
    same = [
        field.name for field in fields(Work) if field.compare and getattr(kept, field.name) == getattr(work, field.name)
    ]
    assert {name: getattr(again, name) for name in same} == {name: getattr(work, name) for name in same}


dates = st.none() | strategies.simple_dates.map(lambda date: replace(date, year=max(date.year, 1900)))
optional = st.just("") | strategies.strings
link = st.just("") | strategies.urls
ror = {"organization_id": st.just("https://ror.org/00example"), "organization_id_source": st.just("ROR")}
posts = _few(
    st.builds(
        Post,
        organization=strategies.strings,
        **dict.fromkeys(("role", "department", "city", "region"), optional),
        country=st.sampled_from(["", "NO"]),
        start=dates,
        end=dates,
        url=link,
    )
    | st.builds(Post, organization=strategies.strings, **ror)
)
grants = st.builds(
    Funding,
    title=strategies.strings,
    type=st.sampled_from(["", "contract"]),
    funder=strategies.strings,
    funder_id=st.just("https://doi.org/10.13039/0"),
    funder_id_source=st.just("FUNDREF"),
    number=optional,
    start=dates,
    end=dates,
    url=link,
)


@given(
    st.builds(
        Person,
        name=strategies.personal_names,
        other_names=st.sampled_from([(), (Name(given="A. N.", family="Okafor-Lind"),)]),
        orcid=st.sampled_from(["", *strategies.ORCIDS]),
        emails=st.sampled_from([(), ("ada@example.org",)]),
        links=_few(strategies.links),
        funding=_few(grants),
        **dict.fromkeys(("education", "employment", "distinctions"), posts),
        service=posts.map(lambda posts: (*posts[:1], *(replace(post, type="membership") for post in posts[1:]))),
    )
)
def test_a_person_comes_back_from_a_record(person):
    assert read(orcid.write_record(Record(person=person), Report(), emails=True)).person == person


@given(
    st.builds(
        replace,
        strategies.works(only=("doi", "arxiv", "pmid", "pmcid", "isbn", "issn", "url")),
        type=st.sampled_from(["article-journal", "paper-conference", "chapter", "article"]).map(WorkType),
        title=strategies.words.map(Text),
        venue=strategies.words.map(Text),
        issued=dates,
    )
)
def test_a_summary_keeps_type_title_venue_date_and_identifiers(work):
    assert read(orcid.write_record(Record(works=(work,)), Report())).works == (work,)


@given(strategies.records(titled_works))
def test_a_record_that_was_read_is_written_the_same_again(record):
    first = read(orcid.write_record(replace(record, person=replace(record.person, other_names=())), Report()))
    assert read(orcid.write_record(first, Report())) == first


@given(strategies.records(titled_works, st.just(Person())))
def test_the_websites_bibtex_is_also_bibtex(record):
    text = orcid.write_bibtex(record, Report())
    assert len(bibtex.read(Source(text), Report()).works if text else ()) == len(record.works)
