"""From a document's sections to the lists that are about its owner."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cvformat.documents.document import Line
from cvformat.extract.headings import read_heading
from cvformat.extract.person.pieces import Is, cut
from cvformat.extract.person.words import meanings
from cvformat.extract.sections import Kind, Section

_KINDS = (Kind.EDUCATION, Kind.EMPLOYMENT, Kind.FUNDING, Kind.DISTINCTIONS, Kind.SERVICE)
_POSTS = (Kind.EDUCATION, Kind.EMPLOYMENT)


class Listing(NamedTuple):
    kind: Kind
    heading: str
    lines: list[Line]
    mixed: bool = False  # Degrees and jobs stand in it together.


def listings(sections: Sequence[Section]) -> Iterator[Listing]:
    """The lists in order. A subheading that is really an entry's first line, such as "### Lecturer", is put back."""
    current: Listing | None = None
    for section in sections:
        for line in section.heading_lines:
            if current and _is_entry(line, current, section):
                current.lines.append(line)
                continue
            if current and current.lines:
                yield current
            current = _opened(line, section, current)
        if current:
            current.lines.extend(section.lines)
    if current and current.lines:
        yield current


def _opened(line: Line, section: Section, before: Listing | None) -> Listing | None:
    heading = line.text.plain.strip(" :\t")
    meaning = read_heading(heading)
    kind = section.kind if line is section.heading_lines[-1] or not meaning else meaning.kind
    said = meanings("lists", heading)
    if "not-posts" in said and kind in _POSTS:
        return None
    if "jobs" in said and kind in (*_POSTS, Kind.UNKNOWN):
        kind = Kind.EMPLOYMENT
    if kind not in _KINDS:
        return None
    mixed = kind in _POSTS and ("both" in said or {"education", "work"} <= said)
    return Listing(kind, heading, [], mixed or bool(before and before.mixed and not meaning))


def _is_entry(line: Line, current: Listing, section: Section) -> bool:
    meaning = read_heading(line.text.plain)
    if meaning is None:
        return section.kind is current.kind or (section.kind is Kind.UNKNOWN and current.kind in _POSTS and _names_post(line))
    if current.kind not in _POSTS:
        return meaning.known < 0.7 and section.kind is current.kind and any(map(str.isdigit, line.text.plain))
    if meaning.known == 1 and (meaning.kind in _KINDS or line.text.plain.isupper()):
        return False
    return _names_post(line) or (meaning.known < 0.6 and section.kind is current.kind)


def _names_post(line: Line) -> bool:
    return any(piece.kind in (Is.ROLE, Is.ORGANIZATION, Is.DATE) for piece in cut(line.text[:200]))
