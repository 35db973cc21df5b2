"""Reference strings that stand alone, outside any CV."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cvformat.extract.assemble import Context, assemble
from cvformat.extract.mending import mended
from cvformat.extract.review import review_reasons
from cvformat.extract.tagger import LONGEST_ENTRY, tag
from cvformat.model import CvformatError, Location, Record, Report, Text, Work
from cvformat.source import Source

_MARKUP = re.compile(
    r"(?<![\w*/])(\*\*?|_)\w[^*_]{0,300}\1(?![\w*])|</(?i:i|b|em|strong|italic|sub|sup|a)>|\]\(http|&\w{2,6};"
)
_AT_ONCE = 400
_JATS_ITALIC = re.compile(r"(?i)<(/?)italic>")


def parse_reference(text: str) -> Work:
    """The work that one reference names. Markdown and HTML in it count as styles."""
    return next(_works([(text, Location())]))


def read_references(source: Source, report: Report) -> Record:
    """Exactly one work for each line that is not blank."""
    lines = [(line, source.at(number)) for number, line in enumerate(source.text.split("\n"), 1) if line.strip()]
    parts = (lines[start : start + _AT_ONCE] for start in range(0, len(lines), _AT_ONCE))
    return Record(works=tuple(work for part in parts for work in _works(part)))


def _works(lines: list[tuple[str, Location]]) -> Iterator[Work]:
    for text, at in lines:
        if len(text) > LONGEST_ENTRY:
            message = f"a reference of over {LONGEST_ENTRY:,} characters"
            raise CvformatError("limit", message, at, "give one reference a line")
    for tagged, (_, at) in zip(tag(_styled(" ".join(text.split())) for text, _ in lines), lines, strict=True):
        tagged, context = mended(tagged), Context(at=at)
        work = assemble(tagged, context)
        reasons = review_reasons(work, tagged, context)
        yield replace(work, review=reasons) if reasons else work


def _styled(line: str) -> Text:
    if not _MARKUP.search(line):
        return Text(line)
    from cvformat.documents import markdown

    document = markdown.read(Source(_JATS_ITALIC.sub(r"<\1i>", line)), Report())
    return Text.join((each.text for each in document.lines), " ")
