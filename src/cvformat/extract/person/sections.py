"""A CV's outline as sections, each with all of its lines and with what its headings say that it lists."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace

from cvformat.documents.document import Break, Line
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.pieces import cut
from cvformat.extract.person.roles import names_role
from cvformat.extract.person.words import meanings, phrases
from cvformat.extract.structure.cells import Cell, Part, Prominence, prominence
from cvformat.extract.structure.entry import CATEGORIES, Entry, Kind
from cvformat.extract.structure.headings import Topic, is_heading_word, read_heading
from cvformat.extract.structure.outline import Outline
from cvformat.model import Text
from cvformat.normalize.dates import YEAR

POSTS = (Topic.EDUCATION, Topic.EMPLOYMENT)
AWARDS = (Topic.FUNDING, Topic.DISTINCTIONS)
_FURTHER_TOPIC = re.compile(r"(?i) (?:and|with|&) ")
_NAMES_JOBS = re.compile(r"(?i)(?:^|(?: and| &|/) ?)(?:work|employment|positions|appointments)(?:$| and | &)")
_LONGEST_HEADING = 120
_NARROWEST_MARGIN = 4.0  # In ems, where headings stand in it.


@dataclass(slots=True)
class Section:
    heading: str = ""  # Empty for the lines above the first heading.
    topic: Topic = Topic.UNKNOWN
    look: Prominence | None = None
    named: str = ""  # The heading that gave the topic, which may be a higher one.
    lines: list[Line] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def is_mixed(self) -> bool:
        """Whether degrees and jobs may stand in it together."""
        said = meanings("lists", self.named)
        return self.topic not in POSTS or "both" in said or {"education", "work"} <= said


def chance(entry: Entry, *kinds: Kind) -> float:
    """The probability, from its place in the document, that an entry is of one of these kinds."""
    return sum(entry.categories[CATEGORIES.index(kind)] for kind in kinds)


def sections_of(outline: Outline, without: Container[int] = ()) -> list[Section]:
    """The sections in order. A heading that is really a post's first line, such as "### Lecturer", is a line."""
    entries: dict[int, list[Entry]] = {}
    for entry in outline.entries:
        entries.setdefault(entry.numbers[0], []).append(entry)
    sections, above = [Section()], list[Section]()
    continued: set[int] = set()  # The later cells of headings in the margin.
    year = ""  # The last that stands on a line of its own in the section.
    for index, cell in enumerate(outline.cells):
        if cell.column or cell.number in without:
            continue
        line: Line | None = cell.line
        if index in continued:
            line = replace(cell.line, text=cell.line.text[len(cell.text) :].strip())
        elif _heads(outline, index, sections[-1]):
            more = _rest_of_heading(outline, index)
            continued.update(more)
            whole = Text.join([outline.cells[each].text for each in (index, *more)], " ")
            sections.append(_opened(cell._replace(text=whole), above, sections[-1]))
            year = ""
            rest = cell.line.text[len(cell.text) :].strip()
            below = (other.line.indent for other in outline.cells[index : index + 12])
            indent = min(
                (each for each in below if each > cell.line.indent + _NARROWEST_MARGIN), default=cell.line.indent
            )
            line = (
                replace(cell.line, text=rest, start=Break.ITEM, heading=0, marker="", indent=indent) if rest else None
            )
            if sections[-1].topic not in POSTS and _names_post(cell):
                line = cell.line
        if line and not (line.text.plain.rstrip(":").isalpha() and meanings("lists", line.text.plain) == {"part"}):
            sections[-1].lines.append(line)
        year = cell.text.plain if cell.last and YEAR.fullmatch(cell.text.plain) else year
        sections[-1].entries += [
            replace(each, year_above=each.year_above or year) for each in entries.get(cell.number, ())
        ]
    return [section for section in sections if section.lines]


