"""The canonical model: frozen data that knows no format."""

from cvformat.model.dates import PartialDate
from cvformat.model.diagnostics import CvformatError, Diagnostic, Location, Origin, Report, Severity
from cvformat.model.names import Contributor, Name
from cvformat.model.person import Funding, Person, Post
from cvformat.model.record import Record
from cvformat.model.text import Span, Style, Text
from cvformat.model.work import Extra, Link, Mark, Work, WorkType

__all__ = [
    "Contributor",
    "CvformatError",
    "Diagnostic",
    "Extra",
    "Funding",
    "Link",
    "Location",
    "Mark",
    "Name",
    "Origin",
    "PartialDate",
    "Person",
    "Post",
    "Record",
    "Report",
    "Severity",
    "Span",
    "Style",
    "Text",
    "Work",
    "WorkType",
]
