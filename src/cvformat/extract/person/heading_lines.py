"""Which lines of a document are headings: first by their words, then by looking like those."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cvformat.documents.document import Break, Line
from cvformat.extract.structure.headings import Meaning, read_heading
from cvformat.extract.structure.headings import Topic as Kind
from cvformat.model import Style

LONGEST_HEADING = 200
YEAR_ALONE = re.compile(r"\W*(?:19|20)\d\d\W*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_COUNT = re.compile(r": \d+$|^\d{2,3} [a-z]")
_ASIDE = re.compile(r"\t.*| [(\[][^()]*(?:\([^()]*\)[^()]*)?[)\]]?:?$")  # "(* equal contribution)", at the end.
_LEGEND = re.compile(r"(?i) ?[-–—:|,] .{0,12}(?:denotes?|indicates?|equal contrib).*")
_KEY = re.compile(r"[*†‡§^#+_]{1,3} ?[-–—=:] ?\w|[*†‡§^] ?(?i:denot|indicat)")  # "† = student"
_OPENS_AN_ASIDE = re.compile(r'[\["“]|\((?!\w{1,10}\) ?[A-Z])')  # But not "(Selected) Papers" or "(b) Books".
_CITES = re.compile(r"\d[,:]? ?\(\d{4}\)|\d[,:] ?\d+[-–]\d|arXiv:|://|\b[A-Z]\. ?\(\d{4}")
_LINK_TO_ELSEWHERE = re.compile(r"https?:|\.(?:pdf|html?|bib)$")
PART_OF_ENTRY = re.compile(  # What these head, where they recur, belongs to one work.
    r"(?i)\W*(?:abstract|summary|highlights?|overview|description|links?|resources|code|co-?authors?|citation|bibtex"
    r"|(?:selected )?(?:media|press)(?: coverage)?|coverage|presented at)\W*"
)
_LINK_LABELS = ("abstract", "code", "paper", "poster", "talk", "slides", "data", "presentation")


class Look(NamedTuple):
    """How a line stands out. Of two headings, the one with the greater look is the higher."""

    level: int  # Minus the markup's level, and lowest for none.
    size: float
    capitals: bool
    bold: bool
    upright: bool  # False only for italics that come on top of bold or capitals: they mark the lower heading.
    other: bool  # Underlined, small capitals or italic.
    outside_list: bool

    @property
    def is_strong(self) -> bool:
        return self.level > -10 or self.size > 1.1 or self.capitals or self.bold

    @property
    def stands_out(self) -> bool:
        return self.is_strong or self.other


def look_of(line: Line) -> Look:
    text = line.text[: len(_label(line))]
    styles = [span.style for run, span in text.runs() if any(map(str.isalpha, run))] or [Style.NONE]
    capitals = not line.heading and text.plain.isupper() and len(text) > 3
    bold = not line.heading and all(style & Style.BOLD for style in styles)
    return Look(
        level=-(line.heading or 10),
        size=0 if line.heading else round(line.size, 1),
        capitals=capitals,
        bold=bold,
        upright=not ((capitals or bold) and all(style & Style.ITALIC for style in styles)),
        other=not line.heading and all(style & (Style.UNDERLINE | Style.SMALL_CAPS | Style.ITALIC) for style in styles),
        outside_list=not line.marker or line.heading > 0,
    )


def _label(line: Line) -> str:
    return _LEGEND.sub("", _ASIDE.sub("", line.text.plain[: 2 * LONGEST_HEADING]))


def find_headings(lines: Sequence[Line]) -> dict[int, Meaning]:
    """The meaning of each heading, by the index of its line."""
    meanings = {index: _meaning(line) for index, line in enumerate(lines) if _may_head(lines, index)}
    looks = {index: look_of(lines[index]) for index in meanings}
    sure = {index for index, meaning in meanings.items() if meaning and meaning.known == 1}
    usual = Counter(looks[index] for index in sure if looks[index].stands_out)
    lowest = min(usual, default=None)
    titles = _looks_of_titles(lines, sure)
    times = Counter(_label(lines[index]) for index in meanings)
    found: dict[int, Meaning] = {}
    for index, meaning in meanings.items():
        line, look = lines[index], looks[index]
        words = len(_label(line).partition(": ")[0].split())
        marked_like_others = line.heading and look in usual and look not in titles
        if meaning and not marked_like_others and _names_one_thing(line, meaning, words):
            continue
        if times[_label(line)] > 2 and PART_OF_ENTRY.fullmatch(_label(line)):
            continue
        if _is_one_of_a_run(lines, index, look):
            continue
        if meaning and index in sure:
            is_heading = _is_set_as_heading(lines, index, look, meaning, usual.total() >= 3)
        elif not look.stands_out or (not look.outside_list and look not in usual):
            is_heading = bool(
                meaning and not meaning.weak and meaning.known >= 0.6 and words <= 6 and not usual and not line.marker
            )
        elif look not in titles and (
            look in usual or (lowest and look[:2] > lowest[:2] and (line.heading or look.size > 1.2))
        ):
            is_heading = words <= 9 or (look.level > -10 and words <= 14 and bool(meaning))
            is_heading &= look.is_strong or line.start is not Break.LINE or line.gap >= 0.3
        elif look in usual and words <= 7 and _heads_headings(lines, index):
            is_heading = True
        else:
            known = meaning.known if meaning and not meaning.weak else 0  # "Journal of Mosses" is an entry's.
            in_entry = line.start is Break.LINE and line.gap < 0.3 and not look.is_strong
            is_heading = words <= 9 and known >= (0.65 if look in titles else 0.5) and not in_entry
        if is_heading:
            found[index] = meaning or Meaning()
        elif found and words <= 9 and _ends_a_stage(lines, index, *next(reversed(found.items()))):
            found[index] = meaning if meaning and meaning.kind is not Kind.UNKNOWN else Meaning(kind=Kind.PUBLICATIONS)
    return found


def _meaning(line: Line) -> Meaning | None:
    """What the line would say as a heading. A cell beside "Publications", such as a link, does not count."""
    text = _LEGEND.sub("", line.text.plain)
    first = read_heading(text.partition("\t")[0]) if "\t" in text else None
    return first if first and first.kind is Kind.PUBLICATIONS and first.known == 1 else read_heading(text)


def _is_one_of_a_run(lines: Sequence[Line], index: int, look: Look) -> bool:
    """Whether a line in italics stands among others like it, as the names of journals do."""
    if look.is_strong or not look.other or not 0 < index < len(lines) - 1 or lines[index].gap >= 0.3:
        return False
    return look_of(lines[index - 1]) == look == look_of(lines[index + 1])


def _heads_headings(lines: Sequence[Line], index: int) -> bool:
    """Whether a marked heading stands right above a lower one, and the two are not a linked title and its authors."""
    line, below = lines[index], lines[min(index + 1, len(lines) - 1)]
    is_entry = any(span.link for span in line.text.spans) or re.search(r",|\d{4}", below.text.plain)
    return 0 < line.heading < below.heading and not is_entry and len(below.text.plain.split()) > 4


def _ends_a_stage(lines: Sequence[Line], index: int, last: int, stage: Meaning) -> bool:
    """Whether a line is set above a list as the last heading is, whose status must not pass on to that list."""
    if not stage.status or index + 1 == len(lines) or not look_of(lines[index]).is_strong:
        return False
    first, second = ((look_of(lines[at]), lines[at].start, bool(lines[at + 1].marker)) for at in (last, index))
    return first == second and first[2] and not lines[index].marker


def _names_one_thing(line: Line, meaning: Meaning, words: int) -> bool:
    """Whether a heading's word is only part of a name or a count: "2021 National Scholarship", "Book chapters: 3"."""
    label = _label(line)
    if meaning.known == 1:
        dated = _YEAR.match(label) and meaning.kind is not Kind.PUBLICATIONS and label[-1] == "."
        dated = dated or (_YEAR.match(label) and meaning.weak and not line.heading)
        return bool(dated or (meaning.kind is Kind.PUBLICATIONS and _COUNT.search(label) and not line.heading))
    return bool(_YEAR.search(label) and meaning.known < 0.7) or (meaning.weak and words > 4)


