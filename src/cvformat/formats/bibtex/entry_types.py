"""The entry types of BibTeX and BibLaTeX, and the types of work that they stand for."""

import re

from cvformat.model import Work, WorkType

CLASSIC = frozenset(
    "article book booklet conference inbook incollection inproceedings manual mastersthesis misc phdthesis "
    "proceedings techreport unpublished".split()
)
_STANDARD = {
    WorkType.ARTICLE_JOURNAL: "article suppperiodical",
    WorkType.BOOK: "book mvbook collection mvcollection proceedings mvproceedings reference mvreference commentary",
    WorkType.CHAPTER: "incollection inbook bookinbook suppbook suppcollection",
    WorkType.PAPER_CONFERENCE: "inproceedings conference",
    WorkType.THESIS: "thesis phdthesis mastersthesis",
    WorkType.REPORT: "report techreport manual",
    WorkType.MANUSCRIPT: "unpublished",
    WorkType.PAMPHLET: "booklet",
    WorkType.DOCUMENT: "misc set",
    WorkType.WEBPAGE: "online electronic www",
    WorkType.ENTRY_ENCYCLOPEDIA: "inreference",
    WorkType.PATENT: "patent",
    WorkType.PERIODICAL: "periodical",
    WorkType.DATASET: "dataset",
    WorkType.SOFTWARE: "software",
    WorkType.STANDARD: "standard",
    WorkType.GRAPHIC: "artwork image",
    WorkType.SONG: "audio music",
    WorkType.MOTION_PICTURE: "video movie",
    WorkType.PERFORMANCE: "performance",
    WorkType.LEGAL_CASE: "jurisdiction",
    WorkType.LEGISLATION: "legislation",
    WorkType.TREATY: "legal",
    WorkType.PERSONAL_COMMUNICATION: "letter",
    WorkType.REVIEW: "review",
}
# What people and publishers make up.
_INFORMAL = {
    WorkType.ARTICLE: "preprint",
    WorkType.ARTICLE_JOURNAL: "journal journalarticle articlejournal",
    WorkType.CHAPTER: "chapter bookchapter booksection",
    WorkType.PAPER_CONFERENCE: "inproceeding conferencepaper paperconference workshop",
    WorkType.THESIS: "masterthesis bachelorthesis bachelorsthesis dissertation",
    WorkType.REPORT: "workingpaper",
    WorkType.SPEECH: "talk poster presentation",
    WorkType.WEBPAGE: "webpage website",
    WorkType.DATASET: "data",
    WorkType.SOFTWARE: "softwareversion softwaremodule codefragment",
}
BIBLATEX = frozenset(" ".join(_STANDARD.values()).split())
READ_AS = {name: kind for table in (_STANDARD, _INFORMAL) for kind, names in table.items() for name in names.split()}

_BIBLATEX_NAMES = {kind: names.split()[0] for kind, names in _STANDARD.items()} | {
    WorkType.ARTICLE: "online",
    WorkType.ARTICLE_MAGAZINE: "article",
    WorkType.ARTICLE_NEWSPAPER: "article",
    # Zotero discards the types that BibLaTeX has for these, which its standard styles do not tell apart anyway.
    **dict.fromkeys((WorkType.REVIEW, WorkType.REVIEW_BOOK), "article"),
    **dict.fromkeys((WorkType.STANDARD, WorkType.PERFORMANCE, WorkType.TREATY), "misc"),
    WorkType.ENTRY: "inreference",
    WorkType.ENTRY_DICTIONARY: "inreference",
    WorkType.POST: "online",
    WorkType.POST_WEBLOG: "online",
}
_AS_CLASSIC = {"report": "techreport", "thesis": "phdthesis", "inreference": "incollection"}
_SUBTYPES = {kind.value: kind for kind in WorkType} | {
    "preprint": WorkType.ARTICLE,
    "magazine": WorkType.ARTICLE_MAGAZINE,
    "newspaper": WorkType.ARTICLE_NEWSPAPER,
}
SUBTYPE_NAMES = {kind: name for name, kind in _SUBTYPES.items()}

DEFAULT_GENRES = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis", "masterthesis": "Master's thesis"}
# The values of `type` that BibLaTeX translates.
GENRE_KEYS = {
    "phdthesis": "PhD thesis",
    "mathesis": "Master's thesis",
    "mastersthesis": "Master's thesis",
    "bathesis": "Bachelor's thesis",
    "candthesis": "Candidate thesis",
    "techreport": "Technical report",
    "resreport": "Research report",
    "patent": "Patent",
    "patentus": "U.S. patent",
    "patenteu": "European patent",
    "patentde": "German patent",
    "patentfr": "French patent",
    "patentuk": "British patent",
    "patreq": "Patent application",
}
_MASTERS = re.compile(r"(?i)master|\bM\.? ?(?:Sc?|A|Phil|Eng)\b")
_PREPRINT_SERVER = re.compile(r"(?i)\w{0,12}rxiv\b|CoRR$|SSRN\b|Research Square|preprint|(?:IACR )?Cryptol\S* ePrint")


def is_preprint_server(venue: str) -> bool:
    return bool(_PREPRINT_SERVER.match(venue))


def work_type(entry_type: str, subtype: str, venue: str, arxiv: str) -> WorkType:
    """The type of work that an entry stands for. `entrysubtype` may name one of CSL's."""
    if subtype.lower() in _SUBTYPES:
        return _SUBTYPES[subtype.lower()]
    if entry_type in ("article", "misc", "online", "unpublished") and (is_preprint_server(venue) if venue else arxiv):
        return WorkType.ARTICLE
    return READ_AS.get(entry_type, WorkType.DOCUMENT)


def entry_type(work: Work, dialect: str) -> str:
    """The type that a work is written with, unless it came from BibTeX with another."""
    name = _BIBLATEX_NAMES.get(work.type, "misc")
    if work.type is WorkType.ARTICLE and work.venue:
        return "article"  # As Google Scholar has it: no other type shows the server's name in every style.
    if name == "online" and not (work.url or work.doi or work.arxiv):
        return "misc"
    if dialect == "biblatex":
        return name
    if name == "thesis" and _MASTERS.search(work.genre):
        return "mastersthesis"
    return name if name in CLASSIC else _AS_CLASSIC.get(name, "misc")
