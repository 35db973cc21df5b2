"""Which field of an entry holds which field of a work."""

from cvformat.model.names import UNDERLINED

# Plain text, under one name in both dialects. The later ones are those of al-folio, or our own.
STRINGS = {
    "series": "series",
    "volume": "volume",
    "edition": "edition",
    "eventtitle": "event",
    "isbn": "isbn",
    "issn": "issn",
    "pmcid": "pmcid",
    "acceptance_rate": "acceptance_rate",
    "cv_section": "section",
}
COUNTS = {"citations": "citations", "author_count": "author_count"}
CONTRIBUTORS = {"author": "authors", "editor": "editors", "translator": "translators"}
LINKS = frozenset("pdf code slides poster video website html blog supp data".split())  # al-folio's buttons.
OTHER_LINK = "link_"  # And a number. Its value is \href{address}{name}.

# What the model has no field for, but CSL has a variable.
CSL_TEXTS = {
    "shorttitle": "title-short",
    "chapter": "chapter-number",
    "version": "version",
    "pagetotal": "number-of-pages",
    "volumes": "number-of-volumes",
    "origtitle": "original-title",
    "origpublisher": "original-publisher",
    "origlocation": "original-publisher-place",
    "annote": "annote",
}
CSL_DATES = {"origdate": "original-date", "eventdate": "event-date"}
CSL_NAMES = {"bookauthor": "container-author"}

# An extra field of another format is "x-ris-ad". One of CSL is "x-csl-medium" if it is text, else "x-csljson-chair".
# A name's other characters are percent-encoded, with "+" for "%".
FOREIGN = "x-"
FOREIGN_FORMATS = {name: name for name in ("ris", "nbib", "orcid", "table", "wos", "endnote")} | {"csljson": "csl-json"}
FOREIGN_SEPARATOR = " | "  # Between the values of a repeated tag.

# Extra fields that hold something other than a field.
ENTRY_TYPE = "@type"
PREAMBLE = "@preamble"

PUBSTATES = {"inpress": "in press", "inpreparation": "in preparation"}
# Marks that BibLaTeX cannot take in an annotation.
MARK_WORDS = {"hash": "#", "caret": "^", "underline": UNDERLINED, "ampersand": "&"}

_BOOKISH = frozenset(
    "book mvbook collection mvcollection proceedings mvproceedings reference mvreference inbook bookinbook "
    "incollection inproceedings conference inreference suppbook suppcollection".split()
)
_SERIAL = frozenset("article periodical suppperiodical review journal journalarticle articlejournal".split())


# What follows "author" or "editor" in the name of a field that says more about each of them.
DETAILS = {"+an": "marks", "+an:orcid": "orcid", "+an:affiliation": "affiliation", "_affiliation": "affiliation"}


def is_serial(entry_type: str) -> bool:
    return entry_type in _SERIAL


def number_means(entry_type: str, has_series: bool) -> str:
    """What `number` is in an entry of this type: the "issue", the "collection-number" in a series, or the "number"."""
    if entry_type in _BOOKISH:
        return "collection-number" if has_series else "issue"
    return "issue" if entry_type in _SERIAL else "number"


def publisher_field(entry_type: str) -> str:
    """The field in which the standard styles look for who issued a work."""
    if entry_type in ("phdthesis", "mastersthesis"):
        return "school"
    if entry_type in ("thesis", "report", "techreport"):
        return "institution"
    return "organization" if entry_type in ("manual", "online") else "publisher"
