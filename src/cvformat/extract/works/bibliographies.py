"""The works that a document holds as BibTeX, and not as typed references."""

import re

from cvformat.documents.document import Document
from cvformat.model import Report, Work

BIBTEX_ENTRY = re.compile(r"@[A-Za-z]{3,20} ?\{ ?[^\s,=]*,")


def cited_works(document: Document, report: Report) -> list[Work]:
    """The works that a LaTeX source prints from its BibTeX files."""
    if not document.bibliographies or not document.cited:
        return []
    from cvformat.formats import bibtex

    works = [work for source in document.bibliographies for work in bibtex.read(source, report).works]
    keys = {key.casefold() for key in document.cited}
    return [work for work in works if "*" in keys or work.key.casefold() in keys]


def shown_works(document: Document, report: Report) -> list[Work]:
    """The works of a page that holds BibTeX entries, for a script to set."""
    if document.bibtex is None:
        return []
    from cvformat.formats import bibtex

    return list(bibtex.read(document.bibtex, report).works)