def _looks_of_titles(lines: Sequence[Line], sure: set[int]) -> set[Look]:
    """The looks that mostly belong to the first lines of entries, such as bold titles, and not to headings."""
    balance: Counter[Look] = Counter()
    for index, line in enumerate(lines):
        if line.heading or line.text.spans or line.size > 1.1 or line.text.plain.isupper():
            balance[look_of(line)] += -1 if index in sure else len(_label(line).split()) > 4
    return {look for look, count in balance.items() if count > 0}


def _may_head(lines: Sequence[Line], index: int) -> bool:
    line = lines[index]
    plain = line.text.plain
    if len(plain) > LONGEST_HEADING or YEAR_ALONE.fullmatch(plain) or not any(map(str.isalpha, plain)):
        return False
    if line.heading:
        return True
    label = _label(line)
    linked = any(span.start < len(label) and _LINK_TO_ELSEWHERE.search(span.link) for span in line.text.spans)
    is_legend = (line.marker or plain)[0] in "*†‡" and bool(re.search(r"(?i)author|contrib", plain))
    is_legend = is_legend or bool(_KEY.match(plain) or _KEY.match(line.marker + plain))
    if (
        linked
        or is_legend
        or _OPENS_AN_ASIDE.match(plain)
        or re.search(r"\t(?:.*\d{4}|.{45})", plain)
        or _CITES.search(label)
    ):
        return False
    if plain[0].islower() and index and line.gap < 0.3 and _ends_a_sentence_of(lines[index - 1], line):
        return False
    if line.start is Break.WRAP and index and not lines[index - 1].heading:
        look, above = look_of(line), lines[index - 1]
        if look[:3] == look_of(above)[:3] and _ends_in_bold(above):
            return False
        return look.stands_out and look[:4] > look_of(above)[:4] and plain[-1] not in ".,"
    return True


def _ends_a_sentence_of(above: Line, line: Line) -> bool:
    """Whether the line above is long, unfinished and in the same style."""
    look = look_of(line)
    return len(above.text) > 60 and above.text.plain[-1].isalnum() and look.stands_out and look == look_of(above)


def _ends_in_bold(line: Line) -> bool:
    return any(span.style & Style.BOLD and span.end == len(line.text) for span in line.text.spans[-1:])


def _is_set_as_heading(lines: Sequence[Line], index: int, look: Look, meaning: Meaning, others_stand_out: bool) -> bool:
    """Whether a line of heading words is a heading, and not a part of an entry, such as its status."""
    line = lines[index]
    plain = line.text.plain
    if look.is_strong:
        return True
    if line.start is Break.LINE and others_stand_out and line.gap < 0.3:
        return False
    if look.other:
        return True
    if plain[-1] in ".," or (plain[0].islower() and line.gap < 0.3) or index + 1 == len(lines) or "\t" in plain:
        return False
    if line.marker:
        return lines[index + 1].depth > line.depth or lines[index + 1].indent > line.indent or line.marker[0].isalnum()
    return plain.rstrip(":").lower() not in _LINK_LABELS and not (others_stand_out and meaning.weak and line.depth)
