import json
import os
import socket
from dataclasses import replace
from itertools import pairwise

import pytest
from entries import TITLE, entry, people, record

from cvformat.model import CvformatError, PartialDate, Report, Text, Work, WorkType
from cvformat.online import enrich, enrich_all
from cvformat.online.items import read_item

ITEM = {
    "DOI": "10.1234/moss",
    "type": "journal-article",
    "title": ["Growth of <i>moss</i> on northern walls in winter"],
    "author": [{"given": "Ada", "family": "Okafor"}, {"given": "Jonas", "family": "Lind"}],
    "issued": {"date-parts": [[2019, 12, 3]]},
    "published-print": {"date-parts": [[2020, 2]]},
    "container-title": ["Journal of Applied Bryology"],
    "volume": "7",
    "page": "31-45",
}


def run(*works, **options):
    report = Report()
    return list(enrich(record(*works), report, **options).works), [problem.code for problem in report.diagnostics]


def papers(count):
    return [entry(title=f"{TITLE} {n}") for n in range(count)]


def pauses(crossref):
    times = [request.time for request in crossref.requests]
    return [round(later - earlier, 3) for earlier, later in pairwise(times)]


def test_gaps_are_filled_and_nothing_is_overwritten(crossref):
    crossref.items = [ITEM | {"DOI": "10.1234/other", "title": ["Moss"]}, ITEM]
    typed = entry(authors="A. Okafor*; J. Lind", venue="J. Appl. Bryol.", pages="31")
    assert run(typed) == ([replace(typed, doi="10.1234/moss", volume="7")], ["enriched"])
    assert TITLE in crossref.requests[0].query["query.bibliographic"]


@pytest.mark.parametrize(
    "change",
    [
        {"title": [f"Erratum: {TITLE}"]},
        {"title": [f"{TITLE} II"]},
        {"title": []},
        {"author": [{"given": "Tom", "family": "Brell"}]},
        {"author": []},
        {"published-print": {"date-parts": [[2021]]}},
        {"published-print": None, "issued": {"date-parts": [[None]]}},
        {"type": "posted-content"},
        {"type": "peer-review"},
        {"type": "proceedings-article", "container-title": ["Conference on Moss"]},
        {"title": 7, "author": "Okafor", "issued": [], "published-print": {"date-parts": [["x"], 3]}},
    ],
)
def test_title_authors_year_and_version_must_agree(crossref, change):
    crossref.items = [ITEM | change]
    assert run(entry()) == ([entry()], [])


def test_a_tie_is_no_match(crossref):
    crossref.items = [ITEM, ITEM | {"DOI": "10.1234/twin"}]
    assert run(entry()) == ([entry()], ["ambiguous-doi"])


def test_a_doi_gives_a_summary_its_authors(crossref):
    doi = "10.1234/(sici)1<2>?x#y/../z"
    crossref.items = [ITEM | {"DOI": doi}]
    (work,), _ = run(entry(authors="", doi=doi.upper()))
    assert (work.authors, work.doi) == (people("Ada Okafor; Jonas Lind"), doi.upper())


def test_a_wrong_or_unknown_doi_fills_nothing(crossref):
    crossref.items = [ITEM]
    works = [entry(title="Lichens of roofs", doi="10.1234/moss"), entry(doi="10.1234/none")]
    assert run(*works) == (works, ["wrong-doi", "unknown-doi"])


def test_bare_dois_become_works(crossref):
    crossref.items = [ITEM, ITEM | {"DOI": "10.64898/2020.01.02.000001", "type": "posted-content"}]
    dois = "10.1234/moss", "10.64898/2020.01.02.000001", "10.1234/none", "10.48550/arXiv.1902.01234"
    works, codes = run(*(Work(type=WorkType.DOCUMENT, doi=doi) for doi in dois))
    assert [(work.type, work.title.plain.lower()) for work in works] == [
        ("article-journal", TITLE.lower()),
        ("article", TITLE.lower()),
        ("document", ""),
        ("document", ""),
    ]
    assert codes == ["unknown-doi", "unknown-doi", "enriched"]


@pytest.mark.parametrize("year", [None, 2018, 2020])
@pytest.mark.parametrize(
    ("said", "left"),
    [({"status": "accepted"}, ""), ({"note": "To appear."}, ""), ({"note": "In press; invited"}, "invited")],
)
def test_a_work_in_press_is_found_and_is_then_published(crossref, year, said, left):
    crossref.items = [ITEM]
    (work,), _ = run(entry(year=year, **said))
    assert (work.doi, work.year, work.volume, work.status, work.note.plain) == ("10.1234/moss", 2020, "7", "", left)


def test_the_year_is_that_of_the_volume_where_there_is_one():
    assert read_item(ITEM).year == 2020
    assert read_item(ITEM | {"volume": None}).year == 2019


@pytest.mark.parametrize(
    "early",
    [
        {"page": "n/a-n/a"},
        {"page": "1-1"},
        {"page": "1-14"},
        {"volume": "PP", "issue": "99", "page": "1-1"},
        {"volume": "0", "issue": "0", "page": "000-000"},
    ],
)
def test_placeholders_are_not_copied(early):
    work = read_item(ITEM | {"volume": None} | early)
    assert (work.volume, work.issue, work.pages) == ("", "", "")
    assert read_item(ITEM | {"page": "1-14"}).pages == "1-14"


