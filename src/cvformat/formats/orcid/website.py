"""The BibTeX that ORCID's website imports correctly.

Its importer (work-bibtex-modal.component.ts and latexParse.js in ORCID/orcid-angular) is not BibTeX. It knows the
classic entry types and fields only, splits names at every " and ", shows them as typed, drops braces, and leaves
in the text any command that is not a single character's.
"""

import re
from collections.abc import Sequence

from cvformat.formats.keys import citation_keys
from cvformat.formats.orcid.values import Problem, Subject, Tally, one_line
from cvformat.formats.orcid.works import journal_title, orcid_type
from cvformat.model import Contributor, Record, Report, Work, WorkType

_ENTRY_TYPES = {
    WorkType.ARTICLE_JOURNAL: "article",
    WorkType.PAPER_CONFERENCE: "inproceedings",
    WorkType.BOOK: "book",
    WorkType.CHAPTER: "incollection",
    WorkType.THESIS: "phdthesis",  # A @mastersthesis would become a "supervised student publication".
    WorkType.REPORT: "techreport",
}
_PUBLISHER_FIELDS = {"phdthesis": "school", "techreport": "institution"}
_ESCAPES = str.maketrans(
    {"\\": r"\textbackslash{}", "{": r"\lbrace{}", "}": r"\rbrace{}", "~": r"\textasciitilde{}"}
    | {char: "\\" + char for char in "&%$#_"}
)
_VERBATIM = str.maketrans({"\\": "%5C", "{": "%7B", "}": "%7D"})
_CUT_AUTHORS = Problem("ORCID cannot show that an author list is cut short", "add the other authors", warns=False)


def write_bibtex(record: Record, report: Report) -> str:
    """The works, for Works > Add > Add BibTeX on an ORCID record."""
    tally, entries = Tally(), []
    works = tally.titled(record.works)
    for work, key in zip(works, citation_keys(works, report), strict=True):
        item = tally.writes(work)
        entry_type = _ENTRY_TYPES.get(work.type, "misc")
        if entry_type == "misc" and orcid_type(work) != "other":
            message = f"ORCID's import has no entry type for {orcid_type(work)!r} and will show it as 'Other'"
            item.has(Problem(message, "change the work type on the website afterwards", "orcid-type-other"))
        if work.authors_cut_at is not None:
            item.has(_CUT_AUTHORS)
        fields = _fields(work, entry_type, item)
        lines = ",\n".join(f"  {name} = {{{value}}}" for name, value in fields.items() if value)
        safe_key = re.sub(r"[^\w:./+-]", "_", key)
        entries.append(f"@{entry_type}{{{safe_key},\n{lines}\n}}\n")
    tally.tell(report)
    return "\n".join(entries)


def _fields(work: Work, entry_type: str, item: Subject) -> dict[str, str]:
    date = item.date(work.issued)
    venue_field = "booktitle" if entry_type in ("inproceedings", "incollection") else "journal"
    texts = {
        "title": item.text(work.title, 1000),
        venue_field: item.text(journal_title(work), 1000),
        "year": str(date[0]) if date else "",
        "month": str(date[1]) if len(date) > 1 else "",
        "volume": work.volume,
        "number": work.issue or work.number,
        "pages": work.pages,
        "edition": work.edition,
        "series": work.series,
        "type": work.genre,
        _PUBLISHER_FIELDS.get(entry_type, "publisher"): work.publisher,
        "address": work.place,
        "note": work.status,
    }
    identifiers = {  # The importer passes these on without decoding them.
        "doi": work.doi,
        "pmid": work.pmid,
        "eprint": work.arxiv,
        "eprinttype": "arxiv" if work.arxiv else "",
        "isbn": work.isbn,
        "issn": work.issn,
        "url": item.url(work.url),
    }
    return (
        {"author": _names(work.authors, item), "editor": _names(work.editors, item)}
        | {name: one_line(text).translate(_ESCAPES) for name, text in texts.items()}
        | {name: one_line(value).translate(_VERBATIM) for name, value in identifiers.items()}
    )


def _names(contributors: Sequence[Contributor], item: Subject) -> str:
    names = []
    for contributor in contributors:
        name = re.sub(r"(?<!\S)and(?!\S)", "{and}", item.text(contributor.name, 150).translate(_ESCAPES))
        if name:
            names.append(f"{{{name}}}" if contributor.name.literal else name)
    return " and ".join(names)
