"""The person whose CV it is: name, contact details, posts, funding and distinctions."""

from cvformat.documents.document import Document
from cvformat.extract.person.owner import find_name
from cvformat.model import Name, Person, Report

__all__ = ["find_name", "read_person"]


def read_person(document: Document, name: Name | None, report: Report) -> Person:
    """All that the document says of its owner, who is called `name`."""
    return Person(name=name)
