"""The entries of a list of grants or prizes. Each has one date, which bounds them more surely than the network."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from cvformat.documents.document import Break, Line
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.extract.person.periods import find_periods
from cvformat.extract.person.sections import Section
from cvformat.extract.references import LONGEST_ENTRY
from cvformat.extract.structure.entry import Entry
from cvformat.model import Style, Text
from cvformat.normalize.dates import YEAR, YEAR_DIGITS

_LINE = re.compile(f"[^\n{SOFT_BREAK}]+")
_AFTER_DATED = re.compile(rf"{YEAR_DIGITS}\);\s(?=[A-Z])")  # "Moss Prize (2019); Fern Award (2018)"
_LABEL = re.compile(r"[^\W\d][^\d:\t]{1,24}:")
_MOST_PARAGRAPHS = 9  # Of one entry.


def items_of(section: Section) -> list[Entry]:
    return _in_rhythm(section) or [part for entry in section.entries for part in _dated_apart(entry)]


def _in_rhythm(section: Section) -> list[Entry]:
    """The entries, where each begins as the first does or has as many paragraphs, and one of these is dated."""
    lines = section.lines
    starts = [index for index, line in enumerate(lines) if not index or line.start > Break.WRAP]
    texts = [" ".join(line.text.plain for line in lines[a:b]) for a, b in pairwise([*starts, len(lines)])]
    dated = [bool(find_periods(text[:600])) for text in texts]
    count = sum(dated)
    if not section.entries or YEAR.fullmatch(texts[0]):  # A year may stand above several.
        return []
    if not 1 < count < len(starts) <= _MOST_PARAGRAPHS * count:
        return []
    looks = [(_look(lines[start]), each) for start, each in zip(starts, dated, strict=True)]
    alike = [index for index, look in enumerate(looks) if look == looks[0]]
    even = list(range(0, len(starts), len(starts) // count)) if len(starts) % count == 0 else []
    for firsts in (alike, even if set(even) <= set(alike) else []):
        if firsts and all(
            sum(dated[a:b]) == 1 and b - a <= _MOST_PARAGRAPHS for a, b in pairwise([*firsts, len(starts)])
        ):
            bounds = [starts[first] for first in firsts]
            owners = {id(line): entry for entry in section.entries for line in entry.lines}
            groups = [lines[a:b] for a, b in pairwise([*bounds, len(lines)])]
            return [_entry(group, owners.get(id(group[0]), section.entries[0])) for group in groups]
    return []


def _look(line: Line) -> tuple[object, ...]:
    label = _LABEL.match(line.text.plain)
    bold = any(span.style & Style.BOLD for span in line.text[:1].spans)
    return line.heading, bool(line.marker), line.depth, bold, label and label[0]


def _entry(lines: Sequence[Line], like: Entry) -> Entry:
    if len(lines) == len(like.lines) and lines[-1] is like.lines[-1]:
        return like
    parts = [part for line in lines for part in (SOFT_BREAK if line.start is Break.WRAP else "\n", line.text)]
    return replace(like, text=Text.join(parts[1:])[:LONGEST_ENTRY], at=lines[0].at, lines=tuple(lines), details=())


def _dated_apart(entry: Entry) -> list[Entry]:
    """An entry that holds several, each with its date, as one for each. A wrapped line may begin with a year."""
    text, starts = entry.text.plain[:LONGEST_ENTRY], []
    for line in _LINE.finditer(text):
        date = next((period for period in find_periods(line[0][:40]) if not period.first), None)
        if date and line[0][date.last :].strip(" .,)") and line[0][date.last] in " \t:":
            starts += [line.start()] if text[line.start() - 1 : line.start()] != SOFT_BREAK or not date.lone else []
    listed = [0, *(match.end() for match in _AFTER_DATED.finditer(text))]
    starts = listed if len(listed) > 1 and len(starts) < 2 else starts
    if starts[:1] != [0] or len(starts) == 1:
        return [replace(entry, text=entry.text[:LONGEST_ENTRY])]
    return [replace(entry, text=entry.text[a:b].strip(), details=()) for a, b in pairwise([*starts, len(text)])]