def test_one_work_is_counted_with_a_number(crossref):
    crossref.items, report = [ITEM], Report()
    enrich(record(entry()), report)
    assert "1 of 1 works, 1 with a DOI" in report.diagnostics[0].message


def test_nothing_is_asked_where_there_is_nothing_to_learn(crossref):
    complete = entry(doi="10.1234/moss", volume="7", pages="31")
    run(complete, entry(type="patent"), entry(type="article", arxiv="1902.01234"), entry(year=None), entry(authors=""))
    assert crossref.requests == []


def test_replies_are_kept_whoever_asks(crossref):
    crossref.items = [ITEM]
    works = entry(), entry(doi="10.1234/none")
    assert run(*works, mailto="ada+cv@example.org") == run(*works)
    assert [request.query["mailto"] for request in crossref.requests] == ["ada+cv@example.org"] * 2


def test_an_old_reply_is_asked_for_again_but_serves_in_need(crossref, tmp_path):
    crossref.items = [ITEM]
    filled, _ = run(entry())
    (file,) = (tmp_path / "cache" / "crossref").iterdir()
    os.utime(file, (0, 0))
    crossref.script = [(403, {}, b"")]
    assert run(entry()) == (filled, ["crossref-failed", "enriched"])
    file.write_text("{")
    assert run(entry()) == (filled, ["enriched"])
    assert len(crossref.requests) == 3


def test_a_cache_that_cannot_be_written_is_one_note(tmp_path):
    (tmp_path / "cache").touch()
    assert run(*papers(2))[1] == ["no-cache"]


def test_one_request_a_second_until_the_headers_allow_more(crossref):
    crossref.script = [(200, {}, {"items": []})]
    crossref.headers = {"x-rate-limit-limit": "5", "x-rate-limit-interval": "1s"}
    run(*papers(3), entry(doi="10.1234/a"), entry(doi="10.1234/b"))
    assert pauses(crossref) == [1, 0.2, 1, 0.2]


def test_backing_off(crossref):
    crossref.items = [ITEM]
    crossref.script = [(429, {"Retry-After": "9"}, b"<html>"), (503, {}, b""), (None, {}, b"")]
    assert run(entry())[0][0].doi == "10.1234/moss"
    assert pauses(crossref) == [9, 2, 4]


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        ((500, {}, b""), 8),
        ((400, {}, [{"type": "validation-failure"}]), 2),
        ((200, {}, b"<html>Log in to this hotspot"), 2),
        ((403, {}, b""), 1),
        ((429, {"Retry-After": "3600"}, b""), 1),
    ],
)
def test_a_failing_service_is_left_alone(crossref, reply, requests):
    crossref.script = [reply] * 100
    assert run(*papers(20)) == (papers(20), ["crossref-failed"])
    assert len(crossref.requests) == requests


def test_one_failure_spoils_one_work_and_is_not_kept(crossref):
    crossref.items, crossref.script = [ITEM], [(400, {}, b"")]
    works, codes = run(entry(), entry(volume="7"))
    assert ([work.doi for work in works], codes) == (["", "10.1234/moss"], ["crossref-failed", "enriched"])
    assert run(entry())[0][0].doi == "10.1234/moss"


def test_no_network_is_said_once_and_progress_still_ends(monkeypatch):
    report, steps, records = Report(), [], [record(*papers(2)), record(entry())]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CVFORMAT_CROSSREF_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert enrich_all(records, report, progress=lambda *step: steps.append(step)) == records
    assert [problem.code for problem in report.diagnostics] == ["offline"]
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_a_bad_address_is_refused(monkeypatch):
    with pytest.raises(CvformatError, match="e-mail"):
        run(entry(), mailto="ada")
    monkeypatch.setenv("CVFORMAT_CROSSREF_URL", "no address")
    with pytest.raises(CvformatError, match="CVFORMAT_CROSSREF_URL"):
        run(entry())


def test_recorded_replies(crossref, shared):
    """Each item of a real search is found again among the others, from its title, authors and year alone."""
    body = (shared / "crossref" / "search-bibliographic.json").read_bytes()
    items = json.loads(body)["message"]["items"][:6]
    crossref.script = [(200, {}, body)] * len(items)
    bare = [
        entry(
            title=item["title"][0].lower(),
            authors=";".join(f"{name['family']}, {name['given'][0]}." for name in item["author"]),
            year=item["issued"]["date-parts"][0][0],
            venue="",
        )
        for item in items
    ]
    found = [(work.doi, work.venue) for work in run(*bare)[0]]
    assert found == [(item["DOI"], Text(item["container-title"][0])) for item in items]


def test_recorded_oddities(shared):
    numbered, undated = (
        json.loads((shared / "crossref" / f"work-{name}.json").read_bytes())["message"]
        for name in ("article-number", "proceedings")
    )
    assert read_item(numbered).pages == numbered["article-number"]
    assert read_item(numbered).issued == PartialDate(year=2015, month=11, day=19)
    assert read_item(undated).issued is None
