"""From a document's sections to the lists that are about its owner."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cvformat.documents.document import Break, Line
from cvformat.extract.person.heading_lines import Look, look_of
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.pieces import cut
from cvformat.extract.person.roles import names_role
from cvformat.extract.person.sections import Kind, Section
from cvformat.extract.person.words import meanings
from cvformat.extract.structure.headings import Meaning, is_heading_word, read_heading
from cvformat.normalize.dates import YEAR

_KINDS = (Kind.EDUCATION, Kind.EMPLOYMENT, Kind.FUNDING, Kind.DISTINCTIONS, Kind.SERVICE)
_POSTS = (Kind.EDUCATION, Kind.EMPLOYMENT)
_MOST_UNHEADED = 120
_NARROWEST_MARGIN = 4.0  # In ems.
_FURTHER_TOPIC = re.compile(r"(?i) (?:and|with|&) ")
_PERHAPS_JOBS = re.compile(r"(?i)research|industry|consult(?:ing|ancy)|professional")
_UNIVERSITY = re.compile("Univ|UNIV|Inst|College|chule|cole |ETH|MIT|School|大学")


class Listing(NamedTuple):
    kind: Kind
    heading: str
    look: Look | None  # Of its heading.
    lines: list[Line]
    mixed: bool = False  # Degrees and jobs stand in it together.


def listings(sections: Sequence[Section]) -> list[Listing]:
    """The lists in order. A subheading that is really an entry's first line, such as "### Lecturer", is put back."""
    found: list[Listing] = []
    current: Listing | None = None
    for section in sections:
        for line in section.heading_lines:
            if current and _is_entry(line, current, section):
                current.lines.extend([] if _is_subheading(line) else [line])
            elif current := _opened(line, section, current):
                found.append(current)
        if current:
            current.lines.extend(_aligned(section))
        elif section.kind in (Kind.UNKNOWN, Kind.OTHER):
            found += _headed_in_margin(section.lines)
    for listing in found:
        if listing.kind in _POSTS:
            listing.lines[:] = [line for line in listing.lines if not _is_part(line)]
    return [listing for listing in found if listing.lines]


def _is_part(line: Line) -> bool:
    """Whether a line only divides a list of posts: "Academia", "Industry"."""
    return line.text.plain.rstrip(":").isalpha() and meanings("lists", line.text.plain) == {"part"}


def _aligned(section: Section) -> list[Line]:
    """The lines of a section, where those beside a heading in the margin are given the indent of the others."""
    lines = list(section.lines)
    if not (
        lines and section.heading_lines and lines[0].start is Break.ITEM and lines[0].at == section.heading_lines[-1].at
    ):
        return lines
    edge = lines[0].indent + _NARROWEST_MARGIN
    body = min((line.indent for line in lines[:12] if line.indent > edge), default=0.0)
    return [
        replace(line, indent=body) if index < 3 and line.indent < edge < body else line
        for index, line in enumerate(lines)
    ]


def _headed_in_margin(lines: Sequence[Line]) -> list[Listing]:
    """The lists whose heading is the first cell of their first line, in the type of the text."""
    found: list[Listing] = []
    for line in lines:
        cell, tab, _ = line.text.plain.partition("\t")
        meaning = read_heading(cell) if tab and len(cell) < 40 and is_heading_word(cell) else None
        if meaning and not meaning.weak and not meanings("labels", cell) & {"caption", "aside", "thesis"}:
            found.append(Listing(meaning.kind, cell, None, []))
            line = replace(line, text=line.text[len(cell) + 1 :], start=Break.ITEM)
        if found and line.text:
            found[-1].lines.append(line)
    return [listing for listing in found if listing.kind in _KINDS]


def perhaps_jobs(sections: Sequence[Section]) -> Iterator[Listing]:
    """The lists under a heading that stands above jobs in some CVs only: "Research", "Consulting"."""
    for section in sections:
        if section.kind in (Kind.UNKNOWN, Kind.OTHER) and _PERHAPS_JOBS.fullmatch(section.heading):
            yield Listing(Kind.UNKNOWN, section.heading, None, list(section.lines[:_MOST_UNHEADED]))


def under_teaching(sections: Sequence[Section]) -> Iterator[Listing]:
    """The lists under "Teaching", with the subheadings that name an institution or a title."""
    found: Listing | None = None
    for section in sections:
        for line in section.heading_lines:
            if found and found.look and look_of(line) < found.look:
                found.lines.extend([line] if _names_post(line) else [])
                continue
            if found:
                yield found
            said = meanings("lists", line.text.plain)
            is_teaching = section.kind is Kind.OTHER and "teaching" in said and "not-posts" not in said
            found = Listing(Kind.UNKNOWN, line.text.plain, look_of(line), []) if is_teaching else None
        if found:
            found.lines.extend(section.lines[: max(_MOST_UNHEADED - len(found.lines), 0)])
    if found:
        yield found


def unheaded(sections: Sequence[Section], *, teaching: bool) -> Iterator[Listing]:
    """The first lines of a CV that stand under no known heading, where they have years and name a university.

    So do those under the headings of a side column, which may come between "Experience" and its entries, and
    with `teaching` those under "Teaching".
    """
    room, aside = _MOST_UNHEADED, False
    wanted = {"life", "both", "teaching"} if teaching else {"life", "both"}
    for section in sections:
        said = meanings("lists", _subject_of(section))
        if section.kind not in (Kind.UNKNOWN, Kind.OTHER):
            aside = section.kind in _POSTS and not any(YEAR.search(line.text.plain) for line in section.lines)
        elif "not-posts" not in said and (section.kind is Kind.UNKNOWN or aside or said & wanted):
            first = [line for line in section.heading_lines if _names_post(line)] if room > 0 else []
            lines = [line for line in (*first, *section.lines)[:room] if len(line.text) < 300]
            text = "\n".join(line.text.plain for line in lines)
            if YEAR.search(text) and _UNIVERSITY.search(text):
                room -= len(lines)
                yield Listing(Kind.UNKNOWN, section.heading, None, lines, mixed=True)


