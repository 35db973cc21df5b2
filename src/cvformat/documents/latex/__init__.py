"""Reads LaTeX source as it would be set, without running TeX."""

from cvformat.documents.document import Document
from cvformat.documents.latex.typesetter import Typesetter
from cvformat.model import Report
from cvformat.source import Source


def read(source: Source, report: Report) -> Document:
    return Typesetter(source, report).document()
