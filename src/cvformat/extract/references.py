"""Reference strings that stand alone, outside any CV."""

from dataclasses import replace

from cvformat.extract.assemble import Context, assemble
from cvformat.extract.review import review_reasons
from cvformat.extract.tagger import tag
from cvformat.model import Location, Record, Report, Text, Work
from cvformat.source import Source


def parse_reference(text: str, at: Location = Location()) -> Work:
    tagged, context = tag(Text(" ".join(text.split()))), Context(at=at)
    work = assemble(tagged, context)
    return replace(work, review=review_reasons(work, tagged, context))


def read_references(source: Source, report: Report) -> Record:
    """Exactly one work for each line that is not blank."""
    lines = enumerate(source.text.split("\n"), 1)
    return Record(works=tuple(parse_reference(line, source.at(number)) for number, line in lines if line.strip()))
