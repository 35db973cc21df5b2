"""Read the publications in a CV; write BibTeX, CSL-JSON, ORCID XML and styled bibliographies.

What `__all__` lists is promised; the modules below this one are not.
"""

from cvformat.api.batch import read_many
from cvformat.api.operations import coauthors, diff, enrich, merge, select
from cvformat.api.reading import parse, parse_reference, read
from cvformat.api.writing import Output, dumps, render, write
from cvformat.model import (
    Contributor,
    CvformatError,
    Diagnostic,
    Extra,
    Funding,
    Link,
    Location,
    Mark,
    Name,
    Origin,
    PartialDate,
    Person,
    Post,
    Record,
    Severity,
    Span,
    Style,
    Text,
    Work,
    WorkType,
)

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
    "Output",
    "PartialDate",
    "Person",
    "Post",
    "Record",
    "Severity",
    "Span",
    "Style",
    "Text",
    "Work",
    "WorkType",
    "coauthors",
    "diff",
    "dumps",
    "enrich",
    "merge",
    "parse",
    "parse_reference",
    "read",
    "read_many",
    "render",
    "select",
    "write",
]
