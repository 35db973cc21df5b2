"""ORCID: message schema 3.0 in both directions, and the BibTeX that its website imports."""

from cvformat.formats.orcid.reader import read
from cvformat.formats.orcid.website import write_bibtex
from cvformat.formats.orcid.writer import write_record, write_works

__all__ = ["read", "write_bibtex", "write_record", "write_works"]
