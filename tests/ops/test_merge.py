from dataclasses import replace

import pytest
from entries import TITLE, entry, people, record
from hypothesis import given
from hypothesis import strategies as st
from strategies import records

from cvformat.model import Extra, Link, Location, Mark, Origin, PartialDate, Person, Post, Report, WorkType
from cvformat.normalize.names import parse_name
from cvformat.ops.diff import diff
from cvformat.ops.merge import merge

PREPRINT = entry(venue="arXiv preprint arXiv:1902.01234", year=2019, doi="10.48550/arXiv.1902.01234")
CONFERENCE = entry(type="paper-conference", venue="ICML", year=2019)

# Independent works never match, so the laws are also tried on entries that nearly do.
look_alikes = st.builds(
    entry,
    type=st.sampled_from(["article-journal", "paper-conference", "article", "speech", "document"]),
    title=st.sampled_from([TITLE, TITLE.lower(), f"{TITLE}: Roofs", f"{TITLE} II", "Preface", ""]),
    authors=st.sampled_from(["Ada Okafor; Jonas Lind", "A. Okafor*; J. Lind*", "Tom Brell", ""]),
    year=st.sampled_from([2020, 2020, 2021, None]),
    venue=st.sampled_from(["J. Appl. Bryol.", "Journal of Applied Bryology", "ICML", ""]),
    doi=st.sampled_from(["", "", "10.1234/a", "10.1234/b"]),
    pages=st.sampled_from(["", "", "31-45", "1-15", "60-70"]),
    volume=st.sampled_from(["", "", "7", "8"]),
    status=st.sampled_from(["", "", "", "in press", "submitted"]),
    genre=st.sampled_from(["", "", "", "Working paper", "Erratum"]),
)
any_record = records() | st.lists(look_alikes, max_size=8).map(lambda works: record(*works))


def merged(*inputs, **options):
    return merge(inputs, Report(), **options)


def one(*works):
    (work,) = merged(*map(record, works)).works
    return work


def placed(work, file, line):
    return replace(work, origins=(Origin(at=Location(file=file, line=line)),))


@given(any_record)
def test_a_record_adds_nothing_to_itself(r):
    assert merged(r, r) == merged(r)


@given(any_record, any_record, st.booleans())
def test_merging_is_idempotent(a, b, keep):
    once = merged(a, b, keep_preprints=keep)
    assert merged(once, keep_preprints=keep) == once


@given(st.lists(any_record, min_size=1, max_size=3), st.booleans())
def test_merging_sources_in_again_changes_nothing(sources, keep):
    once = merged(*sources, keep_preprints=keep)
    for again in [*([source] for source in sources), sources, sources[::-1]]:
        assert merged(once, *again, keep_preprints=keep).works == once.works


@given(any_record)
def test_a_record_does_not_differ_from_itself(r):
    assert not diff(r, r)
    assert not diff(r, r).missing.works


def test_the_earlier_entry_wins_and_the_later_fills_its_gaps():
    corrected = entry(key="moss", pages="31-45", citations=0, extras=(Extra(format="bibtex", name="a", raw="1"),))
    extras = Extra(format="bibtex", name="a", raw="2"), Extra(format="bibtex", name="b", raw="3")
    may = PartialDate(year=2020, month=5)
    other = entry(key="x", title=TITLE.lower(), pages="13-45", volume="7", issued=may, citations=9, extras=extras)
    assert one(corrected, other) == replace(corrected, volume="7", issued=may, extras=(*corrected.extras, extras[1]))


def test_order_decides_among_three_whichever_pair_matches_best():
    assert one(entry(doi="10.1234/m"), entry(series="A"), entry(doi="10.1234/m", series="B")).series == "A"


