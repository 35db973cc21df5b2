"""From a `Document` to a `Record`: sections, entries, tagged fields, works."""

from cvformat.extract.cv import read_cv
from cvformat.extract.references import parse_reference, read_references

__all__ = ["parse_reference", "read_cv", "read_references"]
