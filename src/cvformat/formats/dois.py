"""A list of bare DOIs. Each is a work that has only its DOI, until it is looked up."""

import re

from cvformat.model import Origin, Record, Report, Work, WorkType
from cvformat.normalize.identifiers import find_doi
from cvformat.source import Source

_BETWEEN = re.compile(r"\s+|[,;](?=10\.\d{4}|http|doi)")
_WORD = re.compile(r"(?i)\b(?!doi\b)[^\W\d_]{2}")


def is_list(source: Source) -> bool:
    """Whether DOIs, with no words around them, are most of the lines."""
    lines = [_BETWEEN.split(line) for line in source.text[:20_000].split("\n") if line.strip() and line[0] != "#"]
    worded = [any(_WORD.search(part) and not find_doi(part) for part in parts) for parts in lines]
    return sum(worded[1:]) * 5 < len(lines)


def read(source: Source, report: Report) -> Record:
    works = []
    for number, line in enumerate(source.plain_text.split("\n"), 1):
        dois, origin = [*filter(None, map(find_doi, _BETWEEN.split(line)))], Origin(at=source.at(number), text=line)
        works += [Work(type=WorkType.DOCUMENT, doi=doi, origins=(origin,)) for doi in dois]
        if not dois and _WORD.search(line):
            report.note("skipped-line", f"this line has no DOI: {line[:80]!r}", origin.at)
    return Record(works=works)
