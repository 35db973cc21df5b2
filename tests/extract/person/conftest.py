import pytest

from cvformat.api.registry import READERS
from cvformat.extract.person.owner import find_name
from cvformat.extract.person.reading import read_person
from cvformat.extract.structure.outline import outline
from cvformat.model import Report
from cvformat.source import Source


@pytest.fixture
def report():
    return Report()


@pytest.fixture
def person_in(report):
    """Reads the person from a CV, without its works."""

    def read(text, format="markdown"):
        reader = READERS[format]
        document = reader.function(reader.reader)(Source(text), Report())
        return read_person(document, outline(document), find_name(document), report)

    return read


@pytest.fixture
def jobs_in(person_in, lines):
    """Reads a list of jobs. Each test file says in its own `lines` how exactly it compares posts."""
    return lambda *rows: lines(person_in("Ada Okafor\n\nEMPLOYMENT\n\n" + "\n".join(rows), "text").employment)


@pytest.fixture
def degrees_in(person_in, lines):
    return lambda *rows: lines(person_in("Ada Okafor\n\nEDUCATION\n\n" + "\n".join(rows), "text").education)
