"""RIS and PubMed's format."""

import pytest

import cvformat
from cvformat.model import Name, WorkType

RIS = """\
Exported from a catalogue

TY  - JOUR
AU  - van der Meer, Jan, Jr.
A1  - Okafor, AN
AU  - Moss Society,
T1  - Moss on
  walls
JF  - Bogs and Fens
JO  - Bogs Fens
PY  - 2014
DA  - SEP 22
SP  - 3
EP  - 9
SN  - 1000-0001
DO  - https://doi.org/10.5555/moss
KW  - moss
walls
N1  - PMID: 123
AD  - Brell
ER  -
"""
NBIB = """\
PMID- 123
IS  - 1000-0001 (Print)
VI  - 4
DP  - 2014 May-Jun
TI  - Moss on walls, and a title that goes
      on.
PG  - 201-15
LID - 10.5555/moss [doi]
FAU - van der Meer, Jan P Jr
AU  - van der Meer JP Jr
AUID- ORCID: 0000-0002-1825-0097
AD  - Brell.
AU  - Okafor AN
CN  - Moss Society
TA  - Bogs Fens
JT  - Bogs and fens
OT  - moss
MH  - Bryophyta

PMID- 124
TI  - Ferns.
BTI - Bogs
"""


@pytest.mark.parametrize("text", [RIS, "\ufeff" + RIS.replace("\n", "\r\n\r\n"), RIS.replace("  - ", " - ")])
def test_ris(text):
    record = cvformat.parse(text, "ris")
    (work,) = record.works
    assert [person.name for person in work.authors] == [
        Name(given="Jan", particle="van der", family="Meer", suffix="Jr."),
        Name(given="A N", family="Okafor"),
        Name(literal="Moss Society"),
    ]
    assert (work.title.plain, work.venue.plain, work.venue_short) == ("Moss on walls", "Bogs and Fens", "Bogs Fens")
    assert (str(work.issued), work.pages, work.issn, work.doi) == ("2014-09-22", "3-9", "1000-0001", "10.5555/moss")
    assert (work.keywords, work.pmid, record.diagnostics) == (("moss", "walls"), "123", ())
    assert [(extra.name, extra.raw) for extra in work.extras] == [("AD", "Brell")]


def test_ris_without_its_last_lines_keeps_every_record():
    record = cvformat.parse("TY  - BOOK\nTI  - A\nTY  - CHAP\nTI  - B\n", "ris")
    assert [(work.type, work.title.plain) for work in record.works] == [(WorkType.BOOK, "A"), (WorkType.CHAPTER, "B")]
    assert [(one.code, one.at.line) for one in record.diagnostics] == [("damaged-entry", 1), ("damaged-entry", 3)]


def test_a_report_keeps_its_number_apart_from_its_issn():
    record = cvformat.parse("@report{a, issn = {1000-0001}}\n@report{b, number = {2014-0001}}", "bibtex")
    assert cvformat.parse(cvformat.dumps(record, "ris").text).works == record.works


@pytest.mark.parametrize("line", ["L3  - 10.5555/moss", "M3  - doi: 10.5555/moss"])
def test_a_doi_under_another_tag(line):
    (work,) = cvformat.parse(f"TY  - JOUR\n{line}\nY1  - 2014/00/00/\nER  - ").works
    assert (work.doi, work.genre, str(work.issued)) == ("10.5555/moss", "", "2014")


def test_text_cannot_become_a_tag_of_ris():
    record = cvformat.parse(
        '[{"type": "book", "title": "A\\nER  - ", "abstract": "B\\nER  - \\nTY  - JOUR"}]', "csl-json"
    )
    lines = cvformat.dumps(record, "ris").text.splitlines()
    assert [line[:2] for line in lines] == ["TY", "ID", "TI", "AB", "ER"]


def test_what_ris_cannot_hold_is_reported_once_with_a_count():
    record = cvformat.parse("@book{a, groups = {x}}\n@book{b, groups = {y}}", "bibtex")
    (warning,) = cvformat.dumps(record, "ris").diagnostics
    assert (warning.code, "groups" in warning.message, "2 works" in warning.message) == ("lost-field", True, True)


def test_nbib():
    paper, chapter = cvformat.parse(NBIB, "nbib").works
    assert [(str(person.name), person.orcid, person.affiliation) for person in paper.authors] == [
        ("Jan P van der Meer Jr", "0000-0002-1825-0097", "Brell."),
        ("A N Okafor", "", ""),
        ("Moss Society", "", ""),
    ]
    assert (paper.title.plain, paper.venue.plain) == ("Moss on walls, and a title that goes on", "Bogs and fens")
    assert (str(paper.issued), paper.pages, paper.doi) == ("2014-05/2014-06", "201-215", "10.5555/moss")
    assert (paper.pmid, paper.issn, paper.keywords) == ("123", "1000-0001", ("moss",))
    assert (chapter.type, chapter.title.plain, chapter.venue.plain) == (WorkType.CHAPTER, "Ferns", "Bogs")