@pytest.mark.parametrize("step", [1, -1])
def test_names_get_fuller_and_the_cv_keeps_what_only_it_has(step):
    own = {
        "awards": ("Best Paper",),
        "links": (Link(name="code", url="https://example.org/moss"),),
        "legend": (Mark(symbol="*", meaning="equal contribution"),),
    }
    cv = entry(authors="A. Okafor*; J. Lind*; É. Müller", **own)
    assert one(*[cv, entry()][::step]) == entry(authors="Ada Okafor*; Jonas Lind*; Éva Müller", **own)


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ("Y. Wang; Y. Wang", "Yi Wang; Yu Wang", "Yi Wang; Yu Wang"),
        ("J. Lind; A. Okafor", "Ada Okafor; Jonas Lind", "Jonas Lind; Ada Okafor"),
        ("Mike Brell", "Michael Brell", "Mike Brell"),
        ("É. Müller", "Eva Mueller", "Eva Müller"),
        ("Díaz Soto, M.", "María Díaz Soto", "Díaz Soto, María"),
        ("Ruiz de Almenar, M.", "Marta Ruiz de Almenar", "Ruiz de Almenar, Marta"),
        ("Soto, M. D.", "Díaz Soto, María", "Díaz Soto, María"),
        ("A. Okafor; J. Lind", "Ada Okafor; Jonas Lind; Tom Brell", "Ada Okafor; Jonas Lind"),
    ],
)
def test_whose_spelling_wins(first, second, result):
    assert one(entry(authors=first), entry(authors=second)).authors == people(result)


def test_a_cut_list_and_a_cut_title_are_completed():
    cut = entry(title="Growth of Moss on Northern Wal…", authors="A. Okafor*", authors_cut_at=1, author_count=3)
    assert one(cut, entry()) == entry(authors="Ada Okafor*; Jonas Lind; Éva Müller")


def test_an_entry_that_names_nobody_gets_the_whole_list():
    alone = entry(authors="Jonas Lind", origins=(Origin(text=TITLE, fields=(("title", 0, len(TITLE)),)),))
    assert one(alone, entry()) == entry()


def test_in_press_ends_with_volume_and_pages_and_does_not_come_back():
    waiting, printed = entry(status="in press"), entry(volume="7", pages="31-45")
    assert one(waiting, printed) == printed
    assert one(entry(), waiting) == entry()
    assert one(waiting, entry()) == waiting


@pytest.mark.parametrize("step", [1, -1])
def test_the_published_version_wins_over_its_preprint(step):
    published = entry(doi="10.1234/moss")
    preprint = replace(PREPRINT, volume="abs/1902.01234", status="submitted", awards=("Prize",))
    assert one(*[preprint, published][::step]) == replace(published, arxiv="1902.01234", awards=("Prize",))


def test_a_preprint_server_without_a_field_becomes_a_link():
    work = one(entry(type="article", venue="bioRxiv", doi="10.1101/123456"), entry())
    assert work == entry(links=(Link(name="preprint", url="https://doi.org/10.1101/123456"),))


def test_an_arxiv_id_does_not_make_a_paper_a_preprint():
    summary = entry(venue="", authors="", arxiv="1902.01234", doi="10.1234/moss")
    assert one(PREPRINT, summary) == replace(summary, authors=PREPRINT.authors)


def test_kept_preprints_still_merge_with_their_own_copies():
    copy = entry(type="article", venue="", arxiv="1902.01234v2", year=2019)
    assert len(merged(record(PREPRINT, entry()), record(copy), keep_preprints=True).works) == 2


def test_an_entry_that_fits_two_works_does_not_join_them():
    works = merged(record(PREPRINT), record(entry(), CONFERENCE)).works
    assert [(work.type, work.arxiv) for work in works] == [
        (WorkType.PAPER_CONFERENCE, "1902.01234"),
        (WorkType.ARTICLE_JOURNAL, ""),
    ]
    assert len(merged(record(entry(doi="10.1234/a")), record(entry()), record(entry(doi="10.1234/b"))).works) == 2


def test_a_doi_pasted_into_the_wrong_entry_loses_no_work():
    lichens = {"title": "Lichens of the southern roofs"}
    cv = record(entry(doi="10.1234/a", **lichens), entry(doi="10.1234/a"))
    works = merged(cv, record(entry(doi="10.1234/a", volume="7"))).works
    assert [(work.title.plain, work.volume) for work in works] == [(lichens["title"], ""), (TITLE, "7")]


