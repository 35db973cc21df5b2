"""The person whose CV it is: name, contact details, posts, funding, distinctions and service."""

from collections.abc import Sequence

from cvformat.documents.document import Document
from cvformat.extract.person.owner import find_name
from cvformat.extract.person.sections import Section
from cvformat.model import Name, Person, Report

__all__ = ["find_name", "read_person"]


def read_person(
    document: Document, name: Name | None, report: Report, sections: Sequence[Section] | None = None
) -> Person:
    """What the document says of its owner, who is called `name`. Give `sections` where they are at hand."""
    from cvformat.extract.person import reading  # Most outputs need the name alone, and need not wait for this.

    return reading.read_person(document, name, report, sections)