def _subject_of(section: Section) -> str:
    """The heading, which is the one above where a table's first row was taken for it."""
    named = [line.text.plain for line in section.heading_lines if not _names_columns(line)]
    return named[-1] if named else section.heading


def _opened(line: Line, section: Section, before: Listing | None) -> Listing | None:
    heading = line.text.plain.strip(" :\t")
    meaning = read_heading(heading)
    kind = section.kind if line is section.heading_lines[-1] or not meaning else meaning.kind
    first = read_heading(heading.partition("\t")[0]) if kind is Kind.OTHER and "\t" in heading else None
    if first and first.known == 1 and first.kind in _POSTS:  # The other cells name columns.
        heading, meaning, kind = heading.partition("\t")[0], first, first.kind
    said = meanings("lists", heading)
    foremost = meanings("lists", _FURTHER_TOPIC.split(heading)[0])
    if foremost in ({"work"}, {"education"}):  # "Employment and volunteering"
        said.discard("not-posts")
    if kind in (*_POSTS, Kind.UNKNOWN, Kind.OTHER) and (
        "not-posts" in said or ("projects" in said and not said & {"work", "education"})
    ):
        return None
    if ("jobs" in said or heading.lower() == "work") and kind in (*_POSTS, Kind.UNKNOWN, Kind.OTHER):
        kind = Kind.EMPLOYMENT
    elif kind is Kind.UNKNOWN and "studies" in said:
        kind = Kind.EDUCATION
    if kind not in _KINDS or (meaning and meaning.kind is Kind.PUBLICATIONS and kind in _POSTS):
        return None
    mixed = kind in _POSTS and ("both" in said or {"education", "work"} <= said)
    if kind in _POSTS and (not meaning or meaning.known < 0.6) and _names_post(line) and not said & {"jobs", "studies"}:
        return Listing(kind, heading, None, [line], mixed)
    return Listing(kind, heading, look_of(line), [], mixed or bool(before and before.mixed and not meaning))


def _is_entry(line: Line, current: Listing, section: Section) -> bool:
    """Whether a line that was taken for a heading belongs to the list above it."""
    meaning = read_heading(line.text.plain)
    if current.kind not in _POSTS:
        if meaning is None or section.kind is not current.kind:
            return section.kind is current.kind
        return meaning.known < 0.7 and any(map(str.isdigit, line.text.plain))
    lower = current.look is None or look_of(line) < current.look
    if not lower and meanings("lists", line.text.plain) == {"jobs"}:
        return False
    if _goes_on(line, meaning) or _heads_dated_entry(line, current, section, lower):
        return True
    if current.look and lower and meanings("labels", line.text.plain) <= {"advisor", "thesis", "aside"}:
        return line.text.plain.endswith(":") or line.depth > 0 or line.indent > 2 or meaning is None
    if meaning is None:
        below = lower and current.look is not None and section.kind is not Kind.PUBLICATIONS
        return below or section.kind is current.kind or (section.kind is Kind.UNKNOWN and _names_post(line))
    if meaning.known == 1 and meaning.kind in _KINDS:
        return lower and _names_post(line) and meaning.kind is not current.kind
    if _names_post(line):
        return lower or meaning.known < 0.6
    return lower and section.kind is current.kind and meaning.kind is not Kind.PUBLICATIONS


def _heads_dated_entry(line: Line, current: Listing, section: Section, lower: bool) -> bool:
    """Whether a line is a role, date or address with a date beside or below it, and set like an entry."""
    if not (lower or any(look_of(first) == look_of(line) for first in current.lines[:2])):
        return False
    rest = [*section.heading_lines[section.heading_lines.index(line) :][:3], *section.lines[:2]]
    named = any(piece.kind in (Is.ROLE, Is.PLACE, Is.DATE) for piece in cut(line.text[:200]))
    return named and any(YEAR.search(below.text.plain) for below in rest[:3])


def _goes_on(line: Line, meaning: Meaning | None) -> bool:
    """Whether a line that looks like a heading is plainly part of an entry: "Tutor (2019–2021)", "Thesis: Moss"."""
    if _names_columns(line) and not (meaning and meaning.kind in _KINDS):
        return True
    pieces = cut(line.text[:200])
    if pieces and pieces[0].kind in (Is.THESIS, Is.ADVISOR, Is.REMARK):
        return bool(pieces[0].text)
    kinds = {piece.kind for piece in pieces}
    return (
        Is.DATE in kinds
        and bool(kinds & {Is.ROLE, Is.ORGANIZATION})
        and not (meaning and meaning.kind is Kind.PUBLICATIONS)
    )


def _is_subheading(line: Line) -> bool:
    return _names_columns(line) or (is_heading_word(line.text.plain) and not _names_post(line))


def _names_columns(line: Line) -> bool:
    return meanings("columns", line.text.plain) == {"column"}


def _names_post(line: Line) -> bool:
    return any(names_role(piece) or piece.kind in (Is.ORGANIZATION, Is.DATE) for piece in cut(line.text[:200]))
