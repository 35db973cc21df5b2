"""Pairs of entries that are one work, and pairs that are two. Each side changes the entry of `entries.DEFAULTS`."""

import pytest
from entries import TITLE, entry, record

from cvformat.model import Report
from cvformat.ops.merge import merge

ICML = {"type": "paper-conference", "venue": "International Conference on Machine Learning"}
ARXIV = {"venue": "arXiv preprint arXiv:1902.01234", "year": 2019}
BIORXIV = {"venue": "", "doi": "10.1101/2019.02.03.123456", "year": 2019}
SUMMARY = {"authors": "", "venue": ""}
PREFACE = {"type": "chapter", "title": "Preface", "venue": "Handbook of Moss"}
PATENT = {"type": "patent", "venue": "", "number": "US 10,123,456 B2"}
REPORT = {"type": "report", "venue": "", "publisher": "Brell College"}
BOOK = REPORT | {"type": "book"}
TALK = {"type": "speech", "venue": "", "event": "Bryology Days"}


def titled(a, b):
    return {"title": a}, {"title": b}


def paged(a, b):
    return {"title": a, "volume": "3", "pages": "11-19"}, {"title": b, "volume": "3", "pages": "40-52"}


def at(a, b, **both):
    """The years differ, so the venues must be seen to agree."""
    return both | {"venue": a}, both | {"venue": b, "year": 2021, "volume": "7"}


