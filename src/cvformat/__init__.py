"""Read the publications in a CV; write BibTeX, CSL-JSON, ORCID XML and styled bibliographies.

What `__all__` lists is promised; the modules below this one are not.
"""

from typing import TYPE_CHECKING

from cvformat.api.batch import read_many
from cvformat.api.operations import diff, enrich, merge
from cvformat.api.reading import parse, parse_reference, parse_references, read
from cvformat.api.selection import coauthors, select
from cvformat.api.syncing import Synced, sync
from cvformat.api.writing import Output, cite, dumps, render, write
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

if TYPE_CHECKING:
    from cvformat.ops.coauthors import Coauthor
    from cvformat.ops.diff import Change, Diff
else:

    def __getattr__(name):
        """The results of `diff` and `coauthors` are imported on first use: matching loads a library of its own."""
        from importlib import import_module

        module = {"Change": "diff", "Diff": "diff", "Coauthor": "coauthors"}.get(name)
        if module is None:
            raise AttributeError(f"module 'cvformat' has no attribute {name!r}")
        return getattr(import_module(f"cvformat.ops.{module}"), name)


__version__ = "0.2.0"

__all__ = [
    "Change",
    "Coauthor",
    "Contributor",
    "CvformatError",
    "Diagnostic",
    "Diff",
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
    "Synced",
    "Text",
    "Work",
    "WorkType",
    "cite",
    "coauthors",
    "diff",
    "dumps",
    "enrich",
    "merge",
    "parse",
    "parse_reference",
    "parse_references",
    "read",
    "read_many",
    "render",
    "select",
    "sync",
    "write",
]
