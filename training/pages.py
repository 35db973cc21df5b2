"""Synthetic sections for the splitter: entries set out as lines, with all that stands between them in a CV."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random

from cvformat.documents.document import Break, Line
from cvformat.extract.parts import Part
from cvformat.extract.row_features import row_features
from cvformat.extract.rows import Row, make_rows
from cvformat.model import Location, Style, Text
from training.example import Example
from training.fitting import Sequence
from training.habits import Habits
from training.lists import KINDS, Writer
from training.material import Material
from training.variation import Variations
from training.written import WrittenList

WRITTEN = 0.4  # The share of sections that set out a written list.
MISREAD = 0.06  # The share of rows that get a wrong field: the tagger knows these titles, but not those of real CVs.
_MISTAKES = (
    ("title", "venue"),
    ("venue", "title"),
    ("note", "title"),
    ("title", "note"),
    ("venue", "note"),
    ("author", "title"),
    ("title", "author"),
)
_HEADING_LOOKS = (Style.BOLD,) * 4 + (Style.ITALIC, Style.ITALIC, Style.UNDERLINE, Style.NONE, Style.NONE)


def splitter_sequences(
    written: list[WrittenList], material: Material, pages: int, random: Random
) -> Iterator[Sequence]:
    variations = Variations(written, material, random)
    for _ in range(pages):
        page = Page(Habits(random), material)
        if random.random() < WRITTEN:
            page.copy(random.choice(written), variations)
        else:
            page.write()
        if rows := [_misread(row, random) for row in make_rows(page.lines)]:
            yield row_features(rows), [page.parts[row.line.at] for row in rows]


def _misread(row: Row, random: Random) -> Row:
    mistakes = [pair for pair in _MISTAKES if pair[0] in row.has]
    if not mistakes or random.random() > MISREAD * (1 if len(row.has) > 3 else 2):
        return row
    right, wrong = random.choice(mistakes)
    fields = [
        field._replace(name=wrong, confidence=random.random()) if field.name == right else field
        for field in row.tagged.fields
    ]
    return replace(row, tagged=replace(row.tagged, fields=fields))


class Page:
    """Sets one section, the way that the readers of documents would report it."""

    def __init__(self, habits: Habits, material: Material) -> None:
        self.habits, self.writer = habits, Writer(habits, material)
        self.lines: list[Line] = []
        self.parts: dict[Location, str] = {}
        self.numbers = count(1)
        self.group: tuple[int, ...] = ()  # The box of a year or a subject, which holds several entries.
        choice, chance = habits.random.choice, habits.chance
        self.measured = chance(0.5)  # PDF, Word and plain text have indents and gaps; markup has boxes instead.
        self.marker = choice(("", "", "", "", "•", "•", "{}.", "{}.", "[{}]"))
        start = choice(
            (Break.ITEM,) * 9 + (Break.BLOCK,)
            if self.marker
            else (Break.BLOCK,) * 7 + (Break.ITEM,) * 2 + (Break.LINE,)
        )
        self.boxed = not self.measured and (start is Break.ITEM or chance(0.45))
        self.opening = Line(
            text=Text(),
            start=start,
            depth=int(start is Break.ITEM and chance(0.7)),
            heading=choice((3, 4)) if not self.measured and not self.marker and chance(0.1) else 0,
            indent=choice((0, 0, 2, 4)) if self.measured else 0,
            gap=choice((0, 0.5, 1)) if self.measured and start > Break.LINE else 0,
        )
        self.inner = self._inside(
            choice("bbbbls" if self.opening.heading or (self.boxed and not self.marker) else "llllllllbbss")
        )
        self.last = self._inside(choice("bs")) if chance(0.1) else self.inner  # The last line of the citation.
        self.detail = self._inside(choice("lbbss")) if chance(0.6) else self.inner
        self.wrapped = replace(
            self.inner if not self.inner.marker else self.opening, start=Break.LINE, gap=0, heading=0
        )
        self.broken = choice((0,) * 7 + (0.05, 0.15, 0.4, 1))  # The share of wrapped lines that look like new ones.

    def _inside(self, manner: str) -> Line:
        """A later line of an entry: after a line break, as a block, or as an item of a sublist."""
        top, chance = self.opening, self.habits.chance
        line = replace(top, heading=0, gap=0, indent=top.indent + 2 * (self.measured and chance(0.5)))
        if manner == "s":
            return replace(
                line,
                start=Break.ITEM,
                marker="•",
                depth=top.depth + 1,
                indent=top.indent + 2 * self.measured,
            )
        if manner == "b":
            return replace(line, start=Break.BLOCK, gap=top.gap * chance(0.4), depth=top.depth * chance(0.8))
        return replace(line, start=Break.LINE)

    def write(self) -> None:
        habits, choice = self.habits, self.habits.random.choice
        kind, mixed = choice(KINDS + ["unpublished"] * 12), habits.chance(0.3)
        for _ in range(choice((0,) * 7 + (1, 1, 1, 2, 3))):
            self._outside(self._words("list remark"))
        titles_only = habits.chance(0.1)
        subheadings, years = habits.chance(0.22), choice(("",) * 8 + ("above", "beside"))
        if subheadings and self.marker and habits.chance(0.25):
            self.opening, self.inner, self.detail = (
                replace(line, depth=line.depth + 1) for line in (self.opening, self.inner, self.detail)
            )
        for number in range(choice((0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 12, 16))):
            if not self.measured and habits.has("groups", 0.35) and habits.chance(0.35 if number else 1):
                self.group = (1000 + number,)
            if subheadings and habits.chance(0.3 if number else 0.8):
                self._subheading()
            year = self.writer.values.year()[:4] if years and (not number or habits.chance(0.4)) else ""
            if year and years == "above":
                self._outside(Text.of(year, Style.BOLD))
            self._entry(
                self.writer.bare_title() if titles_only else self.writer.entry(choice(KINDS) if mixed else kind),
                year if years == "beside" else "",
            )
            if habits.chance(0.01):
                self._outside(self._words("page furniture"))
        for _ in range(choice((0,) * 10 + (1, 1, 2, 3))):
            self._outside(self._words(choice(("page furniture", "list remark"))))

    def copy(self, written: WrittenList, variations: Variations) -> None:
        """Sets a written list, or a part of it, or several variations on it in a row."""
        habits = self.habits
        items = written.items if habits.chance(0.4) else variations.of(written).items
        for _ in range(habits.random.choice((0, 0, 0, 0, 1, 2))):
            items = items + variations.of(written).entries
        for item in items[: habits.random.choice((2, 3, 99, 99, 99, 99))]:
            if isinstance(item, Example):
                self._entry(item, "")
            else:
                self._outside(item)

    def _words(self, name: str) -> Text:
        self.writer.missing = set()
        return self.writer.fill(self.habits.any(name)).text

    def _add(self, like: Line, text: Text, part: Part, boxes: tuple[int, ...] = ()) -> None:
        if text := text.strip():
            at = Location(line=len(self.lines) + 1)
            self.lines.append(replace(like, text=text, at=at, boxes=(*self.group, *boxes[: 3 * self.boxed])))
            self.parts[at] = part.value

    def _outside(self, text: Text) -> None:
        chance = self.habits.chance
        line = Line(text=text, gap=self.opening.gap, start=Break.LINE if chance(0.15) else Break.BLOCK)
        if chance(0.1):
            line = replace(self.opening, heading=0, marker="•" * (self.marker == "•"))
        look = self.habits.random.choice((Style.NONE,) * 6 + (Style.ITALIC, Style.BOLD))
        self._add(line, text.styled(look, "https://example.org" * chance(0.15)), Part.OUTSIDE)

    def _subheading(self) -> None:
        habits = self.habits
        words = self._words("subheading").plain + ":" * habits.has("colons", 0.15)
        line = Line(
            text=Text(),
            gap=habits.pick("gap above", (0, 1, 1)) * self.measured,
            size=habits.pick("size", (1, 1, 1, 1.2)),
        )
        if self.opening.depth > 1:
            line = replace(line, start=Break.ITEM, marker="•", depth=1)
        elif not self.measured and habits.has("marked headings", 0.4):
            line = replace(line, heading=2, size=1)
        elif habits.has("headings as items", 0.12):
            line = replace(line, start=Break.ITEM)
        look = Style.NONE if line.heading else habits.pick("subheading look", _HEADING_LOOKS)
        self._add(line, Text.of(words.upper() if habits.has("capitals", 0.12) else words, look), Part.OUTSIDE)
        if habits.has("introductions", 0.15):
            self._outside(self._words("description"))

    def _entry(self, entry: Example, year: str) -> None:
        habits, number = self.habits, next(self.numbers)
        pieces = [
            (
                entry.text[match.start() : match.end()],
                any(
                    field.name != "note" and field.start < match.end() and field.end > match.start()
                    for field in entry.fields
                ),
            )
            for match in re.finditer(".+", entry.text.plain)
        ]
        for name, share in (("abstract", 0.2), ("further version", 0.12), ("detail label", 0.08)):
            if habits.has(name, share) and habits.chance(0.3 if name == "further version" else 0.85):
                place = 1 if name == "abstract" and habits.has("abstract first", 0.25) else len(pieces)
                pieces.insert(place, (self._abstract() if name == "abstract" else self._words(name), False))
        if self.boxed and not self.marker and habits.has("badges", 0.15):
            pieces.insert(0, (self._words("badge"), True))
        opening = replace(self.opening, marker=self.marker.format(number))
        if opening.heading and (len(pieces) == 1 or len(pieces[0][0]) > 150):
            opening = replace(opening, heading=0)
        if habits.chance(0.03):
            opening = replace(
                opening,
                start=habits.random.choice((Break.LINE, Break.BLOCK)),
                gap=0,
                marker=opening.marker * habits.chance(0.5),
            )
        elif self.measured and habits.chance(0.1):
            opening = replace(
                opening, gap=habits.random.choice((0, 0.5)), indent=opening.indent + habits.random.choice((0, 2))
            )
        for index, (text, cited) in enumerate(pieces):
            like, part = (
                (opening, Part.START) if not index else (self.inner, Part.MORE) if cited else (self.detail, Part.DETAIL)
            )
            like = self.last if cited and index > 1 else like
            boxes = (0, number, 100 + index // habits.pick("lines a box", (1, 1, 2)))[
                : 2 + habits.has("inner boxes", 0.4)
            ]
            if year and not index:
                text = Text.join((year, text), "\t")
            while (
                len(text) > 100
                and not like.heading
                and habits.chance(self.broken)
                and (cut := text.plain.rfind(" ", 60, 100)) > 0
            ):
                self._add(like, text[:cut], part, boxes)
                like = replace(self.wrapped, start=Break.BLOCK) if habits.has("broken as blocks", 0.3) else self.wrapped
                text, part = text[cut + 1 :], Part.MORE if cited else Part.DETAIL
            self._add(like, text, part, boxes)

    def _abstract(self) -> Text:
        sentences = [
            self._words("sentence")
            for _ in range(self.habits.random.choice(self.habits.pick("abstract length", ((1, 2), (3, 5, 8)))))
        ]
        if self.habits.has("teasers", 0.2):
            sentences = [Text.join(sentences * 3, " ")[:135] + " …"]
        return Text.join(sentences, " ").styled(self.habits.pick("abstract look", (Style.NONE,) * 5 + (Style.ITALIC,)))