ONE_WORK = {
    "case and a full stop": ({}, {"title": TITLE.upper() + "."}),
    "accents": titled("Études sur la mousse des forêts", "Etudes sur la mousse des forets"),
    "hyphens and ampersand": titled("Self-shading and re-growth of moss", "Self shading & regrowth of moss"),
    "Greek and markup": titled("β-Carotene and CO₂ in Sphagnum moss", "beta-carotene and CO2 in <i>Sphagnum</i> moss"),
    "swapped letters": ({}, {"title": "Grwoth of Moss on Northern Walls in Winter"}),
    "two slips": ({}, {"title": "Growth of Mos on Nothern Walls in Winter"}),
    "slip in a small word": ({}, {"title": "Growth fo Moss on Northern Walls in Winter"}),
    "article added": ({}, {"title": "The " + TITLE}),
    "British spelling": titled("Modelling the colour of moss programmes", "Modeling the color of moss programs"),
    "part in other numerals": titled("Moss on northern walls, Part II", "Moss on northern walls. Part 2"),
    "Chinese": titled("北墙苔藓的冬季生长研究", "北墙苔藓的冬季生长研究。"),
    "short title": titled("Moss", "MOSS"),
    "initials and stars": ({}, {"authors": "A. Okafor*; Lind J*; Mueller, E."}),
    "et al.": ({}, {"authors": "Okafor, A.", "authors_cut_at": 1}),
    "owner put first": ({}, {"authors": "Éva Müller; Ada Okafor; Jonas Lind"}),
    "only the owner": ({}, {"authors": "Jonas Lind"}),
    "slip in the only name": ({"authors": "Ada Okafor"}, {"authors": "A. Okafro"}),
    "name inverted": ({"authors": "Wei Li"}, {"authors": "Li Wei"}),
    "second surname dropped": ({"authors": "Díaz Soto, María"}, {"authors": "M. Díaz"}),
    "collaboration": ({}, {"authors": "The Moss Collaboration"}),
    "no year": ({}, {"year": None, "status": "in press"}),
    "online first": ({"year": 2018, "pages": "1-12"}, {"volume": "7", "pages": "101-112"}),
    "wrong year, same pages": ({"year": 2002, "pages": "31-45"}, {"pages": "31-45"}),
    "wrong pages": ({"volume": "7", "pages": "13-45"}, {"volume": "7", "pages": "31-45"}),
    "paginated by two publishers": (ICML | {"pages": "8024-8035"}, ICML | {"pages": "8026-8037"}),
    "article number and own pages": ({"volume": "7", "pages": "3456"}, {"volume": "7", "pages": "1-12"}),
    "wrong issue, same pages": ({"issue": "3", "pages": "31-45"}, {"issue": "4", "pages": "31-45"}),
    "double issue": ({"issue": "3"}, {"issue": "3-4"}),
    "report number in two spellings": (REPORT | {"number": "TR-2020-01"}, REPORT | {"number": "No. 1"}),
    "ISBN of 10 and of 13 digits": (BOOK | {"isbn": "1-9999000-1-X"}, BOOK | {"isbn": "978-1-9999000-1-4"}),
    "erratum with and without its type": (
        {"title": f"Erratum: {TITLE}", "genre": "Erratum"},
        {"title": f"Erratum: {TITLE}"},
    ),
    "ORCID's chapter": (PREFACE | {"title": TITLE}, PREFACE | {"title": TITLE, "type": "book"}),
    "bioRxiv's second prefix": ({"doi": "10.1234/moss"}, BIORXIV | {"doi": "10.64898/2019.02.03.123456"}),
    "Scholar's working paper": ({}, {"venue": "NBER Working Paper", "year": 2017}),
    "no title": ({"title": "", "volume": "7", "pages": "31"}, {"volume": "7", "pages": "31-45"}),
    "word dropped, same pages": ({"pages": "31-45"}, {"pages": "31", "title": TITLE.replace("Northern ", "")}),
    "ISO abbreviation": at("J. Appl. Bryol.", "The Journal of Applied Bryology"),
    "PubMed's abbreviation": at("Proc Natl Acad Sci U S A", "Proceedings of the National Academy of Sciences"),
    "journal's acronym": at("TPAMI", "IEEE Transactions on Pattern Analysis and Machine Intelligence"),
    "conference's acronym": (ICML, ICML | {"venue": "", "venue_short": "ICML"}),
    "Scholar's NeurIPS": (
        ICML | {"venue": "NeurIPS 2020"},
        {"venue": "Advances in neural information processing systems", "volume": "33"},
    ),
    "Scholar's PVLDB": (ICML | {"venue": "VLDB"}, {"venue": "Proceedings of the VLDB Endowment"}),
    "journal taken for proceedings": ({"type": "paper-conference", "venue": "Proceedings of J. Appl. Bryol."}, {}),
    "no type": ({}, {"type": "document", "venue": ""}),
    "thesis as a book": ({"type": "thesis", "venue": ""}, {"type": "book", "venue": ""}),
    "summary": (ICML, SUMMARY),
    "DOI in two spellings": ({"doi": "10.1234/Moss"}, {"title": "", "doi": "https://doi.org/10.1234/MOSS"}),
    "arXiv preprint": ({"doi": "10.1234/moss"}, ARXIV | {"doi": "10.48550/arXiv.1902.01234"}),
    "bioRxiv preprint": ({"doi": "10.1234/moss"}, BIORXIV),
    "preprint with another title": ({"arxiv": "1902.01234v3"}, ARXIV | {"title": "Lichens are not moss"}),
    "preprint with a name": (ICML, ARXIV | {"title": f"WallNet: {TITLE}"}),
    "CoRR": (ARXIV, {"venue": "CoRR", "volume": "abs/1902.01234"}),
    "submitted elsewhere": ({}, {"venue": "Nature", "status": "under review", "year": 2018}),
    "Scholar's patent": (PATENT, {"type": "document", "venue": "", "note": "US Patent 10,123,456", "year": 2022}),
}
# One list that has both of these means two works.
ONE_WORK_IN_TWO_LISTS = {
    "subtitle dropped": ({}, {"title": f"{TITLE}: Evidence from Forty Villages"}),
    "only the name": (ICML | {"title": "WallNet"}, ICML | {"title": f"WallNet: {TITLE}"}),
    "cut by Scholar": ({}, {"title": "Growth of Moss on Northern Wal…"}),
    "slip that makes a word": ({}, {"title": "Growth of Mass on Northern Walls in Winter"}),
    "a letter that may be a slip": titled("Chiral alkenes from wall moss", "Chiral alkynes from wall moss"),
    "the letter A": titled("Vitamin A in the moss of walls", "Vitamin in the moss of walls"),
    "two years": ({}, {"year": 2021}),
    "no titles, and nothing that differs": tuple({"title": "", "status": "submitted", "key": key} for key in "ab"),
    "venue's nickname": at("CHI", "Conference on Human Factors in Computing Systems", type="paper-conference"),
    "Springer's proceedings": (ICML | {"venue": "ECCV"}, {"type": "chapter", "venue": "Computer Vision 2020"}),
    "venue corrected": ({}, {"venue": "Bryologist"}),
    "DOI with a translated title": ({"doi": "10.1234/m"}, {"doi": "10.1234/m", "title": "Mooswuchs an Mauern"}),
    "one preface": (PREFACE, PREFACE | {"authors": "Okafor, A.; Lind, J.; Müller, É.", "pages": "v-vi"}),
    "summary of a preface": (PREFACE, PREFACE | SUMMARY),
}
TWO_WORKS = {
    "a letter and the pages": paged("Uptake of sulfate by wall moss", "Uptake of sulfite by wall moss"),
    "a small word and the pages": paged("Moss in the walls of cities", "Moss on the walls of cities"),
    "charges": titled("Counting CD4+ cells in gardeners", "Counting CD4− cells in gardeners"),
    "instalments": paged(TITLE, TITLE),
    "issues": ({"volume": "7", "issue": "3"}, {"volume": "7", "issue": "4"}),
    "report numbers": (REPORT | {"number": "TR-1"}, REPORT | {"number": "TR-2"}),
    "volumes of a book": (BOOK | {"volume": "I"}, BOOK | {"volume": "2"}),
    "ISBNs": (BOOK | {"isbn": "9781999900014"}, BOOK | {"isbn": "9781999900021"}),
    "abstracts under one DOI": tuple(
        {"title": title, "doi": "10.1234/s1", "pages": page} for title, page in ((TITLE, "S12"), ("Ferns", "S40"))
    ),
    "book and its chapter": (BOOK, PREFACE | {"title": TITLE}),
    "parts": titled(f"{TITLE}, Part I", f"{TITLE}, Part II"),
    "parts in digits": titled(f"{TITLE} (1)", f"{TITLE} (2)"),
    "parts in letters": titled(f"{TITLE}: Part A", f"{TITLE}: Part B"),
    "parts in words": titled(f"{TITLE}: Part One", f"{TITLE}: Part Two"),
    "numbered subtitles": titled(f"{TITLE}. II. Methods", f"{TITLE}. III. Methods"),
    "sequel": titled(TITLE, f"{TITLE} II"),
    "sequel with a subtitle": titled(TITLE, f"{TITLE}: Part II, the Roofs"),
    "two subtitles": titled(f"{TITLE}: Theory", f"{TITLE}: Experiments"),
    "versions": titled("WallNet: counting moss on walls", "WallNet++: counting moss on walls"),
    "years": titled("Moss statistics of the world, 2019", "Moss statistics of the world, 2020"),
    "another word": titled(TITLE, TITLE.replace("Winter", "Summer")),
    "north and south": titled(TITLE, TITLE.replace("Northern", "Southern")),
    "negation": titled("Supervised counting of moss on walls", "Unsupervised counting of moss on walls"),
    "opposites": titled("Moss and hypertension in gardeners", "Moss and hypotension in gardeners"),
    "acronyms": titled("Sequencing the DNA of wall moss", "Sequencing the RNA of wall moss"),
    "erratum": titled(TITLE, f"Erratum: {TITLE}"),
    "erratum at the end": titled(TITLE, f"{TITLE} (Erratum)"),
    "author correction": titled(TITLE, f"Author Correction: {TITLE}"),
    "corrigendum": titled(TITLE, f"Corrigendum to “{TITLE}” [J. Appl. Bryol. 7 (2020) 31]"),
    "Web of Science's correction": titled(TITLE, f"{TITLE} (vol 7, pg 31, 2020)"),
    "erratum by its note": ({}, {"note": "Erratum"}),
    "erratum with the paper's DOI": ({"doi": "10.1234/m"}, {"doi": "10.1234/m", "title": f"Erratum to: {TITLE}"}),
    "reply": titled(f"Comment on “{TITLE}”", f"Reply to comment on “{TITLE}”"),
    "poster": (ICML, ICML | {"title": f"Poster: {TITLE}"}),
    "prefaces": (PREFACE, PREFACE | {"venue": "Handbook of Lichens"}),
    "prefaces of two volumes": (PREFACE | {"venue": "Moss, Volume 1"}, PREFACE | {"venue": "Moss, Volume 2"}),
    "prefaces of a sequel": (PREFACE | {"venue": "Moss I"}, PREFACE | {"venue": "Moss II"}),
    "editorials of a series": tuple({"title": "Editorial", "venue": f"Moss Rev. {end}"} for end in ("A", "Applied")),
    "prefaces of two years": (PREFACE, PREFACE | {"year": 2021}),
    "prefaces of two people": (PREFACE, PREFACE | {"authors": "Tom Brell"}),
    "editorials": ({"title": "Guest Editorial", "issue": "1"}, {"title": "Guest Editorial", "issue": "2"}),
    "journal version": (ICML, {"year": 2021}),
    "journal version in the same year": (ICML, {"venue": "Machine Learning"}),
    "journal of the conference": (ICML | {"venue": "VLDB"}, {"venue": "The VLDB Journal"}),
    "journal called Proceedings": (ICML, {"venue": "Proceedings of the IEEE"}),
    "versions with one preprint": (ICML | {"arxiv": "1902.01234"}, {"arxiv": "1902.01234"}),
    "versions without venues": (ICML | {"venue": ""}, {"venue": ""}),
    "versions without types": (ICML | {"type": "document"}, {"type": "document"}),
    "workshop": (ICML, ICML | {"venue": "NeurIPS Workshop on Moss"}),
    "workshop with the same preprint": (
        ICML | {"arxiv": "1902.01234"},
        ICML | {"arxiv": "1902.01234", "venue": "Workshop on Moss"},
    ),
    "DOIs": ({"doi": "10.1234/a"}, {"doi": "10.1234/b"}),
    "journal's DOI like bioRxiv's": ({"doi": "10.1234/a"}, {"doi": "10.1101/gr.123"}),
    "arXiv ids": (ARXIV, ARXIV | {"venue": "arXiv:1902.04321"}),
    "chapters with the book's DOI": (PREFACE | {"doi": "10.1234/b"}, {"type": "chapter", "doi": "10.1234/b"}),
    "patent": ({}, PATENT),
    "patent and preprint": (ARXIV, PATENT),
    "two patents": (PATENT, PATENT | {"number": "US 10,654,321"}),
    "patents of one day": tuple(
        PATENT | {"title": t, "number": "", "note": "Filed 03/04/2021"} for t in (TITLE, "Trap")
    ),
    "talk": (ICML, TALK),
    "talk with the paper's DOI": ({"doi": "10.1234/m"}, TALK | {"doi": "10.1234/m"}),
    "talk as @misc": ({}, {"type": "document", "venue": "", "note": "Invited talk"}),
    "talk given twice": (TALK, TALK | {"event": "Moss Week"}),
    "thesis": ({}, {"type": "thesis", "venue": ""}),
    "data set": ({}, {"type": "dataset", "venue": ""}),
    "editions": ({"type": "book", "edition": "Second"}, {"type": "book", "edition": "3rd"}),
    "other authors": ({}, {"authors": "Tom Brell; Uma Rao"}),
    "namesake": ({"authors": "Ruolan Qiao"}, {"authors": "Rui Qiao"}),
    "years apart": ({}, {"year": 2012}),
    "yearly report": ({"volume": "7"}, {"volume": "8", "year": 2021}),
    "no titles": ({"title": "", "pages": "31"}, {"title": "", "pages": "77"}),
}


def counts(pair, *, together):
    a, b = (entry(**side) for side in pair)
    inputs = [[record(x, y)] if together else [record(x), record(y)] for x, y in ((a, b), (b, a))]
    return {len(merge(records, Report()).works) for records in inputs}


@pytest.mark.parametrize("name", ONE_WORK)
def test_one_work(name):
    assert counts(ONE_WORK[name], together=False) == counts(ONE_WORK[name], together=True) == {1}


@pytest.mark.parametrize("name", ONE_WORK_IN_TWO_LISTS)
def test_one_work_unless_one_list_has_both(name):
    assert counts(ONE_WORK_IN_TWO_LISTS[name], together=False) == {1}
    assert counts(ONE_WORK_IN_TWO_LISTS[name], together=True) == {2}


@pytest.mark.parametrize("name", TWO_WORKS)
def test_two_works(name):
    assert counts(TWO_WORKS[name], together=False) == counts(TWO_WORKS[name], together=True) == {2}