def test_a_pasted_preprint_doi_loses_no_work_but_a_new_title_is_no_new_work():
    preprint = entry(type="article", venue="bioRxiv", doi="10.1101/123456")
    retitled = replace(preprint, title=entry(title="Lichens of the southern roofs").title)
    assert len(merged(record(preprint, retitled)).works) == 1
    assert len(merged(record(preprint, replace(retitled, authors=people("Tom Brell; Wei Zhao")))).works) == 2


def test_a_paper_in_forty_cvs_is_one_work():
    assert len(merged(*(record(entry(key=f"k{n}")) for n in range(40))).works) == 1


def test_each_of_many_prefaces_finds_its_own_copy():
    prefaces = [entry(title="Preface", volume=str(n)) for n in range(30)]
    result = merged(record(*prefaces), record(*(replace(work, key=f"k{work.volume}") for work in reversed(prefaces))))
    assert [work.key for work in result.works] == [f"k{n}" for n in range(30)]


def test_the_report_names_both_places_and_the_conflict():
    report = Report()
    cv = record(placed(entry(pages="31"), "cv.md", 4), placed(CONFERENCE, "cv.md", 9))
    (work, _) = merge([cv, record(placed(entry(pages="13"), "scholar.bib", 2))], report).works
    (told,) = map(str, report.diagnostics)
    assert told.startswith("cv.md:4: note[merge-conflict]") and "scholar.bib:2" in told and "pages" in told
    assert [origin.at.file for origin in work.origins] == ["cv.md", "scholar.bib"]


def test_the_report_says_what_becomes_of_the_first_record():
    report, ferns = Report(), entry(title="Ferns in old wells")
    merge([record(entry(), ferns), record(entry(volume="7"), ferns, CONFERENCE)], report)
    assert [each.code for each in report.diagnostics] == ["changed", "merged", "added", "kept-apart"]
    assert "changes its volume" in report.diagnostics[0].message
    assert "conference paper" in report.diagnostics[3].message


def test_an_entry_that_matched_only_through_another_stays_a_work():
    """The first and the last have no author in common, though each has one in common with the second."""
    lists = [record(entry(authors=names)) for names in ("Ada Okafor", "Ada Okafor; Tom Brell", "Tom Brell")]
    assert [work.authors for work in merged(*lists).works] == [people("Ada Okafor"), people("Tom Brell")]


def test_a_field_that_a_writer_renamed_is_not_added_again():
    written, exported = (
        entry(extras=(Extra(format="bibtex", name=name, raw="3"),)) for name in ("uses-all-", "Uses (all)")
    )
    assert one(written, exported) == written


def test_an_article_ahead_of_print_gets_the_year_and_pages_of_its_volume():
    printed = entry(year=2022, volume="7", pages="101-112")
    assert one(entry(pages="1-12"), printed) == one(entry(note="In press"), printed) == printed


@pytest.mark.parametrize("step", [1, -1])
def test_a_working_paper_is_a_preprint(step):
    paper = entry(
        type="report", venue="", genre="Discussion Paper", number="16/15", publisher="Brell College", year=2017
    )
    lists = [record(paper), record(entry())][::step]
    assert merged(*lists).works == (entry(),)
    assert len(merged(*lists, keep_preprints=True).works) == 2


def test_a_merge_of_unlike_titles_is_a_warning():
    report = Report()
    merge([record(entry(doi="10.1234/a")), record(entry(doi="10.1234/a", title="Lichens"))], report)
    assert [problem.code for problem in report.diagnostics] == ["merge-conflict", "doubtful-merge"]


def test_one_owner_is_completed_and_several_are_none():
    ada = Person(name=parse_name("Ada Okafor"), orcid="0000-0002-1825-0097")
    cv = Person(name=parse_name("A. Okafor"), education=(Post(organization="Brell College"),))
    assert merged(record(person=cv), record(), record(person=ada)).person == replace(ada, education=cv.education)
    assert merged(record(person=ada), record(person=Person(name=parse_name("Jonas Lind")))).person == Person()
