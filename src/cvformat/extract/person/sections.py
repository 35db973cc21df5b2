"""A document's lines, cut at its headings."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cvformat.documents.document import Document, Line
from cvformat.extract.person.heading_lines import (
    LONGEST_HEADING,
    YEAR_ALONE,
    Look,
    find_headings,
    look_of,
)
from cvformat.extract.person.shared_lines import margin_headings_apart
from cvformat.extract.structure.headings import Meaning, read_heading
from cvformat.extract.structure.headings import Topic as Kind
from cvformat.model import WorkType

__all__ = ["Kind", "Section", "look_of", "split_sections"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    heading: str = ""  # Empty for the lines above the first heading.
    meaning: Meaning = Meaning()
    lines: tuple[Line, ...] = ()
    heading_lines: tuple[Line, ...] = ()  # Every heading since the last line of the section before.

    @property
    def kind(self) -> Kind:
        return self.meaning.kind


class _Open(NamedTuple):
    """A heading that still holds for the lines to come."""

    look: Look
    meaning: Meaning
    below_its_like: bool  # It is a subheading only because it stands right below a heading of the same look.


def split_sections(document: Document) -> list[Section]:
    """The sections in order. A subheading starts a section of its own, with what the headings above it mean."""
    lines = list(margin_headings_apart(document.lines))
    title = read_heading(dict(document.meta).get("title", "")[:LONGEST_HEADING])
    page = title if title and title.kind is Kind.PUBLICATIONS and title.known > 0.7 else Meaning()
    sections, start = [Section(meaning=page)], 0
    above: list[_Open] = []
    for index, meaning in find_headings(lines).items():
        before = sections[-1] = replace(sections[-1], lines=tuple(lines[start:index]))
        look, vague = look_of(lines[index]), meaning.weak or meaning.kind is Kind.UNKNOWN
        while above and above[-1].look <= look and (before.lines or not vague or _are_stages(before.meaning, meaning)):
            if above.pop().below_its_like and vague:
                break
        meaning = _in_context(meaning, above[-1].meaning if above else page, before.meaning)
        above.append(_Open(look, meaning, bool(above) and above[-1].look == look))
        stacked = (*(() if before.lines else before.heading_lines[-8:]), lines[index])
        sections.append(Section(heading=lines[index].text.plain.strip(" :\t"), meaning=meaning, heading_lines=stacked))
        start = index + 1
    sections[-1] = replace(sections[-1], lines=tuple(lines[start:]))
    return _repeats_joined([part for section in sections for part in _before_years(section) if part.lines])


def _are_stages(first: Meaning, second: Meaning) -> bool:
    """Whether two headings in a row are peers, of which the first has an empty list: "Accepted", "Published"."""
    return bool(first.status) and second.kind is Kind.PUBLICATIONS and second.types in ((), (WorkType.MANUSCRIPT,))


def _in_context(meaning: Meaning, parent: Meaning, before: Meaning) -> Meaning:
    if parent.kind is Kind.PUBLICATIONS:
        by_chance = meaning.kind in (Kind.OTHER, Kind.SOFTWARE) and meaning.known < 0.4  # "Large Language Models"
        if (meaning.kind is Kind.UNKNOWN and not meaning.known) or by_chance:
            return parent
        if meaning.kind is Kind.PUBLICATIONS:
            types = parent.types if meaning.status and len(parent.types) == 1 else meaning.types or parent.types
            inherited = "" if meaning.types == (WorkType.ARTICLE,) else parent.status  # Working papers are a stage too.
            return replace(meaning, types=types, status=meaning.status or inherited, weak=False)
        return meaning
    follows = before.kind is Kind.PUBLICATIONS
    goes_on = meaning.kind is Kind.PUBLICATIONS and meaning.known == 1 and not meaning.types
    outlived = follows and (goes_on or parent.kind in (Kind.EDUCATION, Kind.EMPLOYMENT, Kind.DISTINCTIONS))
    if parent.kind is not Kind.UNKNOWN and (meaning.weak or meaning.kind is Kind.UNKNOWN) and not outlived:
        return parent
    if meaning.kind is not Kind.PUBLICATIONS:
        return meaning
    if meaning.weak and meaning.status and before.kind is Kind.FUNDING:
        return before
    if meaning.weak and meaning.types == (WorkType.PAPER_CONFERENCE,) and before.types != (WorkType.ARTICLE_JOURNAL,):
        meaning = replace(meaning, mixed=True)  # "Conferences" beside "Publications", and not below it.
    doubtful = (
        not (follows or meaning.status) if meaning.weak else meaning.known < 0.5 and not follows
    )  # "Rare Book School"
    own_thesis = meaning.types == (WorkType.THESIS,) and meaning.known == 1
    return replace(meaning, kind=Kind.UNKNOWN, types=meaning.types if own_thesis else ()) if doubtful else meaning


def _before_years(section: Section) -> list[Section]:
    """A list of unpublished works ends at a year that is set like its heading: "In press", "2024", "2023"."""
    meaning = section.meaning
    if section.heading_lines and (meaning.status or meaning.types in ((WorkType.ARTICLE,), (WorkType.MANUSCRIPT,))):
        look = look_of(section.heading_lines[-1])
        for index, line in enumerate(section.lines):
            if (
                index
                and look.stands_out
                and YEAR_ALONE.fullmatch(line.text.plain)
                and _is_as_strong(line, section.heading_lines[-1])
            ):
                published = Section(meaning=Meaning(kind=Kind.PUBLICATIONS), lines=section.lines[index:])
                return [replace(section, lines=section.lines[:index]), published]
    return [section]


def _is_as_strong(year: Line, heading: Line) -> bool:
    if year.heading or heading.heading:
        return 0 < year.heading <= (heading.heading or 10)
    return year.size > heading.size - 0.05 and [span.style for span in year.text.spans[:1]] == [
        span.style for span in heading.text.spans[:1]
    ]


def _repeats_joined(sections: list[Section]) -> list[Section]:
    """One list where its heading is repeated, on each page or on each card."""
    groups: list[list[Section]] = []
    for section in sections:
        first = groups[-1][0] if groups else None
        if (
            first
            and first.kind is Kind.PUBLICATIONS
            and first.meaning == section.meaning
            and _repeats(section.heading, first.heading)
        ):
            groups[-1].append(section)
        else:
            groups.append([section])
    return [replace(group[0], lines=tuple(line for section in group for line in section.lines)) for group in groups]


def _repeats(heading: str, first: str) -> bool:
    rest = heading.removeprefix(first).strip(" ,.-–()").lower()
    return rest in ("", "continued", "cont", "contd", "cont'd", "cont’d")