def _heads(outline: Outline, index: int, current: Section) -> bool:
    """Whether a line's first cell heads a section: by the network's word, or by its own words and look."""
    cell, is_headed = outline.cells[index], outline.parts[index] is Part.HEADING
    text = cell.text.plain
    if len(text) > (_LONGEST_HEADING if is_headed else 50) or not any(map(str.isalpha, text)):
        return False
    meaning, look = read_heading(text), prominence(cell)
    is_worded = meaning is not None and meaning.known == 1 and not YEAR.search(text)
    is_lower = current.look is not None and look < current.look
    if not is_headed:
        plain = not cell.line.marker and cell.line.start >= Break.BLOCK and (cell.last or look.stands_out)
        return bool(meaning and is_worded and not meaning.weak and plain and not is_lower and not _names_post(cell))
    if current.topic not in POSTS:
        is_title = is_lower and text.count(" ") > 3 and not (meaning and meaning.known > 0.5)
        return not (is_title and current.topic in AWARDS)
    label, _, value = text.partition(":")
    is_labelled = value or (not cell.last and (meanings("labels", label) - {""} or not look.stands_out))
    if is_labelled and not (meaning and meaning.kind in (*POSTS, *AWARDS) and look.stands_out):
        return False  # "Supervisor: Jon Lind"
    if is_lower:
        is_label = not meanings("labels", text).isdisjoint(("advisor", "thesis")) or text.endswith(":")
        return bool(meaning) and not _names_post(cell) and not (is_label and not is_worded)
    below = " ".join(other.text.plain for other in outline.cells[index : index + 4])
    return is_worded or not (_names_post(cell) and YEAR.search(below)) or "jobs" in meanings("lists", text)


def _opened(cell: Cell, above: list[Section], before: Section) -> Section:
    """The section that a heading opens. `above` has those that are still open, and is brought up to date."""
    heading, look = cell.text.plain.strip(" :"), prominence(cell)
    meaning, topic = read_heading(heading), _topic(heading)
    is_vague = topic is Topic.UNKNOWN or (meaning is not None and meaning.weak and topic not in POSTS)
    while above and above[-1].look and above[-1].look <= look and (before.lines or not is_vague):
        above.pop()
    section = Section(heading, topic, look, heading)
    if above and (parent := above[-1]).topic is not Topic.UNKNOWN:
        is_chance = topic in POSTS and parent.topic is Topic.OTHER and meaning is not None and meaning.known < 0.6
        is_kind = parent.topic in AWARDS and topic not in AWARDS and parent.look != look  # "Teaching" under "Awards".
        if topic is Topic.UNKNOWN or is_kind or is_chance or (is_vague and parent.topic not in POSTS):
            section.topic, section.named = parent.topic, parent.named
    above.append(section)
    return section


def _topic(heading: str) -> Topic:
    meaning, said = read_heading(heading), meanings("lists", heading)
    topic = meaning.kind if meaning else Topic.UNKNOWN
    if topic not in (*POSTS, Topic.UNKNOWN, Topic.OTHER, Topic.SERVICE):
        return topic
    if topic not in POSTS and any(word.meaning in ("prizes", "honour") for word in phrases("awards", heading)[-1:]):
        return Topic.DISTINCTIONS  # "Teaching awards"
    if meanings("lists", _FURTHER_TOPIC.split(heading)[0]) in ({"work"}, {"education"}):  # "Work and volunteering"
        said.discard("not-posts")
    if "not-posts" in said or ("projects" in said and not said & {"work", "education"}):
        return Topic.OTHER if topic is not Topic.SERVICE else topic
    if "jobs" in said or _NAMES_JOBS.search(heading):
        return Topic.EMPLOYMENT
    return Topic.EDUCATION if topic is Topic.UNKNOWN and "studies" in said else topic


def _rest_of_heading(outline: Outline, index: int) -> list[int]:
    """The cells in which a heading in the margin goes on, beside the next lines of its list."""
    first, found = outline.cells[index], list[int]()
    own = read_heading(first.text.plain)
    for other, cell in enumerate(() if first.last else outline.cells[index + 1 : index + 10], index + 1):
        if cell.column:
            continue
        text, line = cell.text.plain, cell.line
        is_alike = prominence(cell)[1:6] == prominence(first)[1:6] and abs(line.indent - first.line.indent) < 1
        joined = read_heading(f"{first.text} {text}")
        is_apart = line.gap > (0.3 if own and joined and own.kind not in (Topic.UNKNOWN, joined.kind) else 0.9)
        if is_apart or not (is_alike and is_heading_word(text)) or text.endswith(":"):
            break
        found.append(other)
    return found


def _names_post(cell: Cell) -> bool:
    return any(names_role(piece) or piece.kind in (Is.ORGANIZATION, Is.DATE) for piece in cut(cell.text[:200]))
