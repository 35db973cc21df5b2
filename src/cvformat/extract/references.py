"""Reference strings that stand alone, outside any CV."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cvformat.documents.document import Document, Line
from cvformat.extract.fields.corrections import reading_from_spans
from cvformat.extract.fields.reader import read_fields
from cvformat.extract.structure.cells import Part, cells_of
from cvformat.extract.structure.entry import Entry
from cvformat.extract.structure.outline import Outline
from cvformat.extract.works.assemble import assemble
from cvformat.extract.works.review import review_reasons
from cvformat.model import Contributor, CvformatError, Location, Record, Report, Text, Work
from cvformat.source import Source

if TYPE_CHECKING:
    from cvformat.extract.pipeline import SecondReader

LONGEST_ENTRY = 100_000  # Characters: room for several thousand authors.
_AT_ONCE = 200
_MARKUP = re.compile(
    r"(?<![\w*/])(\*\*?|_)\w[^*_]{0,300}\1(?![\w*])|</(?i:i|b|em|strong|italic|sub|sup|a)>|\]\(http|&\w{2,6};"
)
_JATS_ITALIC = re.compile(r"(?i)<(/?)italic>")


def parse_reference(text: str) -> Work:
    """The work that one reference names. Markdown and HTML in it count as styles."""
    return next(_works([(text, Location())]))


def work_from_spans(text: str, spans: Sequence[tuple[str, int, int]]) -> Work:
    """The work that a user's corrected fields give."""
    return assemble(reading_from_spans(text, spans))


def read_references(source: Source, report: Report, second: SecondReader | None = None) -> Record:
    """Exactly one work for each line that is not blank."""
    lines = [(line, source.at(number)) for number, line in enumerate(source.text.split("\n"), 1) if line.strip()]
    return Record(works=tuple(_works(lines, second)))


def _works(lines: list[tuple[str, Location]], second: SecondReader | None = None) -> Iterator[Work]:
    for text, at in lines:
        if len(text) > LONGEST_ENTRY:
            message = f"a reference of over {LONGEST_ENTRY:,} characters"
            raise CvformatError("limit", message, at, "give one reference a line")
    texts = ((_styled(" ".join(text.split())), at) for text, at in lines)
    entries = tuple(Entry(text=text, at=at, alone=True, numbers=(n,)) for n, (text, at) in enumerate(texts))
    parts = (entries[start : start + _AT_ONCE] for start in range(0, len(entries), _AT_ONCE))
    readings = [reading for part in parts for reading in read_fields(part, None)]
    if second:
        document = Document(lines=tuple(Line(text=entry.text, at=entry.at) for entry in entries))
        cells = tuple(cells_of(document.lines))
        readings = second(document, Outline(cells, (Part.FIRST,) * len(cells), (entries,)), readings, None)
    before: tuple[Contributor, ...] = ()
    for reading in readings:
        work = assemble(reading, None, before)
        reasons, before = review_reasons(reading, work), work.authors
        yield replace(work, review=reasons) if reasons else work


def _styled(line: str) -> Text:
    if not _MARKUP.search(line):
        return Text(line)
    from cvformat.documents import markdown

    document = markdown.read(Source(_JATS_ITALIC.sub(r"<\1i>", line)), Report())
    return Text.join((each.text for each in document.lines), " ")
