"""Reference strings that stand alone, outside any CV."""

import re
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
_NOWHERE = Location()
_JATS_ITALIC = re.compile(r"(?i)<(/?)italic>")


def parse_reference(text: str, at: Location = _NOWHERE) -> Work:
    """The work that one reference names. Markdown and HTML in it count as styles."""
    if len(text) > LONGEST_ENTRY:
        raise CvformatError(
            "limit", f"a reference of over {LONGEST_ENTRY:,} characters", at, "give one reference a line"
        )
    tagged, context = mended(tag(_styled(" ".join(text.split())))), Context(at=at)
    work = assemble(tagged, context)
    reasons = review_reasons(work, tagged, context)
    return replace(work, review=reasons) if reasons else work


def read_references(source: Source, report: Report) -> Record:
    """Exactly one work for each line that is not blank."""
    lines = enumerate(source.text.split("\n"), 1)
    return Record(works=tuple(parse_reference(line, source.at(number)) for number, line in lines if line.strip()))


def _styled(line: str) -> Text:
    if not _MARKUP.search(line):
        return Text(line)
    from cvformat.documents import markdown

    document = markdown.read(Source(_JATS_ITALIC.sub(r"<\1i>", line)), Report())
    return Text.join((each.text for each in document.lines), " ")
