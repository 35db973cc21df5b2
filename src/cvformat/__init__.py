"""Read the publications in a CV; write BibTeX, CSL-JSON, ORCID XML and styled bibliographies."""

from cvformat.api.batch import read_many
from cvformat.api.operations import enrich, select
from cvformat.api.reading import parse, parse_reference, read
from cvformat.api.writing import Output, dumps, render, write
from cvformat.model import CvformatError, Record, Work

__all__ = [
    "CvformatError",
    "Output",
    "Record",
    "Work",
    "dumps",
    "enrich",
    "parse",
    "parse_reference",
    "read",
    "read_many",
    "render",
    "select",
    "write",
]
