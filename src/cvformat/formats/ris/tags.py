"""Which tag of RIS holds which field of a work. Where several do, the first is the one that is written."""

import re

from cvformat.model import WorkType

FORMAT = "ris"

_TYPES = {
    WorkType.ARTICLE_JOURNAL: "JOUR EJOUR ABST INPR",
    WorkType.ARTICLE_MAGAZINE: "MGZN",
    WorkType.ARTICLE_NEWSPAPER: "NEWS",
    WorkType.BILL: "BILL UNBILL",
    WorkType.BOOK: "BOOK EBOOK EDBOOK",
    WorkType.CHAPTER: "CHAP ECHAP",
    WorkType.CLASSIC: "CLSWK ANCIENT",
    WorkType.DATASET: "DATA DBASE AGGR",
    WorkType.DOCUMENT: "GEN GRANT",
    WorkType.ENTRY_DICTIONARY: "DICT",
    WorkType.ENTRY_ENCYCLOPEDIA: "ENCYC",
    WorkType.FIGURE: "FIGURE CHART EQUA",
    WorkType.GRAPHIC: "ART",
    WorkType.HEARING: "HEAR",
    WorkType.LEGAL_CASE: "CASE",
    WorkType.LEGISLATION: "STAT",
    WorkType.MANUSCRIPT: "MANSCPT UNPB UNPD",
    WorkType.MAP: "MAP",
    WorkType.MOTION_PICTURE: "MPCT VIDEO ADVS",
    WorkType.MUSICAL_SCORE: "MUSIC",
    WorkType.PAMPHLET: "PAMP CTLG",
    WorkType.PAPER_CONFERENCE: "CONF CPAPER",
    WorkType.PATENT: "PAT",
    WorkType.PERIODICAL: "JFULL SER",
    WorkType.PERSONAL_COMMUNICATION: "PCOMM ICOMM",
    WorkType.POST_WEBLOG: "BLOG",
    WorkType.REGULATION: "LEGAL",
    WorkType.REPORT: "RPRT GOVDOC",
    WorkType.SOFTWARE: "COMP",
    WorkType.SONG: "SOUND",
    WorkType.SPEECH: "SLIDE",
    WorkType.STANDARD: "STAND",
    WorkType.THESIS: "THES",
    WorkType.WEBPAGE: "ELEC WEB MULTI",
}
READ_AS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
TYPE_NAMES = {kind: names.split()[0] for kind, names in _TYPES.items()} | {
    # The nearest type, since Zotero takes GEN and UNPB for journal articles.
    WorkType.ARTICLE: "MANSCPT",
    WorkType.BROADCAST: "MPCT",
    WorkType.ENTRY: "ENCYC",
    WorkType.INTERVIEW: "PCOMM",
    WorkType.POST: "BLOG",
    WorkType.REVIEW: "JOUR",
    WorkType.REVIEW_BOOK: "JOUR",
}

STRINGS = {
    "key": ("ID",),
    "publisher": ("PB", "PU"),
    "place": ("CY", "PP", "PI"),
    "volume": ("VL", "VO"),
    "issue": ("IS", "CP"),
    "edition": ("ET",),
    "genre": ("M3",),
    "language": ("LA",),
    "url": ("UR",),
}
CSL_TEXTS = {"ST": "title-short", "CN": "call-number", "NV": "number-of-volumes"}
WEB_ADDRESS = re.compile(r"(?i)(?:https?|ftp)://")  # Anything else in L1 is a file of a reference manager's.

# RIS has no tag for these, or not in every type.
# Each is a line of Zotero's field Extra: "M2  - PMID: 12345678". They are also read from N1.
LABELS = {
    "type": "Type",
    "arxiv": "arXiv",
    "pmid": "PMID",
    "pmcid": "PMCID",
    "status": "Status",
    "number": "Number",
    "pages": "Page",
    "isbn": "ISBN",
    "issn": "ISSN",
    "event": "Event title",
    "event_place": "Event place",
    "acceptance_rate": "Acceptance rate",
    "section": "CV section",
}
AWARD_LABEL = "Award"
LINK_LABEL = "Link"
CUT_LABEL = "Authors cut after"
PRINTED_NOTE = "First note: part of the citation"  # Any other N1 is a note that its owner made for themselves.
MEASURED = (WorkType.BOOK, WorkType.THESIS, WorkType.MANUSCRIPT)  # SP alone is their number of pages.
PERIODICAL = (WorkType.ARTICLE_JOURNAL, WorkType.ARTICLE_MAGAZINE, WorkType.ARTICLE_NEWSPAPER)
LENGTH = re.compile(r"(?i)(?:[ivxlc]++ ?[,+] ?)?\d++(?: ?(?:pp?|pages|S)\.?)?")
NUMBERED = (WorkType.REPORT, WorkType.PATENT, WorkType.STANDARD)  # Their number is in SN.
ISSN = re.compile(r"\d{4}-?\d{3}[\dXx](?![\dXx-])")
