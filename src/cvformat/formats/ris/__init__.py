"""RIS, as Zotero, EndNote, Scopus and Web of Science write it."""

from cvformat.formats.ris.reader import read
from cvformat.formats.ris.writer import write

__all__ = ["read", "write"]
